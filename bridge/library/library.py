"""Finding patterns, and learning them.

The index is a trie of the rings round the stones in question. A pattern is filed under the first
ring whose bucket has room, and includes the rings up to that one. So a lookup reads a few short
buckets, however many patterns there are.
"""

import hashlib
import os
import warnings
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, partial
from itertools import islice
from pathlib import Path

from graphboard.errors import MiaiError
from graphboard.formats.text import FilePath
from graphboard.proof.formulas import Formula
from graphboard.proof.goals import Question
from graphboard.proof.proofs import Proof
from graphboard.proof.theorems import Theorem
from graphboard.search.effort import SCOPES
from graphboard.search.patterns import Ground, Pattern, Stones, moved

from . import coding
from .coding import Entry
from .store import LibraryError, Row, Store

BUCKET = 2  # patterns
FIRST_RING, LAST_RING = 2, 8
LAST_BUCKET = 16
MAX_PENDING = 200

_outbox: ContextVar[dict[str, list[Row]] | None] = ContextVar("outbox", default=None)


class LibraryWarning(UserWarning):
    """The library can't be read or written. Answers are worked out without it."""


class Library:
    def __init__(self, path: Path) -> None:
        self.store = Store(path)
        self._pending: list[Row] = []
        self._faults: dict[bytes, str] = {}  # what checks have found, until that is in the file
        self._can_read = self._can_write = True

    def matches(
        self, ground: Ground, question: Question, scope: str, suicide: bool
    ) -> Iterator[tuple[int, list[Stones], Question, Proof]]:
        """Yield each pattern that fits: its id, its points, and its question and proof here.

        That question may name other stones of the same chains.
        The caller must still see that chains have the liberties that the proof's lens needs.
        """
        formula = question.abstract_formula
        try:
            for _, _, bucket in self._buckets(ground, question, scope, suicide):
                for number, blob in bucket:
                    for images, asked in _fits(blob, ground, question, formula):
                        if proof := self._checked_proof(number):
                            yield number, images, asked, moved(proof, images, question.owner)
        except LibraryError as error:
            self._give_up(error, reading_too=True)

    def learn(self, ground: Ground, theorem: Theorem, scope: str, nodes: int) -> None:
        """Cut out a theorem's pattern. It is written at the next `flush`."""
        question, proof, suicide = theorem.question, theorem.proof, theorem.lens.suicide
        is_one_each = len(set(question.targets)) == len(set(map(ground.unit, question.targets)))
        if not (self._can_write and is_one_each) or len(proof.data) > coding.MAX_PROOF:
            return
        try:
            *_, (radius, key, bucket) = self._buckets(ground, question, scope, suicide)
        except LibraryError as error:
            self._give_up(error, reading_too=True)
            return
        pattern = Pattern.cut(ground, question, proof, radius, suicide)
        if len(bucket) < LAST_BUCKET and len(pattern.shape.nodes) <= coding.MAX_NODES:
            self._pending.append(_row(key, Entry(pattern, scope, nodes)))
        if len(self._pending) >= MAX_PENDING:
            self.flush()

    def passes(self, name: str, stored: bytes, check: Callable[[], None]) -> bool:
        """Say whether an entry passes a check, which raises MiaiError if not, and is run once.

        One that fails is set aside: it stays in the file, and is not used.
        """
        digest = _digest(stored)
        query = "SELECT fault FROM checks WHERE digest = ?"
        fault = self._faults.get(digest, self.store.value(query, digest, since=3))
        if fault is None:
            try:
                check()
                fault = ""
            except MiaiError as error:
                fault = str(error)
                message = f"{self.store.path}: {name} is set aside: {fault}"
                warnings.warn(message, LibraryWarning, stacklevel=2)
            self._faults[digest] = fault
            self._pending.append(("checks", (digest, fault)))
        return not fault

    def flush(self) -> None:
        rows, self._pending = self._pending, []
        if (outbox := _outbox.get()) is None:
            self.keep(rows)
        elif rows:
            outbox.setdefault(str(self.store.path), []).extend(rows)

    def keep(self, rows: list[Row]) -> None:
        if rows and self._can_write:
            try:
                self.store.insert(rows)
            except LibraryError as error:
                self._give_up(error, reading_too=False)

    def value(self, region: str, check: Callable[[str, bytes], None]) -> bytes | None:
        """Return a region's stored solution, if it passes a check."""
        try:
            for _, blob in self.store.regions("WHERE region = ?", region) if self._can_read else ():
                if self.passes("a region", region.encode() + blob, partial(check, region, blob)):
                    return blob
        except LibraryError as error:
            self._give_up(error, reading_too=True)
        return None

    def keep_value(self, region: str, solution: bytes) -> None:
        check = _digest(region.encode() + solution), ""
        self._pending += [("regions", (region, solution)), ("checks", check)]
        self.flush()

    def add(self, entry: Entry) -> bool:
        """Add a pattern that has been verified, and say whether it is new."""
        pattern = entry.pattern
        buckets = self._buckets(pattern.ground, pattern.question, entry.scope, pattern.suicide)
        *_, (_, key, _) = islice(buckets, max(1, pattern.radius - FIRST_RING + 1))
        return bool(self.store.insert([_row(key, entry)]))

    def _buckets(
        self, ground: Ground, question: Question, scope: str, suicide: bool
    ) -> Iterator[tuple[int, int, list[tuple[int, bytes]]]]:
        """Yield each ring's radius, key and patterns, up to the first whose bucket has room."""
        formula = question.abstract_formula
        stated = 8 * zlib.crc32(repr(formula[:3]).encode()) if formula else 0
        rings = islice(ground.rings(question), FIRST_RING - 1, LAST_RING)
        for radius, (key, _) in enumerate(rings, FIRST_RING):
            key += 2 * list(SCOPES).index(scope) + suicide + stated
            query = f"SELECT id, shape FROM patterns WHERE key = ? LIMIT {LAST_BUCKET}"
            bucket = self.store.select(query, key) if self._can_read else []
            yield radius, key, bucket
            if len(bucket) < BUCKET:
                return

    def _checked_proof(self, number: int) -> Proof | None:
        ((_, *row),) = self.store.patterns("WHERE id = ?", number)
        stored = row[1] + row[2]
        if self.passes(f"pattern {number}", stored, lambda: coding.verify(coding.unpack(*row))):
            return coding.unpack(*row).pattern.proof
        return None

    def _give_up(self, error: LibraryError, *, reading_too: bool) -> None:
        effect = "the library is not used" if reading_too else "nothing new is remembered"
        self._can_write, self._can_read = False, self._can_read and not reading_too
        warnings.warn(f"{error}; {effect}", LibraryWarning, stacklevel=2)


