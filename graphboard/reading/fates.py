"""The checker's own tests for life and for death, at the end of a line."""

from collections.abc import Iterable

from .proof import AMPLE, Proof
from .view import Stones, View

Pair = tuple[int, int]


def living(view: View, node: Proof, owner: int, suicide: bool) -> set[int]:
    """Return the stones that can't be captured if their owner answers in the node's pairs."""
    units = _linked(view, view.chains(owner), node.pairs)
    safe = safe_stones(view, node, owner)
    others = {point: 0 for point, colour in view.colours.items() if colour != owner}
    divided = _divided(view, node.pairs)._replace(colours=others)
    while True:
        stones = set().union(*units)
        closed = [region for region in divided.chains(0) if divided.around(region) <= stones]
        kept = {
            unit
            for unit in units
            if unit & safe
            or sum(_is_vital(view, region, unit, node.pairs, suicide) for region in closed) > 1
        }
        if kept == units:
            break
        units = kept
    can_answer = all(any(view.around(u) >= set(pair) for u in units) for pair in node.pairs)
    return stones if can_answer else set()


def _is_vital(view: View, region: Stones, unit: Stones, pairs: list[Pair], suicide: bool) -> bool:
    """Say whether a unit will always have a liberty in a region."""
    paired = region & {point for pair in pairs for point in pair}
    lasts = region - paired or any(region >= set(pair) for pair in pairs)
    beside = view.around(unit)
    beside |= _sheltered(view, [pair for pair in pairs if beside >= set(pair)])
    points = region if suicide or paired else view.empty(region)
    return bool(lasts and points) and points <= beside


def lacks_room(view: View, chain: Stones, node: Proof) -> bool:
    """Say whether safe enemy chains leave a chain no two points that could be separate eyes."""
    safe = frozenset(safe_stones(view, node, node.winner))
    others = {other for other in view.chains(node.winner) if not other & safe}
    walls = set().union(*(u for u in _linked(view, {safe, *others}, node.pairs) if u & safe))
    if not all(view.around(walls) >= set(pair) for pair in node.pairs):
        return False
    divided = _divided(view, node.pairs)
    eyes = reach(divided, chain, walls) - chain - view.around(walls) - _sheltered(view, node.pairs)
    while false := next(
        (
            {eye}
            for eye in eyes
            for side in view.adjacency[eye]
            if not reach(divided, [side], walls | {eye}) & (chain | eyes)
        ),
        None,
    ):
        eyes -= false
    return len(chain) > 1 and (
        len(eyes) < 2 or (len(eyes) == 2 and min(eyes) in view.adjacency[max(eyes)])
    )


def safe_stones(view: View, node: Proof, colour: int) -> set[int]:
    chains = view.chains(colour)
    return set().union(*(c for c in chains if node.escape == AMPLE <= view.least_liberties(c)))


def reach(view: View, starts: Iterable[int], barred: set[int]) -> set[int]:
    reached = list(starts)
    for point in reached:
        reached += [p for p in view.adjacency[point] if p not in barred and p not in reached]
    return set(reached)


def _linked(view: View, units: set[Stones], pairs: list[Pair]) -> set[Stones]:
    """Merge the units that are next to both points of a pair, until there are none."""
    for pair in pairs:
        ends = {unit for unit in units if view.around(unit) >= set(pair)}
        if len(ends) > 1:
            merged = units - ends | {frozenset().union(*ends)}
            return _linked(view, merged, [other for other in pairs if other != pair])
    return units


def _sheltered(view: View, pairs: list[Pair]) -> set[int]:
    return {p for one, other in pairs for p in view.adjacency[one] if p in view.adjacency[other]}


def _divided(view: View, pairs: list[Pair]) -> View:
    adjacency = list(view.adjacency)
    for pair in pairs:
        for point in pair:
            adjacency[point] = [other for other in adjacency[point] if other not in pair]
    return view._replace(adjacency=adjacency)
