"""Everything that Prolog asks of Python, with `goban:python(Request, Reply)`.

The request `lens(R)` calls the method `lens` of whoever serves its class here. Atoms and strings
arrive as strings, lists as tuples, and compound terms as the records named in RECORDS.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import Literal, NamedTuple, Protocol

from graphboard.board.board import Board
from graphboard.board.history import COLOURS
from graphboard.proof.formulas import Formula
from graphboard.proof.goals import LifeGoal, Question

Colour = Literal["black", "white"]
Points = tuple[str, ...]
Game = str | int | Fraction  # a combinatorial game: its notation, or a number


class Fight(NamedTuple):
    """The owner wants both stones in one chain that can't be captured. They may be one stone."""

    first: str
    second: str
    owner: Colour


class Life(NamedTuple):
    """The owner wants one of the targets to live, or to survive, for which a seki will do, or else
    all of them to live."""

    targets: Points
    owner: Colour
    safe: Points
    exits: Points
    aim: Literal["live", "survive", "all"]


class Stated(NamedTuple):
    """A side must reach a position where a test holds: see rules/internal/formulas.pl."""

    side: Colour
    test: object
    moves: int | Literal["any"]
    owner: Colour  # of the stones in question
    points: Points
    words: str


class Problem(NamedTuple):
    """A fight, and how it is to be read."""

    fight: Fight | Life | Stated
    mover: Colour
    effort: Literal["full", "glance", "contact", "attack", "link", "life"]
    avoided: Points

    def question(self, board: Board, formula: Formula | None = None) -> Question:
        """A stated goal needs its formula, which only the query can make."""

        def numbers(points: Points) -> tuple[int, ...]:
            return tuple(map(board.number, points))

        fight, life, avoided = self.fight, None, numbers(self.avoided)
        sides = COLOURS.index(fight.owner), COLOURS.index(self.mover)
        if isinstance(fight, Stated):
            named = numbers(fight.points) or (0,)
            return Question(named[0], named[-1], *sides, None, avoided, formula)
        if isinstance(fight, Life):
            targets, safe, exits = map(numbers, (fight.targets, fight.safe, fight.exits))
            life = LifeGoal(targets, safe, exits, fight.aim != "survive", fight.aim == "all")
            ends = targets[0], targets[-1]
        else:
            ends = board.numbers[fight.first], board.numbers[fight.second]
        return Question(min(ends), max(ends), *sides, life, avoided)


class Region(NamedTuple):
    """Points to be valued, and the stones round them. If a group's life is at stake there,
    `verdict` is a stone of it, the move that saves it, and the one that kills it."""

    points: Points
    black: Points
    white: Points
    verdict: Points


class Move(NamedTuple):
    colour: str  # empty for the side whose turn it is
    point: str


RECORDS: dict[str, Callable[..., object]] = {
    kind.__name__.lower(): kind for kind in (Fight, Life, Stated, Problem, Region, Move)
}


class AlarmRequests(Protocol):
    def set_alarm(self, thread: int, seconds: float) -> int: ...
    def clear_alarm(self, number: int) -> None: ...


class MessageRequests(Protocol):
    def syntax_error(self, text: str, offset: int, cause: str) -> None: ...
    def unknown_predicate(self, name: str, arity: int, known: tuple[str, ...]) -> str: ...
    def unknown_pattern(self, name: str, known: tuple[str, ...]) -> None: ...


class SearchRequests(Protocol):
    def supposed(self) -> object: ...
    def plan(self, problems: tuple[Problem, ...]) -> None: ...
    def read(self, problem: Problem) -> list[object]: ...
    def is_read_out(self, problem: Problem) -> bool: ...
    def lens(self, problem: Problem) -> list[str]: ...
    def least_lens(self, problem: Problem, used: Points) -> list[list[str]] | None: ...
    def path(self, problem: Problem) -> list[str]: ...
    def untested(self) -> list[list[str]]: ...
    def confirm(self) -> None: ...
    def withdraw(self) -> None: ...
    def open_part(self) -> None: ...
    def weigh_part(self, cited: int | Literal["none"]) -> list[object]: ...
    def close_part(self) -> None: ...
    def learnt(self, problem: Problem) -> list[object]: ...
    def diagram(self, colour: Colour, rows: tuple[str, ...]) -> list[list[str]]: ...


class CountingRequests(Protocol):
    def komi(self) -> float: ...
    def ruleset(self) -> str: ...
    def compensation(self) -> int: ...
    def prisoners(self, colour: Colour) -> int: ...
    def pass_secure(self, colour: Colour) -> list[str]: ...
    def is_lifeless(self, inner: Points) -> bool: ...
    def best_play(self) -> list[object]: ...
    def ownership(self) -> dict[str, float]: ...
    def value(self, region: Region) -> list[object]: ...
    def measures(self, game: Game) -> list[Fraction]: ...
    def sum(self, games: tuple[Game, ...]) -> Game: ...
    def negative(self, game: Game) -> Game: ...
    def cooled(self, game: Game, tax: int | Fraction) -> Game: ...
    def order(self, game: Game, other: Game) -> str: ...


class ShellRequests(Protocol):
    def begin(self) -> list[object]: ...
    def remark(self) -> str: ...
    def load(self, path: str, index: int) -> None: ...
    def board(self, spec: str) -> None: ...
    def play(self, moves: tuple[Move, ...]) -> None: ...
    def undo(self) -> None: ...
    def goto(self, move: int) -> None: ...
    def show(self, goal: str, path: str) -> str: ...
    def would_replace(self, path: str) -> bool: ...
    def save(self, path: str) -> None: ...
    def rules(self, paths: tuple[str, ...]) -> None: ...
    def help(self, name: str) -> str: ...


Requests = AlarmRequests | MessageRequests | SearchRequests | CountingRequests | ShellRequests