@contextmanager
def collecting() -> Iterator[dict[str, list[Row]]]:
    """Gather what is learnt, by library, and write none of it: a worker hands it to its parent."""
    token = _outbox.set(outbox := dict[str, list[Row]]())
    try:
        yield outbox
    finally:
        _outbox.reset(token)


def _fits(
    blob: bytes, ground: Ground, question: Question, formula: Formula | None
) -> Iterator[tuple[list[Stones], Question]]:
    """Yield a few matches of a stored shape, each with the question that its proof answers."""
    try:
        shape, stored = coding.unpack_shape(blob)
    except MiaiError:
        return  # it matches nothing, and `verify` names it
    if stored != formula:
        return
    if formula:  # which is about its own points, and no others of their chains
        for images in islice(
            shape.matches(ground, [(p,) for p in question.targets], question.owner), 4
        ):
            yield images, question
        return
    stones = question[:2]
    targets = tuple(dict.fromkeys(map(ground.unit, stones)))
    for anchors in dict.fromkeys([targets, targets[::-1]]) if shape.targets == len(targets) else ():
        for images in islice(shape.matches(ground, anchors, question.owner), 4):
            ends = images[0], images[shape.targets - 1]
            first, second = sorted(min(end, key=lambda s: s not in stones) for end in ends)
            both = tuple(dict.fromkeys([first, second]))
            life = question.life and question.life._replace(targets=both)
            yield images, question._replace(first=first, second=second, life=life)


def _row(key: int, entry: Entry) -> Row:
    shape, proof = coding.pack_shape(entry), coding.pack_proof(entry.pattern.proof)
    return "patterns", (key, _digest(shape + entry.pattern.proof.data), entry.nodes, shape, proof)


def _digest(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=16).digest()


def library_at(path: FilePath | bool | None = None) -> Library:
    """Return the library in a file: by default MIAI_LIBRARY, or one in the user's data folder."""
    named = None if isinstance(path, bool) else path
    return _library(os.path.abspath(named or os.environ.get("MIAI_LIBRARY") or _default_path()))


@cache
def _default_path() -> Path:
    from platformdirs import user_data_path

    return user_data_path("miai", appauthor=False) / "library.sqlite"


@cache
def _library(path: str) -> Library:
    return Library(Path(path))
