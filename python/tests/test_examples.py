import doctest
import runpy
from pathlib import Path

import matchfall
from matchfall.gym import as_bot

ROOT = Path(__file__).parents[2]


def test_the_packages_own_example():
    assert doctest.testmod(matchfall) == (0, 4)


def test_a_little_learning_beats_random_play():
    example = runpy.run_path(ROOT / "examples" / "learn_policy.py")
    example["learn"](20)
    bots = "random", as_bot(example["agent"], example["env"], "learned")
    random, learned = (matchfall.playtest(example["LEVEL"], 200, bot=bot) for bot in bots)
    assert learned.interval[0] > random.interval[1]


def test_the_manuals_examples():
    result = doctest.testfile(str(ROOT / "docs" / "python.md"), False, encoding="utf-8")
    assert result.failed == 0 < result.attempted
