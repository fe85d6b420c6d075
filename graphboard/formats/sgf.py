"""SGF's grammar: from text to trees of properties, and back. What they mean is in `game`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from sgfmill import sgf_grammar

from ..errors import FileError

MAX_NODES = 1_000_000

Tree: TypeAlias = sgf_grammar.Coarse_game_tree  # a `sequence` of nodes, and then `children`
Node = dict[str, list[bytes]]  # values are UTF-8, and still escaped

_VALUE = rb"\[[^\\\]]*+(?:\\.[^\\\]]*+)*+\]"
VALUE = re.compile(_VALUE, re.S)
START = re.compile(rb"\(\s*(?:;\s*(?:[A-Za-z]+\s*\[|[;()])|(?P<bare>[A-Z]{1,2}\[))")
BRACKET = re.compile(rb"(?:[^()\[]++|" + _VALUE + rb")*+([()])", re.S)
WELL_FORMED = re.compile(rb"(?:\s*+(?:[;()]|[A-Za-z]++(?:\s*+" + _VALUE + rb")++))*+\s*", re.S)
LOWER_CASE_NAME = re.compile(_VALUE + rb"|(?<![A-Za-z])([a-z]++)(?![A-Z])", re.S)
STRAY_MOVE = re.compile(rb";\s*[BW]\s*\[")


def is_sgf(data: bytes) -> bool:
    return bool(START.search(data))


def has_one_game(data: bytes) -> bool:
    start = START.search(data)
    return not start or b"(" not in data[_end_of_game(data, start.start()) :]


def parse_collection(data: bytes) -> Iterator[Tree | FileError]:
    """Yield each game's tree, or what is wrong with it: one bad game doesn't spoil the others."""
    end = 0
    while start := START.search(data, end):
        end = _end_of_game(data, start.start())
        following = START.search(data, end)
        try:
            if stray := STRAY_MOVE.search(data, end, following.start() if following else len(data)):
                raise _fault(data, stray.start(), "moves follow the bracket that closes the game")
            yield _parse_game(data, start, end)
        except FileError as error:
            yield error


def _end_of_game(data: bytes, offset: int) -> int:
    depth = 0
    while bracket := BRACKET.match(data, offset):
        offset = bracket.end()
        depth += 1 if bracket[1] == b"(" else -1
        if depth == 0:
            return offset
    return len(data)


def _parse_game(data: bytes, start: re.Match[bytes], end: int) -> Tree:
    text = data[start.start() : end]
    if start["bare"]:  # the Nihon Ki-in leaves out the first semicolon
        text = b"(;" + text[1:]
    skeleton = VALUE.sub(b" ", text)
    if skeleton.count(b";") > MAX_NODES:
        raise _fault(
            data, start.start(), f"the game has more than the limit of {MAX_NODES:,} nodes"
        )
    if not skeleton.isupper():  # sgfmill drops small letters, so it would lose `b[dd]` whole
        text = LOWER_CASE_NAME.sub(lambda found: found[0].upper() if found[1] else found[0], text)
    try:
        return sgf_grammar.parse_sgf_game(text)
    except ValueError as error:
        good = WELL_FORMED.match(data, start.start(), end)
        assert good
        rest = data[good.end() : end][:20].decode(errors="ignore")
        if rest:
            raise _fault(data, good.end(), f"can't read the SGF at {rest!r}") from None
        raise _fault(data, end - 1, f"can't read the SGF: {error}") from None


def _fault(data: bytes, offset: int, cause: str) -> FileError:
    return FileError(f"line {len(data[: offset + 1].splitlines())}: {cause}")


def text_of(node: Node, name: str) -> str:
    """Return a property's first value as text, which is empty if the property is missing."""
    value: bytes = sgf_grammar.text_value(node[name][0]) if name in node else b""
    return value.decode().strip()


def make_node(properties: Mapping[str, str | Sequence[str]]) -> Node:
    """Return a node with these values, escaped. A property with no values is left out."""
    return {
        name: [
            sgf_grammar.escape_text(value.encode())
            for value in ([values] if isinstance(values, str) else values)
        ]
        for name, values in properties.items()
        if isinstance(values, str) or values
    }


def make_tree(sequence: Sequence[Node], children: Sequence[Tree] = ()) -> Tree:
    tree = Tree()
    tree.sequence, tree.children = list(sequence), list(children)
    return tree


def serialise(tree: Tree) -> str:
    data: bytes = sgf_grammar.serialise_game_tree(tree)
    return data.decode()
