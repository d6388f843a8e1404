import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence

from matchfall import Game, Level, levels, playtest
from matchfall.gym import Match3Env, as_bot

ID = "matchfall/Match3-v0"
ALL = list(levels())


def episode(env, seed=None, legal_share=1.0):
    """Yields the result of the reset, as a step's, and of each step."""
    random = np.random.default_rng(seed)
    observation, info = env.reset(seed=seed)
    result = observation, 0.0, False, False, info
    yield result
    while not result[2]:
        legal = np.flatnonzero(result[4]["action_mask"])
        is_careful = random.random() < legal_share
        result = env.step(random.choice(legal if is_careful else env.action_space.n))
        yield result


def plain_planes(env, game):
    board = np.zeros(env.observation_space["board"].shape, np.uint8)
    planes = dict(zip(env.plane_names, board, strict=True))
    planes["wall"][:] = 1
    for place, cell in np.ndenumerate(np.array(game.cells, object)):
        for name in ("jelly", "crates", "lock", "moss", "spawn", "exit"):
            planes[name][place] = getattr(cell, name)
        for name in ("wall", "gap"):
            planes[name][place] = cell.terrain == name
        if cell.piece:
            for name in {cell.piece.kind, cell.piece.colour} - {"plain", None}:
                planes[name][place] = 1
    return board


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"rows": 4, "cols": 7, "colours": 4, "moves": 2, "specials": False},
        {"level": "12-grand-finale", "reward": "win"},
        {"level": ALL, "reward": "goals", "render_mode": "rgb_array"},
    ],
)
def test_gymnasiums_checker(settings):
    check_env(gymnasium.make(ID, **settings).unwrapped)


def test_actions_are_numbered_down_then_right():
    env = Match3Env(rows=3, cols=4, colours=3)
    down = [((r, c), (r + 1, c)) for r in range(2) for c in range(4)]
    right = [((r, c), (r, c + 1)) for r in range(3) for c in range(3)]
    assert list(env.swaps) == down + right
    assert env.action_space.n == 17


def test_observations_describe_the_game():
    env, seen = Match3Env([*ALL, Level.open(4, 11, 7)]), 0
    assert env.observation_space["board"].shape[2] == 11
    for seed in range(40):
        for observation, _, over, truncated, info in episode(env, seed, 0.9):
            game = env.game
            assert observation in env.observation_space
            assert (over, truncated) == (game.outcome is not None, False)
            assert (info["is_success"], info["score"]) == (game.outcome == "won", game.score)
            assert env.levels[info["level"]] == game.level
            left = dict.fromkeys(env.goal_names, 0) | {goal.name: goal.left for goal in game.goals}
            assert observation["goals"].tolist() == list(left.values())
            assert observation["moves_left"].tolist() == [game.moves_left]
            assert (env.action_masks() == info["action_mask"]).all()
            legal = {env.swaps[number] for number in np.flatnonzero(info["action_mask"])}
            assert legal == set(game.legal_moves())
            if game.moves_played % 4 == 0:
                assert (observation["board"] == plain_planes(env, game)).all()
                seen |= observation["board"].any(axis=(1, 2))
    assert seen.all()


def test_later_steps_leave_results_alone():
    kept = [(result, copy.deepcopy(result)) for result in episode(Match3Env(), 1)]
    assert len(kept) == 31
    assert all(data_equivalence(result, then, exact=True) for result, then in kept)


def test_rewards_add_up():
    outcomes = set()
    for seed in range(30):
        envs = {reward: Match3Env(ALL[:3], reward=reward) for reward in ("cleared", "goals", "win")}
        sums = {reward: sum(step[1] for step in episode(env, seed)) for reward, env in envs.items()}
        game = envs["win"].game
        done = np.mean([1 - goal.left / goal.target for goal in game.goals])
        won = game.outcome == "won"
        assert sums == {"cleared": game.pieces_cleared, "goals": pytest.approx(done), "win": won}
        outcomes.add(game.outcome)
    assert outcomes == {"won", "out_of_moves"}


