"""The games in a file, whichever format it has."""

import re
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO, TextIOWrapper
from itertools import islice, pairwise

from ..errors import FileError
from .diagram import has_diagram, parse_diagrams
from .servers import GIB, NGF, parse_gib, parse_ngf
from .sgf import MOVES, ROOT, SETUP, Node, Tree, has_stones, is_sgf, make_tree, parse_collection
from .text import decode

CHARSET = re.compile(rb"\bCA\s*\[\s*([\w -]{1,30})\]")
JOINT = re.compile(rb"(?:\xef\xbb\xbf)?" + ROOT.pattern)  # a game may bring its byte order mark


def parse_records(content: str | bytes) -> Iterator[Tree | FileError]:
    """Yield each game, problem or diagram, or what is wrong with it. There is at least one."""
    text = content if isinstance(content, str) else _decoded(content)
    data = text.encode(errors="replace")
    try:
        if GIB.search(text):
            yield parse_gib(text)
        elif is_sgf(data):
            for tree in parse_collection(data):
                yield from [tree] if isinstance(tree, FileError) else _problems(tree)
        elif NGF.search(text):
            yield parse_ngf(text)
        else:
            yield from parse_diagrams(text)
    except FileError as error:
        yield error


def holds_records(data: bytes) -> bool:
    """Say whether a file is more than prose."""
    text = decode(data)
    return bool(
        is_sgf(text.encode(errors="replace"))
        or GIB.search(text)
        or NGF.search(text)
        or has_diagram(text)
    )


def is_one_sgf_game(data: bytes) -> bool:
    text = _decoded(data)
    return is_sgf(text.encode(errors="replace")) and len(list(islice(parse_records(text), 2))) == 1


def _decoded(data: bytes) -> str:
    """Games that were joined into one file each have their own CA, or else the last one's."""
    if not CHARSET.search(data):
        return decode(data)
    joints = [joint.start() for joint in JOINT.finditer(data)][1:]
    texts: list[str] = []
    last: list[str] = []
    for start, end in pairwise([0, *joints, len(data)]):
        own = [name.decode() for name in CHARSET.findall(data, start, end)[:1]]
        texts.append(_as_declared(data[start:end], own or ["utf-8", *last]))
        last = own or last
    return "".join(texts)


def _as_declared(data: bytes, charsets: list[str]) -> str:
    """A CA property counts if the game can be in that charset."""
    for charset in charsets:
        with suppress(UnicodeError, LookupError):
            return TextIOWrapper(BytesIO(data), charset).read().removeprefix("\ufeff")
    return decode(data)


def _problems(tree: Tree) -> list[Tree]:
    """Take apart a book that keeps its problems as variations of an empty root."""
    shared: Node = {name: values for node in tree.sequence for name, values in node.items()}
    firsts = [child.sequence[0] for child in tree.children]
    if (
        len(firsts) < 2
        or shared.keys() & {*MOVES, "OPEN"}
        or has_stones(shared, *SETUP)
        or not all(has_stones(node, "AB", "AW") for node in firsts)
    ):
        return [tree]
    return [
        make_tree([shared | child.sequence[0], *child.sequence[1:]], child.children)
        for child in tree.children
    ]
