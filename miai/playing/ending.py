"""Ending a game: filling the dame and closing the borders, and then passing.

By area a move inside settled territory costs nothing, so the search can't tell it from a pass.
"""

import math
from collections.abc import Sequence

from graphboard.board.history import BLACK, EMPTY, PASS, WHITE
from graphboard.board.position import Position
from graphboard.network.ownership import Ownership
from graphboard.play.tree_search import Line

FIRM = 0.6  # of ownership
# The points by which the search may mistakenly prefer another move to a pass, or to filling a dame.
NOISE, DAME_NOISE = 0.8, 1.5
MOST_LOOSE_ENDS = 12


class Ending:
    """With `cleans_up`, dead stones must be taken off before a pass."""

    def __init__(self, position: Position, leads: Ownership, *, cleans_up: bool) -> None:
        colours, adjacency, mover = (
            position.colours,
            position.board.adjacency,
            position.step.to_play,
        )
        owners = [
            BLACK if min(pair) > FIRM else WHITE if max(pair) < -FIRM else EMPTY
            for pair in zip(*leads, strict=True)
        ]
        legal = list(map(position.board.number, position.legal_moves()))
        self._captures = [
            point
            for point in legal
            if cleans_up
            and any(
                owners[p] == mover and colours[p] not in (EMPTY, mover) for p in adjacency[point]
            )
        ]
        borders = [
            point
            for point in legal
            if not owners[point]
            or any(owners[p] not in (EMPTY, owners[point]) for p in adjacency[point])
        ]
        self.loose_ends = list(dict.fromkeys(borders + self._captures))
        self.is_near = len(borders) <= min(MOST_LOOSE_ENDS, len(owners) // 5)
        self.is_rout = mover not in owners

    def choice(self, best: Line, lines: Sequence[Line]) -> int:
        """Return the best move, or if that only fills territory a loose end or a pass that is as
        good."""
        if best.moves[0] in self.loose_ends:
            return best.moves[0]
        losses = {line.moves[0]: best.margin - line.margin for line in lines if line.visits}
        moves = [move for move in self.loose_ends if losses.get(move, DAME_NOISE) < DAME_NOISE]
        if not moves and losses.get(PASS, NOISE) < NOISE:
            moves = self._captures or [PASS]
        return min(moves, key=lambda move: losses.get(move, math.inf), default=best.moves[0])
