"""Ending a line with a leaf pattern: finding one that fits, and writing out its proof.

A match keeps what one of `matching.py` does. It also keeps each liberty's *context*, which no proof
rests on, but which leaves few patterns to try.
"""

import cython

if not cython.compiled:
    from ..arrays import ints
    from ..board.chains import EMPTY, WHITE
    from ..board.goban import Goban
    from ..scalars import Bool, Int, Ints, Long
    from .pattern_table import (
        EARLIER,
        FIRST_CHILD,
        LABEL,
        MOST_LEAF_NODES,
        SIBLING,
        TABLE_KEYS,
        PatternTable,
    )
    from .records import MOVER, NO_RECORD, Proofs, meets
    from .renaming import Renaming
    from .units import CHAIN_UNIT, LAST_UNIT, Units, bit, count_bits

# So that a lookup takes no longer, however many patterns there are.
MOST_TRIE_STEPS = cython.declare(cython.const[Int], 400)


@cython.final
@cython.cclass
class Lookup:
    goban: Goban
    proofs: Proofs
    table: PatternTable  # which is set before `find` is called
    units: Units
    renaming: Renaming
    liberties: Long  # the target's
    contexts: Ints  # of each of them
    images: Ints  # the unit for each node
    steps_left: Int

    def __init__(self, proofs: Proofs) -> None:
        self.goban, self.proofs = proofs.goban, proofs
        self.units, self.liberties, self.steps_left = Units(self.goban), 0, 0
        self.renaming = Renaming(ints(MOST_LEAF_NODES + 1), ints(self.goban.points), False)
        self.contexts, self.images = ints(LAST_UNIT + 1), ints(MOST_LEAF_NODES)

    def surroundings(self, target: Int) -> tuple[int, dict[int, int]]:
        """Return the key that a pattern is filed under, and the context of each liberty."""
        key, contexts = self._key(target), {}
        for unit in range(LAST_UNIT):
            if self.liberties & bit(unit):
                contexts[self.units.point(unit)] = self.contexts[unit]
        return key, contexts

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find(self, target: Int) -> Int:
        """Return a record that applies to the position, or NO_RECORD."""
        self.steps_left = MOST_TRIE_STEPS
        return self._match(self.table.first(self._key(target)), 0, 0)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _key(self, target: Int) -> Int:
        """A capture rests on all that its target touches, so more of that goes into its key."""
        self.units.begin(target)
        is_capture: Bool = self.goban.to_play() == self.units.owner
        beside = self.units.around(0) & ~self.units.kin[0]
        self.liberties = left = beside & self.units.of_kind[EMPTY]
        key: Long = count_bits(beside & self.units.of_kind[CHAIN_UNIT + 1]) * is_capture
        while left:
            unit = self.units.lowest(left)
            left &= left - 1
            beside = self.units.around(unit)
            shared = min(count_bits(beside & self.liberties), 3)
            others = min(count_bits(beside & self.units.of_kind[EMPTY] & ~self.liberties), 6)
            friends = min(count_bits(beside & self.units.of_kind[CHAIN_UNIT]), 3) * is_capture
            self.contexts[unit] = 1 + others + 8 * shared + 32 * friends
            mixed: Long = (self.contexts[unit] + 12_345) * 100_003 % 1_000_003
            key += mixed * mixed % 1_000_003
        return 4 * (key % (TABLE_KEYS // 4 - 1)) + 2 * self.goban.suicide + is_capture

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _match(self, node: Int, depth: Int, taken: Long) -> Int:
        """Go on from some matched units by a trie node, or by any of its later siblings."""
        record: Int = NO_RECORD
        while node and record == NO_RECORD and self.steps_left > 0:
            label, earlier = self.table.trie[node + LABEL], self.table.trie[node + EARLIER]
            if label >= 0:
                record = self._extend(node, label, earlier, depth, taken)
            elif self._are_closed(earlier, depth):
                record = self._write(-1 - label, depth)
            node = self.table.trie[node + SIBLING]
        return record

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _extend(self, node: Int, label: Int, earlier: Int, depth: Int, taken: Long) -> Int:
        context = label >> 24
        left = self.units.of_kind[label & 255] & (~taken if depth else self.units.targets)
        left &= self.liberties if context else ~self.liberties
        touched: Long = 0
        while earlier and left:
            image = self.images[self.units.lowest(earlier)]
            earlier &= earlier - 1
            touched |= bit(image)
            left &= self.units.beside[image]
        while left:
            unit = self.units.lowest(left)
            left &= left - 1
            if (
                (not context or self.contexts[unit] == context)
                and label >> 8 & 255 <= min(self.units.liberties[unit], 255) <= label >> 16 & 255
                and self.units.around(unit) & taken == touched
            ):
                self.steps_left -= 1
                self.images[depth] = unit
                child = self.table.trie[node + FIRST_CHILD]
                record = self._match(child, depth + 1, taken | bit(unit))
                if record != NO_RECORD:
                    return record
        return NO_RECORD

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _are_closed(self, closed: Int, nodes: Int) -> Bool:
        inside: Long = 0
        beside: Long = 0
        for node in range(nodes):
            inside |= self.units.kin[self.images[node]]
            if closed >> node & 1:
                beside |= self.units.beside[self.images[node]]
        return not beside & ~inside

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _write(self, pattern: Int, nodes: Int) -> Int:
        root = self.table.use(pattern, nodes)
        if root == NO_RECORD:
            return NO_RECORD
        end: Int = 0
        for node in range(nodes):
            point = self.units.point(self.images[node])
            for _ in range(self.units.size(self.images[node])):
                self.renaming.points[end] = point
                point = self.goban.next[point]
                end += 1
            self.renaming.starts[node + 1] = end
        self.renaming.swaps = self.units.owner == WHITE
        before, start = self.proofs.end, self.table.starts[pattern]
        record = self.renaming.append(self.table.proofs, start, root, self.proofs)
        is_due: Bool = self.proofs.data[record + MOVER] == self.goban.to_play()
        if is_due and meets(self.goban, self.proofs.data, record):
            return record
        self.proofs.end = before
        return NO_RECORD
