"""Forks, time limits, other people's Prolog settings, and libraries that are not there."""

import json
import multiprocessing
import sqlite3

import pytest

import miai

NET = "c7 d7 b6 b5", "c6 f3"
GOAL = "after([black-d5], captured(c6))"


def in_a_child(shift):
    stones = ([f"{s[0]}{int(s[1]) + shift}" for s in side.split()] for side in NET)
    position = miai.Position(13, *stones)
    position.query(f"captured(c{6 + shift}) ; capturable(c{6 + shift}, _)")
    return position.query("repeat, fail", seconds=0.05).stopped


def test_a_forked_child_keeps_its_time_limits_and_what_it_learns(run, nothing_shipped):
    miai.Position(9, *NET).query(GOAL, seconds=5)
    before = json.loads(run("library", "stats", "--json").stdout)["patterns"]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        stopped = pool.map_async(in_a_child, [-2, 1]).get(60)
    assert stopped == ["it ran out of time"] * 2
    assert json.loads(run("library", "stats", "--json").stdout)["patterns"] > before > 0
    assert run("library", "verify").returncode == 0


def test_a_time_limit_ends_a_sleep():
    assert miai.Position(5).query("sleep(3000)", seconds=0.05).stopped == "it ran out of time"


def test_the_library_needs_no_shared_memory(library):
    miai.Position(9, *NET).query(GOAL)
    assert sqlite3.connect(library).execute("PRAGMA journal_mode").fetchone() == ("delete",)
    assert [path.name for path in library.parent.iterdir()] == [library.name]


@pytest.mark.parametrize("action", [["export", "backup.jsonl"], ["verify"], ["show"]], ids=str)
@pytest.mark.parametrize("is_blank", [False, True])
def test_a_library_that_is_not_there_is_an_error(run, tmp_path, action, is_blank):
    (backup := tmp_path / "backup.jsonl").write_text('{"miai_library": 2}\n{"region": []}\n')
    if is_blank:
        (tmp_path / "mistyped").touch()
    done = run("library", *action, "--library", "mistyped")
    assert done.returncode == 1 and "mistyped: there is no library here" in done.stderr
    assert "region" in backup.read_text()


def test_what_an_init_file_or_a_rule_prints_reaches_no_result(run, tmp_path):
    (folder := tmp_path / "config/swi-prolog").mkdir(parents=True)
    (folder / "init.pl").write_text(':- format("Welcome"), initialization(writeln(back)).')
    (tmp_path / "loud.pl").write_text(
        ":- writeln(user_output, loading).\n"
        "capturable(X, M) :- writeln(asked), builtin(capturable(X, M))."
    )
    setting = {"XDG_CONFIG_HOME": str(tmp_path / "config")}
    stones = "--board", "5", "--black", "a2", "--white", "a1", "--rules", "loud.pl"
    asked = run("query", "capturable(a1, b1)", *stones, "--json", **setting)
    assert json.loads(asked.stdout)["answers"] == [{}] and "Welcome" in asked.stderr
    assert run("gtp", *stones, stdin="attack A1\n", **setting).stdout == "= 1 B1\n\n"


def test_the_piped_shell_gives_every_answer_and_eats_no_goal(run, tmp_path):
    (tmp_path / "mine.pl").write_text("corner(a1).\ncorner(e5).\n")
    (tmp_path / "old.sgf").write_text("kept")
    goals = "corner(P).\n;\nliberty(c3, c4).\nbad(.\nhelp(corner).\nsave('old.sgf').\nX = 1."
    done = run("shell", "--board", "5", "--black", "c3", "--rules", "mine.pl", stdin=goals)
    said = "P = a1 ; P = e5. true. corner(a1). corner(e5). true. X = 1."
    assert (done.returncode, done.stdout.split()) == (0, said.split())
    assert "old.sgf exists" in done.stderr and (tmp_path / "old.sgf").read_text() == "kept"


@pytest.mark.parametrize(("ruleset", "is_dead"), [("japanese", True), ("chinese", False)])
def test_bent_four_in_the_corner_is_dead_by_japanese_rules(tmp_path, ruleset, is_dead):
    position = miai.diagram(
        """
        . X . X X O . O .
        X X X X X O O O O
        X X X X X O . O .
        X X X X X O O O O
        O O O O O O O O O
        O . O O O O X X X
        O O O O O O X X .
        O . O O O X X X O
        O O O O O X . O O
        """,
        ruleset=ruleset,
    )
    assert bool(position.query("dead(h2)")) == ("h2" in position.score().dead) == is_dead
    position.save(tmp_path / "bent.sgf")
    (row,) = miai.solve(tmp_path / "bent.sgf", goal="kill", target=["h2"], to_play="white")
    assert (row["result"], row["certainty"]) == ("dead" if is_dead else "ko", "proved")


def test_a_direct_ko_is_a_ko_by_japanese_rules_too():
    rows = [". . . . . . . . ."] * 3 + ["O O . . . . . . .", "O O O . . . . . ."]
    rows += ["X X O O . . . . .", ". X X O O . . . .", "O X X X O O . . .", "X . . O O O . . ."]
    position = miai.diagram("\n".join(rows), ruleset="japanese")
    assert position.query("status(a4, S)").answers == [{"S": "ko(life, black)"}]
