"""The checker's own tests for life and for death, at the end of a line.

Both may count on *miai*: pairs of empty points, of which the winner takes one whenever the loser
takes the other. A pair links the chains that are next to both its points, into one *unit*. It
shelters a point that is next to both, which will end up beside one of the winner's stones. If its
points are neighbours, it divides the space there.
"""

import cython

if not cython.compiled:
    from ..scalars import Bool, Int, Ints
    from .nodes import EMPTY, NOWHERE, SAFE, UNKNOWN, Node
    from .view import Points, View, filled

MOST_EYE_POINTS = cython.declare(cython.const[Int], 16)  # that are examined for false ones


@cython.final
@cython.cclass
class Eyes:
    """Call `link` with the view of a node's lens, and then either test."""

    view: View
    side: Int
    paired: Points  # two by two
    mate: Ints
    unit: Ints  # at each head of the side's: the head that stands for its unit
    alive: Ints  # at each such head: whether the unit may still be alive,
    vital: Ints  # and how many regions are vital to it

    seen: Points
    region: Points
    border: Points
    eye_points: Points
    false_eyes: Points
    divider: Points

    def __init__(self, view: View) -> None:
        self.view, size = view, view.size
        self.mate, self.unit = filled(size, 0), filled(size, 0)
        self.alive, self.vital = filled(size, 0), filled(size, 0)
        self.paired, self.seen, self.region = Points(size), Points(size), Points(size)
        self.border, self.eye_points, self.false_eyes = Points(size), Points(size), Points(size)
        self.divider = Points(size)

    @cython.cfunc
    def link(self, node: Node, side: Int) -> Int:
        """Form a side's units. Its safe chains are one from the start."""
        view = self.view
        self.side = side
        self.paired.clear()
        for at in range(node.empties, node.pairs_end):
            self.paired.add(view.data[at])
            self.mate[view.data[at]] = view.data[node.empties + ((at - node.empties) ^ 1)]
        safe: Int = NOWHERE
        for i in range(view.heads.count):
            head = view.heads.items[i]
            self.unit[head] = head
            if view.colour[head] == side and view.least[head] == SAFE:
                safe = self.unit[head] = head if safe == NOWHERE else safe
        while self._link_once():
            pass
        return 0

    @cython.cfunc
    def _link_once(self) -> Bool:
        view = self.view
        for i in range(0, self.paired.count, 2):
            point = self.paired.items[i]
            first: Int = NOWHERE
            for j in range(view.starts[point], view.starts[point + 1]):
                unit = self._unit_at(view.links[j])
                if unit != NOWHERE and unit != first and self._touches(self.mate[point], unit):
                    if first != NOWHERE:
                        for k in range(view.heads.count):
                            if self.unit[view.heads.items[k]] == unit:
                                self.unit[view.heads.items[k]] = first
                        return True
                    first = unit
        return False

    @cython.cfunc
    def _unit_at(self, point: Int) -> Int:
        return self.unit[self.view.head[point]] if self.view.colour[point] == self.side else NOWHERE

    @cython.cfunc
    def _safe_unit(self) -> Int:
        for i in range(self.view.heads.count):
            head = self.view.heads.items[i]
            if self.view.colour[head] == self.side and self.view.least[head] == SAFE:
                return self.unit[head]
        return NOWHERE

    @cython.cfunc
    def _touches(self, point: Int, unit: Int) -> Bool:
        for i in range(self.view.starts[point], self.view.starts[point + 1]):
            if unit != NOWHERE and self._unit_at(self.view.links[i]) == unit:
                return True
        return False

    @cython.cfunc
    def _holds_pair(self, point: Int, unit: Int) -> Bool:
        return self._touches(point, unit) and self._touches(self.mate[point], unit)

    @cython.cfunc
    def _will_touch(self, point: Int, unit: Int) -> Bool:
        """Say whether a point is beside a unit, or is sheltered by one of its pairs."""
        view = self.view
        for i in range(view.starts[point], view.starts[point + 1]):
            if self.paired.has(view.links[i]) and self._holds_pair(view.links[i], unit):
                for j in range(view.starts[point], i):
                    if view.links[j] == self.mate[view.links[i]]:
                        return True
        return self._touches(point, unit)

    @cython.cfunc
    def _divides(self, point: Int, neighbour: Int) -> Bool:
        return self.paired.has(point) and self.mate[point] == neighbour

    # Life, after Benson (1976) and Müller (1997)

    @cython.cfunc
    def lives(self, stone: Int) -> Bool:
        """Say whether a stone of the side's can't be captured, if it answers only in its pairs."""
        view = self.view
        safe = self._safe_unit()
        for i in range(view.heads.count):
            self.alive[view.heads.items[i]] = True
        is_settled: Bool = False
        while not is_settled:
            self._count_vital_regions()
            is_settled = True
            for i in range(view.heads.count):
                unit = self._unit_at(view.heads.items[i])
                if unit != NOWHERE and unit != safe and self.alive[unit] and self.vital[unit] < 2:
                    self.alive[unit] = is_settled = False
        for i in range(0, self.paired.count, 2):
            if not self._can_answer(self.paired.items[i]):
                return False
        return self.alive[self._unit_at(stone)] != 0

    @cython.cfunc
    def _can_answer(self, point: Int) -> Bool:
        for i in range(self.view.starts[point], self.view.starts[point + 1]):
            unit = self._unit_at(self.view.links[i])
            if unit != NOWHERE and self.alive[unit] and self._holds_pair(point, unit):
                return True
        return False

    @cython.cfunc
    def _count_vital_regions(self) -> Int:
        view = self.view
        for i in range(view.heads.count):
            self.vital[view.heads.items[i]] = 0
        self.seen.clear()
        for i in range(view.known.count):
            point = view.known.items[i]
            is_new: Bool = view.colour[point] == EMPTY and not self.seen.has(point)
            if is_new and self._find_region(point):
                for j in range(self.border.count):
                    self.vital[self.border.items[j]] += self._is_vital(self.border.items[j])
        return 0

    @cython.cfunc
    def _find_region(self, start: Int) -> Bool:
        """Find a region and the units round it. Say whether living units close it in."""
        view = self.view
        is_closed: Bool = True
        done: Int = 0
        self.region.clear()
        self.border.clear()
        self.region.add(start)
        while done < self.region.count:
            point = self.region.items[done]
            done += 1
            self.seen.add(point)
            for i in range(view.starts[point], view.starts[point + 1]):
                beside = view.links[i]
                if view.colour[beside] == self.side:
                    self.border.add(self._unit_at(beside))
                    is_closed = is_closed and self.alive[self._unit_at(beside)] != 0
                elif view.colour[beside] == UNKNOWN:
                    is_closed = False
                elif not self._divides(point, beside):
                    self.region.add(beside)
        return is_closed

    @cython.cfunc
    def _is_vital(self, unit: Int) -> Bool:
        """Say whether a unit will always have a liberty in the region."""
        may_empty: Bool = self.view.suicide  # or the side's answers may capture there
        lasts: Bool = False  # those answers can't fill it
        for i in range(self.region.count):
            point = self.region.items[i]
            may_empty = may_empty or self.paired.has(point)
            lasts = lasts or not self.paired.has(point) or self.region.has(self.mate[point])
        for i in range(self.region.count):
            point = self.region.items[i]
            if (may_empty or self.view.colour[point] == EMPTY) and not self._will_touch(
                point, unit
            ):
                return False
        return lasts

    # Death

    @cython.cfunc
    def lacks_room(self, stone: Int) -> Bool:
        """Say whether the side's safe unit leaves an enemy chain no room for two eyes.

        The side can fill every point next to that unit, without risk and in any order. Of the
        other points that the chain could reach, one is no life, nor are two side by side. What
        stands on any of them doesn't matter. A lone stone may make a ko, so its own point counts.
        """
        self.divider.clear()
        return self.count_eyes(stone, [stone]) < 2

    @cython.cfunc
    def count_eyes(self, stone: Int, starts: list[int]) -> Int:
        """Return 0, 1, or 2 for any more: the eyes that a chain could have in what is reached from
        some points, without passing the `divider`, which must be stones of the chain."""
        view, wall = self.view, self._safe_unit()
        for i in range(0, self.paired.count, 2):
            if not self._holds_pair(self.paired.items[i], wall):
                return 2
        view.find_chain(stone)
        self.region.clear()
        for start in starts:
            if wall == NOWHERE or self._unit_at(start) != wall:
                self.region.add(start)
        self._spread(wall, NOWHERE)
        self.eye_points.clear()
        self.false_eyes.clear()
        for i in range(self.region.count):
            point = self.region.items[i]
            is_own: Bool = view.stones.has(point) and view.stones.count > 1
            if not is_own and not self._will_touch(point, wall):
                self.eye_points.add(point)
        if self.eye_points.count > MOST_EYE_POINTS:
            return 2
        while self._find_false_eye(wall):
            pass
        left = self.eye_points.count - self.false_eyes.count
        for i in range(self.eye_points.count if left == 2 else 0):
            point = self.eye_points.items[i]
            for j in range(view.starts[point], view.starts[point + 1]):
                if self._may_be_eye(point) and self._may_be_eye(view.links[j]):
                    return 1
        return min(left, 2)

    @cython.cfunc
    def _may_be_eye(self, point: Int) -> Bool:
        return self.eye_points.has(point) and not self.false_eyes.has(point)

    @cython.cfunc
    def _find_false_eye(self, wall: Int) -> Bool:
        """An eye is false if one side of it, without it, reaches neither the chain nor an eye."""
        view = self.view
        for i in range(self.eye_points.count):
            eye = self.eye_points.items[i]
            for j in range(view.starts[eye], view.starts[eye + 1]):
                if self._may_be_eye(eye):
                    self._reach(view.links[j], wall, eye)
                    if not self._holds_chain_or_eye():
                        return self.false_eyes.add(eye)
        return False

    @cython.cfunc
    def _holds_chain_or_eye(self) -> Bool:
        for i in range(self.region.count):
            point = self.region.items[i]
            if self.view.stones.has(point) or self.divider.has(point) or self._may_be_eye(point):
                return True
        return False

    @cython.cfunc
    def _reach(self, start: Int, wall: Int, barred: Int) -> Int:
        self.region.clear()
        self.region.add(start)
        return self._spread(wall, barred)

    @cython.cfunc
    def _spread(self, wall: Int, barred: Int) -> Int:
        """Add to `region` all that it reaches past neither the wall, a pair nor a point. It takes
        in stones of the `divider`, and goes no further."""
        view = self.view
        done: Int = 0
        while done < self.region.count:
            point = self.region.items[done]
            done += 1
            if self.divider.has(point):
                continue
            for i in range(view.starts[point], view.starts[point + 1]):
                beside = view.links[i]
                is_wall: Bool = wall != NOWHERE and self._unit_at(beside) == wall
                if not is_wall and beside != barred and not self._divides(point, beside):
                    self.region.add(beside)
        return 0

    @cython.cfunc
    def is_room_known(self, point: Int) -> Bool:
        """Say whether all is known that can be reached from a point, up to the side's safe unit."""
        self.divider.clear()
        self._reach(point, self._safe_unit(), NOWHERE)
        for i in range(self.region.count):
            if self.view.colour[self.region.items[i]] == UNKNOWN:
                return False
        return True
