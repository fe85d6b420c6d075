"""SGF's grammar: from text to trees of properties, and back. What they mean is in `game`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from sgfmill import sgf_grammar

from ..board.history import BLACK, EMPTY, WHITE
from ..errors import FileError

MAX_NODES = 1_000_000
SETUP = {"AE": EMPTY, "AB": BLACK, "AW": WHITE}
MOVES = {"B": BLACK, "W": WHITE}

Tree: TypeAlias = sgf_grammar.Coarse_game_tree  # a `sequence` of nodes, and then `children`
Node = dict[str, list[bytes]]  # values are UTF-8, and still escaped

# Each repeated group is atomic. Before Python 3.11.5, `(?:…)*+` kept part of a try that failed.
_VALUE = rb"\[[^\\\]]*+(?>\\.[^\\\]]*+)*+\]"
VALUE = re.compile(_VALUE, re.S)
START = re.compile(rb"\(\s*(?:;\s*(?:[A-Za-z]+\s*\[|[;()])|(?P<bare>[A-Z]{1,2}\[))")
ROOT = re.compile(rb"\(\s*+;(?:[^;]*?\])?\s*+(?:CA|FF|GM|SZ)\s*+\[")
# A value that runs on into the start of another game was cut short.
_WHOLE_VALUE = rb"\[(?>[^\\\](]++|\\.|\((?!\s*+;\s*+[A-Z]{1,2}\[[^\\\][]*+[][]))*+\]"
BRACKET = re.compile(rb"(?>[^()\[]++|" + _WHOLE_VALUE + rb")*+([()])", re.S)
WELL_FORMED = re.compile(rb"(?>\s*+(?:[;()]|[A-Za-z]++(?>\s*+" + _VALUE + rb")++))*+\s*", re.S)
LOWER_CASE_NAME = re.compile(_VALUE + rb"|(?<![A-Za-z])([a-z]++)(?![A-Z])", re.S)
STRAY_MOVE = re.compile(rb";\s*[BW]\s*\[")


def is_sgf(data: bytes) -> bool:
    return bool(START.search(data))


def has_one_game(data: bytes) -> bool:
    """Say, quickly, whether this is surely SGF of one game, and no book of problems."""
    start = START.search(data)
    end = start and _closing(data, start.start(), set())
    return bool(end and b"(" not in data[end:] and data.count(b"AW[") < 2)


def parse_collection(data: bytes) -> Iterator[Tree | FileError]:
    """Yield each game's tree, or what is wrong with it: one bad game doesn't spoil the others."""
    unclosed: set[int] = set()
    end, counted, line = 0, 0, 1
    while start := START.search(data, end):
        end = _closing(data, start.start(), unclosed) or _next_game(data, start)
        following = START.search(data, end)
        try:
            if stray := STRAY_MOVE.search(data, end, following.start() if following else len(data)):
                raise _Fault(stray.start(), "moves follow the bracket that closes the game")
            yield _parse_game(data, start, end)
        except _Fault as fault:
            offset, cause = fault.args
            line, counted = line + data.count(b"\n", counted, offset), offset
            yield FileError(f"line {line}: {cause}")


class _Fault(Exception):
    """An offset in the text, and what is wrong there."""


def _closing(data: bytes, offset: int, unclosed: set[int]) -> int | None:
    """Return where a game ends, if it does. `unclosed` gathers the brackets that never close."""
    opened = []
    while offset not in unclosed and (bracket := BRACKET.match(data, offset)):
        offset = bracket.end()
        if bracket[1] == b"(":
            opened.append(offset - 1)
        elif len(opened) == 1:
            return offset
        else:
            opened.pop()
    unclosed.update(opened)
    return None


def _next_game(data: bytes, unclosed: re.Match[bytes]) -> int:
    """The games after one that isn't closed look like its variations, but begin as roots do."""
    alike = b"".join(unclosed[0].split()), bool(ROOT.match(data, unclosed.start()))
    for start in START.finditer(data, unclosed.end()):
        if ROOT.match(data, start.start()) or (b"".join(start[0].split()), False) == alike:
            return start.start()
    return len(data)


def _parse_game(data: bytes, start: re.Match[bytes], end: int) -> Tree:
    text = data[start.start() : end]
    if start["bare"]:  # the Nihon Ki-in leaves out the first semicolon
        text = b"(;" + text[1:]
    skeleton = VALUE.sub(b" ", text)
    if skeleton.count(b";") > MAX_NODES:
        raise _Fault(start.start(), f"the game has more than the limit of {MAX_NODES:,} nodes")
    if not skeleton.isupper():  # sgfmill drops small letters, so it would lose `b[dd]` whole
        text = LOWER_CASE_NAME.sub(lambda found: found[0].upper() if found[1] else found[0], text)
    try:
        return sgf_grammar.parse_sgf_game(text)
    except ValueError as error:
        good = WELL_FORMED.match(data, start.start(), end)
        assert good
        rest = data[good.end() : end][:20].decode(errors="ignore")
        if rest:
            raise _Fault(good.end(), f"can't read the SGF at {rest!r}") from None
        cause = "the game is not closed" if "unexpected end" in str(error) else error
        raise _Fault(start.start() + len(text.rstrip()), f"can't read the SGF: {cause}") from None


def has_move(node: Node) -> bool:
    return "B" in node or "W" in node


def has_stones(node: Node, *names: str) -> bool:
    """Say whether any of these properties lists a point. Some editors write AW[] for none."""
    return any(value.strip() for name in names for value in node.get(name, ()))


def text_of(node: Node, name: str) -> str:
    """Return a property's first value as text, which is empty if the property is missing."""
    value: bytes = sgf_grammar.text_value(node[name][0]) if name in node else b""
    return value.decode().strip()


def remarks(node: Node) -> str:
    return f"{text_of(node, 'C')}\n{text_of(node, 'N')}".strip()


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


def every_node(tree: Tree) -> Iterator[tuple[int, Node]]:
    """Yield each node after its parent, with the parent's place in that order."""
    pending, number = [(-1, tree)], 0
    while pending:
        parent, tree = pending.pop()
        for node in tree.sequence:
            yield parent, node
            parent, number = number, number + 1
        pending += [(parent, child) for child in reversed(tree.children)]


def serialise(tree: Tree) -> str:
    data: bytes = sgf_grammar.serialise_game_tree(tree)
    return data.decode()
