"""Ending a game: filling the dame and closing the borders, and then passing.

By area a move inside settled territory costs nothing, so the search can't tell it from a pass.
"""

from collections.abc import Sequence

from graphboard.board.history import BLACK, EMPTY, PASS, WHITE
from graphboard.board.position import Position
from graphboard.network.ownership import Ownership
from graphboard.play.tree_search import Line

FIRM = 0.6  # of ownership
NOISE = 0.8  # points, by which the search may prefer one of two moves that are as good
MOST_LOOSE_ENDS = 12


class Ending:
    """With `cleans_up`, dead stones must be taken off before a pass."""

    def __init__(self, position: Position, leads: Ownership, *, cleans_up: bool) -> None:
        colours, mover = position.colours, position.step.to_play
        self._owners = owners = [
            BLACK if min(pair) > FIRM else WHITE if max(pair) < -FIRM else EMPTY
            for pair in zip(*leads, strict=True)
        ]

        def is_loose(point: int, other: int) -> bool:
            is_dead = owners[point] == mover and colours[other] == BLACK + WHITE - mover
            return (
                not owners[point] or owners[other] == 3 - owners[point] or (cleans_up and is_dead)
            )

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
        as_good = [ln.moves[0] for ln in lines if ln.visits and ln.margin > best.margin - NOISE]
        loose = [move for move in as_good if move in self.loose_ends]
        return loose[0] if loose else PASS if PASS in as_good else best.moves[0]
