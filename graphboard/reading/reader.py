"""From a question to a reading: widening the bounds, settling ko, and keeping to a budget."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from ..history import BLACK, EMPTY, PASS, WHITE
from ..kernel import Goban, Search
from .proof import NO_PROOF, RESTS_ON_KO, Flag, Proof, Question, Siege

UNBOUNDED = -1
TRUSTED_ESCAPE = 5  # fewer liberties make an escape only an estimate
LONGEST_ROUTE = 6  # moves: stones that are further apart are judged to be cut
MAX_MEMORY = 128 * 2**20  # in use; the arrays may be up to twice as large
SLICE = 4096  # nodes between looks at the clock

# Estimates skip the moves that are so much less likely to win than the best.
PRUNING = (0.04, 0.004, 1e-3, 2e-4, 2e-5)


NO_SIEGE = Siege((), (), ())


class Bounds(NamedTuple):
    """Landman's bounds, and the like for connections.

    A chain has escaped with more than `attack` liberties on the attacker's turn, or `defence` on
    its own. Stones are judged cut if they are more than `link` moves apart on their owner's turn,
    or `cut` on the opponent's, not counting what they were apart to begin with.
    """

    attack: int
    defence: int
    link: int = UNBOUNDED
    cut: int = UNBOUNDED

    def with_lead(self, moves: int) -> "Bounds":
        if self.link == UNBOUNDED:
            return self
        return self._replace(link=self.link + moves, cut=self.cut + moves)


class Scope(NamedTuple):
    """The widening steps for a capture, and for a connection."""

    name: str
    capture: tuple[Bounds, ...]
    connection: tuple[Bounds, ...]


LADDER, NET, EXACT = Bounds(2, 1), Bounds(2, 2), Bounds(UNBOUNDED, UNBOUNDED)
GLANCE = Scope("glance", (LADDER, NET, Bounds(3, 2)), (Bounds(2, 2, 2, 1),))
CONTACT = Scope("contact", (Bounds(0, 0),), (Bounds(0, 0, 2, 1),))  # to join is enough
TACTICS = Scope(
    "tactics",
    (*GLANCE.capture, Bounds(3, 3), Bounds(4, 3), Bounds(4, 4)),
    (Bounds(3, 3, 2, 1), Bounds(4, 4, 2, 2), Bounds(4, 4, 3, 2)),
)
TO_THE_END = Scope("to the end", (Bounds(5, 4), Bounds(5, 5), EXACT), (EXACT,))
LIFE = Scope("life", (EXACT,), ())
LIFE_GLANCE = Scope("life at a glance", (EXACT,), ())
SCOPES = {
    scope.name: scope for scope in (TACTICS, TO_THE_END, LIFE)
}  # those that the library keeps


class Effort(NamedTuple):
    """How hard to read one question."""

    nodes: int = 200_000
    scope: Scope = TACTICS
    forbidden: tuple[int, ...] = ()  # where the owner may not play
    deadline: float | None = None  # by time.monotonic
    poll: Callable[[], None] | None = None  # may raise, to cancel

    @property
    def size(self) -> float:
        """Roughly how many nodes it allows."""
        return (self.deadline - time.monotonic()) * 400_000 if self.deadline else self.nodes


class Reading(NamedTuple):
    question: Question
    proof: Proof
    is_proved: bool
    nodes: int = 0
    footprint: Proof | None = None  # if the budget ran out: its lens is all that was looked at
    rival: Proof | None = None  # if it is ko: how the loser wins if he may always retake
    hope: int = PASS  # if the proof was not finished: the move that looked likeliest to win


class Verdict(NamedTuple):
    winner: int
    proof: Proof
    flags: int
    escape: int

    @property
    def is_proof(self) -> bool:
        return not self.flags & NO_PROOF and not 0 < self.escape < TRUSTED_ESCAPE


class Spent(Exception):
    pass


class Budget:
    """What is left of an effort."""

    def __init__(self, effort: Effort, search: Search) -> None:
        self._effort, self._search = effort, search
        self._limit = search.nodes + effort.nodes

    def share(self, fraction: float) -> "Budget":
        deadline, now = self._effort.deadline, time.monotonic()
        part = self._effort._replace(
            nodes=int(fraction * (self._limit - self._search.nodes)),
            deadline=deadline and now + fraction * (deadline - now),
        )
        return Budget(part, self._search)

    def slice(self) -> int:
        return max(1, min(SLICE, self._limit - self._search.nodes))

    def check(self) -> None:
        effort = self._effort
        if effort.poll:
            effort.poll()
        if self._search.nodes >= self._limit or (
            effort.deadline and time.monotonic() > effort.deadline
        ):
            raise Spent
        if self._search.memory() > MAX_MEMORY:
            self._search.make_room()
            if self._search.memory() > 0.8 * MAX_MEMORY:
                raise Spent


class Reader:
    """Reads questions about whatever position a goban holds."""

    def __init__(self, goban: Goban, weights: bytes) -> None:
        self.goban = goban
        self.search = Search(goban, weights)

    def read(self, question: Question, effort: Effort) -> Reading:
        search = self.search
        start = search.nodes
        search.forbid(effort.forbidden)
        self.set_scene(question)
        route = search.pose(*question[:4])
        lead = max(0, min(route, LONGEST_ROUTE) - 1 - (question.mover == question.owner))
        steps = effort.scope.connection if route else effort.scope.capture
        attempt = Attempt(search, question, [bounds.with_lead(lead) for bounds in steps])
        budget = Budget(effort, search)
        if effort.scope in (GLANCE, CONTACT):
            attempt.widen(PRUNING[0], budget)
        elif effort.scope == LIFE_GLANCE:
            if not attempt.prove(budget.share(0.6)):
                attempt.refine(PRUNING[:1], budget)
        elif route and effort.scope == TACTICS:
            # A cut that leaves both stones on the board is never proved, so see first who wins.
            attempt.widen(PRUNING[0], budget.share(0.2))
            if attempt.is_cut():
                attempt.refine(PRUNING[1:2], budget.share(0.3))
            if not attempt.is_cut() and not attempt.prove(budget.share(0.5)):
                attempt.refine(PRUNING[1:], budget)
        elif question.siege:
            if not attempt.prove(budget.share(0.15)):
                attempt.refine(PRUNING[1:], budget.share(0.65))
                attempt.prove(budget)
        elif not attempt.prove(budget.share(0.6)):
            attempt.refine(PRUNING, budget)

        verdict, rival, footprint = attempt.verdict, attempt.rival, None
        if attempt.is_spent and not (verdict and verdict.is_proof and attempt.is_finished):
            odds, move = search.outlook()
            winner = question.mover if odds > 1 else BLACK + WHITE - question.mover
            footprint = Proof.of(search.extract(search.guess(winner, move)))
        proof = verdict.proof if verdict else footprint
        assert proof
        is_proved = not footprint and all(side.is_proof for side in (verdict, rival) if side)
        rival_proof = rival.proof if rival else None
        return Reading(
            question, proof, is_proved, search.nodes - start, footprint, rival_proof, attempt.hope
        )

    def find(self, proof: Proof, question: Question, depth: int = 0) -> Proof | None:
        """Return a proof, or a part up to `depth` moves below it, if it applies to the position."""
        self.set_scene(question)
        at = self.search.find(proof.data, proof.at, question.mover, depth)
        return Proof(proof.data, at) if at else None

    def lens(self, reading: Reading) -> list[int]:
        self.set_scene(reading.question)
        return self.search.lens_of(reading.proof.data, reading.proof.at)

    def set_scene(self, question: Question) -> None:
        self.search.besiege(question.owner, *(question.siege or NO_SIEGE))


class Attempt:
    """The searches for one question, and the best verdict that they have reached."""

    def __init__(self, search: Search, question: Question, steps: list[Bounds]) -> None:
        self.search, self.question, self.steps = search, question, steps
        self.verdict: Verdict | None = None
        self.rival: Verdict | None = None
        self.hope = PASS
        self.is_spent = False  # some search ran out of budget
        self.is_finished = False  # the verdict is from one that didn't

    def is_cut(self) -> bool:
        verdict = self.verdict
        return bool(verdict and verdict.winner != self.question.owner and verdict.flags & Flag.CUT)

    def prove(self, budget: Budget) -> bool:
        return self._improve(0, budget)

    def refine(self, prunings: tuple[float, ...], budget: Budget) -> None:
        """Estimate with less and less pruning, for as long as the budget lasts."""
        for least_share in prunings:
            if not self._improve(least_share, budget):
                return

    def _improve(self, least_share: float, budget: Budget) -> bool:
        """Search again. If that is not finished, keep the better of the two verdicts."""
        earlier, rival = self.verdict, self.rival
        is_finished = self.widen(least_share, budget)
        if not is_finished and earlier and self.verdict:
            # A siege has no bounds to widen, so a new winner lacks only the settling of a ko.
            overturns = self.question.siege and self.verdict.winner != earlier.winner
            if not overturns:
                self.verdict, self.rival = earlier, rival
        return is_finished

    def widen(self, least_share: float, budget: Budget) -> bool:
        """Widen the bounds until they no longer matter. Say whether that was within budget."""
        self.is_finished = False
        try:
            for bounds in list(self.steps):
                self.search.bound(*bounds)
                verdict = self._outright(least_share, budget) if self.question.siege else None
                verdict = verdict or self._run(EMPTY, EMPTY, least_share, budget)
                self.verdict, self.rival = verdict, None
                is_last = bounds is self.steps[-1]
                if verdict.flags & (Flag.KO_BAN | Flag.CYCLE) and (is_last or self._is_final()):
                    self._settle_ko(verdict, least_share, budget)
                if is_last or (self._is_final() and not self.verdict.flags & ~Flag.PRUNED):
                    break
                if not least_share and not self._is_final():
                    self.steps.remove(bounds)  # no estimate need go over this again
        except Spent:
            self.is_spent = True
            if least_share or self.hope == PASS:
                self.hope = self.search.outlook()[1]
            return False
        self.is_finished = True
        return True

    def _outright(self, least_share: float, budget: Budget) -> Verdict | None:
        """Fights for life are full of kos that are beside the point. Look past them first."""
        other = BLACK + WHITE - self.question.mover
        with suppress(Spent):
            verdict = self._search(budget.share(0.4), other, other, least_share, False)
            if not verdict.flags & (RESTS_ON_KO | Flag.CYCLE):
                return verdict
        return None

    def _is_final(self) -> bool:
        """Say whether wider bounds would leave the verdict as it is."""
        assert self.verdict
        winner, _, flags, escape = self.verdict
        return not (
            escape or flags & Flag.CUT or (flags & Flag.PRUNED and winner == self.question.owner)
        )

    def _settle_ko(self, plain: Verdict, least_share: float, budget: Budget) -> None:
        """The ko rule mattered, so read again with the loser free to retake every ko."""
        loser = BLACK + WHITE - plain.winner
        generous = self._run(loser, loser, least_share, budget)
        if generous.flags & Flag.CYCLE:  # going round for ever, as in a double ko, is no win
            generous = self._run(loser, plain.winner, least_share, budget)
        if generous.winner == loser and generous.flags & Flag.KO_RETAKE:
            self.rival = generous
        else:
            self.verdict = generous

    def _run(self, master: int, patient: int, least_share: float, budget: Budget) -> Verdict:
        verdict = self._search(budget, master, patient, least_share, False)
        if verdict.proof.move == PASS and verdict.flags & RESTS_ON_KO:
            # Waiting may win a ko in which nobody has a threat, but a player wants the move.
            with suppress(Spent):
                active = self._search(budget.share(0.2), master, patient, least_share, True)
                if active.winner == verdict.winner and not active.flags & ~verdict.flags:
                    return active
        return verdict

    def _search(self, budget: Budget, *manner: Any) -> Verdict:
        self.search.start(*manner)
        while not (winner := self.search.run(budget.slice())):
            budget.check()
        proof = Proof.of(self.search.extract(self.search.result()))
        return Verdict(winner, proof, proof.flags, proof.escape)
