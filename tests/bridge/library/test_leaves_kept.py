"""Leaf patterns in a library's file."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from samples import EXAMPLES, STORED

import miai
from bridge.library.library import SHIPPED
from bridge.library.readings import forget_readings
from miai.cli import main

RUNNING = miai.Position(19, "c5 d3 e4 f3", "c2 d5 e5 e6 f2 g3")


def leaves_in(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("SELECT * FROM leaves ORDER BY key, digest").fetchall()


def statuses(library):
    game = next(miai.games(EXAMPLES / "game.sgf"))
    for position in map(game.position, (60, 90)):
        forget_readings()
        for chain in position.chains:
            yield position.query("safe(X)", X=chain.stones[0], library=library, nodes=20_000)


def test_the_shipped_library_shortens_proofs_in_a_game_that_it_has_not_seen():
    pairs = zip(list(statuses(False)), list(statuses(SHIPPED)), strict=True)
    proved = [(alone, helped) for alone, helped in pairs if alone.certainty == "proved"]
    assert all((h.answers, h.certainty) == (a.answers, "proved") for a, h in proved)
    assert sum(h.nodes for _, h in proved) < 0.7 * sum(a.nodes for a, _ in proved)


@pytest.mark.usefixtures("nothing_shipped")
def test_a_long_reading_leaves_patterns_that_survive_an_export(run, library, tmp_path):
    assert RUNNING.query("safe(e4)").certainty == "estimated"
    assert len(learnt := leaves_in(library)) > 3
    assert run("library", "verify").returncode == run("library", "export", "x").returncode == 0
    assert run("library", "import", "x", "--library", "copy").returncode == 0
    assert leaves_in(tmp_path / "copy") == learnt


def test_uses_inside_a_search_are_counted(run, library):
    run(
        "query",
        "safe(e4)",
        "--board",
        19,
        "--black",
        " ".join(RUNNING.black),
        "--white",
        " ".join(RUNNING.white),
    )
    with closing(sqlite3.connect(library)) as connection:
        used = {digest for (digest,) in connection.execute("SELECT digest FROM uses")}
    assert len(used & {digest for _, digest, _ in leaves_in(SHIPPED)}) > 20


@pytest.mark.parametrize("damage", ["x'01'", "'text'", "zeroblob(44)", "randomblob(108)"])
def test_damaged_steps_are_ignored(library, tmp_path, damage):
    shutil.copy(SHIPPED, copy := tmp_path / "copy.sqlite")
    with closing(sqlite3.connect(copy)) as connection, connection:
        connection.execute(f"UPDATE leaves SET steps = {damage}")
    assert RUNNING.query("safe(e4)", library=copy, nodes=20_000).answers


def test_pointing_at_a_chain_finds_a_leaf_pattern(run):
    stones = "--board", 19, "--black", "k10 k11", "--white", "j10 j11 l11 k9 l9 m10 k13 j12 l12"
    shown = run("library", "show", *stones, "--stones", "k10").stdout
    assert "is captured" in shown


def test_what_format_5_stored_still_opens(library):
    """The file was written once, and must never be written again."""
    shutil.copy(STORED / "library-5.sqlite", library)
    assert len(leaves_in(library)) == len(list(miai.patterns())) > 3
    assert main(["library", "verify"]) == 0


def test_a_leaf_pattern_that_would_repeat_a_position_costs_no_proof():
    moves = """d4 a7 d7 d5 b7 c9 c1 a6 a4 b1 d6 b3 a8 d3 d9 b4 d2 c2 a1 d8 b2 c5 c4 d1 b1 d9 b6 a3
        a9 a5 c7 b9 b8 b5 c6 d2 c3"""
    result = miai.Position("4x9").play(moves.split()).query("safe(a1)", nodes=1_500)
    assert (result.answers, result.certainty) == ([], "proved")
