"""Finding patterns, and learning them. Beneath the user's library lies the one that miai ships."""

import atexit
import hashlib
import os
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, partial
from importlib.resources import files
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from graphboard.errors import MiaiError
from graphboard.formats.text import FilePath
from graphboard.kernel import Ground
from graphboard.proof.goals import Question
from graphboard.proof.proofs import Proof
from graphboard.proof.theorems import Theorem
from graphboard.search.patterns import Pattern, Stones, moved

from . import coding
from .coding import Entry
from .index import BUCKET, BY_EYE_SPACE, FIRST_RING, LAST_BUCKET, Keys
from .places import pack_place
from .store import LibraryError, Row, Store

SHIPPED = Path(str(files("bridge.kb") / "library.sqlite"))
MAX_PENDING = 200
MOST_MATCHES = 4  # of one pattern in one place
SLACK = 3  # the nodes that a near match may leave out
WORTH_FOLLOWING = 100  # nodes that its proof took

_outbox: ContextVar[dict[str, list[Row]] | None] = ContextVar("outbox", default=None)


class LibraryWarning(UserWarning):
    """The library can't be read or written. Answers are worked out without it."""


class Match(NamedTuple):
    """A pattern that fits. Its question may name other stones of the same chains, and the caller
    must still see that chains have the liberties that its proof's lens needs."""

    library: "Library"
    number: int
    digest: bytes
    images: list[Stones]
    question: Question
    proof: Proof


class Bucket(NamedTuple):
    radius: int
    key: int
    patterns: list[tuple[int, bytes, bytes, int]]  # the id, digest, shape and nodes of each


