"""The count of a capturing race, as a hint to the network, which is poor at counting.

It is the textbook's: shared liberties count for the side with the better eye, or else against the
attacker. No proof depends on it.
"""

import cython

if not cython.compiled:
    from ..arrays import PointSet, ints
    from ..board.chains import AMPLE, EMPTY, NOWHERE, opponent
    from ..board.goban import Goban
    from ..scalars import Bool, Int, Ints

LARGEST_EYE = cython.declare(cython.const[Int], 7)
TWO_EYES = cython.declare(cython.const[Int], 50)  # liberties


@cython.final
@cython.cclass
class Race:
    """Side 0 is a chain, and side 1 the largest that it might capture."""

    goban: Goban
    heads: Ints
    own: Ints  # the moves that it takes to fill each side's own liberties
    eye: Ints  # the size of each side's eye. All those under four points are alike
    shared: Int
    liberties: PointSet
    seen: PointSet

    def __init__(self, goban: Goban) -> None:
        self.goban = goban
        self.heads, self.own, self.eye = ints(2), ints(2), ints(2)
        self.liberties, self.seen = PointSet(goban.points), PointSet(goban.points)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def count(self, head: Int) -> Bool:
        """Count a chain's race, and say whether it is in one."""
        rival: Int = NOWHERE
        for i in range(self.goban.find_enemies(head)):
            other = self.goban.found.points[i]
            is_larger: Bool = rival == NOWHERE or self.goban.size[other] > self.goban.size[rival]
            if is_larger and self.goban.liberties[other] < AMPLE and self.goban.size[other] > 3:
                rival = other
        if rival == NOWHERE:
            return False
        self.heads[0], self.heads[1] = head, rival
        self._count_side(0)
        self._count_side(1)
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def margin(self, side: Int) -> Int:
        """Return how many moves a side has to spare, if it starts to capture the other."""
        lead = self.own[side] - self.own[1 - side]
        if self.eye[side] > self.eye[1 - side]:
            return lead + self.shared
        return lead - self.shared + (self.shared > 0 and self.eye[1 - side] == 0)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _count_side(self, side: Int) -> cython.void:
        head, rival = self.heads[side], self.heads[1 - side]
        self.own[side] = self.eye[side] = self.shared = 0
        self.liberties.clear()
        for i in range(self.goban.find_liberties(head)):
            self.liberties.add(self.goban.found.points[i])
        self.seen.clear()
        for i in range(self.liberties.count):
            point = self.liberties.points[i]
            if self.goban.touches(point, rival):
                self.shared += 1
            elif not self.seen.has(point) and not self._count_eye(side, point):
                needs_approach: Bool = self.goban.prospect(point, self.goban.colour[rival]) <= 1
                self.own[side] += 1 + needs_approach

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _count_eye(self, side: Int, liberty: Int) -> Bool:
        """Count the eye that a liberty is in, and say whether there is one."""
        colour = self.goban.colour[self.heads[side]]
        stones: Int = 0
        size: Int = 0
        self.goban.found.clear()
        self.goban.found.add(liberty)
        while size < self.goban.found.count:
            point = self.goban.found.points[size]
            size += 1
            if self.goban.colour[point] == opponent(colour):
                stones += 1
            is_out: Bool = self.goban.colour[point] != EMPTY and (
                self.goban.count_liberties(point) >= AMPLE
                or self.goban.head[point] == self.heads[1 - side]
            )
            if is_out or size > LARGEST_EYE:
                return False
            for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
                if self.goban.colour[self.goban.links[i]] != colour:
                    self.goban.found.add(self.goban.links[i])
        for i in range(size):
            self.seen.add(self.goban.found.points[i])
        moves: Int = size if size < 4 else 3 + size * (size - 3) // 2
        self.own[side] += TWO_EYES if self.eye[side] else moves - stones
        self.eye[side] = max(size, 3)
        return True
