"""Text diagrams: rows of `X O .`, and Sensei's Library's `$$` form. Both become SGF trees."""

import re
from collections.abc import Iterator
from itertools import pairwise
from string import ascii_letters
from typing import NamedTuple

from ..errors import FileError
from .figures import PLAIN, SENSEI, Figure, figures
from .remarks import side_named
from .sgf import Tree, make_node, make_tree

FROM_DIAGRAM = "miai diagram:1"  # such a game has the usual komi of its rules
USUAL_SIZES = (9, 13, 19)


class Axis(NamedTuple):
    """A diagram from left to right, or from the bottom up."""

    span: int
    starts: bool  # at an edge that is drawn
    ends: bool
    offset: int | None  # as its letters or numbers give it

    @property
    def reach(self) -> int:
        return (self.offset or 0) + self.span

    @property
    def length(self) -> int | None:
        """That of the board, if the diagram shows it."""
        if self.starts and self.ends:
            return self.span
        return self.reach if self.ends and self.offset is not None else None

    def fit(self, full: int) -> tuple[int, int]:
        """Return the board's length, and where on it the diagram begins."""
        if self.length:
            return self.length, self.length - self.span
        if self.span == full and (self.starts == self.ends or full in USUAL_SIZES):
            return full, 0
        if self.offset is not None and not self.starts:
            return max(full, self.reach), self.offset
        full = max(full, self.span + 2 - self.starts - self.ends)
        room = full - self.span
        return full, 0 if self.starts else room if self.ends else room // 2


def has_diagram(text: str) -> bool:
    neighbours = (pair for figure in figures(text) for pair in pairwise(figure.rows))
    return any(len(one.points) == len(other.points) > 1 for one, other in neighbours)


def parse_diagrams(text: str) -> Iterator[Tree | FileError]:
    """Yield each diagram's tree, or what is wrong with it."""
    found = figures(text)
    if not found:
        yield FileError("it holds neither an SGF game nor a diagram, nor is it GIB or NGF")
    for figure in found:
        try:
            yield _tree(figure)
        except FileError as error:
            yield error


def _placed(figure: Figure) -> tuple[tuple[int, int], tuple[int, int]]:
    """Return each axis's fit. Rows that give no sign of being part of a board are all of one."""
    across = Axis(figure.width, figure.left, figure.right, figure.first_column)
    up = Axis(len(figure.rows), figure.bottom, figure.top, figure.first_row)
    stated = figure.title and int(figure.title[2] or 0)
    if figure.is_sensei or any(axis.starts or axis.ends for axis in (across, up)):
        full = stated or across.length or up.length or 19
    elif across.offset or up.offset:
        reach = max(across.reach, up.reach)
        full = next((size for size in USUAL_SIZES if size >= reach), reach)
    else:
        return (across.span, 0), (up.span, 0)
    return across.fit(full), up.fit(full)


def _tree(figure: Figure) -> Tree:
    symbols = SENSEI if figure.is_sensei else PLAIN
    for row in figure.rows:
        if stray := re.search(f"[^{re.escape(''.join(symbols))}]", row.points):
            kinds = "a symbol of Sensei's Library" if figure.is_sensei else "X, O or a dot"
            raise FileError(f"line {row.line}: {stray[0]!r} is not {kinds}")
        if len(row.points) != figure.width:
            widths = f"{len(row.points)} points, and the first has {figure.width}"
            raise FileError(f"line {row.line}: the row has {widths}")
    (columns, left), (rows, low) = _placed(figure)
    if max(columns, rows) > len(ascii_letters):
        raise FileError(f"the diagram is more than the limit of {len(ascii_letters)} points across")

    points: dict[str, list[str]] = {}
    numbered: dict[int, str] = {}
    for y, row in enumerate(figure.rows, rows - low - len(figure.rows)):
        for x, symbol in enumerate(row.points, left):
            point = ascii_letters[x] + ascii_letters[y]
            for name in symbols[symbol]:
                points.setdefault(name, []).append(point)
            is_move = figure.is_sensei and symbol.isdigit()
            if is_move and numbered.setdefault(int(symbol) or 10, point) != point:
                raise FileError(f"line {row.line}: move {symbol} is shown twice")

    # The letter after $$ is the colour of move 1. With no moves, a title's words count for more.
    first, comment = figure.title[1] if figure.title else "", "\n".join(figure.words)
    sides = "WB" if first == "W" else "BW"
    moves = [make_node({sides[(n - 1) % 2]: point}) for n, point in sorted(numbered.items())]
    size = f"{columns}:{rows}" if columns != rows else str(rows)
    root = {"FF": "4", "GM": "1", "SZ": size, "AP": FROM_DIAGRAM}
    root |= {"PL": first} if first and (moves or not side_named(comment)) else {}
    root |= {"C": comment} if comment else {}
    return make_tree([make_node({**root, **points, "OPEN": str(len(moves))}), *moves])
