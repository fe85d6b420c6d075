"""A game or a problem: what an SGF tree means, as positions."""

from __future__ import annotations

import re
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import dropwhile, takewhile
from typing import Any, Generic, Self, TypeVar

from ..board.board import Board
from ..board.families import handicap_points
from ..board.handicap import apparent_handicap
from ..board.history import BLACK, EMPTY, PASS, WHITE, Step
from ..board.position import Origin, Position
from ..board.rulesets import CHINESE, NEW_ZEALAND, Repetition, Ruleset, recognise, ruleset_named
from ..errors import FileError, FileWarning, IllegalMove, IllegalMoveWarning, MiaiError
from .diagram import FROM_DIAGRAM
from .notation import Notation, notation_for, read_komi, read_notation
from .records import is_one_sgf_game
from .remarks import SIDES, says_right, side_named
from .sgf import (
    MOVES,
    SETUP,
    Node,
    Tree,
    every_node,
    has_move,
    has_stones,
    make_node,
    make_tree,
    parse_collection,
    remarks,
    serialise,
    text_of,
)
from .text import FilePath, identity, located, read_bytes, write_text

P = TypeVar("P", bound=Position)

LONGEST_ANSWER = 40
AS_RECORDED = Repetition.NO_BAN


class _BadMove(FileError):
    """A move that can't be played. What came before it is sound."""


