"""The table of corner sequences, mined from games."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

from graphboard.board.board import Board

from ..position import Position

SEQUENCES = 200
LONGEST = 14
LEAST_SIZE = 200  # points: on a smaller board the corners are not apart
HEADING = """\
% Made by `miai learn corners`. Don't edit it.
%
% corner_sequence(Moves, Games): so many games began a corner with these Moves. In each Side-X/Y,
% Side is `a` for whoever came first or else `b`, and X and Y count lines from the corner.

"""

Move = tuple[str, int, int]
Sequence = tuple[Move, ...]


@cache
def _corners(board: Board) -> list[dict[str, tuple[int, int]]]:
    return [
        {name: (x, y) for y, row in enumerate(answer["Rows"], 1) for x, name in enumerate(row, 1)}
        for answer in Position(board).query("corner_grid(Rows)").answers
    ]


def sequences(end: Position) -> Iterator[Sequence]:
    """Yield how each corner of a game began, seen from the one of its sides that comes first."""
    views: dict[str, list[Sequence]] = {}
    for places in _corners(end.board) if len(end.board) >= LEAST_SIZE else ():
        moves = [(colour, *places[point]) for colour, point in end.moves if point in places]
        view = tuple(("ab"[colour != moves[0][0]], x, y) for colour, x, y in moves[:LONGEST])
        views.setdefault(next(iter(places)), []).append(view)
    return map(min, views.values())


def table(ends: Iterable[Position]) -> str:
    """Grow the tree of openings by its commonest move, until it has enough leaves."""
    counts = Counter(
        moves[:length]
        for end in ends
        for moves in sequences(end)
        for length in range(1, len(moves) + 1)
    )
    leaves: set[Sequence] = set()
    for moves in sorted(counts, key=lambda moves: (-counts[moves], len(moves), moves)):
        if moves[:-1] not in leaves and len(leaves) == SEQUENCES:
            break
        leaves = leaves - {moves[:-1]} | {moves}
    clauses = (
        f"corner_sequence([{', '.join(f'{s}-{x}/{y}' for s, x, y in moves)}], {counts[moves]}).\n"
        for moves in sorted(leaves)
    )
    return HEADING + "".join(clauses)
