"""What happens in a turn, as `Game.step` reports it. What one event lists happens at once."""

import json
from dataclasses import dataclass
from typing import Literal

from ._pieces import Outcome, Piece, Place, Progress
from ._records import build


@dataclass(frozen=True)
class Moved:
    """A piece that goes from one cell to another."""

    from_: Place
    to: Place


@dataclass(frozen=True)
class Placed:
    """A piece and its cell."""

    cell: Place
    piece: Piece


@dataclass(frozen=True)
class Entered:
    """A new piece, the spawn cell that it comes in at, and where it stops."""

    piece: Piece
    from_: Place
    to: Place


class Event:
    """The base of every event. A later release may add more."""


@dataclass(frozen=True)
class Swapped(Event):
    """Two pieces change places."""

    from_: Place
    to: Place


@dataclass(frozen=True)
class Round(Event):
    """A round of the cascade begins. The first is 1."""

    number: int


@dataclass(frozen=True)
class Matched(Event):
    """These cells are one group of runs. Nothing changes yet."""

    colour: str
    cells: tuple[Place, ...]


@dataclass(frozen=True)
class Fired(Event):
    """A special, or a pair of them, goes off at `cell` and hits `cells`. Nothing changes yet."""

    cell: Place
    blast: Literal["row", "column", "square", "cross", "colour", "board"]
    cells: tuple[Place, ...]


@dataclass(frozen=True)
class Changed(Event):
    """Pieces turn into others where they stand."""

    pieces: tuple[Placed, ...]


@dataclass(frozen=True)
class Cleared(Event):
    """The pieces in these cells go."""

    cells: tuple[Place, ...]


@dataclass(frozen=True)
class Peeled(Event):
    """Each of these cells loses one layer."""

    layer: Literal["jelly", "crates", "lock", "moss"]
    cells: tuple[Place, ...]


@dataclass(frozen=True)
class Made(Event):
    """New specials appear in cells that were just cleared."""

    pieces: tuple[Placed, ...]


@dataclass(frozen=True)
class Scored(Event):
    """The score rises by `points`, to `score`."""

    points: int
    score: int


@dataclass(frozen=True)
class Fell(Event):
    """Pieces fall straight down, and new ones come in behind them."""

    moves: tuple[Moved, ...]
    entered: tuple[Entered, ...]


@dataclass(frozen=True)
class Slid(Event):
    """Pieces slide one cell diagonally down."""

    moves: tuple[Moved, ...]


@dataclass(frozen=True)
class Delivered(Event):
    """The ingredients in these cells leave the board."""

    cells: tuple[Place, ...]


@dataclass(frozen=True)
class Spread(Event):
    """Moss grows over the cell `to`, whose piece goes."""

    from_: Place
    to: Place


@dataclass(frozen=True)
class Shuffled(Event):
    """The pieces of a dead board change places."""

    moves: tuple[Moved, ...]


@dataclass(frozen=True)
class Recoloured(Event):
    """The pieces of a dead board get new colours."""

    pieces: tuple[Placed, ...]


@dataclass(frozen=True)
class Ended(Event):
    """The turn is over. This is always its last event."""

    moves_left: int
    goals: tuple[Progress, ...]
    outcome: Outcome | None


_KINDS = {kind.__name__.lower(): kind for kind in Event.__subclasses__()}


def _parse(text: str) -> list[Event]:
    return [build(_KINDS[data["type"]], data) for data in json.loads(text)]
