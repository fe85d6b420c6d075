"""Finding patterns, and learning them.

The index is a trie of the rings round the stones in question. A pattern is filed under the first
ring whose shelf has room, and includes the rings up to that one. So a lookup reads a few short
shelves, however many patterns there are.
"""

import hashlib
import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from itertools import islice
from pathlib import Path
from typing import TypeVar

from graphboard.errors import MiaiError
from graphboard.formats.text import FilePath
from graphboard.reading.effort import SCOPES
from graphboard.reading.patterns import Ground, Pattern, Stones, moved
from graphboard.reading.proof import Proof, Question
from graphboard.reading.reader import Reading

from . import coding
from .coding import Entry
from .store import LibraryError, Row, Store

SHELF = 2  # patterns
FIRST_RING, LAST_RING = 2, 8
LAST_SHELF = 16
MAX_PENDING = 200

T = TypeVar("T")
_outbox: ContextVar[dict[str, list[Row]] | None] = ContextVar("outbox", default=None)


class LibraryWarning(UserWarning):
    """The library can't be read or written. Answers are worked out without it."""


class Library:
    def __init__(self, path: Path) -> None:
        self.store = Store(path)
        self._pending: list[Row] = []
        self._can_read = self._can_write = True

    def matches(
        self, ground: Ground, question: Question, scope: str, suicide: bool
    ) -> Iterator[tuple[int, list[Stones], Question, Proof]]:
        """Yield each pattern that fits: its id, its points, and its question and proof here.

        That question may name other stones of the same chains.
        The caller must still see that chains have the liberties that the proof's lens needs.
        """
        targets = list(dict.fromkeys(map(ground.unit, question[:2])))
        try:
            for _, _, shelf in self._shelves(ground, question, scope, suicide):
                for number, blob in shelf:
                    shape = coding.unpack_shape(blob)
                    if shape.targets != len(targets):
                        continue
                    for anchors in dict.fromkeys([tuple(targets), tuple(targets[::-1])]):
                        for images in islice(shape.matches(ground, anchors, question.owner), 4):
                            first, second = sorted(
                                min(image, key=lambda stone: stone not in question[:2])
                                for image in (images[0], images[shape.targets - 1])
                            )
                            stored = self._proof(number)
                            pattern = Pattern(shape, stored, 0, suicide, bool(question.siege))
                            if not pattern.holds_its_rooms:
                                break
                            proof = moved(stored, images, question.owner)
                            siege = question.siege and question.siege._replace(
                                targets=tuple(dict.fromkeys([first, second]))
                            )
                            asked = question._replace(first=first, second=second, siege=siege)
                            yield number, images, asked, proof
        except MiaiError as error:
            self._give_up(error, reading_too=True)

    def learn(self, ground: Ground, reading: Reading, scope: str, suicide: bool) -> None:
        """Cut out a proof's pattern. It is written at the next `flush`."""
        if not self._can_write or len(reading.proof.data) > coding.MAX_PROOF:
            return
        try:
            *_, (radius, key, shelf) = self._shelves(ground, reading.question, scope, suicide)
        except MiaiError as error:
            self._give_up(error, reading_too=True)
            return
        pattern = Pattern.cut(ground, reading.question, reading.proof, radius, suicide)
        if len(shelf) < LAST_SHELF and len(pattern.shape.nodes) <= coding.MAX_NODES:
            self._pending.append(_row(key, Entry(pattern, scope, reading.nodes)))
        if len(self._pending) >= MAX_PENDING:
            self.flush()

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

    def value(self, region: str, unpack: Callable[[bytes], T]) -> T | None:
        try:
            rows = self.store.regions("WHERE region = ?", region) if self._can_read else ()
            return next((unpack(blob) for _, blob in rows), None)
        except MiaiError as error:
            self._give_up(error, reading_too=True)
            return None

    def keep_value(self, region: str, solution: bytes) -> None:
        """A worker keeps none, as it may be far from the file."""
        try:
            if self._can_write and _outbox.get() is None:
                self.store.insert([(region, solution)], "regions")
        except LibraryError as error:
            self._give_up(error, reading_too=False)

    def add(self, entry: Entry) -> bool:
        """Add a pattern that has been verified, and say whether it is new."""
        pattern = entry.pattern
        shelves = self._shelves(pattern.ground, pattern.question, entry.scope, pattern.suicide)
        *_, (_, key, _) = islice(shelves, max(1, pattern.radius - FIRST_RING + 1))
        return bool(self.store.insert([_row(key, entry)]))

    def _shelves(
        self, ground: Ground, question: Question, scope: str, suicide: bool
    ) -> Iterator[tuple[int, int, list[tuple[int, bytes]]]]:
        """Yield each ring's radius, key and patterns, up to the first whose shelf has room."""
        rings = islice(ground.rings(question), FIRST_RING - 1, LAST_RING)
        for radius, (key, _) in enumerate(rings, FIRST_RING):
            key += 2 * list(SCOPES).index(scope) + suicide
            query = f"SELECT id, shape FROM patterns WHERE key = ? LIMIT {LAST_SHELF}"
            shelf = list(self.store.select(query, key)) if self._can_read else []
            yield radius, key, shelf
            if len(shelf) < SHELF:
                return

    def _proof(self, number: int) -> Proof:
        ((blob,),) = self.store.select("SELECT proof FROM patterns WHERE id = ?", number)
        return coding.unpack_proof(blob)

    def _give_up(self, error: MiaiError, *, reading_too: bool) -> None:
        cause = error if isinstance(error, LibraryError) else f"{self.store.path}: {error}"
        effect = "the library is not used" if reading_too else "nothing new is remembered"
        self._can_write, self._can_read = False, self._can_read and not reading_too
        warnings.warn(f"{cause}; {effect}", LibraryWarning, stacklevel=2)


@contextmanager
def collecting() -> Iterator[dict[str, list[Row]]]:
    """Gather what is learnt, by library, and write none of it: a worker hands it to its parent."""
    token = _outbox.set(outbox := dict[str, list[Row]]())
    try:
        yield outbox
    finally:
        _outbox.reset(token)


def _row(key: int, entry: Entry) -> Row:
    shape, proof = coding.pack_shape(entry), coding.pack_proof(entry.pattern.proof)
    digest = hashlib.blake2b(shape + bytes(entry.pattern.proof.data), digest_size=16).digest()
    return key, digest, entry.nodes, shape, proof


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
