"""A game or a problem: what an SGF tree means, as positions."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from typing import Any, Generic, Self, TypeVar

from ..board import Board
from ..errors import FileError, IllegalMove, MiaiError
from ..families import handicap_points
from ..history import BLACK, EMPTY, WHITE
from ..position import Position, colour_number
from ..rulesets import CHINESE, Repetition, Ruleset, recognise, ruleset_named
from .diagram import FROM_DIAGRAM
from .notation import notation_for, read_komi, read_notation
from .sgf import Node, Tree, make_node, make_tree, parse_collection, serialise, text_of
from .text import FilePath, located, write_text

P = TypeVar("P", bound=Position)

SETUP = {"AE": EMPTY, "AB": BLACK, "AW": WHITE}
MOVES = {"B": BLACK, "W": WHITE}
ANSWER_MARK = re.compile(rb"RIGHT|\bCorrect\b|" + "正解".encode())
LONGEST_ANSWER = 40
AS_RECORDED = Repetition.NO_BAN


class Game(Generic[P]):
    """An SGF tree, with all its variations and properties.

    A `variation` lists the branch to take at each fork, from 0. Past its end, and by default,
    play follows the main line.
    """

    position_type: Any = Position

    def __init__(
        self,
        tree: Tree,
        name: str = "game",
        board: Board | None = None,
        ruleset: str | Ruleset | None = None,
        komi: float | None = None,
    ) -> None:
        self.tree = tree
        self.name = name
        # Some editors put the size, the rules or the stones in a second node.
        self.header: Node = {}
        for node in self.nodes():
            self.header = node | self.header
            if has_move(node):
                break
        with located(name):
            self.notation = read_notation(self.header, board)
            self.komi = read_komi(self.header) if komi is None else komi
        self.board = self.notation.board
        self._rules = ruleset_named(ruleset) if ruleset else recognise(self.get("RU"))
        if komi is None and self.get("AP") == FROM_DIAGRAM:
            self.komi = (self._rules or CHINESE).komi

    @classmethod
    def of(cls, position: Position, continuations: Sequence[Tree] = ()) -> Self:
        """Return the game that led to a position."""
        notation = notation_for(position.board)
        rules = ruleset_named(position.ruleset).sgf_name
        header = {
            "FF": "4",
            "CA": "UTF-8",
            "AP": "miai:1",
            "RU": rules,
            "KM": f"{position.komi:.10g}",
        }
        nodes = []
        for step in position.steps():
            side = "B" if step.colour == BLACK else "W"
            if step.changes is None:
                nodes.append(make_node({side: notation.values[step.point]}))
            else:
                stones = {
                    name: [notation.values[point] for point, c in step.changes if c == colour]
                    for name, colour in SETUP.items()
                }
                nodes.append(make_node({**stones, "PL": side}))
        # Moves played on from set-up stones would otherwise be taken for a problem's answer.
        opening = {"OPEN": str(len(position.moves))} if position.moves else {}
        nodes[0] |= make_node(header | notation.header() | opening)
        return cls(make_tree(nodes, continuations), board=position.board)

    def get(self, name: str) -> str:
        """Return a property of the game, such as "PB" or "RE". It is empty if missing."""
        return text_of(self.header, name)

    def nodes(self, variation: Sequence[int] = ()) -> Iterator[Node]:
        tree, branches = self.tree, list(variation)[::-1]
        while True:
            yield from tree.sequence
            branch = branches.pop() if branches and len(tree.children) != 1 else None
            if branch is not None and not 0 <= branch < len(tree.children):
                raise FileError(f"there is no variation {' '.join(map(str, variation))}")
            if not tree.children:
                return
            tree = tree.children[branch or 0]

    def variations(self) -> Iterator[tuple[int, ...]]:
        """Yield every line of play, the main line first."""
        path: list[int] = []
        pending: list[tuple[Tree, int, list[int]]] = [(self.tree, 0, [])]
        while pending:
            tree, depth, branch = pending.pop()
            path[depth:] = branch
            if not tree.children:
                yield tuple(path)
            for i, child in reversed(list(enumerate(tree.children))):
                pending.append((child, len(path), [i] if len(tree.children) > 1 else []))

    def __len__(self) -> int:
        """Count the moves of the main line."""
        return sum(name in node for node in self.nodes() for name in MOVES)

    @cached_property
    def is_problem(self) -> bool:
        """Whether the moves are an answer to the set-up stones, and not a game."""
        opening = list(takewhile(lambda node: not has_move(node), self.nodes()))
        if "OPEN" in self.header or not any("AW" in node for node in opening):
            return False
        if any(
            ANSWER_MARK.search(b" ".join(n.get("C", []) + n.get("N", []))) for n in self.nodes()
        ):
            return True
        return self.get("RE") in ("", "?") and len(self) <= LONGEST_ANSWER

    def position(self, move: int | None = None, variation: Sequence[int] = ()) -> P:
        """Return the position after a move: by default a game's last, or a problem's first."""
        if move is None and not variation:
            if self.get("OPEN").isdecimal():
                move = int(self.get("OPEN")[:9])
            elif self.is_problem:
                move = 0
        positions = enumerate(self.positions(variation))
        for number, position in positions if move is not None else deque(positions, maxlen=1):
            if move in (number, None):
                with located(self.name):
                    position.check_liberties()
                return position
        raise FileError(f"{self.name}: there is no move {move}: the last is {number}")

    def positions(self, variation: Sequence[int] = ()) -> Iterator[P]:
        """Yield the position before the first move, and after each.

        A record's repetitions are played as they stand: answer trees leave out ko threats, and
        few records say which ko rule was in force. If a record names no rules, a suicide shows
        that they are New Zealand's.
        """
        position: P = self.position_type(self.board, ruleset=self._rules or CHINESE, komi=self.komi)
        turn_given = False
        number = 0
        place = ""
        try:
            for node in self.nodes(variation):
                if len(node) > 1 or not has_move(node):
                    place = f"set-up after move {number}: " if number else "set-up: "
                    position = self._set_up(position, node)
                    turn_given |= bool(text_of(node, "PL"))
                    place = ""
                for name, values in node.items():
                    if colour := MOVES.get(name):
                        if not number:
                            position = self._place_handicap(position, colour)
                        yield position if turn_given else position.after_edit((), colour)
                        number += 1
                        if len(values) > 1:
                            raise FileError(f"{name} has more than one point")
                        position = self._replay(position, colour, self.notation.point(values[0]))
                        turn_given = False
        except MiaiError as error:
            place = place or (f"move {number}: " if number else "")
            raise FileError(f"{self.name}: {place}{error}") from None
        if not number and not turn_given and self._handicap() and "AW" not in self.header:
            with located(self.name):
                position = self._place_handicap(position, WHITE).after_edit((), WHITE)
        yield position

    def _replay(self, position: P, colour: int, point: int) -> P:
        try:
            return position.after_move(colour, point, AS_RECORDED)
        except IllegalMove:
            if self._rules:
                raise
            return position.under(ruleset_named("nz")).after_move(colour, point, AS_RECORDED)

    def _set_up(self, position: P, node: Node) -> P:
        changes: dict[int, int] = {}
        for name, colour in SETUP.items():
            for point in self.notation.point_list(node.get(name, [])):
                if changes.get(point) == BLACK and colour == WHITE:
                    raise FileError(f"{self.board.names[point]} is both black and white")
                changes[point] = colour
        side = text_of(node, "PL")
        side = {"1": "black", "2": "white", "": position.to_play}.get(side, side)
        return position.after_edit(list(changes.items()), colour_number(side))

    def _handicap(self) -> int:
        stones = self.get("HA")
        return int(stones) if stones in tuple("23456789") else 0

    def _place_handicap(self, position: P, first: int) -> P:
        """Old records give only the number of stones, for the usual points."""
        if first != WHITE or not self._handicap() or any(position.colours):
            return position
        return position.edit(handicap_points(self.board, self._handicap()), to_play="white")

    def sgf(self) -> str:
        root, *rest = self.tree.sequence
        return serialise(make_tree([root | {"CA": [b"UTF-8"]}, *rest], self.tree.children))

    def save(self, path: FilePath) -> None:
        write_text(path, self.sgf())

    def __reduce__(self) -> tuple[Any, ...]:
        # Trees can be too deep for pickle, so they travel as text.
        return _unpickle, (type(self), self.sgf(), self.name, self.board, self._rules, self.komi)

    def __repr__(self) -> str:
        return f"<Game {self.name}: {len(self)} moves>"


def has_move(node: Node) -> bool:
    return "B" in node or "W" in node


def split_problems(tree: Tree) -> list[Tree]:
    """Take apart a book that keeps its problems as variations of an empty root."""
    shared: Node = {name: values for node in tree.sequence for name, values in node.items()}
    firsts = [child.sequence[0] for child in tree.children]
    if (
        len(firsts) < 2
        or shared.keys() & {*SETUP, *MOVES}
        or not all(node.keys() & {"AB", "AW"} for node in firsts)
    ):
        return [tree]
    return [
        make_tree([shared | child.sequence[0], *child.sequence[1:]], child.children)
        for child in tree.children
    ]


def _unpickle(kind: type[Game[P]], text: str, *arguments: Any) -> Game[P]:
    return kind(next(parse_collection(text.encode())), *arguments)
