import random as random_module
from itertools import product

import networkx as nx
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from oracle import sure_winner
from strategies import positions, small_boards, tiny_boards

import miai
from graphboard.reading.checker import Refuted, check
from graphboard.reading.proof import Kind, Proof

NET = miai.diagram("""
    . . . . . . . . .
    . . . . . . . . .
    . . X X . . . . .
    . X O . . . . . .
    . X . . . . . . .
    . . . . . . . . .
    . . . . . O . . .
    . . . . . . . . .
    . . . . . . . . .
""")
GOALS = {
    "capturable(X, _)": ("opponent", "opponent"),  # who moves first, and whose win makes it true
    "escapes(X, _)": ("owner", "owner"),
    "connected(X, Y)": ("opponent", "owner"),
    "connects(X, Y, _)": ("owner", "owner"),
}


@st.composite
def questions(draw, positions):
    position = draw(positions)
    stones = draw(st.sampled_from([position.black, position.white]))
    assume(stones)
    goal = draw(st.sampled_from(list(GOALS)))
    names = ["X", "Y"] if "Y" in goal else ["X"]
    return position, goal, {name: draw(st.sampled_from(stones)) for name in names}


@settings(max_examples=150)
@given(questions(positions(tiny_boards, ["chinese", "nz"], (0.5, 1.2))))
def test_the_search_agrees_with_an_exhaustive_one(question):
    position, goal, stones = question
    assume(len(position.board) <= 8)
    owner = position[stones["X"]]
    sides = {"owner": owner, "opponent": "white" if owner == "black" else "black"}
    mover, hero = (sides[role] for role in GOALS[goal])
    winner = sure_winner(position, stones["X"], stones.get("Y", stones["X"]), mover)
    result = position.query(goal, **stones)
    if winner:
        assert bool(result) == (winner == hero)
    # With suicide the loser can play for ever somewhere else, which the oracle calls no result.
    if result.certainty == "proved" and not result.assumptions and position.ruleset == "chinese":
        assert winner


@settings(max_examples=120)
@given(questions(positions(st.one_of(tiny_boards, small_boards), ["chinese", "nz"], fresh=False)))
def test_the_checker_accepts_what_is_proved(question):
    position, goal, stones = question
    result = position.query(goal, seconds=0.03, **stones)
    for finding in result.proofs:
        if finding.certainty == "proved" and finding.reading.proof.weight < 3000:
            finding.check()
            assert set(finding.lens) <= set(result.lens)


