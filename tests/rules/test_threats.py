"""Threats against any goal, and ko threats."""

import miai

FOUR_IN_A_ROW = miai.diagram("""
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    O O O O O O O . .
    X X X X X O O . .
    . . . . X O . . .
""")


def answers(position, goal):
    result = position.query(goal, library=False)
    return [tuple(answer.values()) for answer in result.answers], result.certainty


def test_the_threats_against_a_living_group_and_their_answers():
    found = answers(FOUR_IN_A_ROW, "threat(alive(a2), Move, Answer)")
    assert found == ([("b1", "c1"), ("c1", "b1")], "proved")


def test_the_threats_of_a_dead_group():
    crawl = miai.Position(9, black="a2 b2 c2 d2", white="a3 b3 c3 d3 e3 e2 f2 f1")
    assert ("d1", "b1") in answers(crawl, "threat(dead(a2), Move, Answer)")[0]


def test_a_threat_against_a_goal_of_ones_own():
    position = miai.Position(9, black="d4", white="c4 d5")
    found, _ = answers(position, r"threat(within(1, keeps(black, stone(d4, black))), Move, Answer)")
    assert found == [("d3", "e4"), ("e4", "d3")]


def test_ko_threats_have_sizes():
    found, certainty = answers(FOUR_IN_A_ROW, "ko_threat(white, Move, Size)")
    assert (sorted(found), certainty) == ([("b1", 16), ("c1", 16)], "estimated")
