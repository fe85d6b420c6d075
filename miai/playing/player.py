"""Choosing a move, and saying why."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from bridge.library.weights import strong_weights
from graphboard.board.families import handicap_points
from graphboard.board.history import EMPTY, PASS
from graphboard.errors import BoardError, MiaiError
from graphboard.formats.text import FilePath, located, read_bytes
from graphboard.network.ownership import overall
from graphboard.network.windows import unpack, window_on
from graphboard.play.tree_search import Line, Settings, TreeSearch

from ..position import Position
from .ending import Ending
from .knowledge import Knowledge


class Level(NamedTuple):
    visits: float
    temperature: float  # at 1 a move is drawn as often as it was searched, and at 0 the best is


LEVELS = [
    *(Level(0, temperature) for temperature in (1.3, 1.04, 0.8, 0.3)),
    *(Level(visits, 0.2) for visits in (10, 20, 45, 110, 350)),
    Level(math.inf, 0),
]
STRONGEST = len(LEVELS)
SECONDS = 1.0
OPENING, VARIETY = 0.04, 0.25  # the share of the board, and the least temperature until then
LIKELY_MOVES = 8
ENDING_VISITS = 60  # that any level takes to see whether the game is over
HOPELESS, SURE_OF_IT = 0.02, 40  # a win rate, and the visits before it resigns
MOSTLY_EMPTY = 0.6  # of the points, above which a game is too young to give up
SECONDS_PER_POINT = 0.002  # with less time than this, no endgame is solved


class Variation(NamedTuple):
    line: list[str]
    visits: int
    win_rate: float
    prior: float


@dataclass(frozen=True)
class Advice:
    """`move` is a point, "pass" or "resign". `win_rate` is that of the side to play."""

    position: Position
    move: str
    win_rate: float
    variations: list[Variation]  # the best first
    _explain: Callable[[], list[str]] = field(repr=False, compare=False)

    @cached_property
    def reasons(self) -> list[str]:
        return self._explain()

    @property
    def line(self) -> list[str]:
        return next((v.line for v in self.variations if v.line[0] == self.move), [])

    @property
    def playouts(self) -> int:
        """The lines that were searched."""
        return sum(variation.visits for variation in self.variations)

    @property
    def ownership(self) -> dict[str, float]:
        """From -1 for a point that is surely White's, to 1 for Black's."""
        answers = self.position.query("ownership(Point, Lead)", library=False).answers
        return {answer["Point"]: answer["Lead"] for answer in answers}

    def __str__(self) -> str:
        why = f" ({', '.join(self.reasons)})" if self.reasons else ""
        then = f", expecting {' '.join(self.line[1:6])}" if self.line[1:] else ""
        return f"{self.move}{why}: {self.position.to_play} wins {self.win_rate:.0%}{then}"


class Player:
    """Plays on any board.

    Levels 1 to 4 play what looks natural, ever less by chance. Levels 5 to 9 read ever more lines,
    and 10 reads for as long as it may. `options` are those of `Position.query`.
    """

    def __init__(
        self,
        level: int = STRONGEST,
        seconds: float | None = None,
        threads: int = 1,
        *,
        priors: FilePath | None = None,
        seed: int | None = None,
        knowledge: bool = True,
        plain: bool = False,
        **options: Any,
    ) -> None:
        if not 1 <= level <= STRONGEST:
            raise MiaiError(f"the level must be from 1 to {STRONGEST}")
        self.level, self.seconds = level, seconds or SECONDS
        self._settings = Settings(threads, flattening=0) if plain else Settings(threads)
        self._knowledge, self._is_guided = Knowledge(options), knowledge and not plain
        self._random = Random(seed)
        if priors is None:
            self._weights = strong_weights()
        else:
            with located(priors):
                self._weights = unpack(read_bytes(priors))
        self._search: TreeSearch | None = None
        self._stop = threading.Event()
        self._pondering: threading.Thread | None = None

    @property
    def name(self) -> str:
        return f"miai level {self.level}"

    def advise(
        self, position: Position, seconds: float | None = None, *, cleans_up: bool = False
    ) -> Advice:
        """Choose a move. With `cleans_up`, it takes the dead stones off before it passes."""
        start, seconds = time.monotonic(), self.seconds if seconds is None else seconds
        search, (visits, temperature) = self._turn_to(position), LEVELS[self.level - 1]
        likely = [line.moves[0] for line in search.lines(by_prior=True)[:LIKELY_MOVES]]
        cleans_up |= position.ruleset == "tromp-taylor"
        ending = Ending(position, overall(window_on(position, self._weights)), cleans_up=cleans_up)
        if ending.is_rout and _is_young(position):
            search.forbid([PASS])
        elif ending.is_near:
            search.confine(list(dict.fromkeys([*likely, *ending.loose_ends, PASS])))
            search.favour(dict.fromkeys([*ending.loose_ends, PASS], 1), least=0.1)
            visits, temperature = max(visits, ENDING_VISITS), 0
        elif position.step.ply < OPENING * len(position.board):
            temperature = max(temperature, VARIETY)
        exact = None
        if self._is_guided and visits:
            search.forbid(list(map(position.board.number, self._knowledge.lost_ladders(position))))
            if self.level == STRONGEST and seconds >= SECONDS_PER_POINT * len(position.board):
                exact = self._knowledge.exact_move(position, seconds)
        exact = None if exact == "pass" else exact
        search.run(
            seconds - (time.monotonic() - start), ENDING_VISITS if exact else visits, self._stop
        )

        lines = search.lines()
        chosen, best = self._drawn(lines, temperature), lines[0]
        move = exact or position.move_name(
            ending.choice(chosen, lines) if ending.is_near else chosen.moves[0]
        )
        is_lost = best.win_rate < HOPELESS and sum(line.visits for line in lines) >= SURE_OF_IT
        if is_lost and move != "pass" and not _is_young(position):
            move = "resign"

        def reasons() -> list[str]:
            return ["solved_endgame"] * (move == exact) + self._knowledge.reasons(position, move)

        return Advice(position, move, best.win_rate, self.variations(position), reasons)

    def _drawn(self, lines: list[Line], temperature: float) -> Line:
        moves = [line for line in lines if line.moves[0] != PASS]
        if not (temperature and moves):
            return lines[0]
        most = max(line.visits + line.prior for line in moves)
        odds = [((line.visits + line.prior) / most) ** (1 / temperature) for line in moves]
        return self._random.choices(moves, odds)[0]

    def handicap(self, position: Position, stones: int) -> list[str]:
        """Return points for Black's handicap: the usual ones, or else the likeliest far apart."""
        if not 2 <= stones <= len(position.board) // 2:
            raise MiaiError("invalid number of stones")
        with suppress(BoardError):
            return handicap_points(position.board, stones)
        points: list[str] = []
        for _ in range(stones):
            self._turn_to(here := position.edit(points, to_play="black"))
            liberties = {point for chain in here.chains for point in chain.liberties}
            moves = [v.line[0] for v in self.variations(here) if v.line[0] != "pass"]
            points.append(min(moves, key=lambda move: move in liberties))
        return points

    def with_handicap(self, position: Position, stones: int) -> Position:
        """Return an empty position with Black's stones on it, and White to play."""
        if any(position.colours):
            raise MiaiError("a handicap needs an empty board")
        return position.edit(self.handicap(position, stones), to_play="white").declaring(stones)

    def ponder(
        self, position: Position, seconds: float = math.inf, among: Collection[str] | None = None
    ) -> None:
        """Think in the background, of some moves or all, until `advise`, `ponder` or `rest`."""
        search = self._turn_to(position)
        if among is not None:
            search.confine([position.board.numbers.get(move, PASS) for move in among])
        arguments = seconds, 10**9, self._stop
        self._pondering = threading.Thread(target=search.run, args=arguments, daemon=True)
        self._pondering.start()

    def rest(self) -> None:
        self._stop.set()
        if self._pondering:
            self._pondering.join()
        self._pondering = None
        self._stop.clear()

    def variations(self, position: Position) -> list[Variation]:
        """Return what is known so far of the position that was last thought about."""
        assert self._search
        return [
            Variation([position.move_name(move) for move in line.moves], *line[1:4])
            for line in self._search.lines()
        ]

    def _turn_to(self, position: Position) -> TreeSearch:
        self.rest()
        if not self._search or self._search.board != position.board:
            self._search = TreeSearch(position.board, self._weights, self._settings)
        self._search.turn_to(position)
        return self._search


def _is_young(position: Position) -> bool:
    return position.colours.count(EMPTY) > MOSTLY_EMPTY * len(position.board)
