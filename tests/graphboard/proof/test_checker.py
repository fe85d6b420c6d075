"""The checker, given proofs that are damaged, or are of something else."""

import pickle
from random import Random

import arenas
import pytest
from exhaustive import Goal

import miai
from graphboard.proof.proofs import HEADER, Kind, Proof
from graphboard.proof.theorems import ENDLESS, Refuted, Theorem, conclude
from graphboard.search import attempts
from graphboard.search.checking import RejectedProof

NET = miai.Position(9, "c7 d7 b6 b5", "c6 f3")
STRAIGHT_FOUR = miai.diagram("""
    . . . . . . . .
    . . . . . . . .
    O O O O O O . .
    X X X X X O . .
    . . . . X O . .
""")
KO = miai.Position(9, "d4 c3 d2", "e4 d3 f3 e2")


def theorem_of(position, goal):
    return position.query(goal, library=False).proofs[0].theorems[0]


def damaged(proof, at, value):
    data = memoryview(bytearray(proof.data)).cast("i")
    data[at] = value
    return Proof(data, proof.at)


@pytest.fixture
def net():
    return theorem_of(NET, "after([black-d5], captured(c6))")


def refutes(theorem, complaint="", **changes):
    parts = {"proof": theorem.proof, "question": theorem.question, "lens": theorem.lens}
    with pytest.raises(Refuted, match=complaint or None):
        Theorem(**parts | changes)


def test_a_missing_defence(net):
    nodes = [node for node in net.proof.nodes() if node.kind == Kind.DEFENCES]
    for node in nodes:
        shorter = damaged(net.proof, node.at + 10, node.data[node.at + 10] - 2)
        refutes(net, "not answered", proof=shorter)
    assert nodes


def test_a_line_that_ends_early_a_wrong_move_and_a_circle(net):
    for node in (node for node in net.proof.nodes() if node.kind == Kind.MOVE):
        branches = node.data[node.at + 9]
        leaf = damaged(damaged(net.proof, node.at, Kind.LEAF), node.at + 10, branches)
        refutes(net, proof=leaf)
        refutes(net, "outside the lens", proof=damaged(net.proof, node.at + branches, 80))
        refutes(net, "not on the board", proof=damaged(net.proof, node.at + branches, 81))
        refutes(net, "circle", proof=damaged(net.proof, node.at + branches + 1, node.at))


def test_another_position_winner_or_question(net):
    b6 = NET.board.number("b6")
    refutes(net, "not in its lens", lens=net.lens._replace(colours=net.lens.colours | {b6: 0}))
    refutes(net, "winner changes|wrong side", proof=damaged(net.proof, net.proof.at + 1, 2))
    refutes(net, "wrong side", question=net.question._replace(mover=1))
    other = net.question._replace(first=NET.board.number("f3"), second=NET.board.number("f3"))
    refutes(net, "before the fight is over", question=other)
    assert conclude(other, [net]) is None


def test_each_point_of_a_lens_is_needed(net):
    for point in net.proof.empties:
        colours = {other: colour for other, colour in net.lens.colours.items() if other != point}
        refutes(net, lens=net.lens._replace(colours=colours))


def test_a_miai_that_is_only_one_point():
    theorem = theorem_of(STRAIGHT_FOUR, "kills(a2, _)")
    proof = theorem.proof
    first, _, *others = range(proof.at + HEADER, proof.at + HEADER + len(proof.empties))
    for other in others:
        swapped = damaged(damaged(proof, first, proof.data[other]), other, proof.data[first])
        refutes(theorem, "before the fight is over", proof=swapped)
    assert others


def test_a_chain_is_assumed_safe_only_if_the_question_allows_it():
    theorem = theorem_of(STRAIGHT_FOUR.edit(white="b1 c1"), "dead(a2)")
    life = theorem.question.life._replace(safe=())
    refutes(theorem, "too few liberties", question=theorem.question._replace(life=life))


def test_a_seki_is_no_proof_of_two_eyes():
    theorem = theorem_of(miai.diagram("X X X O O\n. X . O ."), "kills(a2, _)")
    refutes(theorem, "afford to wait", question=theorem.question.with_aim(must_live=True))


