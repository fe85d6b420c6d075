"""A record of a run's finished pieces, from which an interrupted run goes on."""

import fcntl
import hashlib
import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, tee
from typing import BinaryIO

from graphboard.errors import FileError
from graphboard.formats.text import check_output, located

from .jobs import Row
from .running import Run
from .sources import JOURNAL_SUFFIX, Piece

HEADING = 17  # bytes


@contextmanager
def journalled(run: Run, todo: Iterator[Piece], output: str) -> Iterator[Iterator[list[Row]]]:
    """Give the rows of each piece, known or new. The journal goes if the block ends well.

    Its first line stands for the job. Each other has a piece's digest and its rows.
    """
    path = output + JOURNAL_SUFFIX
    check_output(path)
    with located(path):
        file = open(path, "a+b")  # noqa: SIM115
    with file:
        _lock(file, output)
        file.seek(0)
        if not re.fullmatch(rb"([0-9a-f]{16}\n)?", file.readline(HEADING)):
            raise FileError(f"{path}: this is not a journal of miai's, so it is not overwritten")
        try:
            yield _by_piece(run, todo, file)
        except KeyboardInterrupt as interrupt:
            interrupt.add_note(f"Give the same command again to go on, and write {output}")
            raise
        except Exception:
            if os.path.getsize(path) <= HEADING:  # nothing was done
                os.unlink(path)
            raise
        os.unlink(path)


def _lock(file: BinaryIO, output: str) -> None:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        is_taken = not os.fstat(file.fileno()).st_nlink  # by a run that has just ended
    except OSError as error:  # some network file systems have no locks
        is_taken = isinstance(error, BlockingIOError)
    if is_taken:
        raise FileError(f"{output}: another run is writing this file")


def _by_piece(run: Run, todo: Iterator[Piece], file: BinaryIO) -> Iterator[list[Row]]:
    heading = _digest(run.conditions()) + b"\n"
    file.seek(kept := 0)
    if file.readline() == heading:
        kept = file.tell()
        while (line := file.readline()).endswith(b"\n") and (piece := next(todo, None)):
            digest, _, known = line.partition(b" ")
            if digest != _digest(piece):
                todo = chain([piece], todo)
                break
            kept = file.tell()
            yield json.loads(known)
    file.seek(kept)
    file.truncate()
    _append(file, b"" if kept else heading)
    todo, done = tee(todo)
    for rows in run.by_piece(todo):
        _append(file, b"%s %s\n" % (_digest(next(done)), json.dumps(rows).encode()))
        yield rows


def _append(file: BinaryIO, line: bytes) -> None:
    with located(file.name):
        file.write(line)
        file.flush()


def _digest(value: object) -> bytes:
    return hashlib.blake2b(ascii(value).encode(), digest_size=8).hexdigest().encode()
