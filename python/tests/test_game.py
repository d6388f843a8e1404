import copy
import json
import pickle
import zlib

import numpy as np
import pytest

from matchfall import Cell, Game, Level, Piece, Replay, Swap, events, levels

TEXT = '''name = "Café"
colours = 4
moves = 5
board = """
A B A A
# C D *
B _ C %
"""
layers.jelly = "..2./..../...."
layers.locks = "..../.x../...."
layers.specials = "..../..-./...."
goals.jelly = true
'''


def play_out(game):
    moves = []
    while swap := game.hint():
        game.play(swap)
        moves.append(swap)
    return moves


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_a_level_file_as_people_save_it(tmp_path, encoding, newline):
    path = tmp_path / "level.toml"
    path.write_text(TEXT, encoding, newline=newline)
    assert Level.load(path) == Game(str(path)).level == Level(TEXT)


def test_a_bad_file_is_named_with_the_place(tmp_path):
    path = tmp_path / "bad.toml"
    path.write_text("\n" + TEXT, "latin-1")
    with pytest.raises(ValueError, match=r"bad\.toml: line 2 is not UTF-8"):
        Level.load(path)
    path.write_text(TEXT.replace("# C", "! C"), "utf-8")
    with pytest.raises(ValueError, match=r"bad\.toml: line 6"):
        Level.load(path)
    path.write_text(TEXT + " " * 2**18, "utf-8")
    with pytest.raises(ValueError, match="at most 262144 bytes"):
        Level.load(path)


def test_a_name_is_a_file_or_else_a_built_in_level(tmp_path, monkeypatch):
    for name in ("03-jelly-pond", "Jelly-Pond", "3"):
        assert Game(name).level == levels()["03-jelly-pond"]
    monkeypatch.chdir(tmp_path)
    (tmp_path / "3").write_text(TEXT, "utf-8")
    assert Game("3").level == Level(TEXT)


def test_a_level_is_a_value():
    for level in levels().values():
        same = [Level(level.to_toml()), Level(level.to_dict()), pickle.loads(pickle.dumps(level))]
        assert {level, *same} == {level}
    level = Level({**Level(TEXT).to_dict(), "moves": np.int64(9)})
    assert level == Level(TEXT).with_moves(9) != Level(TEXT)
    assert (level.name, level.rows, level.cols, level.colours, level.moves) == ("Café", 3, 4, 4, 9)
    assert [(goal.name, goal.target) for goal in level.goals] == [("jelly", 2)]


def test_cells_and_text():
    game = Game(Level(TEXT))
    assert game.cells[0][2] == Cell(piece=Piece("plain", "A"), jelly=2, spawn=True)
    assert game.cells[1][3].piece == Piece("bomb", None)
    assert str(game).splitlines() == [
        "A   B   A~~ A",
        "#   Cx  D-  *",
        "B   _   C   %",
        "score 0, moves left 5",
        "jelly: 2 left",
    ]


def test_cells_that_differ_look_different():
    games = [Game(level, seed) for level in levels().values() for seed in range(2)]
    looks = {}
    for game in games:
        for _ in range(8):
            game.play(game.hint()) if game.hint() else None
        pixels = game.to_rgb()
        for (row, col), cell in np.ndenumerate(np.array(game.cells, object)):
            tile = pixels[32 * row : 32 * row + 32, 32 * col : 32 * col + 32].tobytes()
            meaning = cell.terrain, cell.piece, cell.jelly, cell.crates, cell.lock, cell.moss
            assert looks.setdefault(tile, meaning) == meaning
    assert len(looks) > 30


def test_the_png_holds_the_picture():
    game = Game(Level(TEXT))
    data = game._repr_png_()
    rows = np.frombuffer(zlib.decompress(data[data.index(b"IDAT") + 4 : -16]), np.uint8)
    assert (rows.reshape(96, -1)[:, 1:].reshape(96, 128, 3) == game.to_rgb()).all()


