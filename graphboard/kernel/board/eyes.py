"""When there is no room for two eyes.

A side that has safe stones can fill every point next to them, without risk and in any order. So the
other side's eyes must be among the *inner* points, which are not next to any.
"""

import cython

if not cython.compiled:
    from ..arrays import PointSet
    from ..scalars import Bool
    from .goban import Goban


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_one_eye(goban: Goban, inner: PointSet) -> Bool:
    """One point is no life, nor are two side by side."""
    if inner.count == 2:
        return goban.are_neighbours(inner.points[0], inner.points[1])
    return inner.count < 2


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def keeps_no_stones(goban: Goban, inner: PointSet) -> Bool:
    """Nor may they be a dead end or part of a triangle, where stones capture back for ever."""
    if not is_one_eye(goban, inner):
        return False
    for i in range(inner.count):
        point = inner.points[i]
        if goban.starts[point + 1] - goban.starts[point] < 2:
            return False
        for j in range(goban.starts[point], goban.starts[point + 1] if i else 0):
            if goban.are_neighbours(goban.links[j], inner.points[0]):
                return False
    return True


def is_lifeless(goban: Goban, inner: list[int]) -> bool:
    """As `keeps_no_stones`, for Python and the rules."""
    goban.found.assign(inner)
    return keeps_no_stones(goban, goban.found)
