"""The points that share two neighbours with a point, as diagonals do on a grid."""

import cython

if not cython.compiled:
    from ..arrays import PointSet, doubled, ints
    from ..board.goban import Goban
    from ..scalars import Int, Ints

MOST_SIDES = cython.declare(cython.const[Int], 6)  # a point with more neighbours takes no part


@cython.final
@cython.cclass
class Corners:
    """Those of point p are `points[starts[p]:starts[p + 1]]`."""

    starts: Ints
    points: Ints
    sides: Ints  # for each corner, a bit for each of p's neighbours that is also its own

    def __init__(self, goban: Goban) -> None:
        self.starts = ints(goban.points + 1)
        self.points, self.sides = ints(4 * goban.points), ints(4 * goban.points)
        reached, corners = PointSet(goban.points), PointSet(goban.points)
        for point in range(goban.points):
            reached.clear()
            corners.clear()
            for i in range(goban.starts[point], end_if_sparse(goban, point)):
                side = goban.links[i]
                for j in range(goban.starts[side], end_if_sparse(goban, side)):
                    other = goban.links[j]
                    if other != point and not reached.add(other) and end_if_sparse(goban, other):
                        corners.add(other)
            self.starts[point + 1] = self.starts[point]
            for i in range(corners.count):
                self._add(goban, point, corners.points[i])

    @cython.cfunc
    def _add(self, goban: Goban, point: Int, corner: Int) -> cython.void:
        at, first = self.starts[point + 1], goban.starts[point]
        if at == len(self.points):
            self.points, self.sides = doubled(self.points), doubled(self.sides)
        self.points[at], self.starts[point + 1] = corner, at + 1
        for i in range(first, goban.starts[point + 1]):
            self.sides[at] |= goban.are_neighbours(goban.links[i], corner) << i - first


@cython.cfunc
def end_if_sparse(goban: Goban, point: Int) -> Int:
    end = goban.starts[point + 1]
    return end if end - goban.starts[point] <= MOST_SIDES else 0
