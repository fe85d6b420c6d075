"""The checker's own rules of play, on a position that is only partly known."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..history import EMPTY
from .proof import Proof

Adjacency = Sequence[Sequence[int]]
Stones = frozenset[int]


class View(NamedTuple):
    """What is known of a position: some points' colours, and some stones' least liberties."""

    adjacency: Adjacency
    colours: dict[int, int]
    bounds: dict[Stones, int]

    def around(self, points: Iterable[int]) -> set[int]:
        return {other for point in points for other in self.adjacency[point]} - set(points)

    def empty(self, points: Iterable[int]) -> set[int]:
        return {point for point in points if self.colours.get(point) == EMPTY}

    def chain(self, stone: int) -> Stones:
        chain, pending = {stone}, [stone]
        while pending:
            for other in self.adjacency[pending.pop()]:
                if other not in chain and self.colours.get(other) == self.colours[stone]:
                    chain.add(other)
                    pending.append(other)
        return frozenset(chain)

    def chains(self, colour: int) -> set[Stones]:
        return {self.chain(point) for point, own in self.colours.items() if own == colour}

    def least_liberties(self, stones: Stones) -> int:
        named = self.empty(self.around(stones))
        parts = [part for part in self.bounds if part <= stones]
        return max([len(named), *(self.bounds[p] + len(named - self.around(p)) for p in parts)])

    def is_smothered(self, stones: Stones) -> bool:
        return all(self.colours.get(point, EMPTY) != EMPTY for point in self.around(stones))

    def without(self, stones: Stones, *, captured: bool) -> "View":
        """Take stones off. If they may or may not have been captured, their points are unknown."""
        colours = {point: colour for point, colour in self.colours.items() if point not in stones}
        if captured:
            colours |= dict.fromkeys(stones, EMPTY)
        bounds = {
            part: least + (len(self.around(part) & stones) if captured else 0)
            for part, least in self.bounds.items()
            if not part & stones
        }
        return View(self.adjacency, colours, bounds)

    def after(self, move: int | None, colour: int, suicide: bool) -> "View | None":
        """Play on an empty point, or somewhere unknown. Return None if it is surely no move."""
        bounds = {
            part: least - (move is None or move in self.around(part))
            for part, least in self.bounds.items()
        }
        view = View(self.adjacency, self.colours | ({} if move is None else {move: colour}), bounds)
        stones = {point for point, c in view.colours.items() if c != EMPTY}
        chains = []
        while stones:
            chains.append(view.chain(stones.pop()))
            stones -= chains[-1]
        enemies = [chain for chain in chains if view.colours[min(chain)] != colour]
        for chain in [chain for chain in enemies if view.least_liberties(chain) < 1]:
            view = view.without(chain, captured=view.is_smothered(chain))
        for chain in chains:
            if chain not in enemies and view.least_liberties(chain) < 1:
                is_suicide = view.is_smothered(chain) and move in chain
                if is_suicide and (not suicide or len(chain) == 1):
                    return None
                if suicide or move in chain:
                    view = view.without(chain, captured=is_suicide)
        return view

    def meets(self, proof: Proof) -> bool:
        return all(self.colours.get(point) == EMPTY for point in proof.empties) and all(
            all(self.colours.get(stone) == need.colour for stone in need.stones)
            and self.least_liberties(frozenset(need.stones)) >= need.liberties
            for need in proof.needs
        )
