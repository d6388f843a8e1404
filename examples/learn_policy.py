"""Learns to play a level by policy gradient, in NumPy alone, and playtests the result.

A small network scores each legal swap from the 5x5 cells around the two places that it fills.
"""

import sys
from typing import Any

import gymnasium
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

import matchfall
from matchfall.gym import Match3VectorEnv, Observation, as_bot

Array = NDArray[Any]
LEVEL, HIDDEN, STEPS, DISCOUNT = "03-jelly-pond", 32, 16, 0.8

env = gymnasium.make_vec("matchfall/Match3-v0", 128, level=LEVEL, reward="goals")
assert isinstance(env, Match3VectorEnv)
planes, swaps = env.plane_names, np.array(env.swaps)
colours = planes.index("row_striped")
random = np.random.default_rng(0)
weights = [random.normal(0, 0.1, shape).astype(np.float32) for shape in [[75, HIDDEN], [HIDDEN]]]


def features(boards: Array, games: Array, actions: Array) -> Array:
    """Around each end of each swap: the colour that arrives there, specials, and jelly."""
    padded = np.pad(boards, [(0, 0), (0, 0), (2, 2), (2, 2)])
    padded[:, colours] = padded[:, colours : planes.index("bomb") + 1].sum(axis=1)
    windows = sliding_window_view(padded, (5, 5), axis=(2, 3))
    game, rows, cols = games[:, None], swaps[actions, :, 0], swaps[actions, :, 1]
    arriving = boards[game, :colours, rows[:, ::-1], cols[:, ::-1]].argmax(axis=-1)
    views = [
        windows[game, plane, rows, cols] for plane in (arriving, colours, planes.index("jelly"))
    ]
    return np.stack(views, axis=2).reshape(len(games), 2, 75).astype(np.float32)


def score(boards: Array, masks: Array) -> tuple[Array, Array, Array]:
    games, actions = masks.nonzero()
    inputs = features(boards, games, actions)
    hidden = np.maximum(inputs.reshape(-1, 75) @ weights[0], 0).reshape(-1, 2, HIDDEN)
    scores = np.full(masks.shape, -1e9)
    scores[masks] = hidden.sum(axis=1) @ weights[1]
    return scores, inputs, hidden


def learn(updates: int) -> None:
    observation, info = env.reset(seed=1)
    mean, square = [0 * w for w in weights], [0 * w for w in weights]
    for _ in range(updates):
        steps = []
        for _ in range(STEPS):
            masks = info["action_mask"].astype(bool)
            scores, inputs, hidden = score(observation["board"], masks)
            actions = (scores + random.gumbel(size=scores.shape)).argmax(axis=1)
            odds = np.exp(scores - scores.max(axis=1, keepdims=True))
            slope = np.eye(len(swaps))[actions] - odds / odds.sum(axis=1, keepdims=True)
            observation, rewards, over, _, info = env.step(actions)
            steps.append((masks, inputs, hidden, slope, rewards, over))

        gradients, future = [0 * w for w in weights], np.zeros(env.num_envs)
        for masks, inputs, hidden, slope, rewards, over in reversed(steps):
            future = rewards + DISCOUNT * future * ~over
            push = (slope * (future - future.mean())[:, None])[masks].astype(np.float32)
            back = push[:, None, None] * weights[1] * (hidden > 0)
            gradients[0] += inputs.reshape(-1, 75).T @ back.reshape(-1, HIDDEN)
            gradients[1] += push @ hidden.sum(axis=1)
        for index, gradient in enumerate(gradients):  # Adam
            mean[index] += 0.1 * (gradient - mean[index])
            square[index] += 0.01 * (gradient**2 - square[index])
            weights[index] += 0.005 * mean[index] / (np.sqrt(square[index]) + 1e-8)


def agent(observation: Observation, mask: Array) -> int:
    return int(score(observation["board"][None], mask[None])[0].argmax())


if __name__ == "__main__":
    updates, games = map(int, sys.argv[1:]) if sys.argv[1:] else (600, 2000)
    learn(updates)
    for bot in ("random", as_bot(agent, env, "learned"), "greedy"):
        report = matchfall.playtest(LEVEL, games, bot=bot)
        low, high = report.interval
        print(f"{report.bot:<15} wins {report.pass_rate:.1%} ({low:.1%} to {high:.1%})")
