"""Who will have each point of a whole board, by the strong network, with either side first."""

from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from ..board.board import Board
from ..board.history import BLACK, PASS, WHITE
from ..board.position import Position
from ..kernel import Window
from .windows import window_on

RADIUS, CORE = 6, 3  # steps: of a window, and of the part that no other window need cover
MOST_POINTS = 130
REMEMBERED = 20_000  # windows


class Ownership(NamedTuple):
    """For each point, from 1 if it will be Black's to -1 if White's."""

    black_first: list[float]
    white_first: list[float]

    def mean(self, point: int) -> float:
        return (self.black_first[point] + self.white_first[point]) / 2

    def swing(self, point: int) -> float:
        """Return how much of a point goes to whoever plays near it first, from 0 to 1."""
        return max(0, (self.black_first[point] - self.white_first[point]) / 2)

    @property
    def lead(self) -> float:
        """Black's, by area and before komi."""
        return (sum(self.black_first) + sum(self.white_first)) / 2


class Tile(NamedTuple):
    points: list[int]
    shares: list[float]  # of each point's ownership that this window gives


def overall(window: Window) -> Ownership:
    """Judge the board as a whole, on which one side has the next move."""
    window.lay(range(window.goban.points))
    return Ownership(_with_first(window, BLACK, 0), _with_first(window, WHITE, 0))


def ownership(position: Position, weights: bytes) -> Ownership:
    """Cover the board with windows that overlap, and let each side play first in every one. Where
    the two differ, something is at stake. The other side has the ko threats."""
    window, colours = window_on(position, weights), position.colours
    found = Ownership([0.0] * len(colours), [0.0] * len(colours))
    tiles, judged = _cover(position.board, weights, window)
    for number, (points, shares) in enumerate(tiles):
        key = number, itemgetter(*points)(colours)
        if key not in judged:
            if len(judged) > REMEMBERED:
                judged.clear()
            window.lay(points)
            judged[key] = _with_first(window, BLACK, -1), _with_first(window, WHITE, -1)
        for totals, owners in zip(found, judged[key], strict=True):
            for point, share, owner in zip(points, shares, owners, strict=True):
                totals[point] += share * owner
    return found


def _with_first(window: Window, mover: int, threats: int) -> list[float]:
    goban = window.goban
    goban.push(PASS, BLACK + WHITE - mover)
    owners = [owner if mover == BLACK else -owner for _, owner, _, _ in window.opinions(threats)]
    goban.undo()
    return owners


@lru_cache(maxsize=8)
def _cover(
    board: Board, weights: bytes, window: Window
) -> tuple[list[Tile], dict[object, tuple[list[float], list[float]]]]:
    """Return the windows, and room to remember them. Their middles count for the most."""
    if len(board) <= MOST_POINTS:
        return [Tile(list(range(len(board))), [1] * len(board))], {}
    tiles, totals, uncovered = [], [0.0] * len(board), dict.fromkeys(range(len(board)))
    while uncovered:
        first = next(iter(uncovered))
        cores = {centre: window.within([centre], CORE) for centre in window.within([first], CORE)}
        centre = max(cores, key=lambda centre: len(uncovered.keys() & cores[centre]))
        points = window.within([centre], RADIUS)[:MOST_POINTS]
        inner = set(points).difference(window.within(list(board.rim(set(points))), 2))
        core = {centre, *inner.intersection(cores[centre])}
        tiles.append(
            Tile(points, [1 if p in core else 0.3 if p in inner else 0.02 for p in points])
        )
        for point, share in zip(*tiles[-1], strict=True):
            totals[point] += share
        for point in set(cores[centre]).intersection(points):
            uncovered.pop(point, None)
    return [Tile(t.points, [s / totals[p] for p, s in zip(*t, strict=True)]) for t in tiles], {}
