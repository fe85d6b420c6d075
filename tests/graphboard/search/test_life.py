from itertools import product

import networkx as nx
import pytest
from samples import ROOT

import miai
from bridge.library.readings import forget_readings
from graphboard.search import effort
from miai.learn import eye_shapes as shapes

BULKY_FIVE = miai.diagram("""
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    O O O O O O . . .
    X X X X X O . . .
    . . X X X O . . .
    . . . X X O . . .
""")


def test_a_kill_is_proved_and_says_which_stones_it_takes_as_safe():
    result = BULKY_FIVE.query("kills(a3, Move)")
    assert (result.answers, result.certainty) == ([{"Move": "b1"}], "proved")
    assert result.assumptions == ["the outer stones at a4 are safe"]
    for finding in result.proofs:
        finding.check()


def test_what_is_learnt_about_life_is_used_again():
    mirrored = miai.Position(BULKY_FIVE.board, BULKY_FIVE.white, BULKY_FIVE.black)
    assert BULKY_FIVE.query("kills(a3, _)").nodes > 2 * mirrored.query("kills(a3, _)").nodes
    mirrored.query("kills(a3, _)").proofs[0].check()


def test_a_search_that_must_make_room_proves_the_same(monkeypatch):
    position = miai.diagram("""
        . . . . . . . . . . .
        . . . . . . . . . . .
        . . . . . . . . . . .
        O O O O O O O O . . .
        O X X X X X X O . . .
        O X . . . . X O . . .
        O . . . . . . O . . .
    """)
    sizes, check = [], effort.Budget.check
    monkeypatch.setattr(
        effort.Budget, "check", lambda b: (sizes.append(b._search.memory()), check(b))
    )
    assert position.query("kills(b2, _)", library=False, nodes=10**7).certainty == "proved"
    monkeypatch.setattr(effort, "MAX_MEMORY", 0.95 * max(sizes))
    forget_readings()
    sizes.clear()
    result = position.query("kills(b2, _)", library=False, nodes=10**7)
    assert max(sizes) > effort.MAX_MEMORY and result.certainty == "proved"
    result.proofs[0].check()


def test_the_table_of_eye_shapes_is_the_solvers():
    assert shapes.table() == (ROOT / "kb/eye_shapes.pl").read_text()


@pytest.mark.parametrize(
    ("space", "worst", "best", "vital"),
    [
        ("d4 e4 d5 e5", 1, 1, []),
        ("c4 d4 e4 f4", 2, 2, []),
        ("c4 d4 e4 d5 d3", 1, 2, ["d4"]),
        ("c4 d4 e4 d5 d3 e5", 1, 2, ["d4", "d5", "e4"]),
    ],
    ids=["square four", "straight four", "crossed five", "rabbity six"],
)
def test_known_shapes_have_their_known_values(space, worst, best, vital):
    points = space.split()
    position = miai.Position(7, black=set(miai.board(7).names) - set(points))
    answers = position.query("eye_shape(Points, W, B, V)", Points=points).answers
    assert answers == [{"W": worst, "B": best, "V": vital}]


def test_a_ko_that_a_group_could_never_end_does_not_save_it():
    position = miai.diagram("""
        . . . O O . X . O . X
        . . . . O O . X X X O
        . . . . . . O O X O .
        . . . . . . O O O O .
        . . . . . . . . . . .
        . . . . . . . . . . .
        . . . . . . . . . . .
    """)
    result = position.query("dead(h6)", library=False)
    assert (bool(result), result.certainty) == (True, "proved")
    assert "black has no more than 4 ko threats" in result.assumptions
    finding = result.proofs[0]
    assert not finding.is_ko and [theorem.threats_borne for theorem in finding.theorems] == [4]


BENT_FOUR = miai.diagram("""
    . . . . . . . . .
    . . . . . . . . .
    O O O . . . . . .
    X X O . . . . . .
    . X O O O . . . .
    O X X X O . . . .
    O O . X O . . . .
""")


def test_a_real_ko_is_ko_however_many_threats_there_are():
    result = BENT_FOUR.query("kills(b2, _)", library=False)
    assert (result.answers, result.certainty) == ([], "proved")
    assert {theorem.winner for theorem in result.proofs[0].theorems} == {1, 2}
    assert BENT_FOUR.query("with_ko(kills(b2, _))")


def test_a_seki_is_proved_in_a_closed_room():
    position = miai.diagram("""
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        O O O O O O O O O
        O X X X X X X X O
        O X . O O O . X O
    """)
    result = position.query("seki(b2)", library=False)
    assert (bool(result), result.certainty) == (True, "proved")
    for finding in result.proofs:
        finding.check()


def test_life_is_read_in_the_one_part_of_an_eye_space_that_gives_it():
    """However many other parts there are, and though only a miai divides them from it."""

    def read(idle_parts):
        graph = nx.Graph([("b", "eye"), ("w", "w1"), ("w", "w2")])
        graph.add_edges_from([("b", "p1"), ("b", "p2"), ("b", "p3"), ("b", "b2"), ("w", "p1")])
        nx.add_path(graph, ["p1", "p2", "p3"])
        for part in range(idle_parts):
            near, far = ([f"{letter}{part}_{i}" for i in range(2)] for letter in "mq")
            graph.add_edges_from(product(near, ["b", f"c{part}"]))
            graph.add_edges_from(product(far, ["w", f"c{part}"]))
        black = ["b", "b2", *(f"c{part}" for part in range(idle_parts))]
        return miai.Position(graph, black, "w").query("best(lives(b, Move))", library=False)

    few, many = read(0), read(6)
    assert many.certainty == "proved" and many.nodes < 20 * few.nodes + 50
    assert few.answers and many.answers


def at_once(position, goal):
    """Return the pairs of a proof that takes no search."""
    result = position.query(goal, library=False)
    (finding,) = result.proofs
    finding.check()
    assert result.certainty == "proved" and not finding.reading.proof.branches
    names = position.board.names
    pairs = {frozenset(names[point] for point in pair) for pair in finding.reading.proof.pairs}
    return bool(result), pairs


def test_a_straight_four_lives_by_the_miai_that_divides_it():
    position = miai.diagram("""
        . . . . . . . .
        . . . . . . . .
        O O O O O O . .
        X X X X X O . .
        . . . . X O . .
    """)
    assert at_once(position, "kills(a2, _)") == (False, {frozenset(["b1", "c1"])})


def test_two_eyes_that_a_bamboo_joint_links_are_alive():
    position = miai.diagram("""
        . . . . . . . . .
        O O O O O O O O O
        O O X X . X X O O
        X X X X . X X X X
        . X O O O O O X .
    """)
    assert at_once(position, "kills(a2, _)") == (False, {frozenset(["e2", "e3"])})


def test_a_death_costs_no_more_for_each_part_that_a_miai_keeps_from_being_an_eye():
    graph = nx.Graph([("b", "b2"), ("b", "eye"), ("w", "w1"), ("w", "w2")])
    for part in range(20):
        graph.add_edges_from(product([f"m{part}", f"n{part}"], ["w", f"inner{part}"]))
        graph.add_edge("b", f"inner{part}")
    is_dead, pairs = at_once(miai.Position(graph, "b b2", "w"), "dead(b)")
    assert is_dead and len(pairs) == 20
