"""Ending a game: filling the dame and closing the borders, and then passing.

By area a move inside settled territory costs nothing, so the search can't tell it from a pass.
"""

from collections.abc import Sequence

from graphboard.board.history import BLACK, EMPTY, PASS, WHITE
from graphboard.board.position import Position
from graphboard.network.ownership import Ownership
from graphboard.play.tree_search import Line

FIRM = 0.6  # of ownership
# The points by which the search may mistakenly prefer another move to a pass, to filling a dame,
# and to a capture that the rules require.
NOISE, DAME_NOISE, CLEAN_UP_NOISE = 0.8, 1.5, 6
MOST_LOOSE_ENDS = 12


class Ending:
    """With `cleans_up`, dead stones must be taken off before a pass."""

    def __init__(self, position: Position, leads: Ownership, *, cleans_up: bool) -> None:
        colours, mover = position.colours, position.step.to_play
        self._noise = CLEAN_UP_NOISE if cleans_up else DAME_NOISE
        self._owners = owners = [
            BLACK if min(pair) > FIRM else WHITE if max(pair) < -FIRM else EMPTY
            for pair in zip(*leads, strict=True)
        ]

        def is_loose(point: int, other: int) -> bool:
            is_dead = owners[point] == mover and colours[other] == BLACK + WHITE - mover
            is_border = owners[other] == BLACK + WHITE - owners[point]
            return not owners[point] or is_border or (cleans_up and is_dead)

        legal = map(position.board.number, position.legal_moves())
        self.loose_ends = [
            point
            for point in legal
            if any(is_loose(point, other) for other in position.board.adjacency[point])
        ]

    @property
    def is_near(self) -> bool:
        return len(self.loose_ends) <= min(MOST_LOOSE_ENDS, len(self._owners) // 5)

    def choice(self, best: Line, lines: Sequence[Line]) -> int:
        """Return the best move, or if that only fills territory a loose end or a pass that is as
        good."""
        if best.moves[0] in self.loose_ends:
            return best.moves[0]
        losses = {line.moves[0]: best.margin - line.margin for line in lines if line.visits}
        loose = [move for move in losses if move in self.loose_ends and losses[move] < self._noise]
        if loose:
            return min(loose, key=losses.__getitem__)
        return PASS if losses.get(PASS, NOISE) < NOISE else best.moves[0]
