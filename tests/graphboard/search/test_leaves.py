"""Leaf patterns: cutting them out, shrinking them, and ending other lines with them."""

from random import Random

import pytest

import miai
from bridge.library.readings import readings_on
from graphboard.board.history import BLACK, EMPTY, WHITE
from graphboard.kernel import PatternTable, is_well_formed
from graphboard.proof.goals import Question
from graphboard.proof.theorems import Refuted
from graphboard.search.checking import checked
from graphboard.search.effort import WIDEST, Effort
from graphboard.search.leaves import leaves_of, steps
from graphboard.search.patterns import LENS_ALONE, Pattern, Shape
from graphboard.search.shrinking import holds, shrunk

NET = miai.diagram("""
    . . . . . . .
    . . . . . . .
    . . . . O . .
    . . O X . . .
    . . O X O . .
    . . . O O . .
    . . . . . . .
""")
NETTED = NET.edit(white="d6")


class Lessons:
    def __init__(self):
        self.leaves = []
        self.table = PatternTable(lambda key: (), self.proof_of)

    def proof_of(self, number):
        return self.leaves[number].pattern.proof.data

    def learn(self, position, question):
        read(position, question, self.table)
        for leaf in leaves_of(readings_on(position.board, position.goban()).reader, question):
            if self.table.add(leaf.filing.key, len(self.leaves), steps(*leaf[:2])):
                self.leaves.append(leaf)


def question_of(position, stone, is_owners_turn):
    point = position.board.number(stone)
    owner = position.colours[point]
    return Question(point, point, owner, owner if is_owners_turn else BLACK + WHITE - owner)


def read(position, question, table=None):
    """Return the reading, and what the checker makes of it."""
    readings = readings_on(position.board, position.goban())
    reading = readings.reader.read(question, Effort(1_500, WIDEST, leaves=table))
    lens = readings.lens(question, readings.reader.lens(reading))
    return reading, checked(question, reading, lens)


def cut(position, stone, is_owners_turn):
    question = question_of(position, stone, is_owners_turn)
    proof = read(position, question)[0].proof
    ground = readings_on(position.board, position.goban()).ground()
    return Pattern.cut(ground, question, proof, LENS_ALONE, False)


def fights(random, spec, ruleset):
    position = miai.Position(spec, ruleset=ruleset)
    for _ in range(random.randrange(len(position.board) // 4, 2 * len(position.board) // 3)):
        position = position.play(random.choice(position.legal_moves()))
    for chain in position.chains:
        for is_owners_turn in (False, True) if len(chain.liberties) < 5 else ():
            yield position, question_of(position, chain.stones[0], is_owners_turn)


@pytest.mark.parametrize("ruleset", ["chinese", "tromp-taylor"])
def test_what_was_learnt_on_any_board_gives_the_same_theorems_in_fewer_nodes(ruleset):
    """A proof that the checker rejects is an error in every test."""
    random, lessons, specs = Random(ruleset), Lessons(), ["7", "torus:6", "round:7", "hex:3"]
    for spec in specs * 3:
        for position, question in fights(random, spec, ruleset):
            lessons.learn(position, question)
    nodes, helped_nodes = 0, 0
    for spec in [*specs, "triangular:9", "cylinder:7"] * 3:
        for position, question in fights(random, spec, ruleset):
            alone, conclusion = read(position, question)
            helped, other = read(position, question, lessons.table)
            if conclusion and other:
                assert conclusion.outcome == other.outcome
                nodes, helped_nodes = nodes + alone.nodes, helped_nodes + helped.nodes
    assert len(lessons.table.take_used()) > 100 and helped_nodes < 0.95 * nodes


def test_a_captured_chain_becomes_one_node_that_a_chain_of_another_shape_fits():
    pattern, parts = shrunk(*cut(NETTED, "d4", True))
    target = pattern.shape.nodes[0]
    assert target.is_chain and target.is_closed and len(parts[0]) == 2

    lessons = Lessons()
    lessons.learn(NETTED, question_of(NETTED, "d4", True))
    longer = NETTED.edit(black="d2", white="c2 d1 e1")
    question = question_of(longer, "d4", True)
    reading, conclusion = read(longer, question, lessons.table)
    assert conclusion and reading.proof.winner == WHITE
    assert reading.nodes == 1 < read(longer, question)[0].nodes


def test_a_point_that_the_proof_can_spare_is_dropped():
    question = question_of(NETTED, "d4", True)
    ground = readings_on(NETTED.board, NETTED.goban()).ground()
    with_rings = Pattern.cut(ground, question, read(NETTED, question)[0].proof, 4, False)
    kept, smallest = (shrunk(*with_rings, drops=drops)[0] for drops in (False, True))
    assert holds(smallest) and len(smallest.shape.nodes) < len(kept.shape.nodes) - 3


def test_a_point_stays_closed_only_if_the_proof_needs_that():
    pattern, _ = shrunk(*cut(NETTED, "d4", True))
    nodes = pattern.shape.nodes
    closed = [i for i, node in enumerate(nodes) if node.is_closed and node.colour == EMPTY]
    assert closed
    for number in closed:
        opened = [
            node._replace(is_closed=False) if i == number else node for i, node in enumerate(nodes)
        ]
        with pytest.raises(Refuted):
            pattern._replace(shape=Shape(opened)).replay()


def test_no_damaged_proof_is_taken_to_be_safe_to_copy():
    pattern, parts = cut(NETTED, "d4", True)
    data = pattern.proof.data
    assert is_well_formed(data, len(parts)) and not is_well_formed(data, len(parts) - 1)
    assert not any(is_well_formed(data[:end], len(parts)) for end in range(1, len(data)))
    root = pattern.proof.at
    for at in (0, *range(root + 8, root + data[root + 8]), len(data) - 2, len(data) - 1):
        right, data[at] = data[at], -7
        assert not is_well_formed(data, len(parts))
        data[at] = right


def test_an_error_in_fetching_patterns_stops_the_search():
    def interrupt(key):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        read(NETTED, question_of(NETTED, "d4", True), PatternTable(interrupt, interrupt))
