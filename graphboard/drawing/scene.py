"""What both kinds of picture need: where the points go, and what is marked on them."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import product
from statistics import median
from typing import NamedTuple

from ..board.board import XY, Board
from ..board.families import grid_size, handicap_points
from ..errors import BoardError

CLEAR = 0.35  # stones, between a line and the middle of a point that it doesn't join
OFFSETS = (0, 1, -1, 1.4, -1.4, 2, -2, 3, -3)
MOST_BENT = 600  # points


class Mark(NamedTuple):
    text: str
    colour: str | None = None  # the side that it belongs to


@dataclass(frozen=True)
class Overlay:
    """Marks on points, a shaded lens, and lines of text below the board."""

    marks: Mapping[str, Mark] = field(default_factory=dict)
    lens: Collection[str] = ()
    caption: Collection[str] = ()


class Scene:
    """A board's points from the top left, with the width of a stone as the unit."""

    def __init__(self, board: Board) -> None:
        self.board = board
        xs, ys = zip(*board.coordinates, strict=True)
        unit, left, top = _unit(board), min(xs), max(ys)
        self.places = [((x - left) / unit, (top - y) / unit) for x, y in board.coordinates]
        self.width, self.height = (max(xs) - left) / unit, (top - min(ys)) / unit
        self.columns, self.rows = _axes(board, self.places)
        self._centre = (-left / unit, top / unit)
        round_go = re.match(r"round:(\d+)", board.spec or "")
        self.rings = int(round_go[1]) if round_go else 0

    def ring_radius(self, a: int, b: int) -> float | None:
        """Return the radius of the line between two points, if it runs along a ring."""
        if self.rings and (b - a) % self.rings == 0:
            return math.dist(self.places[a], self._centre)
        return None

    def bend(self, a: int, b: int) -> float:
        """Return how far to bow a line, so that it seems to pass through no point but its ends.

        That is the offset of a quadratic curve's control point, as a share of the line's length.
        """
        (x1, y1), (x2, y2) = self.places[a], self.places[b]
        square = (x2 - x1) ** 2 + (y2 - y1) ** 2
        if self.board.spec or square < 1.5 or len(self.places) > MOST_BENT:
            return 0
        others = [  # how far along the line each point is, and how far to its left
            (
                ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / square,
                ((x - x1) * (y2 - y1) - (y - y1) * (x2 - x1)) / square,
            )
            for point, (x, y) in enumerate(self.places)
            if point not in (a, b)
        ]
        beside = [(along, aside) for along, aside in others if 0 < along < 1]

        def clearance(bend: float) -> float:
            gaps = (abs(aside - 2 * along * (1 - along) * bend) for along, aside in beside)
            return min(CLEAR, min(gaps, default=CLEAR) * math.sqrt(square))

        return max((offset / math.sqrt(square) for offset in OFFSETS), key=clearance)

    @property
    def has_axes(self) -> bool:
        """Whether letters and numbers in the margin name every point."""
        return bool(self.columns)

    def star_points(self) -> set[int]:
        size = min(grid_size(self.board) or [0])
        for count in (9 if size >= 15 else 5, 4):
            with suppress(BoardError):
                return set(map(self.board.number, handicap_points(self.board, count)))
        return set()


def _unit(board: Board) -> float:
    """Return the least distance between points, unless a crowded few would shrink every stone."""
    places = board.coordinates
    xs, ys = zip(*places, strict=True)
    extent = max(max(xs) - min(xs), max(ys) - min(ys)) or 1
    lengths = [
        math.dist(places[a], places[b]) for a, b in board.lines() if (a, b) not in board.seams
    ]
    unit = max(median(lengths or [extent / math.sqrt(len(places))]), extent / (2 * len(places)))
    cells: dict[tuple[int, int], list[XY]] = defaultdict(list)
    least = unit
    for x, y in places:
        i, j = int(x // unit), int(y // unit)
        for cell in product((i - 1, i, i + 1), (j - 1, j, j + 1)):
            least = min([least, *(math.dist((x, y), other) for other in cells[cell][-32:])])
        cells[i, j].append((x, y))
    return max(least, unit / 4)


def _axes(board: Board, places: list[XY]) -> tuple[dict[str, int], dict[str, int]]:
    """Return the place of each column's letter and each row's number, if points line up by them."""
    columns: dict[str, int] = {}
    rows: dict[str, int] = {}
    for name, (x, y) in zip(board.names, places, strict=True):
        parts = re.fullmatch(r"([a-z]+)(\d+)", name)
        if not parts or not math.isclose(columns.setdefault(parts[1], round(x)), x, abs_tol=0.01):
            return {}, {}
        if not math.isclose(rows.setdefault(parts[2], round(y)), y, abs_tol=0.01):
            return {}, {}
    return columns, rows
