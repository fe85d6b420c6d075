"""Saved games: what they keep of their record, and what they say of themselves."""

import io
from datetime import date
from pathlib import Path

import pytest
from sgfmill import sgf, sgf_moves

import miai
from miai.cli import main

RECORD = (
    "(;SZ[9]PB[Ito]PW[Mei]RE[B+2]XY[own];B[ee]C[Bold \\] move](;W[cc]TR[ee];B[gg])(;W[gc]N[or]))"
)


@pytest.fixture(autouse=True)
def record(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.sgf").write_text(RECORD)


@pytest.fixture
def play(monkeypatch):
    def play(typed, *flags):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        assert main(["play", "--level", "1", "--no-knowledge", *flags]) == 0

    return play


def read(path):
    return sgf.Sgf_game.from_bytes(Path(path).read_bytes())


def holds(node, old):
    """Say whether a tree has every property of an old one, and its variations in their order."""
    has_all = old.get_raw_property_map().items() <= node.get_raw_property_map().items()
    return has_all and len(node) >= len(old) and all(map(holds, node, old))


def is_whole(path):
    return holds(read(path).get_root(), sgf.Sgf_game.from_string(RECORD).get_root())


@pytest.mark.parametrize(
    ("flags", "before"),
    [([], "e5 c7 g3"), (["--move", "1"], "e5"), (["--variation", "1"], "e5 g7")],
)
def test_saving_at_the_prompt_keeps_the_record(play, flags, before):
    play("a1\nsave game.sgf\ny\nb1\nsave game.sgf\n", "game.sgf", *flags)
    moves = [move for _, move in miai.load("game.sgf").moves]
    assert is_whole("game.sgf") and moves[:-3] == [*before.split(), "a1"] and moves[-2] == "b1"


def test_a_typed_name_asks_before_it_replaces_a_file(play, capsys):
    play("save game.sgf\nn\nsave game.sgf\n", "--board", "5")
    assert capsys.readouterr().out.count("Replace it?") == 2
    assert Path("game.sgf").read_text() == RECORD


@pytest.mark.parametrize("text", [RECORD * 2, "X .\n. O"])
def test_a_file_that_holds_something_else_is_not_replaced(play, capsys, text):
    Path("game.sgf").write_text(text)
    play("save game.sgf\ny\n", "game.sgf")
    with pytest.raises(miai.FileError, match="never overwritten"):
        miai.load("game.sgf").save("game.sgf")
    assert "never overwritten" in capsys.readouterr().out and Path("game.sgf").read_text() == text


@pytest.mark.parametrize(
    "overrides", [{}, {"komi": 3, "ruleset": "aga"}, {"board": "torus:9"}, {"board": 11}]
)
@pytest.mark.parametrize(
    "change",
    [
        lambda position: position,
        lambda position: position.undo().play("g7 a1"),
        lambda position: position.undo().undo().play([position.board.names[-1]], "white"),
        lambda position: position.edit(white="a2", to_play="white"),
    ],
)
def test_a_position_is_saved_in_its_record(overrides, change):
    position = change(miai.load("game.sgf", move=2, **overrides))
    position.save("game.sgf")
    opened = miai.load("game.sgf")
    assert is_whole("game.sgf") and (opened, opened.moves) == (position, position.moves)
    assert Path("game.sgf").read_text().count("W[gc]") == 1


def test_a_problem_is_still_one_when_saved_at_its_start():
    game = miai.read(miai.read("(;AB[aa]AW[bb](;W[cc])(;W[dd]))").position().sgf())
    assert game.is_problem and len(list(game.variations())) == 2


def test_a_root_with_a_move_can_be_left():
    position = miai.read("(;SZ[5]AB[aa]B[bb]C[first])").position(0).play("e1")
    game = miai.read(position.sgf())
    assert (game.position().black, game.position(1).black) == (["a5", "e1"], ["a5", "b4"])


@pytest.mark.parametrize(("flags", "komi"), [([], 0.5), (["--komi", "-3"], -3)])
def test_a_handicap_game_is_saved_as_other_programs_expect(play, flags, komi):
    first_day = date.today().isoformat()
    play("resign\n", "--board", "9", "--handicap", "4", "-o", "new.sgf", *flags)
    game = read("new.sgf")
    board, moves = sgf_moves.get_setup_and_moves(game)
    assert (len(board.list_occupied_points()), [colour for colour, _ in moves]) == (4, ["w"])
    assert (game.get_handicap(), game.get_komi(), game.get_winner()) == (4, komi, "w")
    assert [game.get_player_name(side) for side in "bw"] == ["Human", "miai level 1"]
    assert first_day <= game.get_root().get("DT") <= date.today().isoformat()


def test_a_game_that_is_resumed_gets_its_result(play):
    play("", "--board", "3", "--black", "b1 b2 b3", "--as", "black", "-o", "new.sgf")
    assert read("new.sgf").get_root().get("RE") == "?"
    play("", "new.sgf", "--play", "pass pass", "-o", "over.sgf")
    assert read("over.sgf").get_root().get("RE") == "B+1.5"


def test_stones_that_were_added_before_any_move_are_in_the_root():
    miai.Position(5, "a1").edit(white="c3").edit(black="e5", empty="a1").play("b2").save("new.sgf")
    board, _ = sgf_moves.get_setup_and_moves(read("new.sgf"))
    assert sorted(board.list_occupied_points()) == [("b", (4, 4)), ("w", (2, 2))]
