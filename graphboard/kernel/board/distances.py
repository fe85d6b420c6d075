"""Distances in the graph of chains, where a step onto an empty point costs one move."""

import cython

if not cython.compiled:
    from ..arrays import PointSet, ints
    from ..scalars import Bool, Int, Ints
    from .chains import AMPLE, EMPTY
    from .goban import Goban

FAR = cython.declare(cython.const[Int], 99)


@cython.final
@cython.cclass
class Spread:
    """Dijkstra's search from a few points, as far as a small limit. A chain is one unit.

    For a `traveller`, the cost is in moves to connect: his own chains are free, and an enemy
    chain costs its liberties. With no traveller it is nearness in a fight, which carries through
    weak chains of either colour and stops at strong ones.
    """

    goban: Goban
    units: PointSet  # the empty points and chains' heads that were reached
    distance: Ints

    def __init__(self, goban: Goban) -> None:
        self.goban = goban
        self.units = PointSet(goban.points)
        self.distance = ints(goban.points)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def unit(self, point: Int) -> Int:
        return point if self.goban.colour[point] == EMPTY else self.goban.head[point]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def to(self, unit: Int) -> Int:
        return self.distance[unit] if self.units.has(unit) else FAR

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def start(self, point: Int, distance: Int) -> cython.void:
        if self.units.add(self.unit(point)):
            self.distance[self.unit(point)] = distance

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def cost(self, unit: Int, traveller: Int) -> Int:
        if self.goban.colour[unit] == EMPTY:
            return 1
        liberties = self.goban.liberties[unit]
        if liberties >= AMPLE:
            return FAR
        if traveller == EMPTY:
            return 0 if liberties <= 2 else 1 if liberties <= 4 else FAR
        return 0 if self.goban.colour[unit] == traveller else liberties

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def run(self, traveller: Int, limit: Int) -> cython.void:
        # A unit costs the same from every side, so the first distance that it is given is right.
        for level in range(limit + 1):
            done: Int = 0
            while done < self.units.count:
                point = self.units.points[done]
                done += 1
                if self.distance[point] != level:
                    continue
                is_empty: Bool = self.goban.colour[point] == EMPTY
                for _ in range(1 if is_empty else self.goban.size[point]):
                    for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
                        unit = self.unit(self.goban.links[i])
                        if not self.units.has(unit):
                            distance = level + self.cost(unit, traveller)
                            if distance <= limit:
                                self.units.add(unit)
                                self.distance[unit] = distance
                    point = self.goban.next[point]
