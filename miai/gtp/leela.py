"""The arguments of Leela Zero's `lz-analyze`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from graphboard.errors import MiaiError

from ..position import Position
from .protocol import whole_number
from .table import Table


class Request(NamedTuple):
    position: Position
    moves: list[str] | None  # that may be searched, if not all
    interval: int  # in hundredths of a second
    fewest: int  # moves to report
    most: int


def read_request(table: Table, words: Sequence[str]) -> Request:
    """`avoid` and `allow` take a colour, vertices and a depth. They bind only the next move."""
    position, rest = table.position, iter(words)
    numbers = {"interval": 100, "minmoves": 1, "maxmoves": 20}
    listed: dict[tuple[str, str], set[str]] = {}
    for word in map(str.lower, rest):
        if word in numbers:
            numbers[word] = whole_number(next(rest, ""))
        elif word in ("avoid", "allow"):
            colour, vertices, depth = (next(rest, "") for _ in range(3))
            if whole_number(depth):
                moves = listed.setdefault((word, table.colour(colour)), set())
                moves.update(_vertices(table, vertices))
        elif word.isdigit():
            numbers["interval"] = whole_number(word)
        else:
            position = table.position.edit(to_play=table.colour(word))
    interval, fewest, most = numbers.values()
    allowed, avoided = (listed.get((word, position.to_play)) for word in ("allow", "avoid"))
    if not (allowed or avoided):
        return Request(position, None, interval, fewest, max(fewest, most))
    legal = [*position.legal_moves(), "pass"]
    among = [move for move in legal if move in (allowed or legal) and move not in (avoided or ())]
    return Request(position, among or ["pass"], interval, fewest, max(fewest, most))


def _vertices(table: Table, text: str) -> Iterator[str]:
    """They are parted by commas, and `a1:c3` is a rectangle."""
    board = table.position.board
    for word in filter(None, text.lower().split(",")):
        if word in ("pass", "resign"):
            yield word
        elif ":" not in word:
            yield table.point(word)
        elif word.count(":") == 1:
            xs, ys = zip(
                *(board.coordinates[board.number(c)] for c in word.split(":")), strict=True
            )
            for name, (x, y) in zip(board.names, board.coordinates, strict=True):
                if min(xs) <= x <= max(xs) and min(ys) <= y <= max(ys):
                    yield name
        else:
            raise MiaiError("syntax error")