class Library:
    def __init__(
        self, path: Path, beneath: "Library | None" = None, *, is_frozen: bool = False
    ) -> None:
        self.store, self.beneath = Store(path, is_frozen=is_frozen), beneath
        self._pending: list[Row] = []
        self._unwritten: dict[bytes, Proof] = {}  # of the leaf patterns among those
        self._uses: Counter[bytes] = Counter()  # which are not worth a write of their own
        self._faults: dict[bytes, str] = {}  # what checks have found, until that is in the file
        self._can_read, self.can_learn = True, not self.store.is_frozen

    def matches(
        self, ground: Ground, question: Question, scope: str, suicide: bool, *, nearly: bool = False
    ) -> Iterator[Match]:
        """The proof of one that only `nearly` matches is no more than a source of moves."""
        keys = Keys(ground, question, scope, suicide)
        for library in filter(None, (self, self.beneath)):
            yield from library._matches(ground, question, keys, SLACK * nearly)

    def note_use(self, digest: bytes) -> None:
        self._uses[digest] += 1

    def learn(
        self, ground: Ground, theorem: Theorem, scope: str, nodes: int, name: str | None = None
    ) -> bytes | None:
        """Cut out a theorem's pattern, and return its digest. It is written at the next `flush`.

        One that has a `name`, even an empty one, is the user's own, and is never evicted.
        """
        question, proof, suicide = theorem.question, theorem.proof, theorem.lens.suicide
        is_one_each = len(set(question.targets)) == len(set(map(ground.unit, question.targets)))
        if not (self.can_learn and is_one_each) or len(proof.data) > coding.MAX_PROOF:
            return None
        try:
            first, *others = self._buckets(Keys(ground, question, scope, suicide))
        except LibraryError as error:
            self._give_up(error, reading_too=True)
            return None
        has_room = first.radius == BY_EYE_SPACE and len(first.patterns) < LAST_BUCKET
        radius, key, bucket = others[-1] if others and not has_room else first
        pattern, parts = Pattern.cut(ground, question, proof, radius, suicide)
        if len(bucket) >= LAST_BUCKET or len(pattern.shape.nodes) > coding.MAX_NODES:
            return None
        entry, place = Entry(pattern, scope, nodes), pack_place(theorem.lens.board, parts)
        return self._hold(_rows(key, entry, name, place))

    def learn_leaf(self, entry: Entry, place: bytes | None) -> bytes:
        rows = _rows(entry.filings[0].key, entry, None, place)
        self._unwritten[digest := self._hold(rows)] = entry.pattern.proof
        return digest

    def select(self, query: str, *values: object, since: int = 1) -> list[Any]:
        """Give nothing if the file can't be read."""
        try:
            return self.store.select(query, *values, since=since) if self._can_read else []
        except LibraryError as error:
            self._give_up(error, reading_too=True)
            return []

    def checked_proof(self, digest: bytes) -> Proof | None:
        """Return None if it is not here, as when it has just been evicted, or is set aside."""
        if digest in self._unwritten:
            return self._unwritten[digest]
        columns = "id, nodes, CAST(shape AS BLOB), CAST(proof AS BLOB)"
        for number, *row in self.select(f"SELECT {columns} FROM patterns WHERE digest = ?", digest):
            if self.passes(f"pattern {number}", row[1] + row[2], partial(_verify, *row)):
                return coding.unpack_proof(row[2])
        return None

    def estimate(self, digest: bytes) -> str | None:
        query = "SELECT CAST(reading AS TEXT) FROM estimates WHERE digest = ?"
        return next((text for (text,) in self.select(query, digest, since=4)), None)

    def keep_estimate(self, digest: bytes, reading: str) -> None:
        self._pending.append(("estimates", (digest, reading)))

    def passes(self, name: str, stored: bytes, check: Callable[[], None]) -> bool:
        """Say whether an entry passes a check, which raises MiaiError if not, and is run once.

        One that fails is set aside: it stays in the file, and is not used.
        """
        digest = _digest(stored)
        query = "SELECT fault FROM checks WHERE digest = ?"
        noted = next((fault for (fault,) in self.select(query, digest, since=3)), None)
        fault = self._faults.get(digest, noted)
        if fault is None:
            try:
                check()
                fault = ""
            except MiaiError as error:
                fault = str(error)
                message = f"{self.store.path}: {name} is set aside: {fault}"
                warnings.warn(message, LibraryWarning, stacklevel=2)
            self._faults[digest] = fault
            self._pending += [("checks", (digest, fault))] * self.can_learn
        return not fault

    def check_all(self) -> None:
        """Check each pattern now, and not at its first use."""
        for (digest,) in self.store.select("SELECT digest FROM patterns"):
            self.checked_proof(digest)
        self.flush()

    def flush(self, *, is_last: bool = False) -> None:
        rows, self._pending, outbox = self._pending, [], _outbox.get()
        self._unwritten.clear()
        if rows or is_last or outbox is not None or self._uses.total() > MAX_PENDING:
            rows += [("uses", use) for use in self._uses.items()]
            self._uses.clear()
        if outbox is None:
            self.keep(rows)
        elif rows:
            outbox.setdefault(str(self.store.path), []).extend(rows)

    def keep(self, rows: list[Row]) -> None:
        if rows and self.can_learn:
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

    def add(self, *patterns: tuple[Entry, str, bytes | None]) -> int:
        """Add patterns that have been verified, each with its name and place, as the user's own.
        Return how many are new."""
        rows = [_rows(self._key_for(entry), entry, name, place) for entry, name, place in patterns]
        return self.store.insert(chain(*rows))

    def _key_for(self, entry: Entry) -> int:
        if entry.filings:
            return entry.filings[0].key
        pattern = entry.pattern
        keys = Keys(pattern.ground, pattern.question, entry.scope, pattern.suicide)
        if pattern.radius == BY_EYE_SPACE and keys.by_eye_space is not None:
            return keys.by_eye_space
        rings = (bucket for bucket in self._buckets(keys) if bucket.radius != BY_EYE_SPACE)
        *_, last = islice(rings, max(1, pattern.radius - FIRST_RING + 1))
        return last.key

    def _hold(self, rows: list[Row]) -> bytes:
        """Keep a pattern's rows for the next `flush`, and return its digest."""
        self._pending += rows
        if len(self._pending) >= MAX_PENDING:
            self.flush()
        digest: bytes = rows[0][1][0]
        return digest

    def _matches(
        self, ground: Ground, question: Question, keys: Keys, slack: int
    ) -> Iterator[Match]:
        try:
            for bucket in self._buckets(keys):
                for number, digest, blob, nodes in bucket.patterns:
                    if slack and nodes < WORTH_FOLLOWING:
                        continue
                    for images, asked in _fits(blob, ground, question, slack):
                        if proof := self.checked_proof(digest):
                            points = [image or images[0] for image in images]
                            proof = moved(proof, points, question.owner)
                            yield Match(self, number, digest, images, asked, proof)
        except LibraryError as error:
            self._give_up(error, reading_too=True)

    def _buckets(self, keys: Keys) -> Iterator[Bucket]:
        """Yield that of the eye space, and each ring's up to the first that has never been full."""
        if keys.by_eye_space is not None:
            yield self._bucket(BY_EYE_SPACE, keys.by_eye_space)
        for radius, key in keys.by_ring():
            yield (bucket := self._bucket(radius, key))
            query = "SELECT 1 FROM thinned WHERE key = ?"
            if len(bucket.patterns) < BUCKET and not (
                self._can_read and self.store.value(query, key, since=4)
            ):
                return

    def _bucket(self, radius: int, key: int) -> Bucket:
        query = f"SELECT id, digest, shape, nodes FROM patterns WHERE key = ? LIMIT {LAST_BUCKET}"
        return Bucket(radius, key, self.store.select(query, key) if self._can_read else [])

    def _give_up(self, error: LibraryError, *, reading_too: bool) -> None:
        effect = "the library is not used" if reading_too else "nothing new is remembered"
        self.can_learn, self._can_read = False, self._can_read and not reading_too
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
    blob: bytes, ground: Ground, question: Question, slack: int
) -> Iterator[tuple[list[Stones], Question]]:
    """Yield a few matches of a stored shape, each with the question that its proof answers."""
    try:
        shape, stored = coding.unpack_shape(blob)
    except MiaiError:
        return  # it matches nothing, and `verify` names it
    if stored != question.abstract_formula:
        return
    most, owner = 1 if slack else MOST_MATCHES, question.owner
    if stored:  # which is about its own points, and no others of their chains
        for images in shape.matches(ground, [(p,) for p in question.targets], owner, most, slack):
            yield images, question
        return
    stones = question[:2]
    targets = tuple(dict.fromkeys(map(ground.unit, stones)))
    for anchors in dict.fromkeys([targets, targets[::-1]]) if shape.targets == len(targets) else ():
        for images in shape.matches(ground, anchors, owner, most, slack):
            ends = images[0], images[shape.targets - 1]
            first, second = sorted(min(end, key=lambda s: s not in stones) for end in ends)
            both = tuple(dict.fromkeys([first, second]))
            life = question.life and question.life._replace(targets=both)
            yield images, question._replace(first=first, second=second, life=life)


