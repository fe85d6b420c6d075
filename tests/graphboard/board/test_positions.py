import pickle
import threading

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sgfmill import boards, common
from strategies import RULESETS, positions, small_boards, tiny_boards

import miai

KO = """
    . X O .
    X O . O
    . X O .
"""
TWO_STONE_SUICIDE = """
    X . O
    O O .
    . . .
"""


def test_capture_and_ko():
    position = miai.diagram(KO).play("c2")
    assert (position["b2"], position.ko) == (None, "b2")
    assert position.prisoners == {"black": 1, "white": 0}
    with pytest.raises(miai.IllegalMove, match="white can't play b2: it retakes a ko"):
        position.play("b2")
    assert position.play("d1 a1 b2")["c2"] is None


@pytest.mark.parametrize("ruleset", RULESETS)
def test_suicide(ruleset):
    position = miai.diagram(TWO_STONE_SUICIDE, ruleset=ruleset)
    is_legal = ruleset in ("new-zealand", "tromp-taylor")
    assert ("b3" in position.legal_moves()) == is_legal
    assert not is_legal or position.play("b3").black == []


@pytest.mark.parametrize(
    ("ruleset", "is_legal"),
    [("chinese", False), ("tromp-taylor", False), ("aga", True), ("nz", True), ("japanese", True)],
)
def test_sending_two_and_returning_one_repeats_with_the_other_side_to_play(ruleset, is_legal):
    position = miai.diagram(
        """
        . X . X .
        O O X X .
        . . . . .
        """,
        ruleset=ruleset,
    )
    assert ("b3" in position.play("a3 c3").legal_moves()) == is_legal


@pytest.mark.parametrize("ruleset", RULESETS)
def test_only_japanese_rules_allow_a_retake_after_two_passes(ruleset):
    position = miai.diagram(KO, ruleset=ruleset).play("c2 pass pass")
    assert ("b2" in position.legal_moves()) == (ruleset == "japanese")


def test_the_chain_graph():
    graph = miai.diagram("X X .\n. O .").graph
    assert graph.nodes["a2"] == {"colour": "black", "stones": ("a2", "b2")}
    assert set(graph["a2"]) == {"a1", "b1", "c2"}
    assert set(graph) == {"a1", "a2", "b1", "c1", "c2"}


def test_positions_are_values():
    start = miai.Position(9)
    one, other = start.play("c3 g7 e5"), start.play("e5 g7 c3")
    assert one == other and len({one, other, start}) == 2
    assert start.black == []
    assert one != one.play("pass") and one != miai.Position(9, komi=0).play("c3 g7 e5")
    banned = miai.diagram(KO).play("c2")
    assert banned != miai.Position(banned.board, banned.black, banned.white, to_play="white")


def test_a_long_game_pickles_with_its_history():
    position = miai.diagram(KO).play(["pass"] * 20_000).play("c2")
    copy = pickle.loads(pickle.dumps(position))
    assert copy == position and copy.ko == "b2" and isinstance(copy, miai.Position)


@pytest.mark.parametrize(
    ("stones", "complaint"),
    [
        ({"black": "a1", "white": "a2 b1"}, "the chain at a1 has no liberties"),
        ({"black": "a1", "white": "A1"}, "a1 can't be both black and white"),
        ({"black": "z9"}, "z9 is not a point"),
        ({"ruleset": "martian"}, "unknown rule set"),
    ],
)
def test_refusals(stones, complaint):
    with pytest.raises(miai.MiaiError, match=complaint):
        miai.Position(9, **stones)


def test_threads_do_not_share_a_goban():
    def play(move, results):
        for _ in range(2000):
            results.add(tuple(miai.Position(9).play(move).black))

    results = {"a1": set(), "j9": set()}
    threads = [threading.Thread(target=play, args=pair) for pair in results.items()]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert results == {"a1": {("a1",)}, "j9": {("j9",)}}


@given(st.integers(2, 9), st.randoms(use_true_random=True))
def test_random_games_agree_with_sgfmill(size, random):
    position, theirs = miai.Position(size, ruleset="japanese"), boards.Board(size)
    for _ in range(3 * size * size):
        if moves := position.legal_moves():
            move = random.choice(moves)
            ko = theirs.play(*common.move_from_vertex(move, size), position.to_play[0])
            position = position.play(move)
            stones = {
                (c, common.format_vertex(p).lower()) for c, p in theirs.list_occupied_points()
            }
            assert stones == {("b", p) for p in position.black} | {("w", p) for p in position.white}
            assert position.ko == (ko and common.format_vertex(ko).lower())


@given(positions(st.one_of(tiny_boards, small_boards), RULESETS, (1, 3), fresh=False))
def test_liberties_are_exact_and_undo_restores_everything(position):
    graph = nx.Graph(dict(enumerate(position.board.adjacency)))
    moves = position.moves
    while moves:
        for stones, liberties in position.goban().chains():
            colours = position.colours
            own = graph.subgraph(p for p in graph if colours[p] == colours[stones[0]])
            chain = nx.node_connected_component(own, stones[0])
            expected = [point for point in nx.node_boundary(graph, chain) if not colours[point]]
            assert (stones, liberties) == (sorted(chain), sorted(expected))
        moves = moves[:-7]
        while len(position.moves) > len(moves):
            position = position.undo()
        undone = position.chains, position.prisoners, position.legal_moves(), position.goban().hash
        again = miai.Position(position.board, ruleset=position.ruleset).play([m for _, m in moves])
        assert undone == (again.chains, again.prisoners, again.legal_moves(), again.goban().hash)


@given(positions(small_boards), st.randoms(use_true_random=True))
def test_removing_stones_splits_chains(position, random):
    gone = random.sample(position.black, len(position.black) // 3)
    rebuilt = miai.Position(position.board, set(position.black) - set(gone), position.white)
    assert position.edit(empty=gone).chains == rebuilt.chains
