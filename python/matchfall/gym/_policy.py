"""An agent of the environment as a playtest's bot."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, SupportsIndex, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .. import _checks
from .._bots import Policy, Turn
from .._pieces import Swap
from ._env import Match3Env
from ._table import Observation, Table
from ._vector import Match3VectorEnv

Agent: TypeAlias = Callable[[Observation, NDArray[np.bool_]], SupportsIndex]


@dataclass(frozen=True)
class _Chooser:
    agent: Agent
    table: Table

    def __call__(self, turn: Turn) -> Swap | None:
        board, goals, moves, mask = self.table.core.observe_game(turn.game._core)
        chosen = self.agent({"board": board, "goals": goals, "moves_left": moves}, mask.copy())
        action = _checks.whole("the agent's action", chosen, 0, len(mask) - 1)
        return self.table.swaps[action] if mask[action] else None


def as_bot(
    agent: Agent,
    env: gymnasium.Env[Any, Any] | gymnasium.vector.VectorEnv[Any, Any, Any],
    name: str,
) -> Policy:
    """A bot that plays `agent(observation, mask)`, with observations shaped as those of `env`.

    Wrappers of `env` are not applied. As in the environment, an illegal action only costs a move.
    """
    inner = getattr(env, "unwrapped", env)
    if not isinstance(inner, Match3Env | Match3VectorEnv):
        raise _checks.wrong_type("env", "a matchfall environment", inner)
    if not callable(agent):
        raise _checks.wrong_type("agent", "callable", agent)
    return Policy(_Chooser(agent, Table(list(inner.levels), "cleared", 1)), name)
