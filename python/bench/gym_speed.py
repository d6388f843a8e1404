"""Times the Gymnasium environments beside tile-match-gym, which must be installed.

Each plays random legal swaps on 8x8 boards of 6 colours with specials, 30 moves to an episode.
"""

import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import gymnasium
import numpy as np
from tile_match_gym.tile_match_env import TileMatchEnv

import matchfall.gym  # noqa: F401

ROUNDS = 7
MOVES = 30

Choose = Callable[[dict[str, Any]], Any]


def play_single(env: Any, episodes: int, choose: Choose) -> float:
    total = 0.0
    for episode in range(episodes):
        _, info = env.reset(seed=None if episode else 1)
        for _ in range(MOVES):
            _, reward, _, _, info = env.step(choose(info))
            total += reward
    return total


def play_vector(env: Any, episodes: int, choose: Choose) -> float:
    """The step that resets an episode is timed, but is not counted as a move."""
    total = np.zeros(env.num_envs)
    _, info = env.reset(seed=1)
    for _ in range(episodes * (MOVES + 1) - 1):
        _, rewards, _, _, info = env.step(choose(info))
        total += rewards
    return float(total.sum())


def pick_listed(random: np.random.Generator, info: dict[str, Any]) -> Any:
    legal = info["effective_actions"]
    return legal[int(random.random() * len(legal))]


def pick_masked(random: np.random.Generator, info: dict[str, Any]) -> Any:
    (legal,) = info["action_mask"].nonzero()
    return legal[int(random.random() * len(legal))]


def pick_batch(random: np.random.Generator, info: dict[str, Any]) -> Any:
    masks = info["action_mask"].view(np.bool_)
    legal = np.flatnonzero(masks)
    if len(legal) == 0:
        return np.zeros(len(masks), np.int64)
    ends = legal.searchsorted(np.arange(len(masks) + 1) * masks.shape[1])
    nth = (random.random(len(masks)) * np.diff(ends)).astype(np.int64)
    return legal.take(ends[:-1] + nth, mode="clip") % masks.shape[1]


@dataclass
class Contender:
    name: str
    env: Any
    episodes: int
    play: Callable[[Any, int, Choose], float]
    pick: Callable[[np.random.Generator, dict[str, Any]], Any]
    alone: list[float] = field(default_factory=list)
    choosing: list[float] = field(default_factory=list)

    def measure(self) -> float:
        """Plays once choosing the actions, and again from their record. Returns the mean reward."""
        random, record = np.random.default_rng(0), []

        def choose(info: dict[str, Any]) -> Any:
            record.append(self.pick(random, info))
            return record[-1]

        moves = self.episodes * MOVES * int(getattr(self.env, "num_envs", 1))
        start = time.perf_counter()
        first = self.play(self.env, self.episodes, choose)
        recorded: Iterator[Any] = iter(record)
        middle = time.perf_counter()
        second = self.play(self.env, self.episodes, lambda _: next(recorded))
        self.alone.append(moves / (time.perf_counter() - middle))
        self.choosing.append(moves / (middle - start))
        assert first == second >= 3 * moves, f"{self.name} did not repeat its legal moves"
        return first / moves


def main() -> None:
    name = "matchfall/Match3-v0"
    specials = ["cookie"], ["vertical_laser", "horizontal_laser", "bomb"]
    peer = TileMatchEnv(8, 8, 6, MOVES, *specials)
    contenders = [
        Contender("tile-match-gym", peer, 20, play_single, pick_listed),
        Contender("`gymnasium.make`", gymnasium.make(name), 2000, play_single, pick_masked),
    ]
    for size in (16, 256, 4096):
        env, episodes = gymnasium.make_vec(name, size), 16384 // max(size, 64)
        contenders.append(Contender(f"`make_vec`, {size}", env, episodes, play_vector, pick_batch))

    # The first round is left out: it compiles tile-match-gym's functions.
    for _ in range(ROUNDS + 1):
        rewards = [each.measure() for each in contenders]
    speeds = [[statistics.median(run[1:]) for run in (c.alone, c.choosing)] for c in contenders]
    print("| environment | steps a second | times | with choosing | times | mean reward |")
    print("|---|--:|--:|--:|--:|--:|")
    for each, own, reward in zip(contenders, speeds, rewards, strict=True):
        cells = (f"{a:,.0f} | {a / b:,.0f}" for a, b in zip(own, speeds[0], strict=True))
        print(f"| {each.name} | {' | '.join(cells)} | {reward:.1f} |")


if __name__ == "__main__":
    main()
