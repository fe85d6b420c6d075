"""A library's leaf patterns, in the table that searches look them up in."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from graphboard.board.board import Board
from graphboard.kernel import PatternTable
from graphboard.proof.goals import Question
from graphboard.search.effort import TACTICS
from graphboard.search.leaves import Filing, Leaf, steps
from graphboard.search.reader import Reader

from . import coding
from .coding import Entry
from .library import Library
from .places import pack_place

MOST_TO_A_KEY = 2_000  # that are read from each library
MAX_MEMORY = 64 * 2**20  # bytes, past which the table starts again from the files
AT_A_KEY = f"""SELECT digest, CAST(steps AS BLOB) FROM leaves LEFT JOIN uses USING (digest)
               WHERE key = ? ORDER BY count DESC, leaves.rowid LIMIT {MOST_TO_A_KEY}"""


class Leaves:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._homes = [home for home in (library.beneath, library) if home]
        self.table = PatternTable(self._patterns_at, self._proof_of)

    def learn(self, leaf: Leaf, board: Board) -> None:
        digest = self._library.learn_leaf(entry_of(leaf), pack_place(board, leaf.parts))
        self.table.add(leaf.filing.key, digest, steps(leaf.pattern, leaf.filing))

    def fitting(self, reader: Reader, question: Question) -> list[bytes]:
        """Return the digest of a pattern that settles a question about one chain, if any does."""
        search = reader.pose(question)
        search.look_up_in(self.table)
        search.has_pattern(question.mover)
        return self.table.take_used()

    def note_uses(self) -> None:
        """Count once each pattern that has ended a line since the last call."""
        for digest in self.table.take_used():
            self._library.note_use(digest)
        if self.table.memory() > MAX_MEMORY:
            self.table = PatternTable(self._patterns_at, self._proof_of)

    def _patterns_at(self, key: int) -> Iterator[tuple[bytes, Sequence[int]]]:
        for home in self._homes:
            for digest, blob in home.select(AT_A_KEY, key, since=5):
                yield digest, coding.unpack_steps(blob)

    def _proof_of(self, digest: bytes) -> "memoryview[int] | None":
        proofs = (home.checked_proof(digest) for home in self._homes)
        return next((proof.data for proof in proofs if proof), None)


leaves_in = lru_cache(maxsize=4)(Leaves)


def entry_of(leaf: Leaf) -> Entry:
    return Entry(leaf.pattern, TACTICS.name, leaf.nodes, (leaf.filing,))


def filings_in(library: Library) -> defaultdict[int, list[Filing]]:
    """Return them by their patterns' ids."""
    filings = defaultdict(list)
    query = "SELECT id, leaves.key, CAST(steps AS BLOB) FROM leaves JOIN patterns USING (digest)"
    for number, key, blob in library.store.select(query, since=5):
        filings[number].append(Filing.in_steps(key, coding.unpack_steps(blob)))
    return filings