class Game(Generic[P]):
    """An SGF tree, with all its variations and properties.

    A `variation` lists the branch to take at each fork, from 0. Past its end, and by default,
    play follows the main line.
    """

    position_type: Any = Position
    path: FilePath | None = None  # of the file that it came from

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
        self.warn: Callable[[FileWarning], object] = warnings.warn
        # Some editors put the size, the rules or the stones in a second node.
        self.header: Node = {}
        for node in self.nodes():
            self.header = {k: v for k, v in node.items() if k in MOVES or any(v)} | self.header
            if has_move(node):
                break
        with located(name):
            self.notation = read_notation(self.header, board)
            self.board = self.notation.board
            self.komi = read_komi(self.header) if komi is None else komi
            self._place_handicap()
        self._rules = ruleset_named(ruleset) if ruleset else recognise(self.get("RU"))
        if komi is None and self.get("AP") == FROM_DIAGRAM and "KM" not in self.header:
            self.komi = next(self._replay()).usual_komi

    @classmethod
    def of(cls, position: Position, continuations: Sequence[Tree] = ()) -> Self:
        """Return the game that led to a position."""
        notation, steps = notation_for(position.board), position.steps()
        edits = list(takewhile(lambda step: step.changes is not None, steps))
        stones = dict(change for step in edits for change in step.changes or ())
        start = Step(None, edits[-1].colour, PASS, [s for s in stones.items() if s[1] != EMPTY])
        nodes = [node_of(step, notation) for step in (start, *steps[len(edits) :])]
        root = {"FF": "4", "CA": "UTF-8", "AP": "miai:1", "RU": position.rules.sgf_name}
        root |= {"KM": f"{position.komi:.10g}"} | notation.header()
        if position.handicap or apparent_handicap(position.board, steps):
            root["HA"] = str(position.handicap)
        # Moves played on from set-up stones would otherwise be taken for a problem's answer.
        if position.moves and (continuations or WHITE in stones.values()):
            root["OPEN"] = str(len(position.moves))
        nodes[0] |= make_node(root)
        return cls(make_tree(nodes, continuations), board=position.board)

    def get(self, name: str) -> str:
        """Return a property of the game, such as "PB" or "RE". It is empty if missing."""
        return text_of(self.header, name)

    def set(self, properties: Mapping[str, str | Sequence[str]]) -> None:
        self.tree.sequence[0] |= (node := make_node(properties))
        self.header |= node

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

    @property
    def rules(self) -> Ruleset:
        """Those that are named, or the nearest that miai has."""
        return (self._rules or CHINESE)._replace(lacks="")

    @property
    def setup(self) -> Node:
        """The nodes before the first move, as one."""
        nodes = takewhile(lambda node: not has_move(node), self.nodes())
        return {name: values for node in nodes for name, values in node.items() if any(values)}

    @property
    def heading(self) -> str:
        setup = self.setup
        words = "\n".join(text_of(setup, name) for name in ("G", "C", "GN", "N"))
        return re.sub(r"https?://\S+", "", words)

    @property
    def named_side(self) -> int | None:
        """Who is to play, by PL or by the heading. X and O are a diagram's black and white."""
        player = self.get("PL").lower()
        return SIDES.get(player) or side_named(self.heading) or {"x": BLACK, "o": WHITE}.get(player)

    @property
    def rules_warning(self) -> str:
        """What keeps the game from being counted by its own rules, if anything does."""
        named = f"{self.name}: RU[{self.get('RU')[:60]}]"
        if self._rules and self._rules.lacks:
            return f"{named} has {self._rules.lacks}, which miai can't count"
        is_unsaid = self.get("RU").lower() in ("", "?", "-", "none", "null", "unknown")
        return "" if self._rules or is_unsaid else f"{named} is not a rule set that miai knows"

    @cached_property
    def is_problem(self) -> bool:
        """Whether the moves are an answer to the set-up stones, and not a game."""
        setup, has_result = self.setup, self.get("RE") not in ("", "?")
        has_white = has_stones(setup, "AW")
        if "OPEN" in self.header or not (has_white or has_stones(setup, "AB")):
            return False
        if has_white and not has_result and len(self) <= LONGEST_ANSWER:
            return True
        if not has_white and (has_result or self._handicap()):
            return False
        nodes = self.nodes() if has_result else (node for _, node in every_node(self.tree))
        answers = dropwhile(lambda node: not has_move(node), nodes)
        return any(says_right(remarks(node)) for node in answers if node.keys() & {"C", "N"})

    @property
    def opening(self) -> tuple[int | None, list[int]]:
        """The move that the game opens at, or None for the last, and its variation."""
        words = b" ".join(self.header.get("OPEN", ())).split()
        if words and all(word.isdigit() for word in words):
            move, *variation = (int(word[:9]) for word in words)
            return move, variation
        return 0 if self.is_problem else None, []

    def position(self, move: int | None = None, variation: Sequence[int] = ()) -> P:
        """Return the position after a move: by default a game's last, or a problem's first."""
        if move is None and not variation:
            move, variation = self.opening
        if move is None:
            positions = iter(deque(enumerate(self.positions(variation)), maxlen=1))
        else:
            positions = enumerate(self._replay(variation))
        for number, position in positions:
            if move in (number, None):
                with located(self.name):
                    position.check_liberties()
                return position
        raise FileError(f"{self.name}: there is no move {move}: the last is {number}")

    def positions(self, variation: Sequence[int] = ()) -> Iterator[P]:
        """Yield the position before the first move, and after each. An illegal one ends them."""
        try:
            yield from self._replay(variation)
        except _BadMove as error:
            self.warn(IllegalMoveWarning(f"{error}, so the record is read only up to there"))

    def _replay(self, variation: Sequence[int] = ()) -> Iterator[P]:
        """A record's repetitions are played as they stand: answer trees leave out ko threats, and
        few records say which ko rule was in force."""
        position: P = self.position_type(self.board, ruleset=self.rules, komi=self.komi)
        depths = {position.step: 0}
        position = position.declaring(self._handicap(), Origin(self, variation, depths))

        def turned(colour: int) -> P:
            after = position if turn_given else position.after_edit((), colour)
            if position.step in depths:
                depths[after.step] = depths[position.step]
            return after

        turn_given, number = False, 0
        for depth, node in enumerate(self._located(variation), 1):
            if len(node) > 1 or not has_move(node):
                with located(f"{self.name}: set-up{f' after move {number}' if number else ''}"):
                    position = self._set_up(position, node)
                turn_given |= text_of(node, "PL").lower() in SIDES
            for name, values in node.items():
                if colour := MOVES.get(name):
                    yield turned(colour)
                    turn_given, number = False, number + 1
                    try:
                        position = self._play(position, colour, values)
                    except MiaiError as error:
                        raise _BadMove(f"{self.name}: move {number}: {error}") from None
            depths[position.step] = depth
        if not number:
            is_handicap = self._handicap() and not position.white
            position = turned(self.named_side or (WHITE if is_handicap else BLACK))
        yield position

    def _located(self, variation: Sequence[int]) -> Iterator[Node]:
        with located(self.name):
            yield from self.nodes(variation)

    def _play(self, position: P, colour: int, values: list[bytes]) -> P:
        """If a record names no rules, a suicide shows that they are New Zealand's."""
        if len(values) > 1:
            raise FileError("it has more than one point")
        point = self.notation.point(values[0])
        try:
            return position.after_move(colour, point, AS_RECORDED)
        except IllegalMove:
            if self._rules:
                raise
            return position.under(NEW_ZEALAND).after_move(colour, point, AS_RECORDED)

    def _set_up(self, position: P, node: Node) -> P:
        changes: dict[int, int] = {}
        for name, colour in SETUP.items():
            for point in self.notation.point_list(node.get(name, [])):
                if changes.get(point) == BLACK and colour == WHITE:
                    raise FileError(f"{self.board.names[point]} is both black and white")
                changes[point] = colour
        side = SIDES.get(text_of(node, "PL").lower(), position.step.to_play)
        return position.after_edit(list(changes.items()), side)

    def _handicap(self) -> int | None:
        """Return what HA says, unless it is missing, or Black neither has stones nor plays them."""
        if not (said := re.match(r"\d{1,3}", self.get("HA"))):
            return None
        stones = int(said[0])
        before_white = takewhile(lambda node: not has_stones(node, "W"), self.nodes())
        played = sum(has_stones(node, "B") for node in before_white)
        return stones if stones > 1 and (has_stones(self.header, "AB") or played >= stones) else 0

    def _place_handicap(self) -> None:
        """Old records give only the number of stones, for the usual points."""
        said = re.match(r"\d{1,3}", self.get("HA"))
        is_blacks_turn = "B" in self.header or ("W" not in self.header and self.named_side == BLACK)
        if said and int(said[0]) > 1 and not (is_blacks_turn or has_stones(self.header, *SETUP)):
            points = map(self.board.number, handicap_points(self.board, int(said[0])))
            self.set({"AB": [self.notation.values[point] for point in points]})

    def sgf(self) -> str:
        root, *rest = self.tree.sequence
        return serialise(make_tree([root | {"CA": [b"UTF-8"]}, *rest], self.tree.children))

    def save(self, path: FilePath) -> None:
        """Write SGF. It may replace the game's own file, if there is nothing else in that."""
        is_update = bool(self.path and identity(path) and identity(path) == identity(self.path))
        with located(path):
            if is_update and not is_one_sgf_game(read_bytes(path)):
                raise FileError("this is not SGF of this game alone, so it is never overwritten")
        write_text(path, self.sgf(), is_update=is_update)

    def __reduce__(self) -> tuple[Any, ...]:
        # Trees can be too deep for pickle, so they travel as text.
        arguments = type(self), self.sgf(), self.name, self.board, self._rules, self.komi
        return _unpickle, arguments, {"path": self.path}

    def __repr__(self) -> str:
        return f"<Game {self.name}: {len(self)} moves>"


def node_of(step: Step, notation: Notation) -> Node:
    side = "B" if step.colour == BLACK else "W"
    if step.changes is None:
        return make_node({side: notation.values[step.point]})
    stones = {
        name: [notation.values[point] for point, c in step.changes if c == colour]
        for name, colour in SETUP.items()
    }
    return make_node({**stones, "PL": side})


def _unpickle(kind: type[Game[P]], text: str, *arguments: Any) -> Game[P]:
    return kind(next(parse_collection(text.encode())), *arguments)
