"""Keeping a library's file within its limit. Only what miai has learnt by itself is evicted."""

import os
import sqlite3

from graphboard.errors import MiaiError

from .index import BUCKET

MEGABYTES = 256
TARGET = 0.8  # of the limit, that an eviction comes down to

# The least useful come first: those that saved the fewest nodes for their size.
LEARNT = """
    SELECT id, key, digest, length(shape) + length(proof) + coalesce(length(place), 0) + 100 AS size
    FROM patterns JOIN notes USING (digest) LEFT JOIN uses USING (digest) WHERE is_learnt
    ORDER BY nodes * (0.2 + coalesce(count, 0)) / size, id"""


def limit() -> int:
    """Return it in bytes."""
    text = os.environ.get("MIAI_LIBRARY_MEGABYTES") or str(MEGABYTES)
    try:
        if (size := int(float(text) * 2**20)) > 0:
            return size
    except (ValueError, OverflowError):
        pass
    raise MiaiError(f"MIAI_LIBRARY_MEGABYTES must be a positive number, not {text!r}")


def keep_within_limit(connection: sqlite3.Connection) -> None:
    """The older half of the estimates go first. The file doesn't shrink, but its room is reused."""
    if _size(connection) <= limit():
        return
    connection.execute("DELETE FROM estimates WHERE rowid <= (SELECT avg(rowid) FROM estimates)")
    excess = _size(connection) - TARGET * limit()
    for number, key, digest, size in connection.execute(LEARNT).fetchall() if excess > 0 else ():
        connection.execute(
            "INSERT OR IGNORE INTO thinned SELECT key FROM patterns WHERE key = ? LIMIT 1 OFFSET ?",
            (key, BUCKET - 1),
        )
        connection.execute("DELETE FROM patterns WHERE id = ?", (number,))
        for table in ("notes", "uses"):
            connection.execute(f"DELETE FROM {table} WHERE digest = ?", (digest,))
        if (excess := excess - size) <= 0:
            break
    connection.execute("DELETE FROM leaves WHERE digest NOT IN (SELECT digest FROM patterns)")


def _size(connection: sqlite3.Connection) -> int:
    query = """SELECT (page_count - freelist_count) * page_size
               FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""
    return int(connection.execute(query).fetchone()[0])
