"""From a question to a reading: widening the bounds, settling ko, and keeping to a budget."""

import time
from collections.abc import Callable
from typing import NamedTuple

from ..history import BLACK, EMPTY, PASS, WHITE
from ..kernel import Goban, Search
from .proof import NO_PROOF, RESTS_ON_KO, Flag, Proof, Question

Bounds = tuple[int, int]

# Landman's bounds: with more liberties than these, with the attacker or the defender to move,
# a chain has escaped. The first reads ladders, and the second nets.
WIDENING: tuple[Bounds, ...] = ((2, 1), (2, 2), (3, 2), (3, 3), (4, 3), (4, 4), (5, 4), (5, 5))
EXACT = (0, 0, 0, 0)
LINKS = [((2, 2), (2, 1)), ((3, 3), (2, 2)), ((4, 4), (3, 2))]
TRUSTED_ESCAPE = 5  # fewer liberties make an escape only an estimate
SMALL_BOARD = 26  # empty points
LONGEST_ROUTE = 6  # moves: stones that are further apart are judged to be cut
MAX_MEMORY = 256 * 2**20
SLICE = 4096  # nodes between looks at the clock

TUNE = [1.5, 1.0, 0.5, 1.0, 0.3, 3.0, 0.05, 0.002, 0.01, 0.05, 8, 0]


class Effort(NamedTuple):
    """How hard to read one question."""

    nodes: int = 200_000
    widest: Bounds = (4, 4)
    forbidden: tuple[int, ...] = ()  # where the owner may not play
    deadline: float | None = None  # by time.monotonic
    poll: Callable[[], None] = lambda: None  # may raise, to cancel


class Reading(NamedTuple):
    proof: Proof
    is_proved: bool
    nodes: int
    footprint: Proof | None = None  # if the budget ran out: its lens is all that was looked at

    @property
    def is_ko(self) -> bool:
        """Whether the loser would win if he could retake a ko at once, or may for all we know."""
        return bool(self.proof.flags & RESTS_ON_KO)


class Verdict(NamedTuple):
    winner: int
    record: int
    flags: int
    escape: int


class Reader:
    """Reads questions about whatever position a goban holds."""

    def __init__(self, goban: Goban, weights: bytes) -> None:
        self.goban = goban
        self.search = Search(goban, weights)
        for i, x in enumerate(TUNE):
            self.search.tune[i] = x

    def read(self, question: Question, effort: Effort) -> Reading:
        search = self.search
        start = search.nodes
        self._effort, self._limit = effort, start + effort.nodes
        search.forbid(effort.forbidden)
        route = search.pose(*question)
        head_start = max(0, min(route, LONGEST_ROUTE) - 1 - (question.mover == question.owner))
        steps = [(*bounds, 0, 0) for bounds in WIDENING if bounds <= effort.widest]
        if route:
            steps = [
                (*b, l + head_start, c + head_start) for b, (l, c) in LINKS if b <= effort.widest
            ]
        is_small = effort.widest > (3, 3) and self.goban.is_crowded(SMALL_BOARD)
        verdict = None
        is_finished = True
        for bounds in [*steps, EXACT] if is_small else steps:
            search.bound(*bounds)
            latest = self._settle_ko()
            if latest is None:
                is_finished = False
                break
            verdict = latest
            if not verdict.escape and not verdict.flags:
                break
        if verdict is None:
            odds, move = search.outlook()
            winner = question.mover if odds > 1 else BLACK + WHITE - question.mover
            record = search.guess(winner, move)
        else:
            record = verdict.record
        proof = Proof.of(search.extract(record))
        is_proved = (
            not proof.flags & NO_PROOF
            and (is_finished or not (is_small or proof.flags))
            and not 0 < proof.escape < TRUSTED_ESCAPE
        )
        footprint = None
        if not is_finished:
            footprint = Proof.of(search.extract(search.guess(EMPTY, PASS))) if verdict else proof
        return Reading(proof, is_proved, search.nodes - start, footprint)

    def _settle_ko(self) -> Verdict | None:
        """Read with the plain ko rule. If that mattered, let the loser retake every ko."""
        plain = self._run(EMPTY)
        if plain is None or not plain.flags & (Flag.KO_BAN | Flag.CYCLE):
            return plain
        generous = self._run(BLACK + WHITE - plain.winner)
        if generous and not generous.flags & (Flag.KO_RETAKE | Flag.CYCLE):
            return generous
        return plain

    def _run(self, master: int) -> Verdict | None:
        search, effort = self.search, self._effort
        search.start(master)
        while not (winner := search.run(max(1, min(SLICE, self._limit - search.nodes)))):
            effort.poll()
            if (
                search.nodes >= self._limit
                or search.memory() > MAX_MEMORY
                or (effort.deadline and time.monotonic() > effort.deadline)
            ):
                return None
        return Verdict(winner, *search.result())
