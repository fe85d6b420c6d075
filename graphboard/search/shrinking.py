"""Shrinking a pattern to what its proof needs. Each step is kept only if the checker accepts it."""

from collections.abc import Sequence

from ..board.history import BLACK, EMPTY
from ..proof.theorems import ENDLESS, Refuted
from .patterns import Pattern, Shape, Stones, moved

Placed = tuple[Pattern, list[Stones]]  # with the points that each node stands for


def shrunk(pattern: Pattern, parts: list[Stones], *, drops: bool = True) -> Placed:
    """Make one node of each chain whose shape doesn't matter, and let each point that need not be
    closed have any other neighbours. With `drops`, also leave out each node that can be spared."""
    placed = pattern, parts
    for stones in _chains_in_points(pattern):
        points = [parts[node] for node in stones]
        placed = _contracted(placed, [placed[1].index(point) for point in points])
    for number in reversed(range(pattern.shape.targets, len(placed[1]))) if drops else ():
        kept = [(node,) for node in range(len(placed[1])) if node != number]
        smaller = regrouped(placed, kept)
        if smaller and holds(smaller[0]):
            placed = smaller
    pattern, parts = placed
    for number, node in enumerate(pattern.shape.nodes):
        if node.is_closed and node.colour == EMPTY:
            opened = _relabelled(pattern, number, is_closed=False)
            pattern = opened if holds(opened) else pattern
    return pattern, parts


def regrouped(placed: Placed, groups: Sequence[Sequence[int]]) -> Placed | None:
    """Make a node of each group of nodes, in their order, and leave out the rest. Return None
    unless each touches an earlier one."""
    (pattern, parts), shape = placed, placed[0].shape
    number = {old: new for new, group in enumerate(groups) for old in group}
    nodes, images = [], [tuple[int, ...]()] * len(parts)
    for new, group in enumerate(groups):
        beside = {number.get(other, len(groups)) for old in group for other in shape.adjacency[old]}
        earlier = tuple(sorted(other for other in beside if other < new))
        if not earlier and new >= shape.targets:
            return None
        is_closed = len(groups) not in beside and all(shape.nodes[old].is_closed for old in group)
        nodes.append(shape.nodes[group[0]]._replace(is_closed=is_closed, earlier=earlier))
        images[group[0]] = (new,)
    proof = moved(pattern.proof, images, BLACK)
    points = [tuple(point for old in group for point in parts[old]) for group in groups]
    return pattern._replace(shape=Shape(nodes, shape.targets), proof=proof), points


def _contracted(placed: Placed, stones: list[int]) -> Placed:
    first, *others = stones = sorted(stones)
    if others and others[0] < placed[0].shape.targets:
        return placed
    kept = (node for node in range(len(placed[1])) if node not in others)
    merged = regrouped(placed, [stones if node == first else [node] for node in kept])
    if not merged:
        return placed
    pattern, parts = merged
    may_be_closed = others and pattern.shape.nodes[first].is_closed
    for is_closed in (False, True) if may_be_closed else (False,):
        chain = _relabelled(pattern, first, is_chain=True, is_closed=is_closed)
        if holds(chain):
            return chain, parts
    return placed


def _chains_in_points(pattern: Pattern) -> set[Stones]:
    nodes, ground = pattern.shape.nodes, pattern.ground
    return {ground.unit(i) for i, node in enumerate(nodes) if node.colour and not node.is_chain}


def _relabelled(pattern: Pattern, number: int, **labels: bool) -> Pattern:
    nodes = list(pattern.shape.nodes)
    nodes[number] = nodes[number]._replace(**labels)  # type: ignore[arg-type]
    return pattern._replace(shape=Shape(nodes, pattern.shape.targets))


def holds(pattern: Pattern) -> bool:
    """Say whether the checker accepts it, with no ko and no other escape than its proof names."""
    try:
        needed, borne, escape, *_ = pattern.replay()
    except Refuted:
        return False
    return not needed and borne == ENDLESS and escape in (0, pattern.proof.escape)
