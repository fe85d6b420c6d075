"""Chains that can't be captured: pass-alive ones, and those that live by miai.

D. B. Benson, "Life in the game of Go", 1976. A region is a connected set of points that the
owner doesn't hold. It is vital to a chain if all its empty points are that chain's liberties.
Chains with fewer than two vital regions are struck out, then the regions that they border, and
so on. What is left lives even if its owner never moves again. With a work list this takes linear
time.

After M. Müller, "Playing it safe", 1997, the same test serves an owner who answers in `Pairs`.
Linked chains count as one, a sheltered point as a liberty, and a region ends where it is divided.
"""

import cython

if not cython.compiled:
    from ..arrays import PointSet, ints
    from ..scalars import Bool, Int, Ints
    from .chains import EMPTY, NOWHERE
    from .goban import Goban
    from .pairs import Pairs


@cython.final
@cython.cclass
class Benson:
    goban: Goban
    pairs: Pairs
    owner: Int
    safe_chain: Int  # the safe chain that the unit takes in, or NOWHERE
    regions: Int
    region: Ints  # of each point that the owner doesn't hold
    members: PointSet  # region r is members.points[member_starts[r]:member_starts[r + 1]]
    member_starts: Ints
    served: Ints  # region r is vital to the units served[served_starts[r]:served_starts[r + 1]]
    served_starts: Ints
    eyes: Ints  # for each unit, how many of its vital regions still stand
    chains: PointSet
    lost_chains: PointSet
    lost_regions: PointSet
    support: PointSet
    miai_points: PointSet  # the points of the pairs that the support rests on, two by two

    def __init__(self, goban: Goban) -> None:
        size = goban.points
        self.goban = goban
        self.pairs = Pairs(goban)
        self.region = ints(size)
        self.members = PointSet(size)
        self.member_starts = ints(size + 1)
        self.served = ints(len(goban.links) + size + 1)
        self.served_starts = ints(size + 1)
        self.eyes = ints(size)
        self.chains = PointSet(size)
        self.lost_chains = PointSet(size)
        self.lost_regions = PointSet(size)
        self.support = PointSet(size)
        self.miai_points = PointSet(size)

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def is_pass_alive(self, stone: Int) -> Bool:
        self.safe_chain = NOWHERE
        self.pairs.clear()
        self.pairs.linked.add(self.goban.head[stone])
        return self._may_live(stone) and self._lives()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def lives_by_miai(self, stone: Int) -> Bool:
        """Say whether pairs give a chain two eyes, or link it to one that is taken as safe."""
        self.safe_chain = self.pairs.form_unit(stone)
        if self.safe_chain != NOWHERE:
            return True
        self.pairs.shape_eyes()
        return self.pairs.points.count > 0 and self._lives()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _lives(self) -> Bool:
        """Only what the unit's life could rest on is looked at: the regions that may be vital to
        it, the chains that border those, and so on."""
        self.owner = self.goban.colour[self.pairs.linked.points[0]]
        self.regions = 0
        self.members.clear()
        self.chains.clear()
        self.lost_chains.clear()
        self.lost_regions.clear()
        for i in range(self.pairs.linked.count):
            self._meet(self.pairs.linked.points[i])
        done: Int = 0
        while done < self.chains.count:
            stone = self.chains.points[done]
            done += 1
            for _ in range(self.goban.size[stone]):
                for i in range(self.goban.starts[stone], self.goban.starts[stone + 1]):
                    other = self.goban.links[i]
                    if self.goban.colour[other] != self.owner and self.members.add(other):
                        self._explore_region()
                stone = self.goban.next[stone]
            if done == self.pairs.linked.count and self.eyes[self.pairs.linked.points[0]] < 2:
                return False
        for i in range(self.chains.count):
            self._judge(self.chains.points[i])
        done = 0
        while done < self.lost_chains.count:
            self._strike_out(self.lost_chains.points[done])
            done += 1
        return not self.lost_chains.has(self.pairs.linked.points[0])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _may_live(self, stone: Int) -> Bool:
        """A quick test that a pass-alive chain must pass: two liberties that could be in eyes."""
        count: Int = 0
        for i in range(self.goban.find_liberties(stone)):
            point = self.goban.found.points[i]
            count += 1
            for j in range(self.goban.starts[point], self.goban.starts[point + 1]):
                other = self.goban.links[j]
                if self.goban.colour[other] == EMPTY and not self.goban.found.has(other):
                    count -= 1
                    break
        return count >= 2

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find_support(self) -> cython.void:
        """Leave in `support` and `miai_points` what the life that has just been found rests on.

        That is the chain, its two smallest eyes, the chains that border those, and so on.
        """
        root = self.pairs.linked.points[0]
        self.owner = self.goban.colour[root]
        self.support.clear()
        self.miai_points.clear()
        self.support.add(root)
        if self.safe_chain != NOWHERE:
            self.support.add(self.safe_chain)
        else:
            self._add_smallest_eye(root)
            self._add_smallest_eye(root)
        done: Int = 0
        while done < self.support.count:
            point = self.support.points[done]
            done += 1
            head = self.goban.head[point] if self.goban.colour[point] == self.owner else NOWHERE
            is_linked: Bool = head != NOWHERE and self.pairs.linked.has(head)
            if self.pairs.points.has(point):
                self._add_pair(point)
            elif is_linked and head != root:
                self._add_pair(self.pairs.link[head])
            for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
                other = self.goban.links[i]
                if head == NOWHERE:
                    if not self.pairs.divides(point, other):
                        self.support.add(other)
                elif self.goban.colour[other] == self.owner or (
                    not is_linked and self._is_eye_of(self.region[other], head)
                ):
                    self.support.add(other)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _add_smallest_eye(self, unit: Int) -> cython.void:
        least: Int = self.goban.points
        best: Int = 0
        for region in range(self.regions):
            point = self.members.points[self.member_starts[region]]
            size = self.member_starts[region + 1] - self.member_starts[region]
            if size < least and self._is_eye_of(region, unit) and not self.support.has(point):
                least, best = size, point
        self.support.add(best)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _add_pair(self, point: Int) -> cython.void:
        for _ in range(2):
            self.miai_points.add(point)
            self.support.add(self.pairs.anchor[point])
            point = self.pairs.mate[point]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _meet(self, stone: Int) -> cython.void:
        if self.chains.add(self.goban.head[stone]):
            self.eyes[self.goban.head[stone]] = 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _explore_region(self) -> cython.void:
        """Flood the region of the newest member, but only until it is seen to be no eye."""
        start = done = self.member_starts[self.regions]
        may_be_eye: Bool = True
        while done < self.members.count and may_be_eye:
            point = self.members.points[done]
            done += 1
            may_be_eye = self.goban.colour[point] != EMPTY or self.pairs.sheltered.has(point)
            for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
                may_be_eye |= self.goban.colour[self.goban.links[i]] == self.owner
            for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
                other = self.goban.links[i]
                if self.goban.colour[other] != self.owner and not self.pairs.divides(point, other):
                    if self.members.add(other):
                        self.region[other] = self.regions
                    elif self.region[other] != self.regions and other != self.members.points[start]:
                        may_be_eye = False  # it runs into a region that was given up
        self.region[self.members.points[start]] = self.regions
        self.regions += 1
        self.member_starts[self.regions] = self.members.count
        self.served_starts[self.regions] = self.served_starts[self.regions - 1]
        if may_be_eye:
            self._find_served()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _find_served(self) -> cython.void:
        """List the units that the newest region is vital to."""
        start = self.served_starts[self.regions - 1]
        end = start
        first: Bool = True
        # Suicide can empty any point that the opponent holds, and so can the owner's answers.
        may_empty: Bool = self.goban.suicide
        lasts: Bool = False  # those answers can't fill it
        for i in range(self.member_starts[self.regions - 1], self.member_starts[self.regions]):
            point = self.members.points[i]
            if self.pairs.points.has(point):
                may_empty, point = True, self.pairs.mate[point]
            lasts |= self.members.has(point) and self.region[point] == self.regions - 1
        for i in range(self.member_starts[self.regions - 1], self.member_starts[self.regions]):
            point = self.members.points[i]
            if not lasts or (self.goban.colour[point] != EMPTY and not may_empty):
                continue
            self._find_units_at(point)
            if first:
                first = False
                for j in range(self.goban.seen.count):
                    self.served[end] = self.goban.seen.points[j]
                    end += 1
            for j in range(end - 1, start - 1, -1):
                if not self.goban.seen.has(self.served[j]):
                    end -= 1
                    self.served[j] = self.served[end]
            if end == start:
                break
        self.served_starts[self.regions] = end
        if end > start:
            for i in range(self.member_starts[self.regions - 1], self.member_starts[self.regions]):
                point = self.members.points[i]
                for j in range(self.goban.starts[point], self.goban.starts[point + 1]):
                    if self.goban.colour[self.goban.links[j]] == self.owner:
                        self._meet(self.goban.links[j])
        for i in range(start, end):
            self.eyes[self.served[i]] += 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _find_units_at(self, point: Int) -> cython.void:
        """Leave in the goban's `seen` the units that a point is beside, or is sheltered by."""
        self.goban.seen.clear()
        if self.pairs.sheltered.has(point):
            self.goban.seen.add(self.pairs.linked.points[0])
        for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
            if self.goban.colour[self.goban.links[i]] == self.owner:
                self.goban.seen.add(self.pairs.unit(self.goban.head[self.goban.links[i]]))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _judge(self, head: Int) -> cython.void:
        if self.eyes[self.pairs.unit(head)] < 2:
            self.lost_chains.add(head)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _strike_out(self, head: Int) -> cython.void:
        stone = head
        for _ in range(self.goban.size[head]):
            for i in range(self.goban.starts[stone], self.goban.starts[stone + 1]):
                other = self.goban.links[i]
                region = self.region[other]
                if self.goban.colour[other] != self.owner and self.lost_regions.add(region):
                    for j in range(self.served_starts[region], self.served_starts[region + 1]):
                        self.eyes[self.served[j]] -= 1
                        self._judge(self.served[j])
            stone = self.goban.next[stone]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _is_eye_of(self, region: Int, head: Int) -> Bool:
        for i in range(self.served_starts[region], self.served_starts[region + 1]):
            if self.served[i] == head:
                return not self.lost_regions.has(region)
        return False
