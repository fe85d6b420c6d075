"""Leaf patterns, filed so that a search can look up a position in a few microseconds.

A key says what the target's liberties look like. Under each key is a trie, with a level for each
node of a pattern, so patterns that begin alike are matched together. A key's patterns are fetched
when it is first met, and a proof when its pattern first fits. Keys are in users' libraries, so they
must never change.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import cython

if not cython.compiled:
    from ..arrays import doubled, ints
    from ..scalars import Int, Ints
    from .records import NO_RECORD
    from .renaming import is_well_formed
    from .units import UNIT_KINDS

TABLE_KEYS = cython.declare(cython.const[Int], 1 << 15)
MOST_LEAF_NODES = cython.declare(cython.const[Int], 30)

# A trie node's fields. A label is a byte each of the unit's kind, its fewest liberties, its most,
# and its context. The node after a pattern's last has the label -1 - the pattern's number.
LABEL = cython.declare(cython.const[Int], 0)
EARLIER = cython.declare(cython.const[Int], 1)  # a bit for each node that it touches, or is closed
FIRST_CHILD = cython.declare(cython.const[Int], 2)
SIBLING = cython.declare(cython.const[Int], 3)
TRIE_NODE = cython.declare(cython.const[Int], 4)

UNFETCHED = cython.declare(cython.const[Int], -1)


@cython.final
@cython.cclass
class PatternTable:
    """`patterns_at` gives a key's patterns, each as a name and its steps, the most useful first.
    `proof_of` gives a name's proof, once the checker has passed it."""

    patterns_at: Any
    proof_of: Any
    error: Any  # that one of them has raised

    trie: Ints  # it begins with each key's first node
    end: Int
    names: list[Any]
    roots: Ints  # for each pattern: its proof's last record, in `proofs`
    starts: Ints  # and where its offsets count from
    proofs: Ints
    proofs_end: Int
    is_used: Ints
    used: list[int]

    def __init__(
        self,
        patterns_at: Callable[[int], Iterable[tuple[Any, Sequence[int]]]],
        proof_of: Callable[[Any], "Ints | None"],
    ) -> None:
        self.patterns_at, self.proof_of, self.error = patterns_at, proof_of, None
        self.trie, self.end = ints(2 * TABLE_KEYS, UNFETCHED), TABLE_KEYS
        self.roots, self.starts, self.is_used = ints(256), ints(256), ints(256)
        self.proofs, self.proofs_end, self.names, self.used = ints(1 << 12), 0, [], []

    def add(self, key: Int, name: Any, steps: Sequence[int]) -> bool:
        """File a pattern by each node's label and earlier nodes, and last its closed nodes. Say
        whether it is new. Steps that are malformed are ignored."""
        count: Int = len(steps) // 2
        if not (0 <= key < TABLE_KEYS and _are_steps(steps)):
            return False
        self._fetch(key)
        while self.end + TRIE_NODE * (count + 1) > len(self.trie):
            self.trie = doubled(self.trie)
        link: Int = key
        for i in range(count):
            link = self._child(link, steps[2 * i], steps[2 * i + 1]) + FIRST_CHILD
        end, number = self.end, len(self.names)
        if self._child(link, -1 - number, steps[2 * count]) < end:
            return False
        if number == len(self.roots):
            self.roots, self.starts = doubled(self.roots), doubled(self.starts)
            self.is_used = doubled(self.is_used)
        self.names.append(name)
        self.roots[number] = UNFETCHED
        return True

    def take_used(self) -> list[Any]:
        """Return the names of the patterns that have fitted since the last call."""
        number: Int
        used, self.used = self.used, []
        for number in used:
            self.is_used[number] = 0
        return [self.names[number] for number in used]

    def raise_any_error(self) -> None:
        error, self.error = self.error, None
        if error is not None:
            raise error

    def memory(self) -> int:
        return 4 * (self.end + self.proofs_end) + 70 * len(self.names)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def first(self, key: Int) -> Int:
        if self.trie[key] == UNFETCHED:
            with cython.gil:
                try:
                    self._fetch(key)
                except BaseException as error:
                    self.error = error
        return max(self.trie[key], 0)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def use(self, number: Int, nodes: Int) -> Int:
        """Return a pattern's last record, or NO_RECORD if it has no proof on so many nodes."""
        if not self.is_used[number] and self.roots[number] != NO_RECORD:
            with cython.gil:
                try:
                    self._note_use(number, nodes)
                except BaseException as error:
                    self.error = error
        return max(self.roots[number], NO_RECORD)

    @cython.cfunc
    def _note_use(self, number: Int, nodes: Int) -> Int:
        data: Ints
        if self.roots[number] == UNFETCHED:
            found = self.proof_of(self.names[number])
            if found is None or not is_well_formed(found, nodes):
                self.roots[number] = NO_RECORD
                return 0
            data, start = found, self.proofs_end
            self.proofs_end += len(data)
            while self.proofs_end > len(self.proofs):
                self.proofs = doubled(self.proofs)
            self.proofs[start : self.proofs_end] = data
            self.roots[number], self.starts[number] = start + data[0], start
        self.is_used[number] = 1
        self.used.append(number)
        return 0

    @cython.cfunc
    def _fetch(self, key: Int) -> Int:
        if self.trie[key] == UNFETCHED:
            patterns = list(self.patterns_at(key))
            self.trie[key] = 0
            for name, steps in patterns:
                self.add(key, name, steps)
        return 0

    @cython.cfunc
    def _child(self, link: Int, label: Int, earlier: Int) -> Int:
        """Return the node with a label among those that start at a link, adding it if need be."""
        while node := self.trie[link]:
            is_alike = self.trie[node + LABEL] == label or max(self.trie[node + LABEL], label) < 0
            if is_alike and self.trie[node + EARLIER] == earlier:
                return node
            link = node + SIBLING
        node = self.trie[link] = self.end
        self.end += TRIE_NODE
        self.trie[node + LABEL], self.trie[node + EARLIER] = label, earlier
        self.trie[node + FIRST_CHILD] = self.trie[node + SIBLING] = 0
        return node


@cython.cfunc
def _are_steps(steps: Sequence[int]) -> bool:
    label: Int
    earlier: Int
    count: Int = len(steps) // 2
    if len(steps) % 2 == 0 or not 0 < count <= MOST_LEAF_NODES:
        return False
    for i in range(count):
        label, earlier = steps[2 * i], steps[2 * i + 1]
        if label < 0 or label & 255 >= UNIT_KINDS or not min(i, 1) <= earlier < 1 << i:
            return False
    return 0 <= steps[2 * count] < 1 << count
