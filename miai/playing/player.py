"""Choosing a move, and saying why."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Collection
from contextlib import suppress
from typing import Any, NamedTuple

from bridge.library.weights import built_in_weights
from graphboard.board.families import handicap_points
from graphboard.board.history import BLACK, EMPTY, PASS, WHITE
from graphboard.board.position import colour_number
from graphboard.errors import BoardError, MiaiError
from graphboard.formats.text import FilePath, located, read_bytes
from graphboard.kernel import Playouts
from graphboard.network.priors import Weights
from graphboard.play import tree_search

from ..position import Position
from .knowledge import Knowledge

STRONGEST = 10
SECONDS = 1.0
HOPELESS = 0.06  # a win rate
SURE_OF_IT = 800  # playouts, before it resigns
FIRM = 0.6  # of ownership
MOSTLY_EMPTY = 0.6  # of the points, above which a game is too young to end or give up
SECONDS_PER_POINT = 0.001  # with less time than this, the rules are not asked for candidates


class Variation(NamedTuple):
    line: list[str]
    visits: int
    win_rate: float
    prior: float


class Advice(NamedTuple):
    """`move` is a point, "pass" or "resign". `win_rate` is that of the side to play."""

    position: Position
    move: str
    win_rate: float
    reasons: list[str]
    variations: list[Variation]  # the best first

    @property
    def line(self) -> list[str]:
        return next((v.line for v in self.variations if v.line[0] == self.move), [])

    @property
    def playouts(self) -> int:
        return sum(variation.visits for variation in self.variations)

    @property
    def ownership(self) -> dict[str, float]:
        """From -1 for a point that is surely White's, to 1 for Black's."""
        return dict(zip(self.position.board.names, _ownership(self.position), strict=True))

    def __str__(self) -> str:
        why = f" ({', '.join(self.reasons)})" if self.reasons else ""
        then = f", expecting {' '.join(self.line[1:6])}" if self.line[1:] else ""
        return f"{self.move}{why}: {self.position.to_play} wins {self.win_rate:.0%}{then}"


class Player:
    """Plays on any board.

    Level 1 looks no further than the rules' candidates. Levels 2 to 9 play ever more games out,
    and 10 plays them for as long as it may. `options` are those of `Position.query`.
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
        self._settings = tree_search.Settings(threads, seed, plain)
        self._knowledge = Knowledge(options) if knowledge and not plain else None
        if plain:
            self._weights = built_in_weights().blank()
        elif priors is None:
            self._weights = built_in_weights()
        else:
            with located(priors):
                self._weights = Weights.unpack(read_bytes(priors), built_in_weights().network)
        self._search: tree_search.TreeSearch | None = None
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
        search = self._turn_to(position)
        least = SECONDS_PER_POINT * len(position.board)
        knowledge = self._knowledge if seconds >= least else None
        # A low level is soon done with its playouts, and should not wait long for the rules.
        reading = seconds if self.level == STRONGEST else min(seconds, self.level * least)
        candidates = knowledge.candidates(position, reading / 8) if knowledge else {}
        search.favour({position.board.numbers[p]: 1 + c.value / 8 for p, c in candidates.items()})
        move = None
        if knowledge and self.level > 1:
            search.follow(knowledge.proofs(position, reading / 12))
            knowledge.read_ahead(position)
            move = knowledge.exact_move(position, seconds) if self.level == STRONGEST else None
        elif candidates:
            move = max(candidates, key=lambda point: candidates[point].value)
        reasons = ["solved_endgame"] if move and self.level > 1 else []
        if self._is_over(position, cleans_up or position.ruleset == "tromp-taylor"):
            move, reasons = "pass", []
        elif move == "pass":
            move, reasons = None, []
        games = math.inf if self.level == STRONGEST else (self.level > 1) * 3**self.level
        left = seconds - (time.monotonic() - start)
        search.run(left, min(games, 200) if move else games, self._stop)

        variations = self.variations(position)
        best = variations[0]
        is_lost = best.win_rate < HOPELESS and best.visits and self._has_looked(variations)
        move = move or ("resign" if is_lost and not _is_young(position) else best.line[0])
        reasons += candidates[move].reasons if move in candidates else []
        return Advice(position, move, best.win_rate, reasons, variations)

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
            moves = [variation.line[0] for variation in self.variations(here)]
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

    def _has_looked(self, variations: list[Variation]) -> bool:
        return sum(variation.visits for variation in variations) >= SURE_OF_IT

    def _turn_to(self, position: Position) -> tree_search.TreeSearch:
        self.rest()
        if not self._search or self._search.board != position.board:
            self._search = tree_search.TreeSearch(position.board, self._weights, self._settings)
        self._search.turn_to(position)
        return self._search

    def _is_over(self, position: Position, cleans_up: bool) -> bool:
        """It is over when every stone's fate is clear, and each open region has one owner."""
        colours, adjacency = position.colours, position.board.adjacency
        has_passed = position.last_move == "pass"
        if not has_passed and _is_young(position):
            return False
        leads = _ownership(position, 100 if has_passed else 16)
        owners = [BLACK if lead > FIRM else WHITE if lead < -FIRM else EMPTY for lead in leads]
        if cleans_up and BLACK + WHITE - colour_number(position.to_play) in (
            colour for colour, owner in zip(colours, owners, strict=True) if owner != colour
        ):
            return False
        for point, owner in enumerate(owners):
            if not owner:
                return False
            is_open = colours[point] != owner
            if is_open and any(owners[other] != owner for other in adjacency[point]):
                return False
        return True


def _is_young(position: Position) -> bool:
    return position.colours.count(EMPTY) > MOSTLY_EMPTY * len(position.board)


def _ownership(position: Position, games: int = 200) -> list[float]:
    return [lead / games for lead in Playouts(position.goban()).ownership(games)]
