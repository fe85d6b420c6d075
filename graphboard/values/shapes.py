"""A region apart from its board, numbered so that it is known again when turned or recoloured."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..board.history import BLACK, EMPTY, WHITE

SWAP = {EMPTY: EMPTY, BLACK: WHITE, WHITE: BLACK}
LARGEST = 40  # points: a larger region is left in the order that it came in


class Region(NamedTuple):
    """Points are numbered from 0, and know what walls they touch. That is all of a value's lens."""

    adjacency: tuple[tuple[int, ...], ...]
    colours: bytes
    walls: tuple[tuple[int, ...], ...]  # the colours of the safe stones next to each point
    suicide: bool

    def swapped(self) -> "Region":
        walls = tuple(tuple(sorted(SWAP[colour] for colour in wall)) for wall in self.walls)
        return self._replace(colours=bytes(SWAP[colour] for colour in self.colours), walls=walls)

    def renumbered(self, order: Sequence[int]) -> "Region":
        place = {point: number for number, point in enumerate(order)}
        return Region(
            tuple(tuple(sorted(place[other] for other in self.adjacency[p])) for p in order),
            bytes(self.colours[point] for point in order),
            tuple(self.walls[point] for point in order),
            self.suicide,
        )


def standard(region: Region) -> tuple[Region, list[int], bool]:
    """Return a region's usual form, its old points in their new order, and if colours swapped."""
    if len(region.colours) > LARGEST:
        return region, list(range(len(region.colours))), False
    views = [(region, False), (region.swapped(), True)]
    return min((view.renumbered(order := _order(view)), order, swap) for view, swap in views)


def _order(region: Region) -> list[int]:
    """Tell points apart by their neighbours, and single one out wherever that is not enough."""
    ranks = _ranks(list(zip(region.colours, region.walls, strict=True)))
    while len(set(ranks)) < len(ranks):
        around = [tuple(sorted(ranks[other] for other in others)) for others in region.adjacency]
        finer = _ranks(list(zip(ranks, around, strict=True)))
        if finer == ranks:
            chosen = ranks.index(min(rank for rank, count in Counter(ranks).items() if count > 1))
            finer = _ranks([(rank, (point != chosen,)) for point, rank in enumerate(ranks)])
        ranks = finer
    return sorted(range(len(ranks)), key=ranks.__getitem__)


def _ranks(labels: list[tuple[int, tuple[int, ...]]]) -> list[int]:
    rank = {label: number for number, label in enumerate(sorted(set(labels)))}
    return [rank[label] for label in labels]
