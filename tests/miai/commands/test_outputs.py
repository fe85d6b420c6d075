"""What is written takes the place of nothing that it shouldn't, and runs go on where they may."""

import json
import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

import miai
from graphboard.formats.text import replacing
from miai.cli import main
from miai.runs.journal import journalled
from miai.runs.sources import pieces

LADDER = ["capturable(c6, d5)", "--black", "c7 d7 b6 b5", "--white", "c6 f3"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("games.sgf").write_text("(;SZ[2];B[aa])(;SZ[2];B[aa])")


def test_no_output_replaces_a_library_or_its_export(capsys, nothing_shipped):
    assert main(["query", *LADDER, "--library", "mine.svg"]) == 0
    for _ in range(2):
        assert main(["library", "export", "backup.jsonl", "--library", "mine.svg"]) == 0
    before = [Path(name).read_bytes() for name in ("mine.svg", "backup.jsonl")]
    for command in (
        ["query", *LADDER, "--proof", "mine.svg"],
        ["query", *LADDER, "--proof", "mine.svg-wal"],
        ["show", "-o", "mine.svg"],
        ["learn", "priors", "games.sgf", "-o", "mine.svg"],
        ["find", "true", "games.sgf", "-o", "backup.jsonl"],
    ):
        assert main(command) == 1 and "never overwritten" in capsys.readouterr().err
    with pytest.raises(miai.FileError, match=r"mine\.svg: this is a library"):
        miai.Position(9).save("mine.svg")
    assert before == [Path(name).read_bytes() for name in ("mine.svg", "backup.jsonl")]


@pytest.mark.parametrize("name", ["link.pl", "inner.pl", "board.txt"])
def test_no_output_replaces_an_input(name, capsys):
    Path("outer.pl").write_text(":- include(inner).")
    Path("inner.pl").write_text("mine.")
    Path("link.pl").symlink_to("outer.pl")
    Path("board.txt").write_text("a b\nb c\n")
    before = Path(name).read_text()
    flags = ["--rules", "outer.pl", "--board", "board.txt", "--white", "a", "--proof", name]
    assert main(["query", "capturable(a, _)", *flags]) == 1
    assert "is an input" in capsys.readouterr().err and Path(name).read_text() == before


def test_a_file_keeps_its_mode_and_its_links():
    Path("own.sgf").touch(0o600)
    Path("link.sgf").symlink_to("own.sgf")
    miai.Position(5, "c3").save("link.sgf")
    assert stat.S_IMODE(os.stat("own.sgf").st_mode) == 0o600
    assert miai.load("own.sgf").black == ["c3"]


def test_a_file_has_no_name_until_it_is_whole():
    with replacing("new.txt") as file:
        print("half", file=file, flush=True)
        assert os.listdir() == ["games.sgf"]
    assert Path("new.txt").read_text() == "half\n"


def test_a_second_run_to_one_output_is_refused(run):
    with journalled(miai.find("true", "games.sgf"), pieces(["games.sgf"]), "out.txt"):
        done = run("find", "true", "games.sgf", "-o", "out.txt")
    assert (done.returncode, done.stderr) == (
        1,
        "miai: out.txt: another run is writing this file\n",
    )


def test_a_journal_that_is_not_ours_is_left():
    Path("out.txt.journal").write_text("Dear diary")
    assert main(["find", "true", "games.sgf", "-o", "out.txt"]) == 1
    assert Path("out.txt.journal").read_text() == "Dear diary"


@pytest.mark.parametrize(
    ("name", "text", "answer"),
    [
        ("board.txt", "a1 a2\nb1 b2\nb2 a1\n", ["a1", 1, 1, 1]),
        ("included.pl", "one(2).", ["b2", 2, 1, 1]),
        ("consulted.pl", "two(2).", ["b2", 1, 2, 1]),
        ("used.pl", ":- module(used, [three/1]).\nthree(2).", ["b2", 1, 1, 2]),
    ],
)
def test_a_run_starts_again_if_anything_that_it_read_has_changed(name, text, answer):
    Path("board.txt").write_text("a1 b1\nb1 b2\nb2 a2\n")
    Path("mine.pl").write_text(":- include(included).\n:- [consulted].\n:- use_module(used).")
    Path("included.pl").write_text("one(1).")
    Path("consulted.pl").write_text("two(1).")
    Path("used.pl").write_text(":- module(used, [three/1]).\nthree(1).")
    goal = "stone(_P, _), adjacent(_P, Q), one(A), two(B), three(C)"

    def search():
        run = miai.find(goal, "games.sgf", rules="mine.pl", board="board.txt", workers=1)
        return journalled(run, pieces(run.paths), "out.jsonl")

    with pytest.raises(KeyboardInterrupt), search() as by_piece:
        assert next(by_piece)
        raise KeyboardInterrupt
    Path(name).write_text(text)
    with search() as by_piece:
        assert [list(row["answers"][0].values()) for (row,) in by_piece] == [answer] * 2


@pytest.mark.parametrize("name", ["碁", os.fsdecode("囲碁".encode("shift_jis"))], ids=ascii)
def test_names_in_any_encoding_and_locale(tmp_path, name):
    (tmp_path / name).mkdir()
    (tmp_path / name / f"{name}.sgf").write_text("(;SZ[2])")
    command = [sys.executable, "-m", "miai", "find", "true", f"{name}.sgf", "--json"]
    done = subprocess.run(command, cwd=name, env=os.environ | {"LC_ALL": "C"}, capture_output=True)
    assert json.loads(done.stdout)["file"] == f"{name}.sgf"
    assert main(["find", "true", name, "-o", "out.csv"]) == 0
    assert len(Path("out.csv").read_text(encoding="utf-8").splitlines()) == 2