def test_the_owner_may_not_play_where_he_is_to_avoid():
    theorem = theorem_of(miai.Position(9, "d4 e5"), "connected(d4, e5)")
    question = theorem.question._replace(avoided=(theorem.lens.board.number("d5"),))
    refutes(theorem, "where he may not", question=question)


def test_half_a_ko_is_no_outcome_whatever_the_search_noted():
    black, white = KO.query("capturable(d3, _)", library=False).proofs[0].theorems
    assert black.threats_borne == 0 < white.threats_needed
    unflagged = black.proof
    for node in black.proof.nodes():
        unflagged = damaged(unflagged, node.at + 3, 0)
    for half in (Theorem(unflagged, black.question, black.lens), white):
        assert conclude(black.question, [half]) is None
    assert conclude(black.question, [black, white]).outcome.is_ko


def test_a_move_that_superko_forbids_is_no_proof(net):
    node = next(node for node in net.proof.nodes() if node.move not in (None, -1))
    stones = {stone: need.colour for need in node.needs for stone in need.stones}
    earlier = bytes((stones | {node.move: node.winner}).get(point, 0) for point in range(81))
    bound = Theorem(net.proof, net.question, net.lens._replace(earlier=[earlier]))
    assert conclude(net.question, [net]) and not conclude(net.question, [bound])


def test_a_theorem_from_another_process_is_checked_again(net):
    assert pickle.loads(pickle.dumps(net)).winner == net.winner
    net.proof.data[net.proof.at + 10] -= 2
    with pytest.raises(Refuted):
        pickle.loads(pickle.dumps(net))


def test_a_proof_that_is_rejected_is_an_estimate_and_is_not_stored(
    monkeypatch, library, nothing_shipped
):
    def spoilt(search, record, of=attempts.Verdict.of):
        verdict = of(search, record)
        verdict.proof.data[verdict.proof.at + 10] -= 2 * (verdict.proof.kind == Kind.DEFENCES)
        return verdict

    monkeypatch.setattr(attempts.Verdict, "of", spoilt)
    with pytest.warns(RejectedProof):
        result = NET.query("after([black-d5], captured(c6))")
    assert (result.answers, result.certainty) == ([{}], "estimated")
    assert not library.exists()


def test_whatever_damage_gets_through_is_still_true():
    """Damage proofs at random, move them to other positions, and ask the exhaustive solver."""
    random, accepted = Random(0), 0
    for _ in range(12):
        arena = arenas.tiny_graph(random, 6)
        numbers = [arena.board.number(name) for (name,) in arena.points]
        colourings = [[arena.owner, *random.choices((0, 0, 1, 2), k=5)] for _ in range(60)]
        legal = [colours for colours in colourings if arena.position(colours, 1)]
        for colours in legal[:12]:
            goal = random.choice(["capturable(X, _)", "escapes(X, _)", "alive(X)"])
            result = arena.position(colours, 1).query(goal, X=arena.points[0][0], library=False)
            for theorem in (theorem for f in result.proofs for theorem in f.theorems):
                for _ in range(150):
                    proof, there = theorem.proof, random.choice([colours, random.choice(legal)])
                    at = random.randrange(1, len(proof.data))
                    lens = theorem.lens._replace(colours=dict(zip(numbers, there, strict=True)))
                    try:
                        forged = damaged(proof, at, random.randrange(-2, 7))
                        accepted += _is_true(arena, there, Theorem(forged, theorem.question, lens))
                    except Refuted:
                        continue
    assert accepted > 500


def _is_true(arena, colours, theorem):
    question, winner = theorem.question, theorem.winner
    if theorem.assumptions:
        return False
    kind = "join" if not question.life else "live" if question.life.must_live else "survive"
    state = arena.solver.state(colours, question.mover)
    threats = (3 - winner, min(theorem.threats_borne, ENDLESS))
    threats = (winner, theorem.threats_needed) if theorem.threats_needed else threats
    wins = arena.solver.owner_wins(Goal(kind, arena.owner, (0,)), state, *threats)
    assert wins == (winner == arena.owner)
    return True
