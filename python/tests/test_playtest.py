import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from matchfall import Game, Level, Policy, Tally, campaign, compare, levels, playtest

LEVEL = levels()["03-jelly-pond"]
SOME = list(levels())[:4]


def any_move(turn):
    moves = turn.game.legal_moves()
    return moves[turn.random % len(moves)]


def test_counts_are_those_of_the_games_played_one_by_one():
    games = [Game(LEVEL, 2**63, number) for number in range(40)]
    for game in games:
        while swap := game.hint():
            game.play(swap)

    def hints(turn):
        return turn.game.hint()

    report = playtest(LEVEL, 40, bot=hints, seed=2**63)
    assert (report.bot, report.seed, report.games, report.level) == (
        "custom:hints",
        2**63,
        40,
        LEVEL,
    )
    assert 0 < report.wins == sum(game.outcome == "won" for game in games) < 40
    assert report.moves_played == sum(game.moves_played for game in games)
    assert report.interval[0] < report.pass_rate < report.interval[1]
    assert report.replay(report.fastest_win, hints).verify() == games[report.fastest_win]
    with pytest.raises(ValueError, match="pass the policy"):
        report.replay(0)


def test_tallies_add_up_on_any_number_of_threads():
    whole = playtest(LEVEL, 300, threads=3)
    first, second = (playtest(LEVEL, part, threads=1).tally for part in (100, range(100, 300)))
    assert (second + Tally(first.to_json())).report() == whole == pickle.loads(pickle.dumps(whole))
    with pytest.raises(ValueError, match="in both"):
        first + whole.tally


def test_a_horizon_predicts_other_move_limits():
    report = playtest(LEVEL, 300, bot="random", horizon=80)
    limit = report.limit_for(0.5)
    assert limit == report.curve[limit.moves - 1]
    assert playtest(LEVEL.with_moves(limit.moves), 300, bot="random").wins == limit.wins >= 150
    assert report.replay(report.nearest_loss).claim.outcome == "out_of_moves"


def test_warnings_are_sentences():
    report = playtest(Level.open(), 5)
    assert report.warnings == ("the level has no goal, so it cannot be won",)
    assert (report.moves_left, report.limit_for(0.1)) == (None, None)


def test_a_comparison():
    result = compare(LEVEL, LEVEL.with_moves(25), 200)
    assert result.first == playtest(LEVEL, 200)
    assert (result.lost, result.gained) == (0, result.second.wins - result.first.wins)
    assert 0 < result.interval[0] < result.difference < result.interval[1]


def test_a_policy_cannot_see_the_refills_or_harm_the_game():
    peeks, real = [], Game(LEVEL)

    def peek(turn):
        swap = turn.game.hint()
        turn.game.play(swap)
        peeks.append(turn.game.cells)
        return swap

    found = playtest(LEVEL, 1, bot=Policy(peek, "hints"))
    real.play(real.hint())
    assert peeks[0] != real.cells
    assert found == playtest(LEVEL, 1, bot=Policy(lambda turn: turn.game.hint(), "hints"))


@pytest.mark.parametrize(
    ("settings", "error", "cause"),
    [
        ({"bot": lambda turn: 1 / 0}, ZeroDivisionError, "by zero"),
        ({"bot": lambda turn: turn.game.action_mask().argmin()}, ValueError, "illegal move"),
        ({"bot": lambda turn: "left"}, TypeError, "a move is"),
        ({"bot": "clever"}, ValueError, "not a bot"),
        ({"bot": 3}, TypeError, "bot must be"),
        ({"games": 0}, ValueError, "games must be at least 1"),
        ({"games": 1e3}, TypeError, "games must be an integer"),
        ({"games": range(0, 9, 2)}, ValueError, "steps of 1"),
        ({"precision": 0}, ValueError, "precision"),
        ({"executor": "dask"}, TypeError, "get_executor"),
    ],
)
def test_errors(settings, error, cause):
    with pytest.raises(error, match=cause):
        playtest(LEVEL, **settings)


@pytest.mark.parametrize("bot", ["greedy", "mcts:2000", any_move])
def test_a_playtest_answers_ctrl_c(interrupts, bot):
    interrupts(lambda: playtest(LEVEL, 10**12, bot=bot))


def test_ctrl_c_cancels_what_an_executor_has_not_started(interrupts):
    with ThreadPoolExecutor(1) as pool:
        interrupts(lambda: playtest(LEVEL, 10**12, executor=pool, games_per_task=500))


def test_executors_give_the_same_counts():
    spawn = multiprocessing.get_context("spawn")
    runs = [{"horizon": 40}, {"bot": any_move}, {"games": range(7, 10**6), "precision": 0.1}]
    with ThreadPoolExecutor(2) as threads, ProcessPoolExecutor(2, spawn) as processes:
        for settings in ({"games": range(5, 56), **run} for run in runs):
            expected = campaign(SOME, **settings)
            assert [report.level for report in expected] == [levels()[name] for name in SOME]
            assert campaign(SOME, executor=threads, games_per_task=7, **settings) == expected
            assert campaign(SOME, executor=processes, **settings) == expected
        assert campaign([], executor=threads) == []
        with pytest.raises(ZeroDivisionError):
            campaign(SOME, bot=lambda turn: 1 / 0, executor=threads)


def test_an_interrupted_campaign_resumes(tmp_path):
    played = set()

    def watched(turn):
        played.add(turn.game.level.name)
        return any_move(turn)

    def stop_after_two(index, report):
        if index == 1:
            raise KeyboardInterrupt

    bot, folder = Policy(watched, "any"), tmp_path / "new" / "results"
    with pytest.raises(KeyboardInterrupt):
        campaign(SOME, 10, bot=bot, save=folder, on_report=stop_after_two)
    played.clear()
    resumed = campaign(SOME, 10, bot=bot, save=folder)
    assert played == {report.name for report in resumed[2:]}
    assert resumed == campaign(SOME, 10, bot=bot)


def test_saved_results_of_other_settings_are_not_used(tmp_path):
    changes = [{}, {"games": 9}, {"seed": 1}, {"bot": "random"}, {"horizon": 50}]
    changes += [{"precision": 0.3}, {"levels": [LEVEL.with_moves(9)]}]
    for change in changes * 2:
        settings = {"levels": [LEVEL], "games": 400, **change}
        assert campaign(save=tmp_path, **settings) == campaign(**settings)
    assert len(list(tmp_path.iterdir())) == len(changes)
    with pytest.raises(ValueError, match="Policy"):
        campaign([LEVEL], bot=any_move, save=tmp_path)


def test_a_damaged_result_is_named(tmp_path):
    (report,) = campaign([LEVEL], 10, save=tmp_path)
    (path,) = tmp_path.iterdir()
    others = playtest(LEVEL, 9), playtest(LEVEL, 10, seed=1)
    for text in [report.tally.to_json()[:-9], *(other.tally.to_json() for other in others)]:
        path.write_text(text)
        with pytest.raises(ValueError, match=f"{path.name}: .* delete this file"):
            campaign([LEVEL], 10, save=tmp_path)
