"""Reviewing games, mining them for problems, and finding events in them."""

import json
import shutil

from samples import EXAMPLES
from sgfmill import sgf

import miai

LESSON = EXAMPLES / "lesson.sgf"  # Black fills his own eye space at move 21, and then plays away


def rows(job, *arguments, **options):
    return list(job(*arguments, workers=1, library=False, **options))


def game(tmp_path, position, moves):
    position.play(moves).save(path := tmp_path / "game.sgf")
    return path


def test_a_chance_that_stays_open_is_one_finding_for_each_side():
    found = rows(miai.review, LESSON)
    facts = {
        (r["colour"], r["kind"]): (r["move_number"], r["better"], r["certainty"]) for r in found
    }
    assert facts["white", "missed_kill"] == (22, ["b13"], "proved")
    assert facts["black", "left_to_die"] == (21, ["pass"], "proved")
    assert [row["colour"] for row in found].count("white") == 1
    assert [row["points"] for row in found] == sorted(
        (row["points"] for row in found), reverse=True
    )
    assert all(
        10 < row["points"] < 40 and "b13" in row["reason"]
        for row in found
        if row["better"] == ["b13"]
    )


def test_a_group_that_is_defended_in_time_is_no_mistake(tmp_path):
    start = miai.load(LESSON, move=22)
    path = game(tmp_path, miai.Position(13, start.black, start.white), "b13 k7")
    assert rows(miai.review, path) == []


def test_a_ladder_that_is_run_in_vain_is_reported_once(tmp_path):
    position = miai.Position(13, black="d4 k3", white="c4 d3 e3 d10 c11", to_play="white")
    found = rows(miai.review, game(tmp_path, position, "d5 e4 f4 e5 e6 f5 g5 f6"))
    assert [(row["move_number"], row["kind"]) for row in found] == [(2, "ladder_in_vain")]


def test_a_review_on_another_board(tmp_path):
    start = miai.load(LESSON, move=22)
    graph = start.board.graph.copy()
    graph.remove_nodes_from(["g7", "n1"])
    found = rows(
        miai.review, game(tmp_path, miai.Position(graph, start.black, start.white), "g4 b13")
    )
    assert [(row["kind"], row["better"]) for row in found] == [("left_to_die", ["b13"])]


def test_the_review_is_written_into_the_record_and_as_a_page(run, tmp_path):
    assert run("review", LESSON, "-o", "out.sgf").returncode == 0
    record = sgf.Sgf_game.from_bytes((tmp_path / "out.sgf").read_bytes())
    main, original = record.get_main_sequence(), sgf.Sgf_game.from_bytes(LESSON.read_bytes())
    assert [n.get_move() for n in main] == [n.get_move() for n in original.get_main_sequence()]
    assert "missed the kill" in main[22].get("C") and main[21][1].get_move() == ("w", (12, 1))
    assert run("review", LESSON, "-o", "out.html").returncode == 0
    page = (tmp_path / "out.html").read_text()
    assert "The score through the game" in page and "White 1 at b13 works" in page
    assert "score, from W+" in run("review", LESSON).stdout


def test_mined_problems_are_verified_and_filtered(run, tmp_path):
    for name in ("game.sgf", "again.sgf"):
        shutil.copy(LESSON, tmp_path / name)
    done = run("mine", "game.sgf", "again.sgf", "--into", "out", "--json", "--workers", 1)
    mined = list(map(json.loads, done.stdout.splitlines()))
    assert mined and {row["file"] for row in mined} == {"game.sgf"}
    checked = rows(miai.check, [tmp_path / row["problem"] for row in mined])
    assert [row["verdict"] for row in checked] == ["verified"] * len(mined)
    assert [row["move"] for row in checked] == [row["move"] for row in mined]
    assert [(row["goal"], row["move"]) for row in mined] == [("capture", "c12")]
    assert rows(miai.mine, tmp_path / "game.sgf", themes=["cut"]) == []


def test_an_event_is_reported_once_as_played_or_missed(tmp_path):
    position = miai.Position(9, black="a2 j8", white="a1 j9")
    path = game(tmp_path, position, "e5 d4 e4 h9 b1 c7")
    found = rows(miai.find, "atari(X), liberty(X, Move)", path, events=True)
    assert [(r["answers"], r["move_number"], r["until"], r["event"]) for r in found] == [
        ([{"X": "a1", "Move": "b1"}], 0, 4, "played"),
        ([{"X": "j9", "Move": "h9"}], 0, 3, "missed"),
    ]
    assert "must name its move" in rows(miai.find, "atari(X)", path, events=True)[0]["error"]