def scrambled(position, keep, random):
    """Return a position with the same points in `keep`, and any stones elsewhere."""
    others = [name for name in position.board.names if name not in keep]
    for _ in range(50):
        colours = {name: position[name] for name in keep}
        colours |= {name: random.choice([None, None, "black", "white"]) for name in others}
        stones = ([name for name, c in colours.items() if c == side] for side in ("black", "white"))
        try:
            return miai.Position(position.board, *stones)
        except miai.IllegalMove:
            others = others[: len(others) * 3 // 4]
    return position


@settings(max_examples=80)
@given(questions(positions(small_boards)), st.randoms(use_true_random=True))
def test_a_result_holds_whatever_is_outside_its_lens(question, random):
    from bridge.readings import readings_on

    position, goal, stones = question
    result = position.query(goal, seconds=0.02, library=False, **stones)
    assume(result.certainty == "proved")
    for _ in range(3):
        readings_on.cache_clear()
        other = scrambled(position, result.lens, random)
        again = other.query(goal, seconds=0.05, library=False, **stones)
        # An escape that was assumed may be refuted where the outside leaves it no room.
        if again.certainty == "proved" and (again.assumptions or not result.assumptions):
            assert bool(again) == bool(result)


@settings(max_examples=40)
@given(positions(small_boards), st.randoms(use_true_random=True))
def test_a_ladder_holds_whatever_is_outside_its_lens(position, random):
    for chain in [chain for chain in position.chains if len(chain.liberties) == 2][:3]:
        result = position.query("ladder(X, Moves)", X=chain.stones[0])
        other = scrambled(position, result.lens, random)
        assert other.query("ladder(X, Moves)", X=chain.stones[0]).answers == result.answers


def test_a_result_comes_with_its_evidence():
    result = NET.query("best(capturable(c6, Move))")
    (finding,) = result.proofs
    assert (result.certainty, result.assumptions) == ("proved", [])
    assert finding.claim == "with black to play, c6 is captured"
    assert result.line[0] == f"black-{result.answers[0]['Move']}"
    assert NET.play([move.split("-")[1] for move in result.line])["c6"] is None
    assert "c6" in result.lens and "j9" not in result.lens


def test_an_escape_lists_its_assumption():
    result = NET.query("capturable(f3, _)")
    assert (result.answers, result.certainty) == ([], "proved")
    assert result.assumptions == ["5 liberties count as escape"]


def test_liberties_prove_nothing_where_there_is_nowhere_to_run():
    position = miai.diagram("""
        . . . . . . . . . . .
        . . . . . . . . . . .
        . . . . . . . . . . .
        X X X X X X X X X . .
        X . . X . X X . X . .
        X O O O O O O O X . .
        X X . X X X X X X . .
    """)
    result = position.query("captured(b2), liberties(b2, 5)")
    assert (result.answers, result.certainty, result.assumptions) == ([{}], "proved", [])


def test_ko_is_a_result_of_its_own():
    position = miai.diagram("""
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . X O . . . .
        . . X O . O . . .
        . . . X O . . . .
        . . . . . . . . .
    """)
    result = position.query("capturable(d3, _)")
    assert result and result.proofs[0].is_ko
    assert result.assumptions == ["black wins the ko"]
    result.proofs[0].check()


@pytest.mark.parametrize("spec", ["60", "torus:60"])
def test_a_long_ladder_and_a_far_breaker(spec):
    position = miai.Position(spec, black="c58 b57 b56", white="c57")
    if spec != "60":  # a torus has no edge, so a stone must stand in the ladder's way
        position = position.edit(black="bd4")
    ladder = position.query("ladder(c57, Moves)")
    assert len(ladder.answers[0]["Moves"]) > 100
    assert position.query("capturable(c57, d57)").certainty == "proved"
    broken = position.edit(white="az8")
    assert not broken.query("ladder(c57, _)")
    assert "az8" in position.query("capturable(c57, d57)").lens


def test_a_budget_that_runs_out_is_never_proved():
    position = miai.Position(19, black="k10 k13", white="")
    assert position.query("cut(k10, k13, _)", seconds=1e-6).certainty == "estimated"


def test_results_outlive_moves():
    def ask(position):
        return position.query("capturable(c6, _)", library=False)

    first = ask(NET)
    assert first.nodes > 0
    assert (ask(NET.play("j9 j1")).nodes, ask(NET.play("j9 j1")).answers) == (0, [{}])
    foreseen = NET.play([move.split("-")[1] for move in first.line[:2]])
    assert (ask(foreseen).nodes, ask(foreseen).answers) == (0, [{}])
    escaped = ask(NET.edit(white="d6 d5"))
    assert escaped.nodes > 0 and not escaped


def test_connections_add_up_where_their_lenses_are_apart():
    graph = nx.Graph()
    for left, right in ("ab", "bc", "cd"):
        for gate in (f"{left}{right}1", f"{left}{right}2"):
            graph.add_edges_from((gate, other) for other in (left, right, "wall"))
    for stone, i in product("abcd", range(16)):
        graph.add_edges_from([(stone, f"{stone}_{i}"), (f"{stone}_{i}", "wall")])
    graph.add_edges_from(("wall", f"room{i}") for i in range(30))
    position = miai.Position(graph, black="a b c d", white="wall")
    result = position.query("connection_path(a, d, Path)")
    assert result.answers == [{"Path": ["ab1", "ab2", "bc1", "bc2", "cd1", "cd2"]}]
    assert "with white to play, a and d are connected" not in [p.claim for p in result.proofs]
    assert result.certainty == "proved"


def test_a_proof_exports_as_a_tree_whose_lines_all_end_in_the_capture():
    game = miai.read(NET.query("capturable(c6, _)").proofs[0].sgf())
    assert game.position() == NET
    variations = list(game.variations())
    assert len(variations) > 1
    assert all(game.position(variation=line)["c6"] is None for line in variations)


def damaged(proof, node, field, value):
    data = memoryview(bytearray(proof.data)).cast("i")
    data[node.at + field] = value
    return Proof(data, proof.at)


@pytest.fixture
def net():
    (finding,) = NET.query("after([black-d5], captured(c6))", library=False).proofs
    position = finding.position

    def replay(proof, colours=position.colours):
        check(proof, finding.question, position.board.adjacency, dict(enumerate(colours)))

    replay(finding.reading.proof)
    return finding.reading.proof, replay, position


def test_the_checker_rejects_a_missing_defence(net):
    proof, replay, _ = net
    nodes = [node for node in proof.nodes() if node.kind == Kind.DEFENCES]
    for node in nodes:
        with pytest.raises(Refuted):
            replay(damaged(proof, node, 10, proof.data[node.at + 10] - 2))
    assert nodes


def test_the_checker_rejects_a_line_that_ends_early_or_a_wrong_move(net):
    proof, replay, _ = net
    for node in (node for node in proof.nodes() if node.kind == Kind.STRIKE):
        branches = proof.data[node.at + 9]
        with pytest.raises(Refuted):
            replay(damaged(damaged(proof, node, 0, Kind.LEAF), node, 10, branches))
        with pytest.raises(Refuted):
            replay(damaged(proof, node, branches, 80))
        with pytest.raises(Refuted, match="circle"):
            replay(damaged(proof, node, branches + 1, node.at))


def test_the_checker_rejects_another_position_or_winner(net):
    proof, replay, position = net
    with pytest.raises(Refuted, match="not in its lens"):
        replay(proof, position.edit(empty="b6").colours)
    with pytest.raises(Refuted):
        replay(damaged(proof, proof, 1, 2))


def test_whatever_damage_the_checker_lets_through_is_still_true():
    """Damage a proof about a tiny board at random, and move it to a position where it is false."""
    graph = nx.Graph([("a", "x"), ("a", "y"), ("w", "x"), ("w", "y"), ("w", "e"), ("w", "f")])
    position = miai.Position(graph, black="a", white="w")
    (finding,) = position.query("capturable(a, _)", library=False).proofs
    proof, random = finding.reading.proof, random_module.Random(0)
    graph.add_edges_from([("a", "g"), ("a", "h")])  # two eyes
    alive = miai.Position(graph, black="a", white="w")
    for _ in range(2000):
        forged = damaged(
            proof,
            Proof(proof.data, 0),
            random.randrange(1, len(proof.data)),
            random.randrange(-2, 9),
        )
        if forged.winner == 2:
            with pytest.raises(Refuted):
                check(
                    forged, finding.question, alive.board.adjacency, dict(enumerate(alive.colours))
                )


def test_losing_with_no_pass_allowed_is_not_taken_for_a_proof():
    """White has no move, but by waiting he gets a ko."""
    lines = [(0, 2), (0, 4), (1, 5), (2, 3), (2, 5), (3, 4)]
    graph = nx.Graph((f"p{a}", f"p{b}") for a, b in lines)
    result = miai.Position(graph, "p2 p4", "p5").query("escapes(p5, _)", library=False)
    assert result.certainty == "estimated" or "black wins the ko" in result.assumptions


def test_a_plain_connection_that_only_suggests_leaves_a_query_proved():
    position, glance = miai.Position(9, "d4 e5"), "at_a_glance(connected(d4, e5))"
    suggested = position.query(f"miai_reading:tentatively(miai:{glance})")
    assert suggested and suggested.certainty == "proved"
    assert position.query(glance).certainty == "estimated"
