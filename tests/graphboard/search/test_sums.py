"""Kills that are read in parts."""

from random import Random

import arenas
import pytest
from exhaustive import ENDLESS, Goal

import miai
from bridge.library.weights import move_order
from graphboard.kernel import Ground
from graphboard.proof.goals import LifeGoal, Question
from graphboard.proof.outcomes import Outcome
from graphboard.proof.proofs import Kind, Proof
from graphboard.proof.theorems import Lens, Refuted, Theorem, conclude
from graphboard.search import effort
from graphboard.search.patterns import Pattern
from graphboard.search.searches import Searches
from graphboard.search.sums import Sums

# Black has one eye, and four bays that he can't close.
BAYS = miai.diagram("""
    . . . . . . . . . . . . . . . . . . .
    . . . . . . . . . . . . . . . . . . .
    O O O O O O O O O O O O O O O O O O .
    O . . . O . . . O . . . O . . . O O .
    O . . . X . . . O . . . X . . . O O .
    X X X X X X X X X X X X X X X X X O .
    . X O O O O O O O O O O O O O O O O .
    X X O . . . . . . . . . . . . . . . .
    O O O . . . . . . . . . . . . . . . .
    . . . . . . . . . . . . . . . . . . .
""")


def summed(position, stone, wall):
    """Return the sum for a stone's death with its owner to move, if any, and what it is about."""
    number, goban = position.board.number, position.goban()
    target, owner = number(stone), position.colours[number(stone)]
    life = LifeGoal((target,), (number(wall),), ())
    searches, packed = Searches(goban, move_order(), False), []
    main = searches.common
    main.set_life_goal(owner, *life)
    main.pose(target, target, owner, owner)
    main.start(0, 0, 0, 0, False)
    main.run(1)
    sums = Sums(searches, main, owner, life)
    main.consult(lambda mover, *_: packed.append(sums(mover, 0, 10**5)), 1)
    lens = Lens(position.board, dict(enumerate(position.colours)), position.rules.suicide)
    proof = Proof.of(packed[0]) if packed and packed[0] else None
    return proof, Question(target, target, owner, owner, life), lens


def test_a_kill_in_parts_is_far_shorter(monkeypatch):
    result = BAYS.query("dead(a5)", library=False)
    assert result and result.certainty == "proved"
    assert result.proofs[0].tree.branches and "RIGHT" in result.proofs[0].sgf()
    monkeypatch.setattr(effort, "WORTH_A_SUM", 10**9)
    whole = miai.Position(BAYS.board, BAYS.white, BAYS.black).query("dead(a5)", library=False)
    assert whole.nodes > 5 * result.nodes


def test_a_sum_is_remembered():
    mirrored = miai.Position(BAYS.board, BAYS.white, BAYS.black)
    assert BAYS.query("dead(a5)").nodes > 5 * (again := mirrored.query("dead(a5)")).nodes
    assert again.certainty == "proved"


def test_every_sum_is_true_and_makes_a_pattern():
    random, found = Random(0), 0
    for _ in range(12):
        arena = arenas.divided_graph(random, 9)
        goal, owner = Goal("survive", arena.owner, (0,)), arena.owner
        for _ in range(40):
            colours = [owner, *random.choices(range(3), (5, 1, 1), k=len(arena.points) - 1)]
            position = arena.position(colours, owner)
            proof, question, lens = summed(position, "chain", "wall") if position else [None] * 3
            if proof:
                found += 1
                theorem, state = Theorem(proof, question, lens), arena.solver.state(colours, owner)
                assert conclude(question, [theorem]).outcome == Outcome.FAILURE
                assert not arena.solver.owner_wins(goal, state, owner, ENDLESS)
                ground = Ground(position.board.adjacency, position.colours)
                Pattern.cut(ground, question, proof, 1, lens.suicide)[0].replay()
    assert found > 10


@pytest.fixture
def total():
    proof, question, lens = summed(BAYS, "a5", "a8")
    assert proof.kind == Kind.SUM and Theorem(proof, question, lens).winner != question.owner
    start, end = (proof.at + proof.data[proof.at + field] for field in (9, 10))
    return proof, question, lens, range(start + 1, end, 2)


def test_the_checker_wants_every_part(total):
    proof, question, lens, _ = total
    proof.data[proof.at + 10] -= 2
    with pytest.raises(Refuted, match="before the fight is over"):
        Theorem(proof, question, lens)


def test_the_checker_allows_one_eye_only(total):
    proof, question, lens, _ = total
    graph = BAYS.board.graph.copy()
    graph.add_node("eye", pos=(9, 9))
    graph.add_edge("eye", "r5")
    board = miai.board(graph)
    assert board.names[:-1] == BAYS.board.names
    with pytest.raises(Refuted, match="before the fight is over"):
        Theorem(proof, question, lens._replace(board=board))


def test_the_checker_wants_the_parts_apart(total):
    proof, question, lens, (*_, second, third) = total
    proof.data[second] = proof.data[third]
    with pytest.raises(Refuted, match="share a point"):
        Theorem(proof, question, lens)


def test_a_sum_says_nothing_of_another_target(total):
    proof, question, _, _ = total
    position = BAYS.edit(black="t1")
    targets = *question.targets, position.board.number("t1")
    question = question._replace(life=question.life._replace(targets=targets))
    with pytest.raises(Refuted, match="before the fight is over"):
        Theorem(proof, question, Lens(position.board, dict(enumerate(position.colours))))
