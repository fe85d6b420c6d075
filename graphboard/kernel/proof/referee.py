"""The checker's own rules for a whole small board, whose sets of points are bits."""

from array import array
from collections.abc import Sequence

import cython

if not cython.compiled:
    from ..scalars import Bool, Int, Long, Longs
    from .nodes import require

MOST_POINTS = cython.declare(cython.const[Int], 62)


@cython.cfunc
def count_bits(bits: Long) -> Int:
    count: Int = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


@cython.final
@cython.cclass
class Referee:
    size: Int
    board: Long
    neighbours: Longs
    suicide: Bool  # is legal

    # The stones after the last move that was legal
    own: Long
    theirs: Long

    def __init__(self, adjacency: Sequence[Sequence[int]], suicide: Bool) -> None:
        require(len(adjacency) <= MOST_POINTS, "the board is too large")
        self.size, self.suicide = len(adjacency), suicide
        self.board = (cython.cast(Long, 1) << self.size) - 1
        self.neighbours = memoryview(array("q", [sum([1 << p for p in row]) for row in adjacency]))

    @cython.cfunc
    def around(self, points: Long) -> Long:
        result: Long = 0
        for point in range(self.size):
            if points >> point & 1:
                result |= self.neighbours[point]
        return result

    @cython.cfunc
    def spread(self, points: Long, within: Long) -> Long:
        front: Long = points & within
        reached: Long = front
        while front:
            front = self.around(front) & within & ~reached
            reached |= front
        return reached

    @cython.cfunc
    def play(self, own: Long, theirs: Long, stone: Long) -> Bool:
        """Say whether a move is legal, but for repetition."""
        if stone & (own | theirs):
            return False
        own |= stone
        self.theirs = self.spread(self.around(self.board & ~(own | theirs)), theirs)
        self.own = self.spread(self.around(self.board & ~(own | self.theirs)), own)
        return self.suicide or self.own == own

    @cython.cfunc
    def secure(self, own: Long, theirs: Long) -> Long:
        """Return the pass-alive stones, with the regions among them that can hold no two eyes."""
        living, before = own, ~own
        while living != before:
            before = rest = living
            while rest:
                chain = self.spread(rest & -rest, own)
                rest &= ~chain
                if self._count_vital_regions(chain, own, theirs, living) < 2:
                    living &= ~chain
        result, beside, rest = living, self.around(living), self.board & ~living
        while rest and living:
            region = self.spread(rest & -rest, rest)
            rest &= ~region
            inner = region & ~beside
            if not inner or (count_bits(inner) == 1 and count_bits(self.around(inner)) > 1):
                result |= region
        return result

    @cython.cfunc
    def lead(self, own: Long, theirs: Long) -> Int:
        """Return a side's lead by area, if the game ends here."""
        empty: Long = self.board & ~(own | theirs)
        ours, others = self.spread(own, own | empty), self.spread(theirs, theirs | empty)
        kept, lost = self.secure(own, theirs), self.secure(theirs, own)
        return count_bits(kept | ours & ~others & ~lost) - count_bits(lost | others & ~ours & ~kept)

    @cython.cfunc
    def _count_vital_regions(self, chain: Long, own: Long, theirs: Long, living: Long) -> Int:
        count: Int = 0
        beside = self.around(chain)
        rest: Long = beside & ~own
        while rest:
            region = self.spread(rest & -rest, ~own)
            rest &= ~region
            may_be_empty: Long = region if self.suicide else region & ~theirs
            count += not (may_be_empty & ~beside or self.around(region) & own & ~living)
        return count
