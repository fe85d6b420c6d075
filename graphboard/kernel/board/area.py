"""Counting by area. What is a side's even if he never moves again is his, whatever stands there.

That is his pass-alive stones, and each region among them that has at most one point away from
them, which is no dead end. Of the other points, a stone is its owner's, and an empty region is the
side's whose stones alone it touches.
"""

import cython

if not cython.compiled:
    from ..arrays import PointSet, ints
    from ..scalars import Bool, Int, Ints
    from .benson import Benson
    from .chains import BLACK, EMPTY, WHITE
    from .eyes import keeps_no_stones
    from .goban import Goban


@cython.final
@cython.cclass
class Area:
    goban: Goban
    benson: Benson
    living: PointSet  # the heads of pass-alive chains
    flooded: PointSet
    inner: PointSet
    owner: Ints  # of each secure point
    secure: Ints  # how many each colour has

    def __init__(self, goban: Goban) -> None:
        self.goban, self.benson = goban, Benson(goban)
        self.living, self.flooded = PointSet(goban.points), PointSet(goban.points)
        self.inner = PointSet(goban.points)
        self.owner, self.secure = ints(goban.points), ints(3)

    def secure_points(self, colour: Int) -> list[int]:
        self.find_secure()
        return [point for point in range(self.goban.points) if self.owner[point] == colour]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find_secure(self) -> cython.void:
        self.living.clear()
        self.secure[BLACK] = self.secure[WHITE] = 0
        for point in range(self.goban.points):
            self.owner[point] = EMPTY
            is_chain: Bool = self.goban.head[point] == point and self.goban.liberties[point] > 1
            if is_chain and self.benson.is_pass_alive(point):
                self.living.add(point)
                self.secure[self.goban.colour[point]] += self.goban.size[point]
        for colour in range(BLACK, WHITE + 1):
            self.flooded.clear()
            for point in range(self.goban.points if self.secure[colour] else 0):
                if self._is_wall(point, colour):
                    self.owner[point] = colour
                elif not self.flooded.has(point):
                    self._claim_region(point, colour)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def lead(self) -> Int:
        """Return Black's lead if the game ends here. `find_secure` comes first."""
        lead = self.secure[BLACK] - self.secure[WHITE]
        self.flooded.clear()
        for point in range(self.goban.points):
            if self.owner[point] != EMPTY:
                continue
            colours, size = self.goban.colour[point], 1
            done = start = self.flooded.count
            if colours == EMPTY and self.flooded.add(point):
                while done < self.flooded.count:
                    empty = self.flooded.points[done]
                    done += 1
                    for i in range(self.goban.starts[empty], self.goban.starts[empty + 1]):
                        colours |= self.goban.colour[self.goban.links[i]]
                        if self.goban.colour[self.goban.links[i]] == EMPTY:
                            self.flooded.add(self.goban.links[i])
                size = done - start
            lead += size if colours == BLACK else -size if colours == WHITE else 0
        return lead

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _is_wall(self, point: Int, colour: Int) -> Bool:
        return self.goban.colour[point] == colour and self.living.has(self.goban.head[point])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _claim_region(self, first: Int, colour: Int) -> cython.void:
        done = start = self.flooded.count
        self.inner.clear()
        self.flooded.add(first)
        while done < self.flooded.count:
            point = self.flooded.points[done]
            done += 1
            is_beside: Bool = False
            for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
                if self._is_wall(self.goban.links[i], colour):
                    is_beside = True
                else:
                    self.flooded.add(self.goban.links[i])
            if not is_beside:
                self.inner.add(point)
        is_secure: Bool = self.inner.count < 2 and keeps_no_stones(self.goban, self.inner)
        for i in range(start, done if is_secure else start):
            self.owner[self.flooded.points[i]] = colour
            self.secure[colour] += 1
