"""Miai: pairs of empty points, of which a side takes one whenever the opponent takes the other.

No point is in two pairs, so the side can answer in all its pairs at once. That is why a proof with
pairs grows as their sum, where a search would try their product. A pair does one of three things:

- it *links* a chain, which has both points as liberties, to chains that are next to both;
- it *shelters* a point that is next to both, which will end up beside one of the side's stones;
- it *divides* a space, if its own points are neighbours: the opponent never holds both.
"""

import cython

if not cython.compiled:
    from ..arrays import PointSet, ints
    from ..scalars import Bool, Int, Ints
    from .chains import AMPLE, EMPTY, NOWHERE
    from .goban import Goban

MOST_LINKED = cython.declare(cython.const[Int], 10)  # chains in a unit
MOST_LIBERTIES = cython.declare(cython.const[Int], 48)


@cython.final
@cython.cclass
class Pairs:
    goban: Goban
    points: PointSet  # two by two
    mate: Ints
    sheltered: PointSet
    linked: PointSet  # the heads of a unit: chains that pairs hold together
    link: Ints  # a point of the pair that links each, but for the first

    liberties: PointSet  # of the unit
    anchor: Ints  # for each, the earliest of the chains beside it
    met: PointSet  # the chains that share one liberty with the unit
    forbidden: PointSet  # where the owner of a unit may not play
    living: PointSet  # the heads of chains that are as good as safe ones to link to

    def __init__(self, goban: Goban) -> None:
        self.goban, size = goban, goban.points
        self.points, self.sheltered, self.linked = PointSet(size), PointSet(size), PointSet(size)
        self.liberties, self.met, self.forbidden = PointSet(size), PointSet(size), PointSet(size)
        self.mate, self.link, self.anchor = ints(size), ints(size), ints(size)
        self.living = PointSet(size)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def clear(self) -> cython.void:
        self.points.clear()
        self.sheltered.clear()
        self.linked.clear()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add(self, one: Int, other: Int) -> cython.void:
        self.points.add(one)
        self.points.add(other)
        self.mate[one], self.mate[other] = other, one

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_free(self, point: Int) -> Bool:
        return self.goban.colour[point] == EMPTY and not self.points.has(point)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def divides(self, point: Int, neighbour: Int) -> Bool:
        return self.points.has(point) and self.mate[point] == neighbour

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def unit(self, head: Int) -> Int:
        """A unit goes by its first chain."""
        return self.linked.points[0] if self.linked.has(head) else head

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_strait(self, one: Int, other: Int, shore: Int) -> Bool:
        """Say whether a colour's stones leave no short way round two neighbours, and room on both
        sides of them. Only then is a pair there likely to divide anything."""
        behind: Int = 0
        beyond: Int = 0
        for i in range(self.goban.starts[one], self.goban.starts[one + 1]):
            near = self.goban.links[i]
            if near == other or self.goban.colour[near] == shore:
                continue
            behind += 1
            for j in range(self.goban.starts[other], self.goban.starts[other + 1]):
                far = self.goban.links[j]
                if far != one and self.goban.colour[far] != shore:
                    beyond += 1
                    if far == near or self.goban.are_neighbours(near, far):
                        return False
        return behind > 0 and beyond > 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def form_unit(self, stone: Int) -> Int:
        """Link chains to a stone's. Return the first that is taken as safe, or NOWHERE."""
        self.clear()
        self.liberties.clear()
        self.met.clear()
        self.linked.add(self.goban.head[stone])
        done: Int = 0
        while done < self.linked.count:
            head = self.linked.points[done]
            done += 1
            if self.goban.liberties[head] >= AMPLE or self.living.has(head):
                return head
            for i in range(self.goban.find_liberties(head)):
                point = self.goban.found.points[i]
                is_wanted: Bool = self.liberties.count < MOST_LIBERTIES
                if is_wanted and not self.forbidden.has(point) and self.liberties.add(point):
                    self.anchor[point] = head
                    self._link_through(point, self.goban.colour[head])
        return NOWHERE

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def shape_eyes(self) -> cython.void:
        """Use the unit's spare liberties to shelter what lies between them, and to divide."""
        colour = self.goban.colour[self.linked.points[0]]
        for i in range(self.liberties.count):
            point = self.liberties.points[i]
            for j in range(self.goban.starts[point], self.goban.starts[point + 1]):
                other = self.goban.links[j]
                is_inner: Bool = self.goban.colour[other] != colour and not self.is_beside(other)
                if is_inner and self.is_free(point) and not self.sheltered.has(other):
                    self._shelter(other, point)
        for i in range(self.liberties.count):
            point = self.liberties.points[i]
            for j in range(self.goban.starts[point], self.goban.starts[point + 1]):
                other = self.goban.links[j]
                is_spare: Bool = self.liberties.has(other) and self.is_free(other)
                if is_spare and self.is_free(point) and self.is_strait(point, other, colour):
                    self.add(point, other)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_beside(self, point: Int) -> Bool:
        for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
            head = self.goban.head[self.goban.links[i]]
            if head != NOWHERE and self.linked.has(head):
                return True
        return False

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _link_through(self, point: Int, colour: Int) -> cython.void:
        """A point that is walled in may be an eye, so it is not spent on a link."""
        is_walled: Bool = True
        for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
            is_walled &= self.goban.colour[self.goban.links[i]] == colour
        for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
            head = self.goban.head[self.goban.links[i]]
            if is_walled or self.points.has(point) or self.linked.count == MOST_LINKED:
                return
            if self.goban.colour[self.goban.links[i]] != colour or self.linked.has(head):
                continue
            if self.met.add(head) or self.points.has(self.link[head]):
                self.link[head] = point
            elif self.link[head] != point:
                self.add(self.link[head], point)
                self.linked.add(head)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _shelter(self, inner: Int, liberty: Int) -> cython.void:
        for i in range(self.goban.starts[inner], self.goban.starts[inner + 1]):
            other = self.goban.links[i]
            if other != liberty and self.liberties.has(other) and self.is_free(other):
                self.add(liberty, other)
                self.sheltered.add(inner)
                return