def test_an_illegal_swap_only_costs_a_move():
    env = Match3Env("08-overgrown", moves=2)
    before, info = env.reset(seed=1)
    illegal = info["action_mask"].argmin()
    after, reward, over, _, info = env.step(illegal)
    assert (after["board"] == before["board"]).all()
    assert (reward, over, info["illegal"], after["moves_left"][0]) == (0, False, True, 1)
    assert env.step(illegal)[2]
    with pytest.raises(ResetNeeded):
        env.step(0)


@pytest.mark.parametrize(
    ("action", "error"),
    [(112, ValueError), (-1, ValueError), (2**70, ValueError), (1.0, TypeError)],
)
def test_a_bad_action_is_an_error(action, error):
    env = Match3Env()
    with pytest.raises(ResetNeeded):
        env.step(0)
    env.reset(seed=0)
    with pytest.raises(error):
        env.step(action)
    assert env.game.moves_played == 0


def test_a_seed_fixes_every_episode_and_draws_every_level():
    def draws(seed):
        env = Match3Env(ALL)
        first = env.reset(seed=seed)[1]["level"]
        found = [first] + [env.reset()[1]["level"] for _ in range(599)]
        assert env.game == Game(ALL[found[-1]], seed, 599)
        return found

    assert draws(5) == draws(5) != draws(6)
    assert all(25 < count < 75 for count in np.bincount(draws(5), minlength=len(ALL)))
    assert Match3Env(ALL).reset(options={"level": 7})[1]["level"] == 7


def test_without_a_seed_games_come_from_np_random():
    def opening(source):
        env = Match3Env()
        if source:
            env.np_random = np.random.default_rng(source)
        return env.reset()[0]["board"].tobytes()

    assert opening(None) != opening(None)
    assert opening(1) == opening(1) != opening(2)


def test_a_state_restores_the_whole_future():
    def future(env):
        steps = [env.step(env.action_masks().argmax()) for _ in range(3)]
        return [*steps, env.reset(), env.step(0)]

    env, other = Match3Env(ALL), Match3Env(ALL)
    env.reset(seed=2)
    observation, *_, info = env.step(0)
    state, twins = env.get_state(), [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    expected = future(env)
    assert data_equivalence(env.set_state(state), (observation, info))
    other.set_state(pickle.loads(pickle.dumps(state)))
    assert all(data_equivalence(future(each), expected) for each in [env, other, *twins])
    with pytest.raises(ValueError, match="other levels"):
        Match3Env().set_state(state)


def test_rendering():
    text, pixels = (gymnasium.make(ID, rows=5, render_mode=mode) for mode in ("ansi", "rgb_array"))
    for env in (text, pixels):
        env.reset(seed=4)
    assert text.render() == str(Game(Level.open(rows=5), 4))
    assert pixels.render().shape == (160, 256, 3)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"level": ALL[0], "rows": 5}, "its own rows"),
        ({"level": []}, "empty"),
        ({"reward": "score"}, "reward must be one of"),
        ({"reward": "win"}, "needs goals"),
        ({"colours": 9}, "colours"),
        ({"render_mode": "vr"}, "render_mode"),
    ],
)
def test_bad_settings(settings, cause):
    with pytest.raises(ValueError, match=cause):
        Match3Env(**settings)


def fickle(observation, mask):
    return 0 if observation["moves_left"][0] % 7 == 0 else np.flatnonzero(mask)[-1]


def test_an_agent_playtests_as_it_plays_in_the_environment():
    env, wins, cleared = Match3Env([ALL[0], Level.open(10, 10)]), 0, 0
    for number in range(30):
        observation, info = env.reset(seed=None if number else 9, options={"level": 0})
        while info["action_mask"].any():
            observation, reward, _, _, info = env.step(fickle(observation, env.action_masks()))
            cleared += reward
        wins += info["is_success"]
    bot = pickle.loads(pickle.dumps(as_bot(fickle, env, "fickle")))
    report = playtest(ALL[0], 30, bot=bot, seed=9)
    assert (report.wins, report.pieces_cleared, report.bot) == (wins, cleared, "custom:fickle")
    with pytest.raises(ValueError, match="more rows"):
        playtest(ALL[0], bot=as_bot(fickle, Match3Env(rows=4), "small"))
