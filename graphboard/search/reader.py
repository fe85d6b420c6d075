"""From a question to a reading."""

from typing import NamedTuple

from ..board.history import BLACK, PASS, WHITE
from ..kernel import Goban, Search
from ..proof.assumptions import FEWEST_THREATS, Assumptions
from ..proof.formulas import Formula
from ..proof.goals import LifeGoal, Question
from ..proof.outcomes import Outcome
from ..proof.proofs import RESTS_ON_KO, Proof
from .attempts import Attempt, Life, Tactics
from .effort import CONTACT, EXACT, GLANCE, LIFE, TACTICS, UNBOUNDED, WIDEST, Bounds, Budget, Effort
from .searches import Searches
from .sums import Sums

LONGEST_ROUTE = 6  # moves: stones that are further apart are judged to be cut
QUICK_MOVES, QUICK_SHARE = (1, 2), 0.1  # the short wins that are looked for first, and the budget
NO_LIFE_GOAL = LifeGoal((), (), ())

# Estimates skip the moves that are so much less likely to win than the best.
PRUNING = (0.04, 0.004, 1e-3, 2e-4, 2e-5)


class Reading(NamedTuple):
    """What the search believes."""

    question: Question
    proof: Proof
    is_read_out: bool  # its proofs are whole, and so are worth checking
    nodes: int = 0
    footprint: Proof | None = None  # if the budget ran out: its lens is what the estimate rests on
    rival: Proof | None = None  # if it is ko: how the loser wins if he may always retake
    likeliest: int = PASS  # if the proof was not finished: the move that looked likeliest to win
    chance: float | None = None  # and if it is about life: the mover's, as the search judged it

    @property
    def proofs(self) -> list[Proof]:
        return [self.proof, self.rival] if self.rival else [self.proof]

    @property
    def outcome(self) -> Outcome:
        """What the owner gets."""
        outcome = Outcome.GOOD_KO if self.rival else Outcome.SUCCESS
        return outcome if self.proof.winner == self.question.owner else outcome.for_opponent()

    @property
    def move(self) -> int:
        """How the mover wins, outright or if he wins the ko. If he doesn't, it is a pass."""
        return next((proof.move for proof in self.proofs if proof.move is not None), PASS)

    @property
    def assumptions(self) -> Assumptions:
        """What the search took for granted. Those of a theorem are the checker's to list."""
        life, assumed = self.question.life, Assumptions()
        for proof in self.proofs:
            if life:
                stones = (stone for need in proof.needs for stone in need.stones)
                assumed |= Assumptions(safe=frozenset(life.safe).intersection(stones))
            else:
                assumed |= Assumptions(escape=proof.escape)
        if life and self.proof.flags & RESTS_ON_KO and not self.rival:
            return assumed.with_threats(BLACK + WHITE - self.proof.winner, FEWEST_THREATS)
        return assumed