def _verify(nodes: int, shape: bytes, proof: bytes) -> None:
    coding.verify(coding.unpack(nodes, shape, proof))


def _rows(key: int, entry: Entry, name: str | None, place: bytes | None) -> list[Row]:
    """The first begins with the pattern's digest. One with no `name` may be evicted."""
    pattern, shape = entry.pattern, coding.pack_shape(entry)
    digest = _digest(shape + pattern.proof.data)
    return [
        ("learnt", (digest, place)) if name is None else ("named", (digest, name, place)),
        ("patterns", (key, digest, entry.nodes, shape, coding.pack_proof(pattern.proof))),
        *(("leaves", (f.key, digest, coding.pack_steps(pattern, f))) for f in entry.filings),
    ]


def _digest(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=16).digest()


def library_at(path: FilePath | bool | None = None) -> Library:
    """Return the library in a file: by default MIAI_LIBRARY, or one in the user's data folder.

    That of SHIPPED learns nothing, and has none beneath it.
    """
    named = None if isinstance(path, bool) else path
    return _library(os.path.abspath(named or os.environ.get("MIAI_LIBRARY") or _default_path()))


@cache
def _default_path() -> Path:
    from platformdirs import user_data_path

    return user_data_path("miai", appauthor=False) / "library.sqlite"


@cache
def _library(path: str) -> Library:
    if Path(path) == SHIPPED:
        return Library(SHIPPED, is_frozen=True)
    beneath = Path(os.environ.get("MIAI_SHIPPED_LIBRARY") or SHIPPED)
    library = Library(Path(path), Library(beneath, is_frozen=True))
    atexit.register(library.flush, is_last=True)
    return library
