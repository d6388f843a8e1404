from html.parser import HTMLParser

import numpy as np
import pytest

import matchfall
from matchfall import Board, Level, Replay, SwapPuzzle, ZumaPuzzle

NAME = '"></iframe></script><b>& so'
LEVEL = Level({**Level.open().to_dict(), "name": NAME})


def tags(text):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(text)
    return found


@pytest.mark.parametrize(
    ("make", "shown"),
    [
        (lambda: Board("411/421"), "[[4,1,1],[4,2,1]]"),
        (lambda: matchfall.settle("777/123"), "[[7,7,7],[1,2,3]]"),
        (lambda: ZumaPuzzle("RRB", "B"), '"RRB"'),
        (lambda: ZumaPuzzle("RRB", "B").solve(), "Impossible"),
        (lambda: ZumaPuzzle("RRB", "BBR").solve(), "Par 3"),
        (lambda: SwapPuzzle("AABABB").solve(), "Par 1"),
        (lambda: matchfall.generate_swap(2)[0], "Par 2"),
        (lambda: LEVEL, " so"),
        (lambda: Replay.record(LEVEL, [None], seed=77), "seed 77"),
        (lambda: matchfall.playtest(LEVEL, 3), " so"),
        (lambda: matchfall.compare(LEVEL, Level.open(), 3), "Level 2"),
        (lambda: matchfall.campaign([LEVEL, "03-jelly-pond"], 3), "Jelly pond"),
    ],
)
def test_a_result_is_one_frame_that_holds_its_page(make, shown):
    result = make()
    ((tag, attributes),) = tags(result._repr_html_())
    assert (tag, attributes["srcdoc"]) == ("iframe", result.to_html())
    assert shown in result.to_html()
    assert "b" not in dict(tags(result.to_html()))


def test_what_is_too_large_to_draw_falls_back_to_text():
    board = Board(np.ones((200, 200), int))
    assert board._repr_html_() is None
    with pytest.raises(ValueError, match="at most 16384 cells"):
        board.to_html()
