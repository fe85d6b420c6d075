"""Putting an endgame's move to the test, where the regions' walls are only judged to hold.

Their values know nothing of an invasion behind a wall, or of a cut in it. The player's search does.
"""

import math
import threading
from collections.abc import Iterable

from bridge.library.weights import strong_weights
from graphboard.board.position import Position
from graphboard.play.tree_search import Settings, TreeSearch

VISITS = 2_000
POINTS_SEEN = 300_000  # a large board gets fewer visits
FOR_POINTS = Settings(score_weight=1, nodes=100_000)


def tried_out(
    position: Position, move: str, others: Iterable[str], benefit: float, seconds: float | None
) -> str:
    """Return the move, unless another does better by more than the `benefit` of the doubt."""
    numbers = position.board.numbers
    search = TreeSearch(position.board, strong_weights(), FOR_POINTS)
    search.turn_to(position)
    search.favour({numbers[other]: 1.5 for other in others} | {numbers[move]: 3}, least=0.03)
    visits = math.inf if seconds else min(VISITS, POINTS_SEEN / len(position.board))
    search.run(seconds or math.inf, visits, threading.Event())
    best, *rest = search.lines()
    is_as_good = any(
        line.moves[0] == numbers[move] and line.visits and line.margin + benefit > best.margin
        for line in rest
    )
    return move if is_as_good and benefit else position.move_name(best.moves[0])
