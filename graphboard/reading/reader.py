"""From a question to a reading: widening the bounds, settling ko, and keeping to a budget."""

import time
from collections.abc import Callable
from typing import NamedTuple

from ..history import BLACK, EMPTY, PASS, WHITE
from ..kernel import Goban, Search
from .proof import NO_PROOF, RESTS_ON_KO, Flag, Proof, Question

TRUSTED_ESCAPE = 5  # fewer liberties make an escape only an estimate
LONGEST_ROUTE = 6  # moves: stones that are further apart are judged to be cut
MAX_MEMORY = 128 * 2**20  # in use; the arrays may be up to twice as large
SLICE = 4096  # nodes between looks at the clock

TUNE = [2.5, 3.0, 0.15, 1.0, 0.3, 3.0, 0.05, 0.002, 0.01, 0.05, 16, 0, 0.6, 0.7, 0.4, 1, 0.3]


class Bounds(NamedTuple):
    """Landman's bounds, and the like for connections. Zero is no bound.

    A chain has escaped with more than `attack` liberties on the attacker's turn, or `defence` on
    its own. Stones are judged cut if they are more than `link` moves apart on their owner's turn,
    or `cut` on the opponent's, not counting what they were apart to begin with.
    """

    attack: int
    defence: int
    link: int = 0
    cut: int = 0


class Scope(NamedTuple):
    """The widening steps for a capture, and for a connection."""

    name: str
    capture: tuple[Bounds, ...]
    connection: tuple[Bounds, ...]


LADDER, NET, EXACT = Bounds(2, 1), Bounds(2, 2), Bounds(0, 0)
GLANCE = Scope("glance", (LADDER, NET, Bounds(3, 2)), (Bounds(2, 2, 2, 1),))
TACTICS = Scope(
    "tactics",
    (*GLANCE.capture, Bounds(3, 3), Bounds(4, 3), Bounds(4, 4)),
    (Bounds(3, 3, 2, 1), Bounds(4, 4, 2, 2), Bounds(4, 4, 3, 2)),
)
TO_THE_END = Scope("to the end", (Bounds(5, 4), Bounds(5, 5), EXACT), (EXACT,))
SCOPES = {scope.name: scope for scope in (TACTICS, TO_THE_END)}  # those that the library keeps


class Effort(NamedTuple):
    """How hard to read one question."""

    nodes: int = 200_000
    scope: Scope = TACTICS
    forbidden: tuple[int, ...] = ()  # where the owner may not play
    deadline: float | None = None  # by time.monotonic
    poll: Callable[[], None] = lambda: None  # may raise, to cancel


class Reading(NamedTuple):
    question: Question
    proof: Proof
    is_proved: bool
    nodes: int = 0
    footprint: Proof | None = None  # if the budget ran out: its lens is all that was looked at
    rival: Proof | None = None  # if it is ko: how the loser wins if he may always retake


class Verdict(NamedTuple):
    winner: int
    record: int
    flags: int
    escape: int


class Spent(Exception):
    pass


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
        steps = effort.scope.connection if route else effort.scope.capture
        verdict = rival = footprint = None
        try:
            for bounds in steps:
                attack, defence, link, cut = bounds
                search.bound(attack, defence, link and link + head_start, cut and cut + head_start)
                verdict, rival = self._run(EMPTY), None
                may_widen = verdict.escape or verdict.flags & Flag.PRUNED
                if verdict.flags & (Flag.KO_BAN | Flag.CYCLE) and (bounds is steps[-1] or not may_widen):
                    verdict, rival = self._settle_ko(verdict)
                if not verdict.escape and not verdict.flags:
                    break
        except Spent:
            odds, move = search.outlook()
            winner = question.mover if odds > 1 else BLACK + WHITE - question.mover
            footprint = self._extract(search.guess(winner, move))
        proof = self._extract(verdict.record) if verdict else footprint
        assert proof
        is_proved = not (footprint or proof.flags & NO_PROOF or 0 < proof.escape < TRUSTED_ESCAPE)
        rival_proof = self._extract(rival.record) if rival else None
        return Reading(question, proof, is_proved, search.nodes - start, footprint, rival_proof)

    def _settle_ko(self, plain: Verdict) -> tuple[Verdict, Verdict | None]:
        """The ko rule mattered, so read again with the loser free to retake every ko."""
        generous = self._run(BLACK + WHITE - plain.winner)
        if not generous.flags & (Flag.KO_RETAKE | Flag.CYCLE):
            return generous, None
        return plain, generous if (plain.flags | generous.flags) & RESTS_ON_KO else None

    def _run(self, master: int) -> Verdict:
        search, effort = self.search, self._effort
        search.start(master)
        while not (winner := search.run(max(1, min(SLICE, self._limit - search.nodes)))):
            effort.poll()
            if (
                search.nodes >= self._limit
                or search.memory() > MAX_MEMORY
                or (effort.deadline and time.monotonic() > effort.deadline)
            ):
                raise Spent
        return Verdict(winner, *search.result())

    def _extract(self, record: int) -> Proof:
        return Proof.of(self.search.extract(record))
