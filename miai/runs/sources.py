"""The games in files, folders and zip archives, in pieces that a worker can take."""

import os
import warnings
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from io import FileIO
from typing import IO, NamedTuple

from graphboard.errors import FileError, FileWarning
from graphboard.formats.records import holds_records, parse_records
from graphboard.formats.sgf import Tree, has_one_game, serialise
from graphboard.formats.text import MAX_BYTES, FilePath, check_length, note_input, read_bytes

ANSWER_SUFFIX = ".answer.sgf"
JOURNAL_SUFFIX = ".journal"
SUFFIXES = (".sgf", ".sgfs", ".gib", ".ngf", ".zip")
GLANCE = 2**18  # bytes of a .txt file, in which it must show that it is more than prose
UNREADABLE = (OSError, FileError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError)
UTF_8_NAME = 0x800  # among the flags of a zip archive's member


class Piece(NamedTuple):
    """A file, one game of a file, or the reason that neither could be read."""

    file: str
    first: int = 0  # the index of its first game
    data: bytes = b""
    error: str = ""

    def records(self) -> Iterator[tuple[int, Tree | FileError]]:
        if self.error:
            return iter([(self.first, FileError(self.error))])
        return enumerate(parse_records(self.data), self.first)


def pieces(paths: Iterable[FilePath]) -> Iterator[Piece]:
    """List the files at once, and read each when it is reached. Raises FileError if none is."""
    names, skipped = [os.fspath(path) for path in paths], list[str]()
    files = [file for name in names for file in _listed(name, skipped)]
    _report(skipped)
    for file in files:
        note_input(file)

    def read() -> Iterator[Piece]:
        piece = None
        for file in files:
            for piece in _read(file):
                yield from _games(piece)
        if piece is None and names:
            raise FileError(f"{', '.join(names[:3])}: no game, problem or diagram was found")

    return read()


def _games(piece: Piece) -> Iterator[Piece]:
    """A file of one game goes as it is, so that the parent need not even decode it."""
    if piece.error or has_one_game(piece.data):
        yield piece
        return
    for index, record in piece.records():
        if isinstance(record, FileError):
            yield Piece(piece.file, index, error=str(record))
        else:
            record.sequence[0]["CA"] = [b"UTF-8"]
            yield Piece(piece.file, index, serialise(record).encode())


def _is_wanted(name: str, opened: Callable[[], IO[bytes]], skipped: list[str]) -> bool:
    """Hidden files, and miai's own, are passed over without a word."""
    base = os.path.basename(name).lower()
    if not base or base.startswith(".") or base.endswith((ANSWER_SUFFIX, JOURNAL_SUFFIX)):
        return False
    is_wanted = base.endswith((*SUFFIXES, ".txt"))
    if base.endswith(".txt"):
        with suppress(*UNREADABLE), opened() as file:  # reading it will say what is wrong
            is_wanted = holds_records(file.read(GLANCE))
    skipped += [name] * (not is_wanted)
    return is_wanted


def _report(skipped: list[str]) -> None:
    by_suffix = defaultdict(list)
    for name in skipped:
        by_suffix[os.path.splitext(name)[1].lower()].append(name)
    for suffix, names in by_suffix.items():
        more = f" and {len(names) - 3} more" * (len(names) > 3)
        cause = f"miai doesn't read {suffix} files" if suffix else "no suffix says what is there"
        cause = "no diagram or game was seen there" if suffix == ".txt" else cause
        warnings.warn(FileWarning(f"skipped {', '.join(names[:3])}{more}: {cause}"), stacklevel=2)


def _listed(path: str, skipped: list[str], above: tuple[str, ...] = ()) -> Iterator[str]:
    try:
        names = sorted(os.listdir(path)) if path != "-" else None
    except OSError:  # it is a file, or else reading it will say what is wrong
        names = None
    if names is None:
        yield path
    elif (real := os.path.realpath(path)) not in above:
        for child in (os.path.join(path, name) for name in names if not name.startswith(".")):
            if os.path.isdir(child) or _is_wanted(child, partial(FileIO, child), skipped):
                yield from _listed(child, skipped, (*above, real))


def _read(path: str) -> Iterator[Piece]:
    try:
        if path.lower().endswith(".zip"):
            yield from _members(path)
        else:
            yield Piece(path, data=read_bytes(path))
    except (*UNREADABLE, UnicodeError) as error:
        yield Piece(path, error=getattr(error, "strerror", None) or str(error))


def _members(path: str) -> Iterator[Piece]:
    with zipfile.ZipFile(path) as archive:
        skipped: list[str] = []
        members = [(f"{path}/{_name(m)}", partial(archive.open, m)) for m in archive.infolist()]
        members = [member for member in members if _is_wanted(*member, skipped)]
        _report(skipped)
        for name, opened in sorted(members, key=lambda member: member[0]):
            try:
                if name.lower().endswith(".zip"):
                    raise FileError("an archive inside an archive is not opened")
                with opened() as file:
                    piece = Piece(name, data=check_length(file.read(MAX_BYTES + 1)))
            except UNREADABLE as error:
                piece = Piece(name, error=str(error))
            yield piece


def _name(member: zipfile.ZipInfo) -> str:
    """Return the name that unpacking would give. Unless it is flagged, it is only bytes."""
    if member.flag_bits & UTF_8_NAME:
        return member.filename
    return os.fsdecode(member.orig_filename.encode("cp437"))
