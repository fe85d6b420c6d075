"""The checker's own rules of play, on a position that is only partly known."""

from array import array
from collections.abc import Sequence
from itertools import accumulate, chain
from typing import Any

import cython

if not cython.compiled:
    from ..scalars import Bool, Int, Ints, Long, Longs
    from .nodes import EMPTY, NOWHERE, SAFE, UNKNOWN, Node, other, require

# What is known of a chain after a move.
STANDS = cython.declare(cython.const[Int], 0)
CAPTURED = cython.declare(cython.const[Int], 1)
IN_DOUBT = cython.declare(cython.const[Int], 2)
ILLEGAL = cython.declare(cython.const[Int], 3)


def filled(size: int, value: int) -> Any:
    return array("i", [value]) * size


@cython.final
@cython.cclass
class Points:
    """A set that lists its members, in order: `items[:count]`."""

    items: Ints
    count: Int
    stamps: Longs
    stamp: Long

    def __init__(self, size: Int) -> None:
        self.items, self.stamps = filled(size, 0), memoryview(array("q", [0]) * size)
        self.count, self.stamp = 0, 1

    @cython.cfunc
    def clear(self) -> Int:
        self.count = 0
        self.stamp += 1
        return 0

    @cython.cfunc
    def has(self, point: Int) -> Bool:
        return self.stamps[point] == self.stamp

    @cython.cfunc
    def add(self, point: Int) -> Bool:
        """Add a point, and say whether it is new."""
        if self.stamps[point] == self.stamp:
            return False
        self.stamps[point] = self.stamp
        self.items[self.count] = point
        self.count += 1
        return True


