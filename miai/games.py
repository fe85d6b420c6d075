"""Opening games, problems and diagrams."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from bridge.inquiry import Options
from bridge.queries import skim
from bridge.rulebook import Rules, read_rules
from graphboard.board import Board
from graphboard.errors import FileError
from graphboard.formats import game, graphs
from graphboard.formats.diagram import parse_diagram
from graphboard.formats.records import parse_records
from graphboard.formats.sgf import Tree
from graphboard.formats.text import FilePath, decode, located, read_bytes

from .position import Position
from .result import Result

if TYPE_CHECKING:
    import networkx as nx


class Overrides(TypedDict, total=False):
    """What to use in place of what a file says."""

    board: Board | nx.Graph[Any] | FilePath | int | None
    ruleset: str | None
    komi: float | None


class Game(game.Game[Position]):
    """A game or a problem, with all its variations and properties."""

    position_type = Position

    def search(
        self, goal: str, *, rules: Rules = None, **options: Any
    ) -> Iterator[tuple[int, Result]]:
        """Yield the move number and result of each position where a goal has answers, or may."""
        positions, rules = list(self.positions()), read_rules(rules)
        number, stride = 0, 16
        while number < len(positions):
            result = positions[number].query(goal, rules=rules, **options)
            if result.answers or result.stopped:
                yield number, result
            else:  # answers come in runs, and so do positions without any
                ahead = positions[number : number + stride + 1]
                passed = skim(ahead, goal, rules, Options(**options))
                number, stride = number + passed, 2 * stride if passed == stride else 16
            number += 1


def games(path: FilePath, **overrides: Unpack[Overrides]) -> Iterator[Game]:
    """Yield the games in an SGF file or a diagram. `-` is standard input. Raises FileError."""
    name, records = _open(path)
    for index, record in enumerate(records):
        yield make_game(record, f"{name}, game {index}" if index else name, overrides)


def read(text: str | bytes, **overrides: Unpack[Overrides]) -> Game:
    """Return the first game in SGF text, or a diagram's."""
    record = next(parse_records(text if isinstance(text, str) else decode(text)))
    return make_game(record, "text", overrides)


def open_game(path: FilePath, index: int = 0, **overrides: Unpack[Overrides]) -> Game:
    name, records = _open(path)
    for number, record in enumerate(records):
        if number == index:
            return make_game(record, f"{name}, game {index}" if index else name, overrides)
    raise FileError(f"{name}: there is no game {index}: they run from 0 to {number}")


def load(
    path: FilePath,
    *,
    index: int = 0,
    move: int | None = None,
    variation: Sequence[int] = (),
    **overrides: Unpack[Overrides],
) -> Position:
    """Return a position from a file: by default a game's last, or a problem's first."""
    return open_game(path, index, **overrides).position(move, variation)


def diagram(text: str, **overrides: Unpack[Overrides]) -> Position:
    """Return the position drawn in rows of `X O .`, or in Sensei's Library's `$$` form."""
    with located("diagram"):
        tree = parse_diagram(text)
    return make_game(tree, "diagram", overrides).position()


def make_game(record: Tree | FileError, name: str, overrides: Overrides) -> Game:
    if isinstance(record, FileError):
        raise FileError(f"{name}: {record}")
    source = overrides.get("board")
    board = None if source is None else graphs.board(source)
    return Game(record, name, board, overrides.get("ruleset"), overrides.get("komi"))


def _open(path: FilePath) -> tuple[str, Iterator[Tree | FileError]]:
    name = "standard input" if path == "-" else os.fspath(path)
    with located(name):
        return name, parse_records(decode(read_bytes(path)))
