"""Where a pattern was learnt, so that it can be drawn there."""

import json
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from graphboard.board.board import Board
from graphboard.board.families import from_spec
from graphboard.board.history import BLACK, EMPTY, PASS, WHITE, Step
from graphboard.board.position import Position
from graphboard.errors import MiaiError
from graphboard.search.patterns import Pattern, Stones

from .coding import inflate


class Place(NamedTuple):
    """A position with a pattern's stones alone, the owner's black, and each node's points."""

    position: Position
    parts: Sequence[Sequence[int]]

    @property
    def names(self) -> list[str]:
        return [self.position.board.names[part[0]] for part in self.parts]


def pack_place(board: Board, parts: Sequence[Stones]) -> bytes | None:
    """A board that has no name would take more room than the pattern."""
    text = json.dumps([board.spec, parts], separators=(",", ":"))
    return zlib.compress(text.encode()) if board.spec else None


def place_of(pattern: Pattern, packed: bytes | None) -> Place:
    """If the place is not known, the pattern's own graph is the board."""
    nodes = pattern.shape.nodes
    try:
        spec, parts = json.loads(inflate(packed or b""))
        board = from_spec(spec)
        if len(parts) != len(nodes) or not all(0 <= p < len(board) for part in parts for p in part):
            raise ValueError
    except (MiaiError, ValueError, TypeError):
        lines = [(i, j) for i, node in enumerate(nodes) for j in node.earlier]
        board, parts = (
            Board([f"p{i}" for i in range(len(nodes))], lines),
            [[i] for i in range(len(nodes))],
        )
    stones = [(p, node.colour) for node, part in zip(nodes, parts, strict=True) for p in part]
    mover = BLACK if pattern.proof.mover == BLACK else WHITE
    step = Step(None, mover, PASS, [stone for stone in stones if stone[1] != EMPTY])
    return Place(Position(board).at(step), parts)