class Reader:
    """Reads questions about whatever position a goban holds."""

    def __init__(self, goban: Goban, weights: bytes, is_sampling: bool = False) -> None:
        self.goban = goban
        self.searches = Searches(goban, weights, is_sampling)
        self.search = self.searches.common

    def forget(self) -> None:
        self.searches.forget()

    def read(self, question: Question, effort: Effort) -> Reading:
        is_long = effort.scope == LIFE
        self.search, is_resumed = self.searches.for_question(question, is_long=is_long)
        search = self.search
        start = search.nodes
        search.forbid(question.avoided)
        self.set_scene(question)
        if question.life and not (question.life.needs_all or question.avoided):
            sums = Sums(self.searches, search, question.owner, question.life)
            effort = effort._replace(summed=sums)
        budget = Budget(effort, search)
        if is_resumed:
            search.resume(question.mover)
        elif question.formula:
            if proof := self._quick_win(question, question.formula, budget.share(QUICK_SHARE)):
                return Reading(question, proof, True, search.nodes - start)
            route = self._pose(question, question.formula)
        else:
            route = search.pose(*question[:4])
            if effort.leaves and not question.life:
                search.look_up_in(effort.leaves)
            if effort.model:
                search.follow(effort.model.data)
        attempt: Attempt
        if question.life:
            attempt = Life(search, question)
            attempt.read(budget)
        else:
            attempt = self._tactics(question, route, effort, budget)

        verdict, rival, footprint = attempt.verdict, attempt.rival, None
        if attempt.is_spent and not (verdict and verdict.is_proof and attempt.is_finished):
            footprint = attempt.footprint()
        proof = verdict.proof if verdict else footprint
        assert proof
        is_read_out = not footprint and all(side.is_proof for side in (verdict, rival) if side)
        nodes, rival_proof = search.nodes - start, rival.proof if rival else None
        return Reading(
            question,
            proof,
            is_read_out,
            nodes,
            footprint,
            rival_proof,
            attempt.likeliest,
            attempt.chance,
        )

    def _pose(self, question: Question, formula: Formula) -> int:
        self.search.state(formula.packed, formula.facts.data, formula.facts.call)
        moves = UNBOUNDED if formula.moves is None else formula.moves
        return self.search.pose_stated(formula.side, list(formula.points), moves, *question[2:4])

    def _quick_win(self, question: Question, formula: Formula, budget: Budget) -> Proof | None:
        """The networks know captures and connections, and may overlook a shorter way to a goal."""
        for moves in (n for n in QUICK_MOVES if formula.moves is None or n < formula.moves):
            self._pose(question, formula._replace(moves=moves))
            attempt = Tactics(self.search, question, [EXACT])
            if not attempt.prove(budget):
                return None
            verdict = attempt.verdict
            if verdict and verdict.winner == formula.side and not (verdict.flags or attempt.rival):
                return verdict.proof
        return None

    def _tactics(self, question: Question, route: int, effort: Effort, budget: Budget) -> Tactics:
        attempt = Tactics(self.search, question, _steps(question, route, effort))
        if effort.scope in (GLANCE, CONTACT):
            attempt.widen(PRUNING[0], budget)
        elif effort.scope == WIDEST:
            attempt.prove(budget)
        elif question.formula and question.formula.moves is not None:
            attempt.prove(budget)  # the networks would prune the defences that only gain time
        elif route and effort.scope == TACTICS:
            # A cut that leaves both stones on the board is never proved, so see first who wins.
            attempt.widen(PRUNING[0], budget.share(0.2))
            if attempt.is_cut():
                attempt.refine(PRUNING[1:2], budget.share(0.3))
            if not attempt.is_cut() and not attempt.prove(budget.share(0.5)):
                attempt.refine(PRUNING[1:], budget)
        elif not attempt.prove(budget.share(0.6)):
            attempt.refine(PRUNING, budget)
        return attempt

    def pose(self, question: Question) -> Search:
        """Return a search that has been given a question, and has read nothing."""
        self.search, _ = self.searches.for_question(question._replace(life=None), is_long=False)
        self.set_scene(question)
        self.search.pose(*question[:4])
        return self.search

    def guess(
        self, question: Question, lens: list[int], winner: int, move: int, flags: int, escape: int
    ) -> Proof:
        """Return a record of an earlier reading's verdict, which proves nothing."""
        search = self.pose(question)
        proof = Proof.of(search.extract(search.guess(winner, move, lens)))
        return proof.noting(flags, escape)

    def find(self, proof: Proof, question: Question, depth: int = 0) -> Proof | None:
        """Return a proof, or a part up to `depth` moves below it, if it applies to the position."""
        self.set_scene(question)
        at = self.search.find(proof.data, proof.at, question.mover, depth)
        return Proof(proof.data, at) if at else None

    def lens(self, reading: Reading) -> set[int]:
        """Return the points that a reading rests on, with enough liberties of its chains named."""
        self.set_scene(reading.question)
        lenses = (self.search.lens_of(proof.data, proof.at) for proof in reading.proofs)
        return set(reading.question.targets).union(*lenses)

    def set_scene(self, question: Question) -> None:
        self.search.set_life_goal(question.owner, *(question.life or NO_LIFE_GOAL))


def _steps(question: Question, route: int, effort: Effort) -> list[Bounds]:
    """Return the bounds to widen through. A limit on the moves is bound enough."""
    formula = question.formula
    if formula and formula.moves is not None:
        return [EXACT]
    joiner, margin = (formula.side, formula.margin) if formula else (question.owner, 0)
    lead = max(0, min(route, LONGEST_ROUTE) - 1 - (question.mover == joiner))
    steps = effort.scope.connection if route else effort.scope.capture
    return [bounds.with_lead(lead).with_margin(margin) for bounds in steps]
