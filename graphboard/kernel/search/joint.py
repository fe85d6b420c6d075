"""When several chains all live at once.

Each must live as in `board/benson.py`, by pairs that no other needs, and may lean on those that
have been seen to. The network knows only fights for one group, so it is shown the one in trouble.
"""

import cython

if not cython.compiled:
    from ..arrays import PointSet
    from ..board.benson import Benson
    from ..board.chains import AMPLE, NOWHERE
    from ..board.goban import Goban
    from ..scalars import Bool, Int
    from .lens import Lens


@cython.final
@cython.cclass
class JointLife:
    goban: Goban
    benson: Benson
    targets: PointSet
    support: PointSet  # as Benson's, for all the targets that live
    miai_points: PointSet
    focus: Int  # a target that doesn't, the nearest to the last move, or NOWHERE

    def __init__(self, benson: Benson, targets: PointSet) -> None:
        self.goban, self.benson, self.targets = benson.goban, benson, targets
        self.support, self.miai_points = PointSet(self.goban.points), PointSet(self.goban.points)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def all_live(self) -> Bool:
        """The targets must be on the board."""
        forbidden = self.benson.pairs.forbidden.count
        self.support.clear()
        self.miai_points.clear()
        self.focus = NOWHERE
        for i in range(self.targets.count):
            stone = self.targets.points[i]
            if not self._lives(stone) and self._nearness(stone) > self._nearness(self.focus):
                self.focus = stone
        self.benson.pairs.forbidden.truncate(forbidden)
        self.benson.pairs.living.clear()
        return self.focus == NOWHERE

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def explain(self, lens: Lens) -> cython.void:
        for i in range(self.miai_points.count):
            lens.add(self.miai_points.points[i])
        for i in range(self.support.count):
            point = self.support.points[i]
            lens.add(point)
            if self.goban.head[point] == point and self.goban.liberties[point] >= AMPLE:
                lens.require(point, AMPLE)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _lives(self, stone: Int) -> Bool:
        if self.goban.count_liberties(stone) >= AMPLE:
            self.support.add(self.goban.head[stone])
        if self.support.has(self.goban.head[stone]):
            return True
        if not (self.benson.is_pass_alive(stone) or self.benson.lives_by_miai(stone)):
            return False
        self.benson.find_support()
        for i in range(self.benson.support.count):
            if self.miai_points.has(self.benson.support.points[i]):
                return False
        for i in range(self.benson.miai_points.count):  # which were not forbidden, and so are new
            self.miai_points.add(self.benson.miai_points.points[i])
            self.benson.pairs.forbidden.add(self.benson.miai_points.points[i])
        for i in range(self.benson.support.count):
            point = self.benson.support.points[i]
            self.support.add(point)
            if self.goban.colour[point] == self.goban.colour[stone]:
                self.benson.pairs.living.add(self.goban.head[point])
            else:
                self.benson.pairs.forbidden.add(point)
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _nearness(self, stone: Int) -> Int:
        if stone == NOWHERE:
            return 0
        last, head = self.goban.last_move(), self.goban.head[stone]
        if last < 0:
            return 1
        if self.goban.touches(last, head):
            return 3
        for i in range(self.goban.starts[last], self.goban.starts[last + 1]):
            if self.goban.touches(self.goban.links[i], head):
                return 2
        return 1
