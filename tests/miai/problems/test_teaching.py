"""Explanations, answer trees, difficulty, what `check` covers, and worksheets."""

import json
import re

import pytest
from samples import problem
from sgfmill import sgf, sgf_moves

import miai

L_GROUP = "(;SZ[19]PL[B]AW[db][bc][cc][dc]AB[eb][ec][ed][ad:dd][fb][fa])"


def told(position, goal):
    return miai.explain(position.query(goal, library=False)).text


@pytest.mark.parametrize(
    ("position", "goal", "words"),
    [
        (miai.read(problem()).position(), "best(kills(a8, _))", "The vital point is b9"),
        (miai.read(problem()).position(), "best(lives(a8, _))", "shape is the three-point space"),
        (
            miai.read(L_GROUP).position(),
            "dead(b17)",
            "dies, even if White plays first. Its shape is the L group",
        ),
        (miai.Position(9, "c7 d7 b6 b5", "c6 f3"), "best(capturable(c6, _))", "d5 is a net"),
        (miai.Position(9, "d5 e6 f6", "e5"), "best(capturable(e5, _))", "starts a ladder"),
        (miai.Position(9, "b2", "a1"), "best(capturable(a1, _))", "After the atari at"),
        (miai.Position(9, "d4 e5"), "connected(d4, e5)", "d4 and e5 are connected, even if White"),
    ],
    ids=["vital point", "eye space", "named group", "net", "ladder", "atari", "connection"],
)
def test_a_result_is_told_in_a_players_words(position, goal, words):
    assert words in told(position, goal)


def test_why_tells_a_reading_and_shows_no_inner_rule():
    said = miai.read(problem(root="PL[B]")).position().play("b9").query("dead(a8)").why()
    assert said.splitlines()[:4] == [
        "dead(a8)",
        "  chain(a8, white)",
        "  assured(black, all_taken([a8], white))",
        "    White's group at a8 dies, even if White plays first.",
    ]
    assert not re.search(r"life\(|fight|read_out", said.replace("the fight", ""))


def test_the_diagrams_show_the_main_line_and_natural_tries():
    result = miai.read(problem(root="PL[B]")).position().query("best(kills(a8, _))")
    main, *tries = miai.explain(result).diagrams
    assert main.moves[0] == "b9" and main.caption == "Black 1 at b9 works. White is dead."
    assert {tuple(diagram.moves[:2]) for diagram in tries} == {("a9", "b9"), ("c9", "b9")}
    assert "9 . 1 " in str(main) and ">1</text>" in main.svg()


def test_a_goal_that_reads_nothing_has_no_explanation(run):
    done = run("query", "stone(a1, _)", "--black", "a1", "--explain")
    assert done.returncode == 1 and "nothing to explain" in done.stderr


def leaves(node, line=()):
    for child in node:
        yield from leaves(child, (*line, child.get_move()))
    if not len(node):
        yield line, node.get("C")


@pytest.mark.parametrize(
    "text",
    [
        "(;SZ[9]PL[B]AB[ab:eb]AW[ac:gc][fb][gb][ga])",
        "(;SZ[9]PL[B]MA[ac]AW[ea][db][eb][ac:dc]AB[fa][fb][ec][fc][ad:ed])",
    ],
    ids=["life", "ko"],
)
def test_each_line_of_a_tree_has_no_pass_and_a_comment_that_is_true(tmp_path, text):
    (tmp_path / "p.sgf").write_text(text)
    (row,) = miai.solve(tmp_path / "p.sgf", tree=True, workers=1, library=False)
    game = sgf.Sgf_game.from_string(row["sgf"])
    sgf_moves.get_setup_and_moves(game)
    lines = list(leaves(game.root))
    assert {comment.split(".")[0] for _, comment in lines} == {"RIGHT", "Wrong"}
    for line, comment in lines:
        position = miai.read(text).position()
        position = position.play([f"{'abcdefghj'[column]}{row + 1}" for _, (row, column) in line])
        given = {"X": row["targets"], "Mover": position.to_play}
        standing = [s for s in row["targets"] if position[s]]
        found = standing and position.query("life_outcome(X, Mover, O)", **given | {"X": standing})
        outcome = found.answers[0]["O"] if found else "death"
        expected = {"life": "lives", "death": "is dead", "seki": "seki"}.get(outcome, "a ko")
        assert expected in comment


def test_a_problem_with_more_to_read_is_the_more_difficult(tmp_path):
    (tmp_path / "p.sgf").write_text(
        problem(root="PL[B]")
        + L_GROUP.replace("AW[db]", "AW[db][bd]").replace("[ad:dd]", "[cd][dd][ae:ce]")
    )
    easy, hard = miai.solve(tmp_path / "p.sgf", workers=1, library=False)
    assert 0 <= easy["difficulty"] < hard["difficulty"] - 10
    assert re.fullmatch(r"(1[5-9]|2\d) kyu", easy["rank"])


@pytest.mark.parametrize(
    ("answers", "verdict", "lines"),
    [
        ("(;B[ba]C[RIGHT])(;B[aa];W[ba])", "verified", ["verified", "verified"]),
        ("(;B[ba]C[RIGHT])(;B[aa]C[RIGHT])", "refuted", ["verified", "refuted"]),
        ("(;B[ba])(;B[aa])", "not_judged", ["not_judged", "not_judged"]),
    ],
)
def test_check_says_what_it_covered(run, tmp_path, answers, verdict, lines):
    (tmp_path / "p.sgf").write_text(problem(answers))
    row = json.loads(run("check", "p.sgf", "--json").stdout)
    assert (row["verdict"], [line["verdict"] for line in row["lines"]]) == (verdict, lines)
    assert f"1 {verdict.replace('_', ' ')}" in run("check", "p.sgf").stderr


def test_a_worksheet_keeps_its_answers_apart(run, tmp_path):
    (tmp_path / "p.sgf").write_text(
        problem("(;B[ba]C[RIGHT])") + problem(root="PL[W]") + "(;SZ[9]B[zz"
    )
    done = run("sheet", "p.sgf", "-o", "sheet.html", "--title", "<b>Week 1")
    assert done.returncode == 1 and "p.sgf#2" in done.stderr
    exercises, answers = (tmp_path / "sheet.html").read_text().split('<div class="answers">')
    assert "1. Black to kill." in exercises and "2. White to live." in exercises
    assert "&lt;b&gt;Week 1" in exercises and 'class="mark"' not in exercises
    assert "1. Black b9" in answers and "The vital point is b9" in answers
    assert run("sheet", "p.sgf").returncode == 2
