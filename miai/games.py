"""Opening games, problems and diagrams."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from bridge.query.asking import skim
from bridge.query.query import Options
from bridge.query.rulebook import Rules, read_rules
from graphboard.board.board import Board
from graphboard.board.rulesets import Ruleset
from graphboard.errors import FileError, FileWarning
from graphboard.formats import game, graphs
from graphboard.formats.diagram import parse_diagrams
from graphboard.formats.records import parse_records
from graphboard.formats.sgf import Tree
from graphboard.formats.text import FilePath, located, read_bytes

from .position import Position
from .result import Result

if TYPE_CHECKING:
    import networkx as nx


class Overrides(TypedDict, total=False):
    """What to use in place of what a file says."""

    board: Board | nx.Graph[Any] | FilePath | int | None
    ruleset: str | Ruleset | None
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
    """Yield the games or diagrams in a file. `-` is standard input. Raises FileError."""
    for index, record in enumerate(_records(path)):
        yield _game_in(path, index, record, overrides)


def read(text: str | bytes, **overrides: Unpack[Overrides]) -> Game:
    """Return the first game in SGF text, or a diagram's."""
    return make_game(next(parse_records(text)), "text", overrides)


def open_game(path: FilePath, index: int = 0, **overrides: Unpack[Overrides]) -> Game:
    for number, record in enumerate(_records(path)):
        if number == index:
            return _game_in(path, index, record, overrides)
    raise FileError(f"{_name(path)}: there is no game {index}: they run from 0 to {number}")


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
    return make_game(next(parse_diagrams(text)), "diagram", overrides).position()


def make_game(
    record: Tree | FileError,
    name: str,
    overrides: Overrides,
    warn: Callable[[FileWarning], object] = warnings.warn,
) -> Game:
    if isinstance(record, FileError):
        raise FileError(f"{name}: {record}")
    source = overrides.get("board")
    board = None if source is None else graphs.board(source)
    game = Game(record, name, board, overrides.get("ruleset"), overrides.get("komi"))
    game.warn = warn
    if game.rules_warning:
        warn(FileWarning(f"{game.rules_warning}, so {game.rules.sgf_name} rules are used"))
    return game


def _game_in(path: FilePath, index: int, record: Tree | FileError, overrides: Overrides) -> Game:
    game = make_game(record, f"{_name(path)}, game {index}" if index else _name(path), overrides)
    game.path = os.path.abspath(path)
    return game


def _name(path: FilePath) -> str:
    return "standard input" if path == "-" else os.fspath(path)


def _records(path: FilePath) -> Iterator[Tree | FileError]:
    with located(_name(path)):
        return parse_records(read_bytes(path))
