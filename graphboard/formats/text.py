"""From a file to its text, and back without ever leaving half a file or losing a better one."""

import os
import re
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import BinaryIO, TextIO

from ..errors import FileError, MiaiError

MAX_BYTES = 64 * 2**20
LIBRARY_EXPORT = b'{"miai_library"'  # how one starts

FilePath = str | os.PathLike[str]

_inputs: ContextVar[set[tuple[int, int]] | None] = ContextVar("inputs", default=None)


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put a place in front of the message of whatever goes wrong with the input."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FileError(f"{place}: {error.strerror}") from None
    except MiaiError as error:
        raise FileError(f"{place}: {error}") from None


def read_bytes(path: FilePath) -> bytes:
    """Read a file, or standard input for `-`."""
    note_input(path)
    if path == "-":
        return check_length(sys.stdin.buffer.read(MAX_BYTES + 1))
    with open(path, "rb") as file:
        return check_length(file.read(MAX_BYTES + 1))


def check_length(data: bytes) -> bytes:
    if len(data) > MAX_BYTES:
        raise FileError(f"it is larger than the limit of {MAX_BYTES // 2**20} MB")
    return data


def decode(data: bytes) -> str:
    """Return the text of a file, with plain line ends."""
    import chardet

    encoding = chardet.detect(data, max_bytes=MAX_BYTES, prefer_superset=True)["encoding"]
    return TextIOWrapper(BytesIO(data), encoding or "utf-8", "replace").read()


@contextmanager
def keeping_inputs() -> Iterator[None]:
    """Let no file that is read in this block be replaced in it."""
    token = _inputs.set(set())
    try:
        yield
    finally:
        _inputs.reset(token)


def note_input(path: FilePath) -> None:
    if (inputs := _inputs.get()) is not None and (file := identity(0 if path == "-" else path)):
        inputs.add(file)


def identity(path: FilePath | int) -> tuple[int, int] | None:
    """Return what all the names of one file share, or None if there is no such file."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino


def check_output(path: FilePath, start: bytes = b"", *, is_update: bool = False) -> None:
    """Raise FileError unless a file may be written, to begin with `start`.

    An update holds all that the file had, so it may take the place of an input.
    """
    with located(path):
        target = os.path.realpath(path)
        if _is_database(re.sub(r"-(wal|shm|journal)$", "", target)) or _is_database(target):
            raise FileError("this is a library or another database, which is never overwritten")
        if not os.path.isfile(target):
            os.stat(os.path.dirname(target))
            return
        if identity(target) in (_inputs.get() or ()) and not is_update:
            raise FileError("this is an input file, which is never overwritten")
        with open(target, "r+b") as file:  # a rename would take no notice of a read-only file
            is_export = file.read(len(LIBRARY_EXPORT)) == LIBRARY_EXPORT
        if is_export and not start.startswith(LIBRARY_EXPORT):
            raise FileError("this is a library's export, which is never overwritten but by another")


def _is_database(path: str) -> bool:
    """SQLite is asked, because to open and close the file ourselves would drop its locks."""
    if not os.path.isfile(path):
        return False
    try:
        with closing(sqlite3.connect(f"{Path(path).as_uri()}?immutable=1", uri=True)) as database:
            return bool(database.execute("PRAGMA page_count").fetchone()[0])
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_CORRUPT


def write_text(path: FilePath, text: str, *, is_update: bool = False) -> None:
    with replacing(path, is_update=is_update) as file:
        file.write(text)


def write_bytes(path: FilePath, data: bytes) -> None:
    with replacing(path) as file:
        file.buffer.write(data)


@contextmanager
def replacing(path: FilePath, *, is_update: bool = False) -> Iterator[TextIO]:
    """Open a file to be written, which takes the place of any old one only when it is whole.

    Until then it has no name, so a process that is killed leaves nothing behind.
    """
    is_device = os.path.exists(path) and not os.path.isfile(path)
    target = Path(os.path.realpath(path))
    try:
        with tempfile.TemporaryFile(dir=None if is_device else target.parent) as content:
            yield (text := TextIOWrapper(content, "utf-8", "backslashreplace", newline=""))
            text.seek(0)
            if is_device:
                with open(path, "wb") as device:
                    shutil.copyfileobj(content, device)
            else:
                check_output(path, os.pread(content.fileno(), 64, 0), is_update=is_update)
                _install(content, target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FileError(f"{path}: {error.strerror}") from None


def _install(content: BinaryIO, target: Path) -> None:
    """Put content in a file's place at one stroke, with the old file's mode and owner."""
    draft, old = target.with_name(f".miai-{os.urandom(6).hex()}"), identity(target)
    try:
        with open(draft, "xb") as file:
            if old:
                with suppress(OSError):  # which only some users, and some file systems, allow
                    shutil.copymode(target, draft)
                    os.chown(draft, -1, target.stat().st_gid)
                    os.chown(draft, target.stat().st_uid, -1)
            shutil.copyfileobj(content, file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
    if inputs := _inputs.get():
        inputs -= {old}  # or another file might come to have its number
