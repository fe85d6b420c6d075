"""Stones on a graph, in chains with exact liberties."""

from collections.abc import Sequence
from itertools import accumulate
from random import Random

import cython

if not cython.compiled:
    from ..arrays import PointSet, doubled, ints, packed
    from ..scalars import Bool, Bytes, Int, Ints, Long, Longs

EMPTY = cython.declare(cython.const[Int], 0)
BLACK = cython.declare(cython.const[Int], 1)
WHITE = cython.declare(cython.const[Int], 2)

PASS = cython.declare(cython.const[Int], -1)
NOWHERE = cython.declare(cython.const[Int], -2)

# The planes of `cells`.
COLOUR = cython.declare(cython.const[Int], 0)
HEAD = cython.declare(cython.const[Int], 1)
NEXT = cython.declare(cython.const[Int], 2)
SIZE = cython.declare(cython.const[Int], 3)
LIBERTIES = cython.declare(cython.const[Int], 4)
LIBERTY_SUM = cython.declare(cython.const[Int], 5)

# A chain that is taken as safe is lent liberties, which no play can bring below AMPLE.
AMPLE = cython.declare(cython.const[Int], 1 << 15)
LOAN = cython.declare(cython.const[Int], 1 << 16)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def opponent(colour: Int) -> Int:
    return BLACK + WHITE - colour


