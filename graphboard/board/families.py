"""The boards that have a spec, such as `19`, `torus:11` or `round:9`."""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import product

from ..errors import BoardError
from .board import XY, Board, check_size

LETTERS = "abcdefghjklmnopqrstuvwxyz"
SPEC = re.compile(r"(?:([a-z]+)\s*:\s*)?([0-9]{1,9})(?:\s*[x×]\s*([0-9]{1,9}))?")
HALF_ROOT_3 = math.sqrt(3) / 2

Cell = tuple[int, int]  # a column and a row, from 0: what a point is named after
Line = tuple[Cell, Cell]


def column_name(column: int) -> str:
    """Name columns a to z without i, and then aa, ab and so on."""
    before, last = divmod(column, len(LETTERS))
    return (column_name(before - 1) if before else "") + LETTERS[last]


def cell_name(column: int, row: int) -> str:
    return f"{column_name(column)}{row + 1}"


def from_spec(spec: str) -> Board:
    match = SPEC.fullmatch(spec.strip().lower())
    if not match or (match[1] or "grid") not in FAMILIES:
        raise BoardError(
            f"{spec!r} is neither a board spec nor a file. Specs look like 19, 9x13, torus:11,"
            " cylinder:9x9, klein:9, hex:5, triangular:7, cube:5, round:9 or round:5x12"
        )
    return family_board(match[1] or "grid", int(match[2]), int(match[3] or match[2]))


@lru_cache(maxsize=32)
def family_board(family: str, first: int, second: int) -> Board:
    size = str(first) if first == second else f"{first}x{second}"
    board = FAMILIES[family](first, second)
    board.spec = size if family == "grid" else f"{family}:{size}"
    return board


def grid_size(board: Board) -> tuple[int, int] | None:
    """Return the columns and rows of a plain grid, or None for any other board."""
    match = SPEC.fullmatch(board.spec or "")
    return (int(match[2]), int(match[3] or match[2])) if match and not match[1] else None


def handicap_points(board: Board, stones: int) -> list[str]:
    """Return the usual points for a handicap, as GTP places them. Only grids have any."""
    columns, rows = grid_size(board) or (0, 0)
    has_middle = columns % 2 and rows % 2 and min(columns, rows) >= 9
    if min(columns, rows) < 7 or not 2 <= stones <= (9 if has_middle else 4):
        raise BoardError(f"this board has no usual points for a handicap of {stones}")
    left, low = (3 if size >= 13 else 2 for size in (columns, rows))
    right, high, x, y = columns - 1 - left, rows - 1 - low, columns // 2, rows // 2
    cells = [(left, low), (right, high), (left, high), (right, low)]
    cells += [(left, y), (right, y), (x, low), (x, high)]
    cells = [*cells[: stones - 1], (x, y)] if stones > 4 and stones % 2 else cells[:stones]
    return [cell_name(*cell) for cell in cells]


def _assemble(
    places: Mapping[Cell, XY], lines: Iterable[Line], seams: Iterable[Line] = ()
) -> Board:
    cells = sorted(places)
    number = {cell: i for i, cell in enumerate(cells)}
    return Board(
        [cell_name(*cell) for cell in cells],
        [(number[a], number[b]) for a, b in lines if b in number],
        [places[cell] for cell in cells],
        [(number[a], number[b]) for a, b in seams],
    )


def _square_lines(cells: Iterable[Cell]) -> list[Line]:
    return [((x, y), other) for x, y in cells for other in ((x + 1, y), (x, y + 1))]


def _require(condition: bool, rule: str) -> None:
    if not condition:
        raise BoardError(rule)


