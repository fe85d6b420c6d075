"""A position: stones on a board, with the history that decides which moves are legal."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from ..errors import IllegalMove, MiaiError
from ..kernel import Goban
from .board import Board
from .handicap import HANDICAP_KOMI, apparent_handicap
from .history import BLACK, COLOURS, EMPTY, PASS, WHITE, Changes, Step, cursors
from .rulesets import CHINESE, Repetition, Ruleset, ruleset_named

if TYPE_CHECKING:
    import networkx as nx

Points = str | Iterable[Hashable]

# By the kernel's verdict.
REFUSALS = (
    "",
    "the point is occupied",
    "it is suicide, which {} rules forbid",
    "it retakes a ko at once",
    "it repeats an earlier position, which {} rules forbid",
)


class Chain(NamedTuple):
    """Stones that are joined. The chain goes by the name of its first."""

    colour: str
    stones: tuple[str, ...]
    liberties: tuple[str, ...]


class Origin(NamedTuple):
    """A line of a record. `depths` says how many of its nodes each step stands for."""

    game: Any  # a `formats.game.Game`
    variation: Sequence[int]
    depths: dict[Step, int]


class Position:
    """A value: `play` and `edit` return a new position, and leave this one as it is.

    Positions are equal if they have the same board, rules, komi, stones, side to play and banned
    repetitions, and the same prisoners where the rules count them.
    """

    __slots__ = ("_board", "_colours", "_handicap", "_komi", "_origin", "_rules", "_step")

    def __init__(
        self,
        board: Board,
        black: Points = (),
        white: Points = (),
        *,
        to_play: str = "black",
        ruleset: str | Ruleset = CHINESE,
        komi: float | None = None,
    ) -> None:
        self._board = board
        self._rules = ruleset_named(ruleset)
        self._step = Step(None, colour_number(to_play), PASS, self._changes(black, white, ()))
        self._colours: bytes | None = None
        self._handicap: int | None = None
        self._origin: Origin | None = None
        self._komi = _checked_komi(self.usual_komi if komi is None else komi)
        self.check_liberties()

    # New positions

    def play(self, moves: Points, colour: str | None = None) -> Self:
        """Play points or "pass" in turn, starting with the side to play, or with `colour`.

        Raises IllegalMove, or BoardError for a point that is not on the board.
        """
        position = self
        side = self._step.to_play if colour is None else colour_number(colour)
        for move in self._each(moves):
            point = self._board.numbers.get(move)
            if point is None:
                point = PASS if str(move).lower() == "pass" else self._board.number(move)
            position = position.after_move(side, point, self._rules.repetition)
            side = BLACK + WHITE - side
        return position

    def edit(
        self, black: Points = (), white: Points = (), empty: Points = (), to_play: str | None = None
    ) -> Self:
        """Add and remove stones without capturing, or change whose turn it is."""
        side = self._step.to_play if to_play is None else colour_number(to_play)
        position = self.after_edit(self._changes(black, white, empty), side)
        position.check_liberties()
        return position

    def undo(self) -> Self:
        """Return the position before the last move or edit."""
        if self._step.previous is None:
            raise IllegalMove("there is nothing to undo")
        return self.at(self._step.previous)

    # What stands on the board

    @property
    def board(self) -> Board:
        return self._board

    @property
    def ruleset(self) -> str:
        return self._rules.name

    @property
    def komi(self) -> float:
        return self._komi

    @property
    def to_play(self) -> str:
        return COLOURS[self._step.to_play]

    @property
    def black(self) -> list[str]:
        return self._holding(BLACK)

    @property
    def white(self) -> list[str]:
        return self._holding(WHITE)

    def __getitem__(self, point: Hashable) -> str | None:
        """Return the colour of the stone on a point, or None."""
        colour = self.colours[self._board.number(point)]
        return COLOURS[colour] if colour else None

    @property
    def moves(self) -> list[tuple[str, str]]:
        """The moves that led here, each a colour and a point or "pass"."""
        steps = [step for step in self._step.line() if step.changes is None]
        return [(COLOURS[step.colour], self.move_name(step.point)) for step in steps]

    @property
    def last_move(self) -> str | None:
        point = self.goban().last_move()
        return self.move_name(point) if point >= PASS else None

    @property
    def ko(self) -> str | None:
        """Where the side to play may not retake a ko."""
        point = self.goban().ko()
        return self._board.names[point] if point >= 0 else None

    @property
    def prisoners(self) -> dict[str, int]:
        """How many stones each side has taken."""
        goban = self.goban()
        return {"black": goban.stones_lost(WHITE), "white": goban.stones_lost(BLACK)}

    @property
    def handicap(self) -> int:
        """How many stones Black was given."""
        if self._handicap is None:
            return apparent_handicap(self._board, self._step.line())
        return self._handicap

    @property
    def compensation(self) -> int:
        """What White gets for the handicap, beside komi."""
        free = self._rules.free_stones
        return 0 if free is None else max(0, self.handicap - free)

    def legal_moves(self, colour: str | None = None) -> list[str]:
        """Return the points where the side to play, or `colour`, may play."""
        side = self._step.to_play if colour is None else colour_number(colour)
        goban = self.goban()
        return [name for i, name in enumerate(self._board.names) if goban.is_legal(i, side)]

    @property
    def chains(self) -> list[Chain]:
        name = self._board.names.__getitem__
        return [
            Chain(
                COLOURS[self.colours[stones[0]]],
                tuple(map(name, stones)),
                tuple(map(name, liberties)),
            )
            for stones, liberties in self.goban().chains()
        ]

    @property
    def graph(self) -> nx.Graph[str]:
        """A new networkx graph whose nodes are the chains and the empty points.

        A node has a `colour`, which may be "empty", and its `stones`. A chain is joined to its
        liberties and to the chains that it touches, and an empty point to its empty neighbours.
        """
        import networkx as nx

        graph: nx.Graph[str] = nx.Graph()
        graph.add_nodes_from(self._holding(EMPTY), colour="empty", stones=())
        nodes = list(self._board.names)
        for chain in self.chains:
            graph.add_node(chain.stones[0], colour=chain.colour, stones=chain.stones)
            for stone in chain.stones:
                nodes[self._board.numbers[stone]] = chain.stones[0]
        graph.add_edges_from(
            (nodes[a], nodes[b]) for a, b in self._board.lines() if nodes[a] != nodes[b]
        )
        return graph

    def subgraph(self, points: Points) -> nx.Graph[str]:
        """Return the part of `graph` that has these points, such as a group, an eye or a lens."""
        graph, wanted = self.graph, set(self.named(points))
        chains = (chain.stones[0] for chain in self.chains if not wanted.isdisjoint(chain.stones))
        return graph.subgraph([*wanted, *chains])

    # For the rest of miai: the same in the kernel's numbers

    @property
    def colours(self) -> bytes:
        if self._colours is None:
            self._colours = self.goban().stones()
        return self._colours

    @property
    def rules(self) -> Ruleset:
        return self._rules

    @property
    def usual_komi(self) -> float:
        return HANDICAP_KOMI if self.handicap else self._rules.komi

    @property
    def origin(self) -> Origin | None:
        """The record that this position, or one that led to it, was opened from."""
        return self._origin

    @property
    def step(self) -> Step:
        return self._step

    @property
    def setting(self) -> tuple[object, ...]:
        """All but the steps."""
        return type(self), self._board, self._rules, self._komi, self._handicap

    def steps(self) -> list[Step]:
        return self._step.line()

    def named(self, points: Points) -> list[str]:
        return [self._board.names[self._board.number(point)] for point in self._each(points)]

    def move_name(self, point: int) -> str:
        return "pass" if point == PASS else self._board.names[point]

    def goban(self) -> Goban:
        """Return this thread's goban, set to this position until another position asks for it."""
        goban = cursors.on(self._board).seek(self._step)
        goban.suicide = self._rules.suicide
        goban.repetition = self._rules.repetition
        return goban

    def after_move(self, colour: int, point: int, repetition: Repetition) -> Self:
        cursor = cursors.on(self._board)
        goban, steps = cursor.goban, cursor.steps
        if goban.ply != self._step.ply or steps[-1] is not self._step:
            cursor.seek(self._step)
        goban.suicide = self._rules.suicide
        goban.repetition = repetition
        if verdict := goban.play(point, colour):
            reason = REFUSALS[verdict].format(self._rules.sgf_name)
            raise IllegalMove(f"{COLOURS[colour]} can't play {self.move_name(point)}: {reason}")
        step = Step(self._step, colour, point)
        steps.append(step)
        return self.at(step)

    def under(self, rules: Ruleset | None = None, komi: float | None = None) -> Self:
        position = self.at(self._step)
        position._rules = rules or self._rules
        position._komi = self._komi if komi is None else _checked_komi(komi)
        return position

    def declaring(self, handicap: int | None, origin: Origin | None = None) -> Self:
        """Say what the handicap is, so that it need not be inferred, and what the record is."""
        position = self.at(self._step)
        position._handicap, position._origin = handicap, origin or self._origin
        return position

    def after_edit(self, changes: Changes, to_play: int) -> Self:
        if not changes and to_play == self._step.to_play:
            return self
        return self.at(Step(self._step, to_play, PASS, changes))

    def check_liberties(self) -> None:
        if (stone := self.goban().smothered()) is not None:
            raise IllegalMove(f"the chain at {self._board.names[stone]} has no liberties")

    def at(self, step: Step) -> Self:
        position = object.__new__(type(self))
        position._board = self._board
        position._rules = self._rules
        position._komi = self._komi
        position._handicap = self._handicap
        position._origin = self._origin
        position._step = step
        position._colours = None
        return position

    def _holding(self, colour: int) -> list[str]:
        return [
            name for name, c in zip(self._board.names, self.colours, strict=True) if c == colour
        ]

    def _each(self, points: Points) -> Iterable[Hashable]:
        if isinstance(points, str):
            return points.replace(",", " ").split()
        if isinstance(points, Hashable) and points in self._board.numbers:
            return [points]
        return points

    def _changes(self, black: Points, white: Points, empty: Points) -> Changes:
        changes: dict[int, int] = {}
        for colour, points in enumerate((empty, black, white)):
            for point in map(self._board.number, self._each(points)):
                if changes.setdefault(point, colour) != colour:
                    both = f"{COLOURS[changes[point]]} and {COLOURS[colour]}"
                    raise IllegalMove(f"{self._board.names[point]} can't be both {both}")
        return list(changes.items())

    # As a value

    def _key(self) -> tuple[object, ...]:
        return (self.colours, self._step.to_play, self._komi, self._rules, self._board)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Position)
            and self._key() == other._key()
            and self.legal_moves() == other.legal_moves()
            and (not self._rules.counts_prisoners or self.prisoners == other.prisoners)
        )

    def __hash__(self) -> int:
        return hash(self._key())

    def __getstate__(self) -> tuple[Any, ...]:
        steps = [(step.colour, step.point, step.changes) for step in self._step.line()]
        return self._board, self._rules, self._komi, steps, self._handicap

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._board, self._rules, self._komi, steps, self._handicap = state
        self._colours = self._origin = None
        self._step = Step(None, *steps[0])
        for step in steps[1:]:
            self._step = Step(self._step, *step)

    __iter__ = None  # __getitem__ takes points, not 0, 1, 2…

    def __repr__(self) -> str:
        stones = f"{len(self.black)} black, {len(self.white)} white"
        return f"<Position on {repr(self._board)[1:-1].lower()}: {stones}, {self.to_play} to play>"


def _checked_komi(komi: float) -> float:
    if not math.isfinite(komi := float(komi)):
        raise MiaiError(f"komi must be a number, not {komi}")
    return komi


def colour_number(colour: str) -> int:
    number = {"b": BLACK, "black": BLACK, "w": WHITE, "white": WHITE}.get(colour.strip().lower())
    if number is None:
        raise MiaiError(f"{colour!r} is not a colour: use black or white")
    return number
