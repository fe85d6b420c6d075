"""The games in files, folders and zip archives, in pieces that a worker can take."""

import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from graphboard.errors import FileError
from graphboard.formats.records import parse_records
from graphboard.formats.sgf import Tree, has_one_game, serialise
from graphboard.formats.text import MAX_BYTES, FilePath, check_length, decode, read_bytes

ANSWER_SUFFIX = ".answer.sgf"
JOURNAL_SUFFIX = ".journal"


class Piece(NamedTuple):
    """A file, one game of a file, or the reason that neither could be read."""

    file: str
    first: int = 0  # the index of its first game
    data: bytes = b""
    error: str = ""

    def records(self) -> Iterator[tuple[int, Tree | FileError]]:
        if self.error:
            return iter([(self.first, FileError(self.error))])
        return enumerate(parse_records(decode(self.data)), self.first)


def pieces(paths: Iterable[FilePath]) -> Iterator[Piece]:
    """A file of one game goes as it is, so that the parent need not even decode it."""
    for piece in (piece for path in paths for piece in _files(os.fspath(path))):
        if piece.error or has_one_game(piece.data):
            yield piece
            continue
        for index, record in piece.records():
            if isinstance(record, FileError):
                yield Piece(piece.file, index, error=str(record))
            else:
                record.sequence[0]["CA"] = [b"UTF-8"]
                yield Piece(piece.file, index, serialise(record).encode())


def _is_wanted(name: str) -> bool:
    name = name.lower()
    is_hidden = os.path.basename(name).startswith(".")
    return (
        name.endswith((".sgf", ".sgfs", ".zip"))
        and not is_hidden
        and not name.endswith(ANSWER_SUFFIX)
    )


def _files(path: str, above: tuple[str, ...] = ()) -> Iterator[Piece]:
    try:
        if os.path.isdir(path):
            real = os.path.realpath(path)
            for name in sorted(os.listdir(path)) if real not in above else ():
                child = os.path.join(path, name)
                if _is_wanted(name) or (os.path.isdir(child) and not name.startswith(".")):
                    yield from _files(child, (*above, real))
        elif path.lower().endswith(".zip"):
            yield from _members(path)
        else:
            yield Piece(path, data=read_bytes(path))
    except OSError as error:
        yield Piece(path, error=error.strerror or str(error))
    except (FileError, zipfile.BadZipFile) as error:
        yield Piece(path, error=str(error))


def _members(path: str) -> Iterator[Piece]:
    with zipfile.ZipFile(path) as archive:
        for name in sorted(filter(_is_wanted, archive.namelist())):
            try:
                if name.lower().endswith(".zip"):
                    raise FileError("an archive inside an archive is not opened")
                with archive.open(name) as member:
                    piece = Piece(f"{path}/{name}", data=check_length(member.read(MAX_BYTES + 1)))
            except (FileError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
                piece = Piece(f"{path}/{name}", error=str(error))
            yield piece