@cython.cclass
class Chains:
    """The neighbours of point p are `links[starts[p]:starts[p + 1]]`. The stones of a chain form a
    ring through `next`, and share a `head`, where the chain's size and liberties are kept. Every
    write goes through `_set`, which logs the old value on the trail: that is all there is to undo.
    """

    points = cython.declare(Int, visibility="readonly")
    hash = cython.declare(Long, visibility="readonly")

    starts: Ints
    links: Ints
    keys: Longs  # Zobrist's, at 3 * point + colour

    cells: Ints
    colour: Ints
    head: Ints
    next: Ints
    size: Ints
    liberties: Ints
    liberty_sum: Ints  # of the liberties' indices: in atari, it is the last liberty

    trail: Ints
    trail_end: Int

    seen: PointSet
    found: PointSet  # what `find_liberties` and its like return

    def __init__(self, adjacency: Sequence[Sequence[int]]) -> None:
        count = len(adjacency)
        self.points = count
        self.starts = packed("i", accumulate(map(len, adjacency), initial=0))
        self.links = packed("i", [point for neighbours in adjacency for point in neighbours])
        random = Random(0)
        self.keys = packed("q", [random.getrandbits(62) for _ in range(3 * count)])

        self.cells = cells = ints(6 * count)
        planes = [cells[plane * count : (plane + 1) * count] for plane in range(6)]
        self.colour, self.head, self.next, self.size, self.liberties, self.liberty_sum = planes
        for point in range(count):
            self.head[point] = NOWHERE

        self.trail = ints(4096)
        self.seen = PointSet(count)
        self.found = PointSet(count)
        self.trail_end = self.hash = 0

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def count_liberties(self, stone: Int) -> Int:
        return self.liberties[self.head[stone]]

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def fewest_liberties_beside(self, point: Int) -> Int:
        fewest: Int = self.points
        for i in range(self.starts[point], self.starts[point + 1]):
            if self.colour[self.links[i]] != EMPTY:
                fewest = min(fewest, self.count_liberties(self.links[i]))
        return fewest

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def touches(self, point: Int, head: Int) -> Bool:
        for i in range(self.starts[point], self.starts[point + 1]):
            if self.head[self.links[i]] == head:
                return True
        return False

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def are_neighbours(self, point: Int, other: Int) -> Bool:
        for i in range(self.starts[point], self.starts[point + 1]):
            if self.links[i] == other:
                return True
        return False

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_suicide(self, point: Int, colour: Int) -> Bool:
        for i in range(self.starts[point], self.starts[point + 1]):
            other = self.links[i]
            if self.colour[other] == EMPTY:
                return False
            if (self.colour[other] == colour) == (self.count_liberties(other) > 1):
                return False  # a friend with a liberty to spare, or an enemy in atari
        return True

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def prospect(self, point: Int, colour: Int) -> Int:
        """Sort a move into one of 40 kinds, by its captures and, exactly if few, its liberties."""
        captures: Int = 0
        most: Int = 0
        self.seen.clear()
        self.seen.add(point)
        for i in range(self.starts[point], self.starts[point + 1]):
            other = self.links[i]
            if self.colour[other] == EMPTY:
                self.seen.add(other)
            elif self.colour[other] != colour:
                if self.count_liberties(other) == 1:
                    captures += self.size[self.head[other]]
            elif self.count_liberties(other) > 3:
                most = max(most, self.count_liberties(other) - 1)
            else:
                for j in range(self.find_liberties(other)):
                    self.seen.add(self.found.points[j])
        liberties = 9 if most >= AMPLE else min(max(most, self.seen.count - 1), 8)
        return 10 * min(captures, 3) + liberties

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find_stones(self, stone: Int) -> Int:
        """Leave a chain's stones in `found`, and return their number."""
        self.found.clear()
        while self.found.add(stone):
            stone = self.next[stone]
        return self.found.count

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find_liberties(self, stone: Int) -> Int:
        """Leave a chain's liberties in `found`, and return their number."""
        self.found.clear()
        count = self.count_liberties(stone) % LOAN
        last = self.liberty_sum[self.head[stone]]
        while self.found.count < count - 1:
            for i in range(self.starts[stone], self.starts[stone + 1]):
                other = self.links[i]
                if self.colour[other] == EMPTY and self.found.add(other):
                    last -= other
            stone = self.next[stone]
        if self.found.count < count:
            self.found.add(last)
        return count

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find_enemies(self, stone: Int) -> Int:
        """Leave the heads of the chains that a chain touches in `found`, and count them."""
        self.found.clear()
        enemy = opponent(self.colour[stone])
        for _ in range(self.size[self.head[stone]]):
            for i in range(self.starts[stone], self.starts[stone + 1]):
                if self.colour[self.links[i]] == enemy:
                    self.found.add(self.head[self.links[i]])
            stone = self.next[stone]
        return self.found.count

    def stones(self) -> bytes:
        """Return the colour of each point."""
        result = bytearray(self.points)
        colours: Bytes = memoryview(result)
        for point in range(self.points):
            colours[point] = self.colour[point]
        return bytes(result)

    def adjacency(self) -> list[list[int]]:
        links = memoryview(self.links)
        return [links[self.starts[p] : self.starts[p + 1]].tolist() for p in range(self.points)]

    def chains(self) -> list[tuple[list[int], list[int]]]:
        """Return the stones and the liberties of each chain, all in the board's order."""
        result = []
        self.seen.clear()
        for point in range(self.points):
            if self.colour[point] != EMPTY and self.seen.add(self.head[point]):
                self.find_stones(point)
                stones = sorted(self.found.members())
                self.find_liberties(point)
                result.append((stones, sorted(self.found.members())))
        return result

    def is_crowded(self, empties: Int) -> bool:
        """Say whether the board has no more than so many empty points."""
        for point in range(self.points):
            if self.colour[point] == EMPTY:
                empties -= 1
                if empties < 0:
                    return False
        return True

    def is_confined(self, stone: Int, empties: Int) -> bool:
        """Say whether a stone's side can reach no more than so many empty points from it."""
        enemy = opponent(self.colour[stone])
        done: Int = 0
        self.found.clear()
        self.found.add(stone)
        while done < self.found.count and empties >= 0:
            point = self.found.points[done]
            done += 1
            if self.colour[point] == EMPTY:
                empties -= 1
            for i in range(self.starts[point], self.starts[point + 1]):
                if self.colour[self.links[i]] != enemy:
                    self.found.add(self.links[i])
        return empties >= 0

    def colour_at(self, point: Int) -> int:
        return self.colour[point]

    def liberties_at(self, stone: Int) -> int:
        return self.count_liberties(stone)

    def chain_at(self, stone: Int) -> list[int]:
        self.find_stones(stone)
        return self.found.members()

    def smothered(self) -> int | None:
        """Return a stone that an edit has left without liberties, if there is one."""
        for point in range(self.points):
            if self.colour[point] != EMPTY and self.count_liberties(point) == 0:
                return point
        return None

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _put(self, point: Int, colour: Int) -> Bool:
        """Add a stone and join it to its friends. Say whether it smothers an enemy chain."""
        home: Int = point  # the largest friend keeps its head, so that few stones change theirs
        friends: Int = 0
        smothers: Bool = False
        self.seen.clear()
        for i in range(self.starts[point], self.starts[point + 1]):
            head = self.head[self.links[i]]
            if head != NOWHERE and self.seen.add(head):
                self._add_liberties(head, -1, -point)
                if self.colour[head] == colour:
                    friends += 1
                    if home == point or self.size[head] > self.size[home]:
                        home = head
                elif self.liberties[head] == 0:
                    smothers = True

        self.hash ^= self.keys[3 * point + colour]
        self._set(COLOUR, point, colour)
        self._set(NEXT, point, point)
        if home == point:
            self._set(SIZE, point, 0)
            self._set(LIBERTIES, point, 0)
            self._set(LIBERTY_SUM, point, 0)
        self._absorb(home, point)
        if friends > 1:
            for i in range(self.starts[point], self.starts[point + 1]):
                other = self.links[i]
                if self.colour[other] == colour and self.head[other] != home:
                    self._absorb(home, other)
        return smothers

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _absorb(self, home: Int, first: Int) -> cython.void:
        """Make the ring of stones through `first` part of the chain whose head is `home`."""
        size = self.size[home]
        gained: Int = 0
        if self.head[first] != NOWHERE and self.liberties[home] < LOAN <= self.count_liberties(
            first
        ):
            gained = LOAN
        gained_sum: Int = 0
        stone = first
        while True:
            for i in range(self.starts[stone], self.starts[stone + 1]):
                other = self.links[i]
                if self.colour[other] == EMPTY and (size == 0 or not self.touches(other, home)):
                    gained += 1
                    gained_sum += other
            self._set(HEAD, stone, home)
            size += 1
            stone = self.next[stone]
            if stone == first:
                break
        self._set(SIZE, home, size)
        self._add_liberties(home, gained, gained_sum)
        if first != home:
            after_home = self.next[home]
            self._set(NEXT, home, self.next[first])
            self._set(NEXT, first, after_home)

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _lift(self, stone: Int) -> cython.void:
        """Take a chain off the board."""
        colour = self.colour[stone]
        while self.colour[stone] != EMPTY:
            self.hash ^= self.keys[3 * stone + colour]
            self._set(COLOUR, stone, EMPTY)
            self._set(HEAD, stone, NOWHERE)
            self.seen.clear()
            for i in range(self.starts[stone], self.starts[stone + 1]):
                other = self.links[i]
                if self.colour[other] == opponent(colour) and self.seen.add(self.head[other]):
                    self._add_liberties(self.head[other], 1, stone)
            stone = self.next[stone]

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _add_liberties(self, head: Int, count: Int, total: Int) -> cython.void:
        self._set(LIBERTIES, head, self.liberties[head] + count)
        self._set(LIBERTY_SUM, head, self.liberty_sum[head] + total)

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _set(self, plane: Int, point: Int, value: Int) -> cython.void:
        cell = plane * self.points + point
        end = self.trail_end
        if end == len(self.trail):
            self._grow_trail()
        self.trail[end] = cell
        self.trail[end + 1] = self.cells[cell]
        self.trail_end = end + 2
        self.cells[cell] = value

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _grow_trail(self) -> cython.void:
        with cython.gil:
            self.trail = doubled(self.trail)
