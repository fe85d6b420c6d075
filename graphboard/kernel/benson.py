"""Pass-alive chains: those that can't be captured even if their owner never moves again.

D. B. Benson, "Life in the game of Go", 1976. A region is a connected set of points that the
owner doesn't hold. It is vital to a chain if all its empty points are that chain's liberties.
Chains with fewer than two vital regions are struck out, then the regions that they border, and
so on. What is left lives. With a work list this takes linear time.
"""

import cython

if not cython.compiled:
    from .arrays import PointSet, ints
    from .goban import EMPTY, NOWHERE, Goban
    from .scalars import Bool, Int, Ints


@cython.final
@cython.cclass
class Benson:
    goban: Goban
    owner: Int
    regions: Int
    region: Ints  # of each point that the owner doesn't hold
    members: PointSet  # region r is members.points[member_starts[r]:member_starts[r + 1]]
    member_starts: Ints
    served: Ints  # region r is vital to the chains served[served_starts[r]:served_starts[r + 1]]
    served_starts: Ints
    eyes: Ints  # for each chain, how many of its vital regions still stand
    chains: PointSet
    lost_chains: PointSet
    lost_regions: PointSet
    support: PointSet

    def __init__(self, goban: Goban) -> None:
        size = goban.points
        self.goban = goban
        self.region = ints(size)
        self.members = PointSet(size)
        self.member_starts = ints(size + 1)
        self.served = ints(len(goban.links) + 1)
        self.served_starts = ints(size + 1)
        self.eyes = ints(size)
        self.chains = PointSet(size)
        self.lost_chains = PointSet(size)
        self.lost_regions = PointSet(size)
        self.support = PointSet(size)

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def analyse_near(self, stone: Int) -> cython.void:
        """Work out whether a chain is pass-alive, for `lives` and `find_support`.

        Only what its life could rest on is looked at: the regions that may be vital to it, the
        chains that border those, and so on.
        """
        self.owner = self.goban.colour[stone]
        self.regions = 0
        self.members.clear()
        self.chains.clear()
        self.lost_chains.clear()
        self.lost_regions.clear()
        self._meet(stone)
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
        for i in range(self.chains.count):
            self._judge(self.chains.points[i])
        done = 0
        while done < self.lost_chains.count:
            self._strike_out(self.lost_chains.points[done])
            done += 1

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def lives(self, stone: Int) -> Bool:
        return self.goban.colour[stone] == self.owner and not self.lost_chains.has(
            self.goban.head[stone]
        )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def may_live(self, stone: Int) -> Bool:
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
    def find_support(self, stone: Int) -> cython.void:
        """Leave in `support` what a living chain's life rests on.

        That is the chain, its vital regions, the chains that border those, and so on.
        """
        self.support.clear()
        self.support.add(stone)
        done: Int = 0
        while done < self.support.count:
            point = self.support.points[done]
            done += 1
            head = self.goban.head[point] if self.goban.colour[point] == self.owner else NOWHERE
            for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
                other = self.goban.links[i]
                if (
                    head == NOWHERE
                    or self.goban.colour[other] == self.owner
                    or self._is_eye_of(self.region[other], head)
                ):
                    self.support.add(other)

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
            may_be_eye = self.goban.colour[point] != EMPTY
            for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
                may_be_eye |= self.goban.colour[self.goban.links[i]] == self.owner
            for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
                other = self.goban.links[i]
                if self.goban.colour[other] != self.owner:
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
        """List the chains that the newest region is vital to."""
        start = self.served_starts[self.regions - 1]
        end = start
        first: Bool = True
        for i in range(self.member_starts[self.regions - 1], self.member_starts[self.regions]):
            point = self.members.points[i]
            # Where suicide is legal, the opponent can empty any point that he holds.
            if self.goban.colour[point] != EMPTY and not self.goban.suicide:
                continue
            if first:
                first = False
                self.goban.seen.clear()
                for j in range(self.goban.starts[point], self.goban.starts[point + 1]):
                    head = self.goban.head[self.goban.links[j]]
                    if self.goban.colour[self.goban.links[j]] == self.owner and self.goban.seen.add(
                        head
                    ):
                        self.served[end] = head
                        end += 1
            for j in range(end - 1, start - 1, -1):
                if not self.goban.touches(point, self.served[j]):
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
    def _judge(self, head: Int) -> cython.void:
        if self.eyes[head] < 2:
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
