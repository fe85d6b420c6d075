"""Making the library that comes with miai: named shapes, every small eye space, the links and
captures that recur in games, and the leaf patterns that end most lines there."""

import sqlite3
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path
from typing import Any

from bridge.library import browsing
from bridge.library.description import stored_in
from bridge.library.leaves import entry_of
from bridge.library.library import Library, library_at
from bridge.library.places import pack_place
from bridge.library.readings import forget_readings
from graphboard.board.families import cell_name
from graphboard.errors import IllegalMove, MiaiError

from ..games import Game
from ..position import Position
from .leaves import Candidate, Selection

SIZE = 13  # of the board that shapes are laid on
LARGEST_SPACE = 6
NODES, MOST_POINTS = 200_000, 40  # for a shape's proof, and in a pattern from a game
MOST_LEAVES = 13_500  # which leave the file just under 15 MB
CLAIMS = {
    "life": ("best(kills(X, _))", "best(lives(X, _))"),
    "link": ("connected(X, Y)",),
    "capture": ("best(capturable(X, _))", "captured(X)"),
}
IN_GAMES = (
    "liberties(_X, _N), _N =< 3, (safe(_X) ; captured(_X)), fail",
    "near(_X, _Y), _X @< _Y, \\+ miai_connected(_X, _Y), connected(_X, _Y), fail",
)

Cells = frozenset[tuple[int, int]]


def build(games: Sequence[Game]) -> bytes:
    """Return the library's file."""
    with tempfile.TemporaryDirectory() as folder:
        library = Library(Path(folder, "shipped"))
        for name, kind, position, stones in (*_named_shapes(), *_eye_spaces()):
            known = [s for s in browsing.standing_on(library, position, stones) if s.name == name]
            for claim in CLAIMS[kind] if len(known) < len(CLAIMS[kind]) else ():
                result = position.query(claim, nodes=NODES, library=False, **_named(claim, stones))
                browsing.add(library, result.proofs, name)
        learnt = _learnt_from(games, Path(folder, "learnt"))
        for stored in stored_in(learnt, learnt):
            if stored.uses and len(stored.entry.pattern.shape.nodes) <= MOST_POINTS:
                library.add((stored.entry, "", stored.packed_place))
        selection = Selection()
        for game in games:
            selection.read(game)
        add_leaves(library, selection.best())
        library.check_all()
        with closing(sqlite3.connect(library.store.path)) as connection:
            connection.execute("VACUUM")
        return library.store.path.read_bytes()


def add_leaves(library: Library, best: Sequence[Candidate]) -> None:
    """They go in by key, and the most used first, which is how a search reads them."""
    chosen = sorted(best[:MOST_LEAVES], key=lambda each: (each.leaf.filing.key, -each.uses))
    leaves = ((each.leaf.without_spare_points(), each.board) for each in chosen)
    library.add(*((entry_of(leaf), "", pack_place(board, leaf.parts)) for leaf, board in leaves))


def _named(claim: str, stones: list[str]) -> dict[str, Any]:
    return {name: stone for name, stone in zip("XY", stones, strict=False) if name in claim}


def _learnt_from(games: Iterable[Game], path: Path) -> Library:
    """A game is looked at only twice, far apart, so that most uses are in other games. Each
    reading gets the least budget, as only small patterns recur."""
    library = library_at(path)
    library.beneath = None
    for game in games:
        for move in (len(game) // 4, 2 * len(game) // 3):
            forget_readings()
            with suppress(MiaiError):
                for goal in IN_GAMES:
                    game.position(move).query(goal, nodes=1, library=path, workers=1)
    library.flush(is_last=True)
    return library


def _named_shapes() -> Iterator[tuple[str, str, Position, list[str]]]:
    """Round a group, what a diagram leaves open is the opponent's wall, but for the first line. A
    second wall lies round all that."""
    shapes = Position(1).query("miai_shapes:drawn_shape(Name, Kind, Rows)", library=False)
    for name, kind, drawn in (answer.values() for answer in shapes.answers):
        rows = [row.replace("|", "").split() for row in drawn if "-" not in row]
        left, top = (0 if "|" in drawn[1] else 3), (0 if "-" in drawn[0] else 4)
        cells: dict[str, set[tuple[int, int]]] = {symbol: set() for symbol in ".XBO?"}
        for y, row in enumerate(rows):
            for x, symbol in enumerate(row):
                is_wall = symbol == "?" and kind == "life" and left + x > 0
                cells["O" if is_wall else symbol].add((left + x, SIZE - 1 - top - y))
        cells["O"] |= _ring(frozenset(chain(*cells.values()))) if kind == "life" else set()
        position = Position(SIZE, _names(cells["X"] | cells["B"]), _names(cells["O"]))
        yield name, kind, position, _names(sorted(cells["B"]))


def _eye_spaces() -> Iterator[tuple[str, str, Position, list[str]]]:
    """Each is closed in by one chain: in the centre, on the side, and in the corner. There it also
    gets one outside liberty, and two."""
    for space in _polyominoes():
        for dx, dy in ((4, 4), (4, 0), (0, 0)):
            inside = frozenset((x + dx, y + dy) for x, y in space)
            group = _ring(inside)
            wall = _ring(inside | group)
            outside = sorted(cell for cell in wall if not group.isdisjoint(_beside(cell)))
            for liberties in range(3 if dx == 0 else 1):
                white = (wall | _ring(inside | group | wall)).difference(outside[:liberties])
                with suppress(IllegalMove):  # the wall has shut a stone in
                    position = Position(SIZE, _names(group), _names(white))
                    stone, *others = (c.stones[0] for c in position.chains if c.colour == "black")
                    named = position.query("shape_name(X, Name)", X=stone, library=False).answers
                    if not others:
                        yield named[0]["Name"] if named else "", "life", position, [stone]


def _polyominoes() -> Iterator[Cells]:
    """Yield those of three cells or more, in every orientation."""
    shapes = {frozenset({(0, 0)})}
    for size in range(2, LARGEST_SPACE + 1):
        grown = {shape | {cell} for shape in shapes for own in shape for cell in _beside(own)}
        shapes = {_at_the_origin(shape) for shape in grown if len(shape) == size}
        yield from sorted(shapes, key=sorted) if size > 2 else ()


def _at_the_origin(cells: Cells) -> Cells:
    left, bottom = (min(axis) for axis in zip(*cells, strict=True))
    return frozenset((x - left, y - bottom) for x, y in cells)


def _beside(cell: tuple[int, int]) -> list[tuple[int, int]]:
    x, y = cell
    return [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]


def _ring(cells: Cells) -> Cells:
    steps = (-1, 0, 1)
    near = {(x + dx, y + dy) for x, y in cells for dx in steps for dy in steps}
    return frozenset(cell for cell in near - cells if 0 <= min(cell) <= max(cell) < SIZE)


def _names(cells: Iterable[tuple[int, int]]) -> list[str]:
    return [cell_name(*cell) for cell in cells]
