"""The library's SQLite file. Many processes may read and write it at once."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from graphboard.errors import MiaiError

FORMAT = 1
APPLICATION_ID = 0x6D696169  # "miai"
PATIENCE = 20  # seconds to wait for another writer

SCHEMA = (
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
    f"PRAGMA user_version = {FORMAT}",
)

Row = tuple[int, bytes, int, bytes, bytes]  # all but the id


class LibraryError(MiaiError):
    """The library's file can't be used. It has been left as it was."""


class Store:
    """The file is made at the first write. Until then it reads as empty."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None
        self._process = 0
        self._has_schema = False

    def select(self, query: str, *values: object) -> Iterator[Any]:
        with self._reporting():
            if (self._connection or self.path.exists()) and self._is_ready():
                yield from self._connect().execute(query, values)

    def insert(self, rows: Iterable[Row]) -> int:
        """Add the rows that are new, all or none, and return their number."""
        with self._reporting():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            connection = self._connect()
            if not self._is_ready():
                with suppress(sqlite3.OperationalError):  # another process is doing the same
                    connection.execute("PRAGMA journal_mode = WAL")
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                if not self._is_ready():
                    for statement in SCHEMA:
                        connection.execute(statement)
                insert = "INSERT OR IGNORE INTO patterns VALUES (NULL, ?, ?, ?, ?, ?)"
                return connection.executemany(insert, rows).rowcount

    def _is_ready(self) -> bool:
        """Say whether the file is a library, or False if it is blank. Refuse anything else."""
        if not self._has_schema:
            facts = """SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)
                       FROM pragma_application_id, pragma_user_version"""
            application, version, tables = self._connect().execute(facts).fetchone()
            if application != APPLICATION_ID and (application or tables):
                raise LibraryError(f"{self.path}: this database is not a miai library")
            if version > FORMAT:
                raise LibraryError(f"{self.path}: format {version} is from a newer miai")
            self._has_schema = bool(tables)
        return self._has_schema

    def _connect(self) -> sqlite3.Connection:
        if self._connection is None or self._process != os.getpid():
            # Even a reader must be able to make the log's files, unless the file can't change.
            frozen = "" if os.access(self.path.parent, os.W_OK) else "?immutable=1"
            self._connection = sqlite3.connect(
                self.path.resolve().as_uri() + frozen,
                PATIENCE,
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