@cython.final
@cython.cclass
class View:
    """Some points' colours, and the least number of empty points next to some chains.

    All that it says is true of every position that it stands for. The neighbours of point p are
    `links[starts[p]:starts[p + 1]]`.
    """

    size: Int
    starts: Ints
    links: Ints
    suicide: Bool  # is legal
    data: Ints  # the proof

    known: Points
    colour: Ints
    head: Ints  # the first stone of the lens's chain that a stone is in, or NOWHERE
    heads: Points
    listing: Ints  # at each head: where the proof lists its chain,
    least: Ints  # and that chain's liberties

    lasting: Int  # a stone whose chain is taken to stand while it may, or NOWHERE

    played: Int  # the last move, or NOWHERE
    taken: Int  # how many stones it surely captured
    ko: Int  # where it may have made a ko, or NOWHERE
    is_ko_sure: Bool

    stones: Points  # the chain in hand
    touched: Points
    counted: Points

    def __init__(self, adjacency: Sequence[Sequence[int]], suicide: Bool) -> None:
        self.size = size = len(adjacency)
        require(size < SAFE, "the board is too large")
        self.starts = memoryview(array("i", accumulate(map(len, adjacency), initial=0)))
        self.links = memoryview(array("i", chain(*adjacency, [0])))
        self.suicide, self.lasting = suicide, NOWHERE
        self.colour, self.head = filled(size, UNKNOWN), filled(size, NOWHERE)
        self.listing, self.least = filled(size, 0), filled(size, 0)
        self.known, self.heads, self.stones = Points(size), Points(size), Points(size)
        self.touched, self.counted = Points(size), Points(size)

    @cython.cfunc
    def forget(self) -> Int:
        for i in range(self.known.count):
            self.colour[self.known.items[i]] = UNKNOWN
        self.known.clear()
        self.heads.clear()
        self.played, self.ko, self.is_ko_sure = NOWHERE, NOWHERE, False
        return 0

    @cython.cfunc
    def learn(self, point: Int, colour: Int, head: Int) -> Int:
        require(self.known.add(point), "a point is listed twice")
        self.colour[point], self.head[point] = colour, head
        return 0

    @cython.cfunc
    def take_lens(self, node: Node) -> Int:
        """Know what a node's lens says, and nothing else."""
        self.forget()
        for at in range(node.empties, node.chains):
            self.learn(self.data[at], EMPTY, NOWHERE)
        at = node.chains
        while at < node.branches:
            head = self.data[at + 3]
            self.heads.add(head)
            self.listing[head], self.least[head] = at, min(self.data[at + 1], SAFE)
            for i in range(at + 3, at + 3 + self.data[at + 2]):
                self.learn(self.data[i], self.data[at], head)
            at += 3 + self.data[at + 2]
        return 0

    @cython.cfunc
    def has_whole_chains(self) -> Bool:
        """Say whether each chain of the lens is joined up, and apart from the others."""
        for i in range(self.heads.count):
            self.find_chain(self.heads.items[i])
            if self.stones.count != self.data[self.listing[self.heads.items[i]] + 2]:
                return False
            if not self._includes(self.heads.items[i]):
                return False
        return True

    @cython.cfunc
    def meets(self, node: Node) -> Bool:
        """Say whether a node's lens is sure to be met."""
        at = node.chains
        while at < node.branches:
            if not (self.take_chain(at) and self.has_liberties(min(self.data[at + 1], SAFE))):
                return False
            at += 3 + self.data[at + 2]
        return self.has_empties(node)

    @cython.cfunc
    def has_empties(self, node: Node) -> Bool:
        for at in range(node.empties, node.chains):  # noqa: SIM110
            if self.colour[self.data[at]] != EMPTY:
                return False
        return True

    # The stones in hand

    @cython.cfunc
    def take_chain(self, listing: Int) -> Bool:
        """Take in hand a chain that the proof lists, and say whether it is known to be there."""
        self.stones.clear()
        for at in range(listing + 3, listing + 3 + self.data[listing + 2]):
            if self.colour[self.data[at]] != self.data[listing]:
                return False
            self.stones.add(self.data[at])
        return True

    @cython.cfunc
    def find_chain(self, stone: Int) -> Int:
        """Take in hand the stones that are known to be joined to one."""
        done: Int = 0
        self.stones.clear()
        self.stones.add(stone)
        while done < self.stones.count:
            point = self.stones.items[done]
            done += 1
            for i in range(self.starts[point], self.starts[point + 1]):
                if self.colour[self.links[i]] == self.colour[stone]:
                    self.stones.add(self.links[i])
        return 0

    @cython.cfunc
    def has_liberties(self, wanted: Int) -> Bool:
        for i in range(self.stones.count):
            stone = self.stones.items[i]
            if self.head[stone] == stone and self.least[stone] >= wanted and self._includes(stone):
                return True
        lasts: Bool = wanted == 1 and self.lasting != NOWHERE and self.stones.has(self.lasting)
        return self.count_around(EMPTY) >= wanted or (lasts and self.count_around(UNKNOWN) > 0)

    @cython.cfunc
    def count_around(self, colour: Int) -> Int:
        self.counted.clear()
        for i in range(self.stones.count):
            for j in range(
                self.starts[self.stones.items[i]], self.starts[self.stones.items[i] + 1]
            ):
                if self.colour[self.links[j]] == colour:
                    self.counted.add(self.links[j])
        return self.counted.count

    @cython.cfunc
    def _includes(self, head: Int) -> Bool:
        at = self.listing[head]
        for i in range(at + 3, at + 3 + self.data[at + 2]):  # noqa: SIM110
            if not self.stones.has(self.data[i]):
                return False
        return True

    # Moves. One may be made after each `take_lens`.

    @cython.cfunc
    def play(self, move: Int, colour: Int) -> Int:
        """Play on an empty point, and return what is known of the stone's own chain."""
        self.colour[move], self.played, self.taken = colour, move, 0
        self.touched.clear()
        for i in range(self.starts[move], self.starts[move + 1]):
            if self._is_in_a_chain(self.links[i]) and self.touched.add(self.head[self.links[i]]):
                self._add_liberty(self.head[self.links[i]], -1)
        lifted: Int = NOWHERE
        for i in range(self.touched.count):
            head = self.touched.items[i]
            is_short: Bool = self.colour[head] == other(colour) and self.least[head] < 1
            if is_short and self._lift_if_short(head) == CAPTURED:
                self.taken += self.stones.count
                lifted = head
        result = self._lift_if_short(move)
        if result == CAPTURED and (not self.suicide or self.stones.count == 1):
            return ILLEGAL
        if self.taken == 1 and self.stones.count == 1 and self.count_around(EMPTY) == 1:
            self.ko, self.is_ko_sure = lifted, self.count_around(UNKNOWN) == 0
        return result

    @cython.cfunc
    def play_outside(self, times: Int, escape: Int) -> Int:
        """Play on unknown points. A chain with `escape` liberties is taken to keep them."""
        for i in range(self.heads.count):
            if not 0 < escape <= self.least[self.heads.items[i]]:
                self._add_liberty(self.heads.items[i], -times)
        for i in range(self.heads.count):
            if self.least[self.heads.items[i]] < 1:
                self.find_chain(self.heads.items[i])
                if not self.has_liberties(1):
                    self._lift(UNKNOWN)
        return 0

    @cython.cfunc
    def _lift_if_short(self, stone: Int) -> Int:
        self.find_chain(stone)
        if self.has_liberties(1):
            return STANDS
        is_sure: Bool = self.count_around(UNKNOWN) == 0
        self._lift(EMPTY if is_sure else UNKNOWN)
        return CAPTURED if is_sure else IN_DOUBT

    @cython.cfunc
    def _lift(self, leaving: Int) -> Int:
        for i in range(self.stones.count):
            self.colour[self.stones.items[i]] = leaving
        for i in range(self.stones.count if leaving == EMPTY else 0):
            self.counted.clear()
            for j in range(
                self.starts[self.stones.items[i]], self.starts[self.stones.items[i] + 1]
            ):
                if self._is_in_a_chain(self.links[j]) and self.counted.add(
                    self.head[self.links[j]]
                ):
                    self._add_liberty(self.head[self.links[j]], 1)
        return 0

    @cython.cfunc
    def _is_in_a_chain(self, point: Int) -> Bool:
        return EMPTY < self.colour[point] < UNKNOWN and self.head[point] != NOWHERE

    @cython.cfunc
    def _add_liberty(self, head: Int, count: Int) -> Int:
        if self.least[head] < SAFE:
            self.least[head] += count
        return 0
