"""Shapes that users draw as rows of text."""

from collections.abc import Sequence
from functools import lru_cache
from string import ascii_lowercase

from ..board.history import BLACK, EMPTY, WHITE
from ..errors import MiaiError
from ..kernel import Ground
from .patterns import Node, Shape

COLOURS = dict.fromkeys(f".{ascii_lowercase}", EMPTY) | {
    "X": BLACK,
    "B": BLACK,
    "O": WHITE,
    "W": WHITE,
}
OFF_BOARD = "|-+"
ANYTHING = "?"
MOST_MATCHES = 10_000  # at one point

Cell = tuple[int, int]


def drawn_matches(rows: Sequence[str], ground: Ground, owner: int) -> list[list[int]]:
    """Return the marked points of each match, with X as the owner's stones."""
    shape, marked, degrees = _shape(tuple(rows))
    found = {
        tuple(images[number][0] for number in marked): None
        for point in range(len(ground.colours))
        for images in shape.matches(ground, [[point]], owner, MOST_MATCHES)
        if all(len(ground.adjacency[images[i][0]]) == degree for i, degree in degrees.items())
    }
    return [list(points) for points in found]


@lru_cache(maxsize=256)
def _shape(rows: tuple[str, ...]) -> tuple[Shape, list[int], dict[int, int]]:
    """Return the shape, its marked nodes, and the degrees of those at the edge of the board."""
    symbols = {(y, x): s for y, row in enumerate(rows) for x, s in enumerate("".join(row.split()))}
    for symbol in symbols.values():
        if symbol not in COLOURS and symbol not in OFF_BOARD + ANYTHING:
            raise MiaiError(f"{symbol!r} means nothing in a pattern's diagram")
    points = [cell for cell, symbol in symbols.items() if symbol in COLOURS]
    if not points:
        raise MiaiError("a pattern's diagram has no points")
    order = [max(points, key=lambda cell: COLOURS[symbols[cell]] != EMPTY)]
    for cell in order:
        order += [other for other in _beside(cell) if other in points and other not in order]
    if len(order) < len(points):
        raise MiaiError("the points of a pattern's diagram must be joined up")
    nodes = [
        Node(
            COLOURS[symbols[cell]],
            False,
            all(symbols.get(other, ANYTHING) != ANYTHING for other in _beside(cell)),
            tuple(sorted(order.index(other) for other in _beside(cell) if other in order[:number])),
        )
        for number, cell in enumerate(order)
    ]
    sides = [sum(symbols.get(other, ANYTHING) in OFF_BOARD for other in _beside(c)) for c in order]
    degrees = {number: 4 - missing for number, missing in enumerate(sides) if missing}
    marked = [order.index(cell) for cell in points if symbols[cell] not in ".XO"]
    return Shape(nodes), marked, degrees


def _beside(cell: Cell) -> list[Cell]:
    y, x = cell
    return [(y - 1, x), (y, x - 1), (y, x + 1), (y + 1, x)]
