"""How a position came about, and the goban that is moved from one position to another."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from functools import lru_cache

from ..kernel import Goban
from .board import Board

COLOURS = ("empty", "black", "white")
EMPTY, BLACK, WHITE = range(3)
PASS = -1

Changes = Sequence[tuple[int, int]]  # points, each with its new colour


class Step:
    """A move, or an edit after which `colour` is to play. Positions share their earlier steps."""

    __slots__ = ("changes", "colour", "ply", "point", "previous")

    def __init__(
        self, previous: Step | None, colour: int, point: int, changes: Changes | None = None
    ) -> None:
        self.previous = previous
        self.ply: int = previous.ply + 1 if previous else 1
        self.colour = colour
        self.point = point
        self.changes = changes

    @property
    def to_play(self) -> int:
        return BLACK + WHITE - self.colour if self.changes is None else self.colour

    def line(self) -> list[Step]:
        """Return the steps from the first to this one."""
        steps = [self]
        while previous := steps[-1].previous:
            steps.append(previous)
        return steps[::-1]


class Cursor:
    """A goban, and the steps that have been made on it."""

    def __init__(self, board: Board) -> None:
        self.goban = Goban(board.adjacency)
        self.steps: list[Step] = []

    def seek(self, target: Step) -> Goban:
        """Undo and replay as little as will bring the goban to a step."""
        goban, steps = self.goban, self.steps
        missing = []
        step: Step | None = target
        while step and not (step.ply <= len(steps) and steps[step.ply - 1] is step):
            missing.append(step)
            step = step.previous
        shared = step.ply if step else 0
        del steps[shared:]
        goban.rewind(shared)
        for step in reversed(missing):
            if step.changes is None:
                goban.push(step.point, step.colour)
            else:
                goban.edit(step.changes, step.colour)
            steps.append(step)
        return goban


class _Cursors(threading.local):
    """Each thread has its own cursors, for the boards that it used last."""

    def __init__(self) -> None:
        self.on = lru_cache(maxsize=16)(Cursor)


cursors = _Cursors()
