"""Telling a handicap from a position that is being set up, when nothing says which it is."""

from collections.abc import Sequence

from .board import Board
from .history import BLACK, PASS, WHITE, Step

HANDICAP_KOMI = 0.5
USUAL_MOST = 9  # stones


def apparent_handicap(board: Board, steps: Sequence[Step]) -> int:
    """Count the black stones that stood alone on the board when it was first White's turn.

    GTP has no way to set stones up, so its controllers play them, or send Black's as a handicap.
    What gives that away is that the sides don't then take turns, or that the stones touch.
    """
    first = next(
        (i for i, step in enumerate(steps) if step.changes is None and step.colour == WHITE),
        len(steps),
    )
    stones: dict[int, int] = {}
    for step in steps[:first]:
        stones.update([(step.point, BLACK)] if step.changes is None else step.changes)
    black = {point for point, colour in stones.items() if colour == BLACK} - {PASS}
    if len(black) < 2 or WHITE in stones.values():
        return 0
    turns = [step.colour for step in steps[first:] if step.changes is None][:4]
    turns = [*turns, steps[-1].to_play][:4]
    if turns != [WHITE, BLACK, WHITE, BLACK][: len(turns)]:
        return 0
    were_played = any(step.changes is None for step in steps[:first])
    touch = any(not black.isdisjoint(board.adjacency[point]) for point in black)
    return 0 if touch and (were_played or len(black) > USUAL_MOST) else len(black)
