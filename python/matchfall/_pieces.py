"""The small values that games, puzzles and events share."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

Place: TypeAlias = tuple[int, int]
Outcome: TypeAlias = Literal["won", "out_of_moves", "stuck"]
Goal: TypeAlias = Literal["score", "collect", "jelly", "crates", "locks", "moss", "ingredients"]


class Swap(NamedTuple):
    """Two adjacent cells, each `(row, column)`. Their order does not matter."""

    from_: Place
    to: Place


@dataclass(frozen=True)
class Piece:
    """Something that can be swapped and can fall. A bomb and an ingredient have no colour."""

    kind: Literal["plain", "row_striped", "column_striped", "wrapped", "bomb", "ingredient"]
    colour: str | None


@dataclass(frozen=True)
class Cell:
    """Everything in one cell of a game. `jelly` and `crates` count layers."""

    terrain: Literal["open", "wall", "gap"] = "open"
    piece: Piece | None = None
    jelly: int = 0
    crates: int = 0
    lock: bool = False
    moss: bool = False
    spawn: bool = False
    exit: bool = False


@dataclass(frozen=True)
class Progress:
    """How far a game is from one goal. Only `collect` has a colour."""

    goal: Goal
    target: int
    left: int
    colour: str | None = None

    @property
    def name(self) -> str:
        """Such as `"jelly"` or `"collect A"`."""
        return f"{self.goal} {self.colour}" if self.colour else self.goal
