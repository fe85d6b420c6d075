"""From a file to its text, and back without ever leaving half a file."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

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
    return re.sub(r"\r\n?", "\n", dammit.unicode_markup or "")


def write_text(path: FilePath, text: str) -> None:
    with replacing(path) as file:
        file.write(text)


@contextmanager
def replacing(path: FilePath) -> Iterator[TextIO]:
    """Open a file to be written, which takes the place of any old one only when it is whole."""
    target = Path(path)
    is_device = target.exists() and not target.is_file()
    draft = target if is_device else target.resolve().with_name(f".{target.name}.{os.getpid()}")
    try:
        with open(draft, "w", encoding="utf-8", newline="") as file:
            yield file
        if not is_device:
            draft.replace(target.resolve())
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FileError(f"{path}: {error.strerror}") from None
    finally:
        if not is_device and draft.exists():
            draft.unlink()
