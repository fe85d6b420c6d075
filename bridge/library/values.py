"""The exact values of regions, as the library keeps them."""

import json
import math
import zlib
from typing import Any

from graphboard.board.history import BLACK, EMPTY, WHITE
from graphboard.errors import MiaiError
from graphboard.values.games import Value
from graphboard.values.local import Bounds, Option, Solution, solve
from graphboard.values.shapes import LARGEST, Region, standard

from .coding import inflate
from .library import Library

WORTH_KEEPING = 4  # points
MAX_TEXT = 100_000  # characters


def solve_with(library: Library, region: Region, deadline: float = math.inf) -> Solution:
    """Return a region's stored solution, or else solve it, and store it if it is exact."""
    if not WORTH_KEEPING <= len(region.colours) <= LARGEST:
        return solve(region, deadline=deadline)
    if stored := library.value(key(region), verify):
        library.flush()
        return unpack(stored)
    solution = solve(region, deadline=deadline)
    if solution.bounds.is_exact and len(text := _text(solution)) <= MAX_TEXT:
        library.keep_value(key(region), zlib.compress(text.encode()))
    return solution


def key(region: Region) -> str:
    return json.dumps(region._replace(colours=list(region.colours)), separators=(",", ":"))  # type: ignore[arg-type]


def region_of(fields: Any) -> Region:
    """Read a region from anywhere, trusting nothing in it."""
    try:
        adjacency, colours, walls, suicide = fields
        links, sides = (tuple(tuple(map(int, row)) for row in rows) for rows in (adjacency, walls))
        region = Region(links, bytes(map(int, colours)), sides, bool(suicide))
    except (TypeError, ValueError, OverflowError):
        raise MiaiError("not a region") from None
    lines = [(point, other) for point, others in enumerate(links) for other in others]
    if not (
        0 < len(links) == len(region.colours) == len(sides) <= LARGEST
        and sorted(lines) == sorted({(b, a) for a, b in lines if a != b})
        and set(region.colours) <= {EMPTY, BLACK, WHITE}
        and all(wall in ((), (BLACK,), (WHITE,), (BLACK, WHITE)) for wall in sides)
    ):
        raise MiaiError("the region is malformed")
    return standard(region)[0]


def verify(stored_key: str, blob: bytes) -> None:
    """Raise MiaiError unless solving a stored region again gives the same."""
    try:
        region = region_of(json.loads(stored_key))
    except (ValueError, TypeError):
        raise MiaiError("not a region") from None
    if unpack(blob) != solve(region):
        raise MiaiError("its value is wrong")


def unpack(blob: bytes) -> Solution:
    try:
        bounds, *options = json.loads(inflate(blob))
        return Solution(_bounds(bounds), [Option(c, p, _bounds(after)) for c, p, after in options])
    except (ValueError, TypeError):
        raise MiaiError("a value is damaged") from None


def _text(solution: Solution) -> str:
    options = [(colour, point, _words(after)) for colour, point, after in solution.options]
    return json.dumps([_words(solution.bounds), *options])


def _words(bounds: Bounds) -> list[str]:
    return [str(bounds.low)] if bounds.is_exact else list(map(str, bounds))


def _bounds(words: list[str]) -> Bounds:
    values = [Value.parse(str(word)) for word in words]
    return Bounds(*(values * 3 if len(values) == 1 else values))
