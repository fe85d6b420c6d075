"""Results that no longer apply, but still help."""

import pytest

import miai
from bridge.library.readings import forget_readings

CHASED = miai.Position(19, "c6 e4 f3 g5", "c5 d3 e3 f5 g2 g6")
HELPED = CHASED.edit(white="c1")  # on a point that the proof of the capture needs to be empty
UNCLEAR = miai.Position(19, "c5 d3 e4 f3", "c2 d5 e5 e6 f2 g3")
GOAL = "safe(e4)"


def afresh(position, library=False):
    forget_readings()
    return position.query(GOAL, library=library)


def is_a_shorter_proof(result, alone):
    is_same = (result.answers, result.certainty) == (alone.answers, "proved")
    return is_same and 20 < result.nodes < alone.nodes / 2


def test_a_proof_is_followed_after_a_change_in_its_lens():
    alone = afresh(HELPED)
    assert "c1" in afresh(CHASED).lens
    assert is_a_shorter_proof(HELPED.query(GOAL, library=False), alone)


@pytest.mark.usefixtures("nothing_shipped")
def test_a_pattern_is_followed_where_a_friendly_stone_stands_on_an_empty_point(library):
    afresh(CHASED, library)
    assert is_a_shorter_proof(afresh(HELPED, library), afresh(HELPED))


def test_a_fight_that_was_not_settled_is_read_again_only_briefly():
    first = afresh(UNCLEAR)
    assert first.certainty == "estimated"
    names, reading = UNCLEAR.board.names, first.proofs[0].reading
    busy, idle = reading.footprint.empties, reading.proof.empties
    far = UNCLEAR.edit(white=names[max(set(idle) - set(busy))]).query(GOAL, library=False)
    assert (far.answers, far.certainty, far.nodes) == (first.answers, "estimated", 0)
    changed = UNCLEAR.edit(white=names[max(busy)])
    again, alone = changed.query(GOAL, library=False), afresh(changed)
    assert again.answers == alone.answers and 0 < again.nodes < alone.nodes / 2
