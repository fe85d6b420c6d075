"""Patterns: a proof's lens, cut out as a labelled graph, and found again on any board.

A chain that the proof can't capture is one node, so any chain with the same contacts fits it. A
chain that it may capture keeps its stones, since they matter again once they are empty. A match
is one-to-one and keeps colours, edges and non-edges, and a closed node gains no outside neighbour.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from ..board.history import BLACK, EMPTY, WHITE
from ..kernel import relabel, rooms
from ..proof.formulas import Formula
from ..proof.goals import LifeGoal, Question
from ..proof.proofs import Proof
from ..proof.theorems import Replay, replay

MAX_STEPS = 20_000  # for one attempt at a match
LARGEST_EYE_SPACE = 8  # points
MODULUS = 2**61 - 1

Stones = tuple[int, ...]


class Ground:
    """A graph with stones on it, seen as chains and empty points. Each goes by its least point."""

    def __init__(self, adjacency: Sequence[Sequence[int]], colours: Sequence[int]) -> None:
        self.adjacency = adjacency
        self.colours = colours
        self._units: dict[int, Stones] = {}

    def unit(self, point: int) -> Stones:
        if (colour := self.colours[point]) == EMPTY:
            return (point,)
        if point not in self._units:
            chain, seen = [point], {point}
            for stone in chain:
                for other in self.adjacency[stone]:
                    if self.colours[other] == colour and other not in seen:
                        seen.add(other)
                        chain.append(other)
            self._units |= dict.fromkeys(chain, tuple(sorted(chain)))
        return self._units[point]

    def around(self, points: Stones) -> Sequence[int]:
        if len(points) == 1:
            return self.adjacency[points[0]]
        return sorted({other for point in points for other in self.adjacency[point]} - set(points))

    def rings(self, question: Question) -> Iterator[tuple[int, list[Stones]]]:
        """Yield ever wider rings round the stones in question, each with a key for all so far.

        The key is the same in any symmetry, for either colour, and on any board.
        """
        labels = {self.unit(stone): 1 for stone in question[:2]}
        ring = list(labels)
        key = 2 * len(ring) + (question.mover == question.owner)
        while True:
            sums: dict[Stones, int] = {}
            for unit in ring:
                for other in {self.unit(point) for point in self.around(unit)}:
                    if other not in labels:
                        sums[other] = sums.get(other, 0) + labels[unit]
            for unit, total in sums.items():
                colour = self.colours[unit[0]]
                labels[unit] = _mix(4 * total + (colour != EMPTY) + (colour == question.owner))
            key = _mix(key + sum(labels[unit] for unit in sums))
            yield key, list(sums)
            ring = [unit for unit in sums if self.colours[unit[0]] == EMPTY]

    def eye_space_key(self, question: Question) -> int | None:
        """Return a key for the small regions that the owner's stones close in beside the targets,
        if there are any. It is the same in any symmetry, for either colour, and on any board."""
        spaces: set[frozenset[int]] = set()
        for start in self.around(tuple({s for t in question.targets for s in self.unit(t)})):
            space = [start]
            for point in space:
                beside = self.adjacency[point]
                space += [p for p in beside if self.colours[p] != question.owner and p not in space]
                if len(space) > LARGEST_EYE_SPACE:
                    break
            else:
                if any(self.colours[point] == EMPTY for point in space):
                    spaces.add(frozenset(space))
        labels = {p: 1 + (self.colours[p] != EMPTY) for space in spaces for p in space}
        for _ in range(2):
            labels = {
                point: _mix(3 * label + 5 * sum(labels.get(p, 0) for p in self.adjacency[point]))
                for point, label in labels.items()
            }
        return _mix(sum(labels.values()) + (question.mover == question.owner)) if spaces else None


def _mix(number: int) -> int:
    return (number + 0x9E3779B9) ** 3 % MODULUS


class Node(NamedTuple):
    colour: int  # black is the owner's
    is_chain: bool  # it stands for a whole chain, and not for one point
    is_closed: bool
    earlier: tuple[int, ...]  # the nodes before it that it touches; only a target may have none


class Shape:
    """A labelled graph, whose first nodes are the targets."""

    def __init__(self, nodes: Sequence[Node], targets: int = 1) -> None:
        self.nodes = nodes
        self.targets = targets

    @cached_property
    def adjacency(self) -> list[list[int]]:
        adjacency = [list(node.earlier) for node in self.nodes]
        for number, node in enumerate(self.nodes):
            for other in node.earlier:
                adjacency[other].append(number)
        return adjacency

    @classmethod
    def cut(
        cls, ground: Ground, parts: Sequence[Stones], chains: set[Stones], owner: int, targets: int
    ) -> Shape:
        """Make a node of each part: of a point, or of one of `chains`."""
        number = {point: i for i, part in enumerate(parts) for point in part}
        nodes = []
        for i, part in enumerate(parts):
            beside = {number.get(point) for point in ground.around(part)}
            colour = ground.colours[part[0]]
            nodes.append(
                Node(
                    colour and (BLACK if colour == owner else WHITE),
                    part in chains,
                    None not in beside and part not in chains,
                    tuple(sorted(j for j in beside if j is not None and j < i)),
                )
            )
        return cls(nodes, targets)

    def matches(
        self, ground: Ground, anchors: Sequence[Iterable[int]], owner: int
    ) -> Iterator[list[Stones]]:
        """Yield the points for each node, in each match whose targets are among the anchors."""
        nodes, colours = self.nodes, (EMPTY, owner, BLACK + WHITE - owner)
        images: list[Stones] = []
        node_at: dict[int, int] = {}

        def options(number: int) -> Iterator[Stones]:
            colour, is_chain, is_closed, earlier = nodes[number]
            points = (
                anchors[number] if number < self.targets else ground.around(images[earlier[-1]])
            )
            for image in {
                ground.unit(point) if is_chain else (point,)
                for point in points
                if ground.colours[point] == colours[colour] and point not in node_at
            }:
                beside = ground.around(image)
                if (
                    {node_at[point] for point in beside if point in node_at} == set(earlier)
                    and (len(image) == 1 or node_at.keys().isdisjoint(image))
                    and (not is_closed or self._could_close(number, beside, ground))
                ):
                    yield image

        stack = [options(0)]
        for _ in range(MAX_STEPS):
            if len(images) == len(stack):
                for point in images.pop():
                    del node_at[point]
            if (image := next(stack[-1], None)) is None:
                stack.pop()
                if not stack:
                    return
                continue
            node_at |= dict.fromkeys(image, len(images))
            images.append(image)
            if len(images) < len(nodes):
                stack.append(options(len(images)))
            elif all(
                node_at.keys() >= set(ground.around(image))
                for node, image in zip(nodes, images, strict=True)
                if node.is_closed
            ):
                yield list(images)

    def _could_close(self, number: int, beside: Sequence[int], ground: Ground) -> bool:
        others = self.adjacency[number]
        return len(beside) >= len(others) and sum(
            self.nodes[other].colour == EMPTY for other in others
        ) == sum(ground.colours[point] == EMPTY for point in beside)


class Pattern(NamedTuple):
    """A shape, and a proof in its nodes' numbers. It includes `radius` rings round its targets,
    but with a radius of 1 it is the proof's lens alone."""

    shape: Shape
    proof: Proof
    radius: int
    suicide: bool
    is_life: bool
    formula: Formula | None = None  # if it is about a stated goal

    @property
    def question(self) -> Question:
        life = LifeGoal(tuple(range(self.shape.targets)), (), ()) if self.is_life else None
        return Question(0, self.shape.targets - 1, BLACK, self.proof.mover, life, (), self.formula)

    @property
    def ground(self) -> Ground:
        return Ground(self.shape.adjacency, [node.colour for node in self.shape.nodes])

    @classmethod
    def cut(
        cls, ground: Ground, question: Question, proof: Proof, radius: int, suicide: bool
    ) -> tuple[Pattern, list[Stones]]:
        """Return the pattern, and the points that each of its nodes stands for."""
        lens = {*proof.empties, *(stone for need in proof.needs for stone in need.stones)}
        lens |= _rooms(proof, question, ground.adjacency)
        targets = list({ground.unit(stone): stone for stone in question[:2]}.items())
        units = {ground.unit(point) for point in lens} | {unit for unit, _ in targets}
        for _, (_, ring) in zip(
            range(radius if radius > 1 else 0), ground.rings(question), strict=False
        ):
            units.update(ring)
        _join_up(ground, units, [unit for unit, _ in targets])
        chains = {
            unit
            for unit in units
            if ground.colours[unit[0]] != EMPTY
            and not lens.issuperset((*unit, *ground.around(unit)))
        }
        part_at = {p: unit if unit in chains else (p,) for unit in units for p in unit}
        parts = [part_at[stone] for _, stone in targets]
        seen = set(parts)
        for part in parts:  # breadth first, so that each touches an earlier one
            for point in ground.around(part):
                if point in part_at and part_at[point] not in seen:
                    seen.add(part_at[point])
                    parts.append(part_at[point])
        images: list[Stones] = [()] * len(ground.colours)
        for number, part in enumerate(parts):
            images[part[0]] = (number,)
        shape = Shape.cut(ground, parts, chains, question.owner, len(targets))
        proof = moved(proof, images, question.owner)
        formula = question.abstract_formula
        return cls(shape, proof, radius, suicide, bool(question.life), formula), parts

    def replay(self) -> Replay:
        """Raise Refuted unless the proof holds whatever lies beyond the nodes that are open.

        One more point stands for all that. Three behind it leave room there for two eyes.
        """
        outside, nodes = len(self.shape.nodes), self.shape.nodes
        adjacency = [
            others if node.is_closed else [*others, outside]
            for node, others in zip(nodes, self.shape.adjacency, strict=True)
        ]
        beside = [number for number, node in enumerate(nodes) if not node.is_closed]
        adjacency += [[*beside, outside + 1, outside + 2, outside + 3], *[[outside]] * 3]
        return replay(self.proof, self.question, adjacency, self.suicide)


def moved(proof: Proof, images: Sequence[Stones], owner: int) -> Proof:
    """Return a proof with each point replaced by its image. Colours swap if the owner is White."""
    return Proof.of(relabel(proof.data, proof.at, images, owner == WHITE))


def _rooms(proof: Proof, question: Question, adjacency: Sequence[Sequence[int]]) -> set[int]:
    is_death = question.life and proof.winner != question.owner
    return rooms(proof.data, proof.at, question.owner, adjacency) if is_death else set()


def _join_up(ground: Ground, units: set[Stones], targets: list[Stones]) -> None:
    """Add the shortest paths from the targets to any parts of a lens that lie apart from them."""
    reached = dict.fromkeys(targets)
    came_from: dict[Stones, Stones] = {}
    inside = list(targets)
    outside: deque[Stones] = deque()
    while inside or not reached.keys() >= units:
        unit = inside.pop() if inside else outside.popleft()
        for other in map(ground.unit, ground.around(unit)):
            if other not in reached:
                reached[other] = None
                came_from[other] = unit
                (inside if other in units else outside).append(other)
                while other in units and came_from.get(other, other) not in units:
                    other = came_from[other]
                    units.add(other)
