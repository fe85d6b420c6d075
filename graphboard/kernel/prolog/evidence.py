"""What a query has consulted: which points, and whether anything that is not proved.

A rule may look *as a hint*, to choose what it will then show in earnest. Such a look is no
evidence, so it is part of the lens only of an answer that is an estimate anyway.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import cython

if not cython.compiled:
    from ..arrays import PointSet
    from ..board.chains import EMPTY
    from ..board.goban import Goban
    from ..scalars import Bool, Int


@cython.final
@cython.cclass
class Evidence:
    goban: Goban
    points: PointSet
    hints: PointSet  # the points that were seen as hints
    has_all_points: Bool
    has_all_hints: Bool
    is_hint = cython.declare(Bool, visibility="readonly")
    is_estimated = cython.declare(Bool, visibility="readonly")

    ply = cython.declare(Int, visibility="readonly")  # of the position that it is about
    has_turn = cython.declare(Bool, visibility="readonly")  # whose turn it is there was seen,
    has_history = cython.declare(Bool, visibility="readonly")  # or what led to it
    has_play = cython.declare(Bool, visibility="public")  # a move was tried, which a ko might ban

    def __init__(self, goban: Goban) -> None:
        self.goban = goban
        self.points, self.hints = PointSet(goban.points), PointSet(goban.points)
        self.clear()

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def clear(self) -> cython.void:
        self.points.clear()
        self.hints.clear()
        self.has_all_points = self.has_all_hints = self.is_hint = self.is_estimated = False
        self.has_turn = self.has_history = self.has_play = False
        self.ply = self.goban.ply

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def estimate(self) -> cython.void:
        self.is_estimated |= not self.is_hint

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def sees_all(self) -> Bool:
        return self.has_all_points or (self.is_hint and self.has_all_hints)

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def see_all(self) -> cython.void:
        self.has_all_hints = True
        self.has_all_points |= not self.is_hint

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def see_turn(self) -> cython.void:
        if self.goban.ply == self.ply:
            self.has_all_hints = True
            self.has_turn |= not self.is_hint

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def see_history(self) -> cython.void:
        """What rests on the game's last moves is changed by one more, anywhere."""
        self.see_all()
        self.has_history |= not self.is_hint

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def see(self, point: Int) -> cython.void:
        if self.is_hint:
            self.hints.add(point)
        else:
            self.points.add(point)

    def see_each(self, points: Iterable[int]) -> None:
        for point in points:
            self.see(point)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def see_chain(self, first: Int) -> Int:
        """See a chain and all that it touches. Return its first stone."""
        stone, is_seen = first, self.sees_all()
        for _ in range(self.goban.size[self.goban.head[first]]):
            first = min(first, stone)
            if not is_seen:
                self.see(stone)
                for i in range(self.goban.starts[stone], self.goban.starts[stone + 1]):
                    self.see(self.goban.links[i])
            stone = self.goban.next[stone]
        return first

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def see_around(self, point: Int) -> cython.void:
        """See a point and the chains next to it: all that decides what a move there does."""
        if self.sees_all():
            return
        self.see(point)
        for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
            self.see(self.goban.links[i])
            if self.goban.colour[self.goban.links[i]] != EMPTY:
                self.see_chain(self.goban.links[i])

    def take_in(self, evidence: Any) -> None:
        """See all that was seen for a part of the goal, which may have supposed moves."""
        part: Evidence = evidence
        self.see_each(part.points.members())
        for point in part.hints.members():
            self.hints.add(point)
        self.has_all_hints |= part.has_all_hints
        self.has_play |= part.has_play
        if part.has_all_points:
            self.see_all()
        if part.has_turn:
            self.see_turn()
        if part.has_history:
            self.see_history()
        if part.is_estimated:
            self.estimate()

    def conditions(self) -> list[int]:
        """Return what was seen, in order, as `graphboard.proof.facts` writes it."""
        point: Int
        for i in range(self.hints.count if self.is_estimated else 0):
            self.points.add(self.hints.points[i])
        for point in range(self.goban.points if self.has_all_points else 0):
            self.points.add(point)
        conditions = []
        for i in range(self.points.count):
            point = self.points.points[i]
            conditions.append(3 * point + self.goban.colour[point])
        if self.has_turn:
            conditions.append(3 * self.goban.points + self.goban.to_play())
        if self.has_history:
            conditions.append(self.goban.history_key())
        return conditions

    def lens(self) -> Sequence[int]:
        """Return the points that were seen, with a liberty of each of their chains, so that no
        moves elsewhere can capture it. The goban must be back at the real position."""
        if self.has_all_points or self.has_turn or (self.is_estimated and self.has_all_hints):
            return range(self.goban.points)
        for i in range(self.hints.count if self.is_estimated else 0):
            self.points.add(self.hints.points[i])
        self.goban.seen.clear()
        for i in range(self.points.count):
            stone = self.points.points[i]
            if self.goban.colour[stone] != EMPTY and self.goban.seen.add(self.goban.head[stone]):
                self.points.add(self._nearest_liberty(stone))
        return sorted(self.points.members())

    @cython.cfunc
    def _nearest_liberty(self, stone: Int) -> Int:
        count = self.goban.find_liberties(stone)
        nearest = self.goban.found.points[0]
        for i in range(count):
            if self.points.has(self.goban.found.points[i]):
                return self.goban.found.points[i]
            if self.goban.are_neighbours(stone, self.goban.found.points[i]):
                nearest = self.goban.found.points[i]
        return nearest
