"""Patterns: a proof's lens, cut out as a labelled graph, and found again on any board.

A chain that the proof can't capture is one node, so any chain with the same contacts fits it. A
chain that it may capture keeps its stones, since they matter again once they are empty. If
the proof never uses those points, the chain may be one *closed* node, for two stones or more.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from ..board.history import BLACK, EMPTY, WHITE
from ..kernel import Ground, Matching, relabel, rooms
from ..proof.formulas import Formula
from ..proof.goals import LifeGoal, Question
from ..proof.proofs import Kind, Proof
from ..proof.theorems import Refuted, Replay, replay

Stones = tuple[int, ...]
LENS_ALONE = 1  # in place of a radius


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
        self,
        ground: Ground,
        anchors: Sequence[Iterable[int]],
        owner: int,
        most: int,
        slack: int = 0,
    ) -> list[list[Stones]]:
        """Return the points for each node, in some matches whose targets are among the anchors.
        With `slack`, so many nodes may get none."""
        return Matching(ground, self.nodes, owner).matches(anchors, most, slack)


class Pattern(NamedTuple):
    """A shape, and a proof in its nodes' numbers. It includes `radius` rings round its targets,
    unless it is the LENS_ALONE."""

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
            range(0 if radius == LENS_ALONE else radius), ground.rings(question), strict=False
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

        One more point stands for all that. Three behind it leave room there for two eyes. A closed
        chain gets a second stone.
        """
        outside, nodes = len(self.shape.nodes), self.shape.nodes
        adjacency = [
            others if node.is_closed else [*others, outside]
            for node, others in zip(nodes, self.shape.adjacency, strict=True)
        ]
        beside = [number for number, node in enumerate(nodes) if not node.is_closed]
        adjacency += [[*beside, outside + 1, outside + 2, outside + 3], *[[outside]] * 3]
        closed = [number for number, node in enumerate(nodes) if node.is_chain and node.is_closed]
        if not closed:
            return replay(self.proof, self.question, adjacency, self.suicide)
        images: list[Stones] = [(number,) for number in range(outside)]
        for number in closed:
            images[number] += (len(adjacency),)
            adjacency[number] = [*adjacency[number], len(adjacency)]
            adjacency.append([number])
        self._require_unused(closed)
        return replay(moved(self.proof, images, BLACK), self.question, adjacency, self.suicide)

    def _require_unused(self, chains: list[int]) -> None:
        """Only a captured target's points may be named, as the fight is then over."""
        is_capture = self.proof.winner == WHITE and not (self.is_life or self.formula)
        for node in self.proof.nodes():
            named = set(node.empties).intersection(chains)
            if named and not (named == {0} and is_capture and node.kind == Kind.LEAF):
                raise Refuted("it uses the points of a chain whose shape it doesn't keep")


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
