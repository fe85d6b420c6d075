"""Flat arrays, and a set of points that is emptied in constant time."""

from array import array
from collections.abc import Iterable
from typing import Any

import cython

if not cython.compiled:
    from .scalars import Bool, Int, Ints, Long, Longs


def ints(count: int, value: int = 0) -> Any:
    return memoryview(array("i", [value]) * count)


def longs(count: int) -> Any:
    return memoryview(array("q", [0]) * count)


def shorts(count: int) -> Any:
    return memoryview(array("h", [0]) * count)


def reals(count: int) -> Any:
    return memoryview(array("d", [0]) * count)


def packed(code: str, values: Iterable[int]) -> Any:
    return memoryview(array(code, values))


def doubled(values: Any) -> Any:
    """Return a copy of an array with as much room again."""
    view = memoryview(values)
    larger = memoryview(array(view.format, [0]) * (2 * len(view)))
    larger[: len(view)] = view
    return larger


@cython.final
@cython.cclass
class PointSet:
    """Points in the order that they were added: `points[:count]`."""

    points: Ints
    count: Int
    stamps: Longs
    stamp: Long

    def __init__(self, size: Int) -> None:
        self.points = ints(size)
        self.stamps = longs(size)
        self.count = 0
        self.stamp = 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def clear(self) -> cython.void:
        self.count = 0
        self.stamp += 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def has(self, point: Int) -> Bool:
        return self.stamps[point] == self.stamp

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add(self, point: Int) -> Bool:
        """Add a point, and say whether it is new."""
        if self.stamps[point] == self.stamp:
            return False
        self.stamps[point] = self.stamp
        self.points[self.count] = point
        self.count += 1
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def sort(self) -> cython.void:
        """Shell's sort: most sets are tiny, and a few are as large as the board."""
        gap = self.count
        while gap > 1:
            gap = gap // 3 + 1
            for i in range(gap, self.count):
                point = self.points[i]
                j = i
                while j >= gap and self.points[j - gap] > point:
                    self.points[j] = self.points[j - gap]
                    j -= gap
                self.points[j] = point

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def truncate(self, count: Int) -> cython.void:
        """Keep only the first so many."""
        while self.count > count:
            self.count -= 1
            self.stamps[self.points[self.count]] = 0

    def assign(self, points: Iterable[int]) -> None:
        self.clear()
        for point in points:
            self.add(point)

    def members(self) -> list[int]:
        return [self.points[i] for i in range(self.count)]
