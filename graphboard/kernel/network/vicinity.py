"""The pattern round a point, as a number that is the same wherever the graph looks the same.

A point's vicinity is listed outwards, each member with the nearer members that lead to it. Hashing
from the outside in, with sums, makes the result independent of any order, so it needs no notion of
turning or mirroring. There are three sizes: the neighbours with the points that two of them share
(3×3 on a grid), all within two steps, and all within three.
"""

from collections.abc import Sequence
from itertools import pairwise

import cython

if not cython.compiled:
    from ..arrays import ints, longs, packed
    from ..board.chains import EMPTY
    from ..board.goban import Goban
    from ..scalars import Int, Ints, Long, Longs

LARGEST_VICINITY = cython.declare(cython.const[Int], 48)  # on a dense graph it stops short
REMEMBERED = cython.declare(cython.const[Int], 1 << 15)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def scramble(number: Long) -> Long:
    number = (number & 0x7FFFFFFF) * 1597334677
    return (((number >> 29) ^ number) & 0x7FFFFFFF) * 1812433253 >> 24 & 0xFFFFFFF


def _rings(adjacency: Sequence[Sequence[int]], centre: int) -> list[dict[int, list[int]]]:
    """Return the centre and what each size adds: every point, with those that lead to it."""
    rings: list[dict[int, list[int]]] = [{centre: []}]
    seen = {centre}
    for distance in range(3):
        ring: dict[int, list[int]] = {}
        for point in rings[distance] if len(seen) < LARGEST_VICINITY else ():
            for other in adjacency[point]:
                if other not in seen:
                    ring.setdefault(other, []).append(point)
        seen.update(ring)
        rings.append(ring if len(seen) <= LARGEST_VICINITY else {})
    shared = {point: ways for point, ways in rings[2].items() if len(ways) > 1}
    return [rings[0] | rings[1] | shared, rings[2], rings[3]]


@cython.final
@cython.cclass
class Vicinities:
    """Point p's members start at `ends[3 * p]`; those of size s end at `ends[3 * p + s + 1]`."""

    ends: Ints
    members: Ints
    way_starts: Ints
    ways: Ints  # places within the vicinity
    kinds: Ints  # the same for points whose least vicinities are listed alike

    def __init__(self, adjacency: Sequence[Sequence[int]]) -> None:
        ends, members, way_starts, ways = [0], [], [0], []
        kinds: list[int] = []
        listings: dict[object, int] = {}
        for centre in range(len(adjacency)):
            places: dict[int, int] = {}
            for ring in _rings(adjacency, centre):
                for point, nearer in ring.items():
                    if point not in places:
                        places[point] = len(places)
                        members.append(point)
                        ways += [places[other] for other in nearer]
                        way_starts.append(len(ways))
                ends.append(len(members))
            starts = way_starts[ends[3 * centre] : ends[3 * centre + 1] + 1]
            listing = tuple([tuple(ways[a:b]) for a, b in pairwise(starts)])
            kinds.append(listings.setdefault(listing, len(listings)))
        self.kinds = packed("i", kinds)
        self.ends, self.members = packed("i", ends), packed("i", members)
        self.way_starts, self.ways = packed("i", way_starts), packed("i", ways)


@cython.final
@cython.cclass
class PatternHasher:
    """Hashes vicinities on one goban."""

    goban: Goban
    around: Vicinities
    sums: Longs
    codes: Longs  # of least vicinities that were seen lately,
    patterns: Ints  # and their patterns

    def __init__(self, goban: Goban, around: Vicinities) -> None:
        self.goban, self.around = goban, around
        self.sums = longs(LARGEST_VICINITY)
        self.codes, self.patterns = longs(REMEMBERED), ints(REMEMBERED)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def least_pattern(self, centre: Int, mover: Int) -> Int:
        """As `pattern`, which is worked out only if the same listing is not remembered."""
        code: Long = 4 * self.around.kinds[centre] + mover
        start = self.around.ends[3 * centre] + 1
        sides = start + self.goban.starts[centre + 1] - self.goban.starts[centre]
        for member in range(start, self.around.ends[3 * centre + 1]):
            point = self.around.members[member]
            state: Int = self.goban.colour[point]
            if member < sides and state != EMPTY:
                state += 2 * min(self.goban.count_liberties(point), 3)
            code = (code ^ (code >> 48 << 48)) * 1031 + state
        slot: Int = scramble(code ^ code >> 31) % REMEMBERED
        if self.codes[slot] != code:
            self.codes[slot], self.patterns[slot] = code, self.pattern(centre, 0, mover)
        return self.patterns[slot]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def pattern(self, centre: Int, size: Int, mover: Int) -> Long:
        start = self.around.ends[3 * centre]
        self.sums[0] = 0
        for member in range(self.around.ends[3 * centre + size + 1] - 1, start, -1):
            point = self.around.members[member]
            first, last = self.around.way_starts[member], self.around.way_starts[member + 1]
            state: Int = 8 * (last - first)
            if self.goban.colour[point] != EMPTY:
                state += 1 if self.goban.colour[point] == mover else 4
                if self.around.ways[first] == 0 and size < 2:
                    state += min(self.goban.count_liberties(point), 3) - 1
            term = scramble(self.sums[member - start] + state)
            self.sums[member - start] = 0
            for way in range(first, last):
                self.sums[self.around.ways[way]] += term
        return scramble(self.sums[0])
