"""Leaf patterns: the parts of a fight for one chain, cut out so that they can end other lines.

A whole proof seldom recurs, but the nets, ladders and ways out that it comes down to do. Each has
the loser to move, and is shrunk to what its proof needs.
"""

from array import array
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..board.history import BLACK, EMPTY, PASS, WHITE
from ..kernel import Ground
from ..proof.assumptions import FEWEST_LIBERTIES
from ..proof.goals import Question
from ..proof.proofs import Proof
from .patterns import LENS_ALONE, Pattern, Stones
from .reader import Reader
from .shrinking import holds, regrouped, shrunk

LEAST_WORK = 5  # nodes, that a position took
LIKELIEST_WORK = 30  # a longer one seldom recurs, and a shorter saves little
# Larger ones seldom recur.
MOST_NODES, MOST_IN_A_CAPTURE, MOST_WEIGHT = 26, 14, 300  # the last is of a proof
ANY_NUMBER = 255  # of liberties


class Filing(NamedTuple):
    """Where the kernel's table has a pattern: its key, and each node's context or 0."""

    key: int
    contexts: Sequence[int]

    @classmethod
    def of(cls, key: int, contexts: Sequence[int], pattern: Pattern) -> "Filing":
        """Raise ValueError unless it could be that of a pattern."""
        is_in_range = key in range(2**15) and all(context in range(128) for context in contexts)
        is_leaf = pattern.shape.targets == 1 and not (pattern.is_life or pattern.formula)
        if not (
            is_leaf and is_in_range and len(contexts) == len(pattern.shape.nodes) <= MOST_NODES
        ):
            raise ValueError
        return cls(int(key), list(map(int, contexts)))

    @classmethod
    def in_steps(cls, key: int, numbers: Sequence[int]) -> "Filing":
        return cls(key, [label >> 24 for label in numbers[:-1:2]])


class Leaf(NamedTuple):
    pattern: Pattern
    filing: Filing
    parts: list[Stones]  # where it was learnt
    nodes: int  # that it took there

    def without_spare_points(self) -> "Leaf":
        contexts = {
            part[0]: context for part, context in zip(self.parts, self.filing.contexts, strict=True)
        }
        return _filed(*shrunk(self.pattern, self.parts), self.filing.key, contexts, self.nodes)


def leaves_of(reader: Reader, question: Question, most: int | None = None) -> Iterator[Leaf]:
    """Yield new patterns from the latest search, or only the `most` likeliest to be of use.
    The goban is away from its position meanwhile."""
    search, goban, ply = reader.search, reader.goban, reader.goban.ply
    lines = search.lost_lines(LEAST_WORK)
    if most is not None:
        lines = sorted(lines, key=lambda line: abs(line[1] - LIKELIEST_WORK))[:most]
    for record, work, line in lines:
        proof = Proof.of(search.extract(record))
        size = len(proof.empties) + len(proof.needs)
        largest = MOST_NODES if proof.winner == question.owner else MOST_IN_A_CAPTURE
        if size > largest or proof.weight > MOST_WEIGHT or 0 < proof.escape < FEWEST_LIBERTIES:
            continue
        try:
            if goban.to_play() != question.mover:
                goban.push(PASS, goban.to_play())
            for move in line:
                goban.push(move, goban.to_play())
            asked = Question(question.first, question.first, question.owner, proof.mover)
            if search.has_pattern(proof.mover) or not reader.find(proof, asked):
                continue
            ground = Ground(reader.searches.adjacency, goban.stones())
            whole = Pattern.cut(ground, asked, proof, LENS_ALONE, goban.suicide)
            pattern, parts = shrunk(*whole, drops=False)
            if len(parts) <= MOST_NODES and holds(pattern):
                yield _filed(pattern, parts, *search.surroundings(), int(work))
        finally:
            goban.rewind(ply)


def steps(pattern: Pattern, filing: Filing) -> "array[int]":
    """Return a pattern as `PatternTable.add` takes it."""
    nodes, ground = pattern.shape.nodes, pattern.ground
    needs = {stone: need.liberties for need in pattern.proof.needs for stone in need.stones}
    numbers = array("i")
    for number, (node, context) in enumerate(zip(nodes, filing.contexts, strict=True)):
        kind = fewest = most = 0
        if node.colour != EMPTY:
            kind = (5 if node.is_closed else 1) if node.is_chain else 3
            kind += node.colour == WHITE
            fewest, most = min(needs.get(number, 1), ANY_NUMBER), ANY_NUMBER
            if all(nodes[stone].is_closed for stone in ground.unit(number)):
                beside = ground.around(ground.unit(number))
                fewest = most = sum(nodes[other].colour == EMPTY for other in beside)
        numbers.append(kind | fewest << 8 | most << 16 | context << 24)
        numbers.append(sum(1 << other for other in node.earlier))
    numbers.append(sum(node.is_closed << number for number, node in enumerate(nodes)))
    return numbers


def _filed(
    pattern: Pattern, parts: list[Stones], key: int, contexts: dict[int, int], nodes: int
) -> Leaf:
    """Order the nodes so that like patterns begin alike, and one that doesn't fit fails early:
    the target's liberties, then stones, then the points that touch most of those before."""
    shape = pattern.shape
    order, earlier = [0], dict.fromkeys(shape.adjacency[0], 1)

    def rank(number: int) -> tuple[int, ...]:
        colour, bits = shape.nodes[number].colour, earlier[number]
        context = contexts.get(parts[number][0], 0)
        return context, colour != EMPTY, bits.bit_count(), -bits, colour == BLACK

    while earlier:
        del earlier[(number := max(earlier, key=rank))]
        for other in shape.adjacency[number]:
            if other not in order:
                earlier[other] = earlier.get(other, 0) | 1 << len(order)
        order.append(number)
    placed = regrouped((pattern, parts), [[number] for number in order])
    assert placed
    filing = Filing(key, [contexts.get(part[0], 0) for part in placed[1]])
    return Leaf(placed[0], filing, placed[1], nodes)
