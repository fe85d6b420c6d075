from itertools import product

import networkx as nx
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from strategies import positions, questions, small_boards

import miai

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


@settings(max_examples=160)
@given(questions(positions(small_boards)), st.randoms(use_true_random=True))
def test_a_result_holds_whatever_is_outside_its_lens(question, random):
    from bridge.library.readings import readings_on

    position, goal, stones = question
    result = position.query(goal, nodes=4_000, library=False, **stones)
    assume(result.certainty == "proved")
    readings_on.cache_clear()
    other = scrambled(position, result.lens, random)
    again = other.query(goal, nodes=10_000, library=False, **stones)
    # An escape that was assumed may be refuted where the outside leaves it no room.
    assume(again.certainty == "proved" and (again.assumptions or not result.assumptions))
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
    assert not position.query("capturable(d3, _) ; safe(d3)")
    result = position.query("with_ko(capturable(d3, _))")
    assert (result.answers, result.certainty) == ([{}], "proved")
    assert result.proofs[0].claim == "with black to play, d3 is captured if black wins the ko"
    assert "% it is a ko" in str(position.query("capturable(d3, _)"))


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


def test_losing_with_no_pass_allowed_is_not_taken_for_a_proof():
    """White has no move, but by waiting he gets a ko."""
    lines = [(0, 2), (0, 4), (1, 5), (2, 3), (2, 5), (3, 4)]
    graph = nx.Graph((f"p{a}", f"p{b}") for a, b in lines)
    position = miai.Position(graph, "p2 p4", "p5")
    assert not position.query("captured(p5)", library=False)
    assert position.query("with_ko(escapes(p5, _))", library=False)
