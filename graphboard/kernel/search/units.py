"""The chains and empty points near a target, each as a bit, for matching patterns quickly.

Units are numbered as they are met, and the target's chain is the first. Each stone of a small chain
that is short of liberties is a unit too, as a pattern that captures a chain may need its shape.
"""

import cython

if not cython.compiled:
    from ..arrays import PointSet, ints, longs
    from ..board.chains import EMPTY
    from ..board.goban import Goban
    from ..scalars import Bool, Int, Ints, Long, Longs

# The kinds of unit, beside EMPTY. The opponent's are one more than the owner's.
CHAIN_UNIT = cython.declare(cython.const[Int], 1)
STONE_UNIT = cython.declare(cython.const[Int], 3)
LONG_CHAIN_UNIT = cython.declare(cython.const[Int], 5)  # of two stones or more
UNIT_KINDS = cython.declare(cython.const[Int], 7)

LAST_UNIT = cython.declare(cython.const[Int], 62)  # it stands for all that there is no bit for
MOST_STONES = cython.declare(cython.const[Int], 4)  # and liberties, of a chain whose stones count
BIT_MODULUS = cython.declare(cython.const[Int], 67)  # by which no two bits leave the same remainder


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def bit(number: Int) -> Long:
    return cython.cast(Long, 1) << number


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def count_bits(bits: Long) -> Int:
    count: Int = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


@cython.final
@cython.cclass
class Units:
    goban: Goban
    owner: Int
    met: PointSet  # a point or a head for each unit, or for a stone its point plus `goban.points`
    numbers: Ints
    by_remainder: Ints
    of_kind: Longs
    targets: Long  # the chain, and the stone that is fought over

    # For each unit
    liberties: Ints
    beside: Longs  # 0 until `around` has found it
    kin: Longs  # its own bit, and those of the same stones

    def __init__(self, goban: Goban) -> None:
        self.goban, self.owner, self.targets = goban, EMPTY, 0
        self.met, self.numbers = PointSet(2 * goban.points), ints(2 * goban.points)
        self.of_kind, self.liberties = longs(UNIT_KINDS), ints(LAST_UNIT + 1)
        self.beside, self.kin = longs(LAST_UNIT + 1), longs(LAST_UNIT + 1)
        self.by_remainder = ints(BIT_MODULUS)
        for number in range(LAST_UNIT + 1):
            self.by_remainder[bit(number) % BIT_MODULUS] = number

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def begin(self, target: Int) -> cython.void:
        self.owner = self.goban.colour[target]
        self.met.clear()
        for kind in range(UNIT_KINDS):
            self.of_kind[kind] = 0
        self.targets = self._at(target)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def lowest(self, bits: Long) -> Int:
        return self.by_remainder[(bits & -bits) % BIT_MODULUS]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def point(self, unit: Int) -> Int:
        place = self.met.points[unit]
        return place if place < self.goban.points else place - self.goban.points

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def size(self, unit: Int) -> Int:
        """Return how many points it has. They follow its first through `goban.next`."""
        is_long = self.of_kind[LONG_CHAIN_UNIT] | self.of_kind[LONG_CHAIN_UNIT + 1]
        return self.goban.size[self.point(unit)] if is_long & bit(unit) else 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def around(self, unit: Int) -> Long:
        """A chain counts as next to its own stones, so that no match has both."""
        if not self.beside[unit]:
            bits: Long = self.kin[unit]
            point = self.point(unit)
            for _ in range(self.size(unit)):
                for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
                    bits |= self._at(self.goban.links[i])
                point = self.goban.next[point]
            self.beside[unit] = bits & ~bit(unit)
        return self.beside[unit]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _at(self, point: Int) -> Long:
        """Return the units that a point is in."""
        head = self.goban.head[point] if self.goban.colour[point] != EMPTY else point
        if not self.met.has(head):
            if self.met.count + MOST_STONES >= LAST_UNIT:
                return bit(LAST_UNIT)
            self._meet(head)
        bits = bit(self.numbers[head])
        if self.kin[self.numbers[head]] != bits:
            bits |= bit(self.numbers[self.goban.points + point])
        return bits

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _meet(self, head: Int) -> cython.void:
        if self.goban.colour[head] == EMPTY:
            self._add(head, EMPTY, 0)
            return
        is_foe: Bool = self.goban.colour[head] != self.owner
        size, liberties = self.goban.size[head], self.goban.liberties[head]
        chain = self._add(head, CHAIN_UNIT + is_foe, liberties)
        self.of_kind[(STONE_UNIT if size == 1 else LONG_CHAIN_UNIT) + is_foe] |= bit(chain)
        for _ in range(size if 1 < size <= MOST_STONES and liberties <= MOST_STONES else 0):
            stone = self._add(self.goban.points + head, STONE_UNIT + is_foe, liberties)
            self.kin[stone] |= bit(chain)
            self.kin[chain] |= bit(stone)
            head = self.goban.next[head]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _add(self, place: Int, kind: Int, liberties: Int) -> Int:
        unit = self.met.count
        self.met.add(place)
        self.numbers[place], self.liberties[unit] = unit, liberties
        self.beside[unit], self.kin[unit] = 0, bit(unit)
        self.of_kind[kind] |= bit(unit)
        return unit