@pytest.mark.parametrize("name", levels())
def test_moves_masks_previews_and_events_agree(name):
    game = Game(name, seed=3)
    level = game.level
    while game.outcome is None:
        legal = game.legal_moves()
        numbers = np.flatnonzero(game.action_mask())
        assert sorted(map(level.action, numbers)) == sorted(legal)
        swap, quiet, cleared = game.hint("greedy"), game.copy(), game.pieces_cleared
        preview, told = game.preview(swap), game.step(swap)
        quiet.play(level.action_number(swap))
        assert quiet == game
        assert told[0] == events.Swapped(*swap)
        assert told[-1] == events.Ended(game.moves_left, game.goals, game.outcome)
        assert game.pieces_cleared - cleared >= preview.pieces
    assert (game.legal_moves(), game.hint()) == ([], None)
    assert game.moves_played + game.moves_left == level.moves


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_copy_goes_on_alike_and_apart(clone):
    game = Game("12-grand-finale", 2**64 - 1, 5)
    game.play(game.hint())
    twin, guess = clone(game), clone(game)
    guess.reseed(1)
    assert guess.cells == game.cells
    moves = play_out(game)
    assert twin.moves_played == 1
    assert play_out(twin) == moves != play_out(guess)
    assert twin == game


@pytest.mark.parametrize(
    ("move", "error", "cause"),
    [
        (((0, 2), (0, 3)), ValueError, "no match"),
        (((0, 0), (2, 2)), ValueError, "not next to"),
        (((0, 0), (-1, 0)), ValueError, "outside the board"),
        (((2, 3), (3, 3)), ValueError, "outside the board"),
        (17, ValueError, "the actions are 0 to 16"),
        (-1, ValueError, "no action -1"),
        (1.0, TypeError, "a move is"),
        ((0, 1), TypeError, "a move is"),
        ("up", TypeError, "a move is"),
    ],
)
def test_a_bad_move_changes_nothing(move, error, cause):
    game = Game(Level(TEXT))
    with pytest.raises(error, match=cause):
        game.play(move)
    assert game == Game(Level(TEXT))


def test_a_swap_in_any_form():
    forms = [Swap((0, 0), (0, 1)), [[0, 1], [0, 0]], np.array([[0, 0], [0, 1]]), 8, np.uint8(8)]
    assert len({Game(Level(TEXT)).preview(swap) for swap in forms}) == 1


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Game("no-such-level"), FileNotFoundError, "no such name"),
        (lambda: Game(TEXT), ValueError, r"Level\(text\)"),
        (lambda: Game(3), TypeError, "a level must be"),
        (lambda: Game(Level(TEXT), 2**64), ValueError, "seed"),
        (lambda: Level.open(rows=99), ValueError, "rows"),
        (lambda: Level.open(moves=-1), ValueError, "moves"),
        (lambda: Level({"board": {1}}), TypeError, "cannot hold a set"),
        (lambda: Game.from_json("{}"), ValueError, "missing"),
    ],
)
def test_bad_input(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_a_replay_proves_its_result(tmp_path):
    game = Game("03-jelly-pond", 2**60, 4)
    game.play(None)
    moves = [None, *play_out(game)]
    replay = Replay.record(game.level, moves, 2**60, 4)
    replay.save(tmp_path / "replay.json")
    assert Replay.load(tmp_path / "replay.json") == pickle.loads(pickle.dumps(replay)) == replay
    assert (replay.verify(), replay.moves, replay.claim.score) == (game, moves, game.score)
    assert replay.start() == Game("03-jelly-pond", 2**60, 4)

    forged = json.loads(replay.to_json())
    forged["result"]["score"] += 1
    with pytest.raises(ValueError, match="the replay claims"):
        Replay(json.dumps(forged)).verify()
    with pytest.raises(ValueError, match="the game is over"):
        Replay.record(game.level, iter(lambda: None, 0))


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError("no space")

    path = tmp_path / "replay.json"
    path.write_text("old")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(OSError, match="no space"):
        Replay.record(Level(TEXT), []).save(path)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]
