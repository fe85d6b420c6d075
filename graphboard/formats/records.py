"""The games in a file, whichever format it has."""

from collections.abc import Iterator

from ..errors import FileError
from .diagram import parse_diagram
from .game import split_problems
from .sgf import Tree, is_sgf, parse_collection


def parse_records(text: str) -> Iterator[Tree | FileError]:
    """Yield each game or problem of SGF text or a diagram, or what is wrong with it."""
    data = text.encode(errors="replace")
    if not is_sgf(data):
        try:
            yield parse_diagram(text)
        except FileError as error:
            yield error
    for tree in parse_collection(data):
        yield from [tree] if isinstance(tree, FileError) else split_problems(tree)