def _glued(
    *, sides: bool = False, ends: bool = False, twist: bool = False
) -> Callable[[int, int], Board]:
    """Return the family of grids whose sides, or top and bottom, are joined."""

    def make(columns: int, rows: int) -> Board:
        check_size(columns * rows)
        seams: list[Line] = []
        if sides:
            _require(columns >= 3, "a board that wraps needs 3 points across")
            seams += [((0, y), (columns - 1, y)) for y in range(rows)]
        if ends:
            _require(rows >= 3, "a board that wraps needs 3 points across")
            seams += [((x, 0), (columns - 1 - x if twist else x, rows - 1)) for x in range(columns)]
        cells = list(product(range(columns), range(rows)))
        return _assemble({cell: cell for cell in cells}, _square_lines(cells), seams)

    return make


def _round(rings: int, points: int) -> Board:
    """Round-Go. Each ring is turned half a step from the one outside it."""
    check_size(rings * points)
    _require(points >= 3, "a ring needs 3 points")
    places, lines = {}, []
    for j, i in product(range(points), range(rings)):
        radius = 1.15 * points / math.tau + 0.85 * (rings - 1 - i)
        angle = math.tau * (j + i / 2) / points
        places[j, i] = (radius * math.sin(angle), radius * math.cos(angle))
        if i > 0:
            lines += [((j, i), (j, i - 1)), ((j, i), ((j + 1) % points, i - 1))]
        if i in (0, rings - 1):
            lines.append(((j, i), ((j + 1) % points, i)))
    return _assemble(places, lines)


def _triangular(side: int, other: int) -> Board:
    """A triangle of triangles, with `side` points along each side."""
    _require(side == other, "a triangular board has one size")
    check_size(side * (side + 1) // 2)
    places = {(x, y): (x + y / 2, y * HALF_ROOT_3) for y in range(side) for x in range(side - y)}
    slants = [((x, y), (x - 1, y + 1)) for x, y in places]
    return _assemble(places, _square_lines(places) + slants)


def _honeycomb(side: int, other: int) -> Board:
    """A hexagon of hexagons, `side` of them along each side. A row is a zigzag."""
    _require(side == other, "a hex board has one size")
    check_size(6 * side * side)
    places, lines = {}, []
    for y in range(2 * side):
        margin = max(side - 1 - y, y - side)
        for x in range(margin, 4 * side - 1 - margin):
            high = (x + y + side) % 2
            places[x, y] = (x * HALF_ROOT_3, 1.5 * y + 0.5 * high)
            lines += [((x, y), (x + 1, y))] + [((x, y), (x, y + 1))] * high
    return _assemble(places, lines)


def _cube(side: int, other: int) -> Board:
    """The surface of a cube, unfolded: a belt of four faces, a lid and a base."""
    _require(side == other and side >= 2, "a cube has one size, of at least 2")
    check_size(side**3 - (side - 2) ** 3)
    last, inner = side - 1, range(1, side - 1)
    belt = [(i, 0) for i in range(last)] + [(last, i) for i in range(last)]
    belt += [(last - x, last - y) for x, y in belt]
    cells = {(x, y, z): (i, last - 1 + z) for i, (x, y) in enumerate(belt) for z in range(side)}
    for x, y in product(inner, inner):
        cells[x, y, 0] = (x, last - 1 - y)
        cells[x, y, last] = (x, 2 * last - 1 + y)
    lines = [
        (cell, cells[beside])
        for (x, y, z), cell in cells.items()
        for beside in ((x + 1, y, z), (x, y + 1, z), (x, y, z + 1))
        if beside in cells
    ]
    seams = [line for line in lines if math.dist(*line) > 1]
    return _assemble({cell: cell for cell in cells.values()}, lines, seams)


FAMILIES: dict[str, Callable[[int, int], Board]] = {
    "grid": _glued(),
    "cylinder": _glued(sides=True),
    "tube": _glued(ends=True),
    "torus": _glued(sides=True, ends=True),
    "klein": _glued(sides=True, ends=True, twist=True),
    "round": _round,
    "triangular": _triangular,
    "hex": _honeycomb,
    "cube": _cube,
}
