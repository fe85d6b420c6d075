"""From a file to its text, and back without ever leaving half a file."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import FileError, MiaiError

MAX_BYTES = 64 * 2**20

FilePath = str | os.PathLike[str]


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put a place in front of the message of whatever goes wrong with the input."""
    try:
        yield
    except OSError as error:
        raise FileError(f"{place}: {error.strerror}") from None
    except MiaiError as error:
        raise FileError(f"{place}: {error}") from None


def read_bytes(path: FilePath) -> bytes:
    """Read a file, or standard input for `-`."""
    if path == "-":
        return check_length(sys.stdin.buffer.read(MAX_BYTES + 1))
    with open(path, "rb") as file:
        return check_length(file.read(MAX_BYTES + 1))


def check_length(data: bytes) -> bytes:
    if len(data) > MAX_BYTES:
        raise FileError(f"it is larger than the limit of {MAX_BYTES // 2**20} MB")
    return data


def decode(data: bytes) -> str:
    """Return the text of a file. An SGF file's CA property is tried first."""
    from bs4.dammit import UnicodeDammit

    declared = re.findall(rb"\bCA\s*\[([\w -]{1,30})\]", data)[:1]
    dammit = UnicodeDammit(data, known_definite_encodings=[name.decode() for name in declared])
    return dammit.unicode_markup or ""


def write_text(path: FilePath, text: str) -> None:
    """Replace a file at one stroke."""
    with located(path):
        target = Path(path).resolve()
        if target.exists() and not target.is_file():  # a device or a pipe
            Path(path).write_text(text, encoding="utf-8")
            return
        draft = target.with_name(f".{target.name}.{os.getpid()}")
        try:
            draft.write_text(text, encoding="utf-8")
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
