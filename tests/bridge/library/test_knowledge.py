"""The library that comes with miai, what a person can read of one, and its limit."""

import json
import shutil
import sqlite3
from random import Random
from xml.etree import ElementTree

import pytest
from samples import STORED

import miai
from bridge.library.library import library_at
from bridge.library.readings import WORTH_KEEPING, readings_on
from miai.cli import main

BULKY_FIVE = miai.diagram("""
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . O O O O O O .
    . O O X X X X O .
    . O X X . . X O .
    . O X . . . X O .
""")
CRAWL = miai.Position(9, black="a2 b2 c2 d2", white="a3 b3 c3 d3 e3 e2 f2 f1")
CARPENTERS_SQUARE = miai.Position(13, black="d2 d3 d4 c4 b4", white="e2 e3 e4 e5 d5 c5 b5")


def ask(position, goal, **options):
    readings_on.cache_clear()
    return position.query(goal, **options)


def stats(capsys, *flags):
    assert main(["library", "stats", "--json", *map(str, flags)]) == 0
    return json.loads(capsys.readouterr().out)


def test_every_shipped_pattern_passes_the_checker(capsys):
    assert main(["library", "verify", "--shipped-library", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["patterns"] > 500
    assert miai.SHIPPED_LIBRARY.stat().st_size < 15 * 2**20


def test_a_shipped_eye_space_answers_whatever_lies_outside(library):
    goal = "best(kills(c2, Move))"
    alone, shipped = (ask(BULKY_FIVE, goal, library=own) for own in (False, miai.SHIPPED_LIBRARY))
    assert shipped.answers == alone.answers == [{"Move": "e1"}]
    assert shipped.certainty == "proved" and shipped.nodes <= WORTH_KEEPING < alone.nodes
    assert not library.exists()


def test_uses_of_shipped_patterns_are_counted_in_ones_own_library():
    before = miai.SHIPPED_LIBRARY.read_bytes()
    for _ in range(2):
        ask(BULKY_FIVE, "best(kills(c2, _))")
    library_at().flush(is_last=True)
    assert sum(graph.graph["uses"] for graph in miai.patterns(name="BULKY")) == 2
    assert miai.SHIPPED_LIBRARY.read_bytes() == before


def test_patterns_are_found_by_name_by_kind_and_by_stones(run, tmp_path):
    assert (
        "crane's nest: with white to play, p0 is captured"
        in run("library", "show", "--name", "crane").stdout
    )
    assert {graph.graph["kind"] for graph in miai.patterns(kind="cut")} == {"cut"}
    BULKY_FIVE.save(tmp_path / "five.sgf")
    shown = run(
        "library", "show", "five.sgf", "--stones", "c2", "--kind", "death", "-o", "five.svg"
    )
    assert "bulky five" in shown.stdout and "* the vital move is" in shown.stdout
    assert "dies" in "".join(ElementTree.parse(tmp_path / "five.svg").getroot().itertext())


def test_a_users_pattern_is_proved_named_and_drawn_where_he_set_it(run, tmp_path):
    CRAWL.save(tmp_path / "crawl.sgf")
    added = run("library", "add", "dead(a2)", "crawl.sgf", "--name", "four die'; --", "--json")
    facts = json.loads(added.stdout)
    assert (facts["name"], facts["kind"], facts["board"]) == ("four die'; --", "death", "9")
    threats = {facts["at"][move]: facts["at"].get(to) for move, to in facts["threats"].items()}
    assert threats["d1"] == "b1"
    assert "d1 is answered at b1" in run("library", "show", facts["id"]).stdout
    run("library", "export", "all.jsonl")
    run("library", "import", "all.jsonl", "--library", "other.sqlite")
    (copy,) = miai.patterns(tmp_path / "other.sqlite")
    assert (copy.graph["name"], copy.graph["at"]) == (facts["name"], facts["at"])


@pytest.mark.parametrize(
    ("claim", "complaint"), [("alive(a2)", "does not hold"), ("stone(a2, _)", "takes a proof")]
)
def test_what_is_not_proved_by_reading_is_no_pattern(claim, complaint):
    with pytest.raises(miai.MiaiError, match=complaint):
        miai.add_pattern(CRAWL, claim)


def test_a_proof_of_no_two_eyes_is_not_kept_as_one_of_death():
    seki = miai.read("(;SZ[9]AW[ag:gg][gh][gi][bi][ci][di]AB[ah:fh][fi])").position()
    (finding,) = (graph.graph for graph in miai.add_pattern(seki, "best(lives(a2, _))"))
    assert finding["kind"] == "life"
    with pytest.raises(miai.MiaiError):
        miai.add_pattern(seki, "seki(a2)")


def test_an_unfinished_reading_is_remembered_as_an_estimate_for_no_larger_budget():
    position = CARPENTERS_SQUARE
    first, again, longer = (ask(position, "kills(d2, b2)", nodes=n) for n in (3_000, 3_000, 9_000))
    assert (again.answers, again.certainty) == (first.answers, "estimated")
    assert again.nodes < 2 * WORTH_KEEPING and longer.nodes > first.nodes > 1_000
    assert ask(position.edit(white="n13"), "kills(d2, b2)", nodes=3_000).nodes > 1_000


@pytest.mark.parametrize("damage", ["[", "[true, 1e9, [[1, 9999, 0, 0]], [], -1, null]", "7"])
def test_a_damaged_estimate_is_read_again(library, damage):
    position = CARPENTERS_SQUARE
    first = ask(position, "kills(d2, b2)", nodes=3_000)
    with sqlite3.connect(library) as connection:
        assert connection.execute("UPDATE estimates SET reading = ?", [damage]).rowcount
    assert ask(position, "kills(d2, b2)", nodes=3_000).nodes == first.nodes


def test_eviction_keeps_the_limit_the_users_patterns_and_an_earlier_formats(
    library, monkeypatch, capsys
):
    shutil.copy(STORED / "library-1.sqlite", library)
    earlier = {graph.graph["claim"] for graph in miai.patterns()}
    miai.add_pattern(CRAWL, "dead(a2)", "mine")
    monkeypatch.setenv("MIAI_LIBRARY_MEGABYTES", "0.11")
    random = Random(0)
    for _ in range(25):
        position = miai.Position(7)
        for _ in range(25):
            position = position.play(random.choice(position.legal_moves()))
        position.query("safe(_Chain), fail", nodes=3_000)
    kept = [graph.graph for graph in miai.patterns()]
    assert 10 < len(kept) < max(facts["id"] for facts in kept) - 10
    assert [facts["name"] for facts in kept[:2]] == ["", "mine"] and kept[0]["claim"] in earlier
    assert stats(capsys)["bytes"] < 0.17 * 2**20


def test_a_wrong_limit_is_named(monkeypatch):
    monkeypatch.setenv("MIAI_LIBRARY_MEGABYTES", "lots")
    with pytest.raises(miai.MiaiError, match="MIAI_LIBRARY_MEGABYTES must be a positive number"):
        miai.add_pattern(CRAWL, "dead(a2)")


def test_what_format_4_stored_still_opens(library, capsys):
    """The file was written once, and must never be written again."""
    shutil.copy(STORED / "library-4.sqlite", library)
    assert [stats(capsys)[name] for name in ("patterns", "estimates")] == [2, 1]
    own, learnt = (graph.graph for graph in miai.patterns())
    assert (own["name"], own["at"]["p0"], own["uses"], learnt["name"]) == ("four die", "a2", 1, "")
    assert main(["library", "verify"]) == 0
