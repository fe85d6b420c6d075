"""The library's SQLite file. Many processes may read and write it at once.

It has a rollback journal, as a write-ahead log fails on a network's folders. No lock outlasts a
call, so a slow reader holds up no writer, and a fork inherits none.
"""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any

from graphboard.errors import MiaiError

from .eviction import keep_within_limit

FORMAT = 5
APPLICATION_ID = 0x6D696169  # "miai"
TIMEOUT = 20  # seconds to wait for another writer

# What each format adds to the one before. A file is brought up to date at its first write.
FORMAT_1 = (
    """CREATE TABLE patterns (
        id INTEGER PRIMARY KEY,
        key INTEGER NOT NULL,   -- of the rings round its targets, the scope and the suicide rule
        digest BLOB NOT NULL UNIQUE,
        nodes INTEGER NOT NULL, -- that the search took
        shape BLOB NOT NULL,
        proof BLOB NOT NULL
    )""",
    "CREATE INDEX by_key ON patterns (key)",
    f"PRAGMA application_id = {APPLICATION_ID}",
)
FORMAT_2 = ("CREATE TABLE regions (region TEXT PRIMARY KEY, solution BLOB NOT NULL)",)
FORMAT_3 = (
    """CREATE TABLE checks (
        digest BLOB PRIMARY KEY,  -- of a pattern or a region, as it is stored
        fault TEXT NOT NULL       -- why it is set aside, or nothing if it has passed
    ) WITHOUT ROWID""",
)
FORMAT_4 = (
    """CREATE TABLE notes (
        digest BLOB PRIMARY KEY,            -- of a pattern
        is_learnt INTEGER NOT NULL,         -- and not added by the user, so that it may be evicted
        name TEXT NOT NULL,
        place BLOB                          -- where it was learnt: see `places.py`
    ) WITHOUT ROWID""",
    "CREATE TABLE uses (digest BLOB PRIMARY KEY, count INTEGER NOT NULL) WITHOUT ROWID",
    "CREATE TABLE thinned (key INTEGER PRIMARY KEY)",  # buckets that were full before an eviction
    "CREATE TABLE estimates (digest BLOB NOT NULL UNIQUE, reading TEXT NOT NULL)",
)
FORMAT_5 = (
    """CREATE TABLE leaves (
        key INTEGER NOT NULL,  -- in the kernel's table
        digest BLOB NOT NULL,  -- of a pattern
        steps BLOB NOT NULL,   -- by which the table files it
        UNIQUE (key, digest)
    )""",
)
FORMATS = (FORMAT_1, FORMAT_2, FORMAT_3, FORMAT_4, FORMAT_5)

WRITES = {
    "patterns": "INSERT OR IGNORE INTO patterns VALUES (NULL, ?, ?, ?, ?, ?)",
    "leaves": "INSERT OR IGNORE INTO leaves VALUES (?, ?, ?)",
    "regions": "INSERT OR IGNORE INTO regions VALUES (?, ?)",
    "checks": "INSERT OR IGNORE INTO checks VALUES (?, ?)",
    # This goes before its pattern, as one that an earlier format has kept is never evicted.
    "learnt": """INSERT OR IGNORE INTO notes SELECT ?1, 1, '', ?2
                 WHERE NOT EXISTS (SELECT 1 FROM patterns WHERE digest = ?1)""",
    "named": "INSERT OR REPLACE INTO notes VALUES (?, 0, ?, ?)",
    "uses": "INSERT INTO uses VALUES (?1, ?2) ON CONFLICT DO UPDATE SET count = count + ?2",
    "estimates": "INSERT OR REPLACE INTO estimates VALUES (?, ?)",
}

Row = tuple[str, tuple[Any, ...]]  # one of the WRITES, and its values


class LibraryError(MiaiError):
    """The library's file can't be used. It has been left as it was."""


class Store:
    """The file is made at the first write. Until then it reads as empty."""

    def __init__(self, path: Path, *, is_frozen: bool = False) -> None:
        self.path, self.is_frozen = path, is_frozen
        self._connection: sqlite3.Connection | None = None
        self._process = 0
        self._format = 0

    def select(self, query: str, *values: object, since: int = 1) -> list[Any]:
        """A file whose format is from before `since` has nothing to give."""
        with self._reporting():
            if (self._connection or self.path.exists()) and self._has_format(since):
                return self._connect().execute(query, values).fetchall()
            return []

    def value(self, query: str, *values: object, since: int = 1) -> Any:
        """Return the first value that a query selects, or None."""
        return next((row[0] for row in self.select(query, *values, since=since)), None)

    def patterns(self, condition: str = "ORDER BY id", *values: object) -> Iterator[Any]:
        """Yield the id, nodes, shape and proof of each pattern, reading one at a time."""
        columns = "id, nodes, CAST(shape AS BLOB), CAST(proof AS BLOB)"
        for (number,) in self.select(f"SELECT id FROM patterns {condition}", *values):
            yield from self.select(f"SELECT {columns} FROM patterns WHERE id = ?", number)

    def regions(self, condition: str = "", *values: object) -> list[tuple[str, bytes]]:
        return self.select(f"SELECT region, solution FROM regions {condition}", *values, since=2)

    def must_exist(self) -> None:
        with self._reporting():
            if not (self.path.exists() and self._has_format(1)):
                raise LibraryError(f"{self.path}: there is no library here")

    def insert(self, rows: Iterable[Row]) -> int:
        """Write rows, all or none, and return the number of patterns that are new."""
        if self.is_frozen:
            raise LibraryError(f"{self.path}: the library that comes with miai can't be changed")
        with self._reporting():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            connection = self._connect()
            if not self._has_format(FORMAT):  # earlier formats had a log
                with suppress(sqlite3.OperationalError):  # another process has the file open
                    connection.execute("PRAGMA journal_mode = DELETE")
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                if not self._has_format(FORMAT):
                    for statement in chain(*FORMATS[self._format :]):
                        connection.execute(statement)
                    connection.execute(f"PRAGMA user_version = {FORMAT}")
                counts = [
                    (kind, connection.execute(WRITES[kind], row).rowcount) for kind, row in rows
                ]
                keep_within_limit(connection)
                return sum(count for kind, count in counts if kind == "patterns")

    def _has_format(self, least: int) -> bool:
        """A blank file has format 0. Refuse anything else that is not a library."""
        if self._format < least:
            facts = """SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)
                       FROM pragma_application_id, pragma_user_version"""
            application, version, tables = self._connect().execute(facts).fetchone()
            if application != APPLICATION_ID and (application or tables):
                raise LibraryError(f"{self.path}: this database is not a miai library")
            if version > FORMAT:
                raise LibraryError(f"{self.path}: format {version} is from a newer miai")
            self._format = version if tables else 0
        return self._format >= least

    def _connect(self) -> sqlite3.Connection:
        if self._connection is None or self._process != os.getpid():
            # A file of format 1 or 2 can be read without making its log only if it can't change.
            can_change = os.access(self.path.parent, os.W_OK) and not self.is_frozen
            frozen = "" if can_change else "?immutable=1"
            self._connection = sqlite3.connect(
                self.path.resolve().as_uri() + frozen,
                TIMEOUT,
                uri=True,
                isolation_level=None,
                check_same_thread=False,
            )
            self._process = os.getpid()
            self._connection.execute("PRAGMA synchronous = NORMAL")
        return self._connection

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise LibraryError(f"{self.path}: {error}") from error
        except OSError as error:
            raise LibraryError(f"{self.path}: {error.strerror}") from error
