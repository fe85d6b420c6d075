"""The searches that one question takes: widening the bounds, and settling ko."""

from contextlib import suppress
from typing import NamedTuple

from ..board.history import BLACK, EMPTY, PASS, WHITE
from ..kernel import Search
from ..proof.assumptions import FEWEST_LIBERTIES, FEWEST_THREATS
from ..proof.goals import Question
from ..proof.proofs import NO_PROOF, RESTS_ON_KO, Flag, Proof
from .effort import Bounds, Budget, Spent

ENDLESS = 99  # ko threats
SURVIVAL = 0.64  # the least belief that is taken for life, as kills are the harder to see
FORCING = 0.75  # the least that is taken for reaching a stated goal, as no network knows those
KO_GAP = 0.4  # what threats must add to a belief, for an unfinished fight to be taken for ko
FAIR_TRIAL = 30_000  # nodes, before a search of tactics may be stopped early
# After so many nodes, beliefs in life between these seldom change sides, and bring no proof.
CLEAR = (700, 0.13, 0.33), (700, 0.8, 0.9), (4_000, 0.1, 0.4), (4_000, 0.74, 0.92)
BUSY = 0.2  # how often a move was played, against the commonest, for an estimate to rest on it
UNSURE = Flag.CYCLE | Flag.PRUNED


class SearchOptions(NamedTuple):
    """How one search treats ko, and what it leaves out."""

    threat_holder: int = EMPTY  # who has ko threats
    threats: int = 0
    cycle_winner: int = EMPTY  # who wins a cycle, if not the side that is content to wait
    least_share: float = 0  # moves with less than this share of the best's chance are pruned
    must_move: bool = False


class Verdict(NamedTuple):
    winner: int
    proof: Proof
    flags: int
    escape: int

    @classmethod
    def of(cls, search: Search, record: int) -> "Verdict":
        proof = Proof.of(search.extract(record))
        return cls(proof.winner, proof, proof.flags, proof.escape)

    @property
    def is_proof(self) -> bool:
        return not self.flags & NO_PROOF and not 0 < self.escape < FEWEST_LIBERTIES


class Attempt:
    """The best verdict that a question's searches have reached."""

    def __init__(self, search: Search, question: Question) -> None:
        self.search, self.question = search, question
        self.verdict: Verdict | None = None
        self.rival: Verdict | None = None  # if it is ko: how the loser wins with threats
        self.likeliest = PASS
        self.chance: float | None = None  # the mover's, if it was only judged
        self.is_spent = False  # some search ran out of budget
        self.is_finished = False  # the verdict is from one that didn't
        self.is_estimate = False  # it is from one that pruned, and came to an end

    def guess(self, outlook: tuple[float, int] | None = None) -> Verdict:
        """Return what an unfinished search believes, or else these odds on the mover and move."""
        chance, move = outlook or self.search.outlook()
        mover = self.question.mover
        winner = mover if self._is_winning(chance) else _foe(mover)
        return Verdict.of(self.search, self.search.guess(winner, move, (), BUSY))

    def footprint(self) -> Proof:
        """Return the estimate alone, with a lens of the points that the search was busy with."""
        if not self.verdict:
            return self.guess().proof
        move = self.verdict.proof.move
        record = self.search.guess(self.verdict.winner, PASS if move is None else move, (), BUSY)
        return Proof.of(self.search.extract(record)).noting(self.verdict.flags, self.verdict.escape)

    def _is_winning(self, chance: float) -> bool:
        if formula := self.question.formula:
            least = 1 if formula.moves is not None else FORCING  # the networks count no moves
            return chance > least if self.question.mover == formula.side else chance >= 1 - least
        if not self.question.life:
            return chance > 0.5
        return chance > (SURVIVAL if self.question.mover == self.question.owner else 1 - SURVIVAL)

    def _run(self, options: SearchOptions, budget: Budget) -> Verdict:
        self.search.start(*options)
        return self._with_a_move(self._go_on(budget), options, budget)

    def _with_a_move(self, verdict: Verdict, options: SearchOptions, budget: Budget) -> Verdict:
        """Waiting may win a ko in which nobody has a threat, but a player wants the move."""
        if verdict.proof.move == PASS and verdict.flags & RESTS_ON_KO:
            with suppress(Spent):
                self.search.start(*options._replace(must_move=True))
                active = self._go_on(budget.share(0.2))
                if active.winner == verdict.winner and not active.flags & ~verdict.flags:
                    return active
        return verdict

    def _go_on(self, budget: Budget) -> Verdict:
        while not self.search.run(budget.slice()):
            budget.check()
            if budget.stops_early and self._is_futile():
                raise Spent
        return Verdict.of(self.search, self.search.result())

    def _is_futile(self) -> bool:
        """A search that is on its way to a proof soon grows sure of the result. One that hasn't
        seldom finishes, and goes on only for a life that it can't yet judge."""
        chance, work, _ = self.search.opinion(self.search.root, self.question.mover)
        if not self.question.life:
            return work > FAIR_TRIAL and not self.question.formula and 0.1 < chance < 0.8
        survival = chance if self.question.mover == self.question.owner else 1 - chance
        return any(work > trial and low < survival < high for trial, low, high in CLEAR)

    def _settle_ko(
        self, plain: Verdict, generous: Verdict, options: SearchOptions, budget: Budget
    ) -> None:
        """Weigh the result without threats against that with threats for its loser."""
        if generous.flags & Flag.CYCLE:  # going round for ever, as in a double ko, is no win
            generous = self._run(options._replace(cycle_winner=plain.winner), budget)
        overturns = generous.winner != plain.winner
        if overturns and generous.flags & Flag.KO_RETAKE:
            self.verdict, self.rival = plain, generous
        elif (
            overturns
            and plain.flags & ~generous.flags & Flag.CYCLE
            and generous.flags & Flag.KO_BAN
        ):
            # He needed no threat after all, so now it is the other side that must have them.
            options = options._replace(threat_holder=plain.winner, cycle_winner=plain.winner)
            self._settle_ko(generous, self._run(options, budget), options, budget)
        else:
            self.verdict, self.rival = generous, None


class Tactics(Attempt):
    """A capture, a connection, or a goal that a rule states."""

    def __init__(self, search: Search, question: Question, steps: list[Bounds]) -> None:
        super().__init__(search, question)
        self.steps = steps
        formula = question.formula
        self.joiner = formula.side if formula else question.owner
        self.defender = _foe(formula.side) if formula else question.owner

    def is_cut(self) -> bool:
        verdict = self.verdict
        return bool(verdict and verdict.winner != self.joiner and verdict.flags & Flag.CUT)

    def prove(self, budget: Budget) -> bool:
        return self._improve(0, budget)

    def refine(self, prunings: tuple[float, ...], budget: Budget) -> None:
        """Estimate with less and less pruning, for as long as the budget lasts."""
        budget = budget.for_estimating()
        for least_share in prunings:
            if not self._improve(least_share, budget):
                return
            self.is_estimate = True

    def _improve(self, least_share: float, budget: Budget) -> bool:
        """Search again. If that is not finished, keep the earlier verdict."""
        earlier, rival = self.verdict, self.rival
        is_finished = self.widen(least_share, budget)
        if not is_finished and earlier:
            self.verdict, self.rival = earlier, rival
        return is_finished

    def widen(self, least_share: float, budget: Budget) -> bool:
        """Widen the bounds until they no longer matter. Say whether that was within budget."""
        self.is_finished = False
        try:
            for bounds in list(self.steps):
                self.search.bound(*bounds)
                plain = self._run(SearchOptions(least_share=least_share), budget)
                self.verdict, self.rival = plain, None
                is_last = bounds is self.steps[-1]
                if plain.flags & (Flag.KO_BAN | Flag.CYCLE) and (is_last or self._is_final()):
                    options = SearchOptions(
                        _foe(plain.winner), ENDLESS, _foe(plain.winner), least_share
                    )
                    self._settle_ko(plain, self._run(options, budget), options, budget)
                if is_last or (self._is_final() and not self.verdict.flags & ~Flag.PRUNED):
                    break
                if not least_share and not self._is_final():
                    self.steps.remove(bounds)  # no estimate need go over this again
        except Spent:
            self.is_spent = True
            if least_share or self.likeliest == PASS:
                self.likeliest = self.search.outlook()[1]
            return False
        self.is_finished = True
        return True

    def _is_final(self) -> bool:
        """Say whether wider bounds would leave the verdict as it is."""
        assert self.verdict
        winner, _, flags, escape = self.verdict
        return not (escape or flags & Flag.CUT or (flags & Flag.PRUNED and winner == self.defender))


class Life(Attempt):
    """A fight for life. Most of its kos are beside the point, so it looks past them first.

    A side wins outright if it does so against threats. It is ko if whoever has them wins.
    """

    def read(self, budget: Budget) -> None:
        mover, other = self.question.mover, _foe(self.question.mover)
        with_threats = {side: SearchOptions(side, FEWEST_THREATS, side) for side in (mover, other)}
        wins, chances, start = {}, {}, self.search.nodes
        for threat_holder, share in ((other, 0.5), (mover, 0.55)):
            self.is_spent, self.chance = False, None
            verdict = self._try(with_threats[threat_holder], budget, share)
            self.is_finished = not self.is_spent
            if verdict.winner != threat_holder and verdict.is_proof and verdict.flags & Flag.KO_BAN:
                verdict = self._with_endless_threats(verdict, budget, self.search.nodes - start)
            self.verdict = wins[threat_holder] = verdict
            chances[threat_holder] = (
                float(verdict.winner == mover) if self.chance is None else self.chance
            )
            if verdict.winner != threat_holder or not verdict.flags & (RESTS_ON_KO | UNSURE):
                return
        if chances[mover] - chances[other] < KO_GAP:
            self.is_spent, self.is_finished = True, False
            self.chance = (chances[mover] + chances[other]) / 2
            move = wins[mover].proof.move
            self.verdict = self.guess((self.chance, PASS if move is None else move))
            return
        # Whoever has the threats wins. Without any, the loser must find the first.
        is_guessed = any(verdict.flags & Flag.PRUNED for verdict in wins.values())
        self.rival, chance, self.is_spent = wins[other], self.chance, False
        plain = self._try(SearchOptions(), budget, 0.9)
        loser = _foe(plain.winner)
        self.verdict, self.rival, self.chance = plain, wins[loser], chance
        self.is_spent |= is_guessed
        if not self.is_spent:
            try:
                self._settle_ko(
                    self._finite(plain, budget), wins[loser], with_threats[loser], budget
                )
            except Spent:
                self.is_spent = True
        self.is_finished = not self.is_spent

    def _try(self, options: SearchOptions, budget: Budget, share: float) -> Verdict:
        """Search with a share of the budget, and with the rest too if that looks like the end."""
        self.search.start(*options)
        with suppress(Spent):
            return self._with_a_move(self._go_on(budget.share(share)), options, budget)
        for _ in range(4):
            if self._is_winning(self.search.outlook()[0]) == (
                options.threat_holder == self.question.mover
            ):
                break
            with suppress(Spent):
                return self._go_on(budget.share(0.45))
        self.is_spent = True
        self.chance, self.likeliest = self.search.outlook()
        return self.guess()

    def _with_endless_threats(self, limited: Verdict, budget: Budget, nodes: int) -> Verdict:
        """A proof may have used the loser's threats up only because that came first to hand, or
        because the winner had more of his own on the spot. Then it is a ko after all.

        A group often dies by running out of threats. If it lives by outlasting them, that is
        more likely a ko, and is not called proved until this search has ended.
        """
        loser, lives = _foe(limited.winner), limited.winner == self.question.owner
        budget = budget.within((20 if lives else 1) * nodes + 600).share(0.5)
        try:
            endless = self._run(SearchOptions(loser, ENDLESS, loser), budget)
        except Spent:
            return limited._replace(flags=limited.flags | Flag.CYCLE) if lives else limited
        return endless if endless.is_proof else limited

    def _finite(self, plain: Verdict, budget: Budget) -> Verdict:
        """Look for a way to win without going round in a cycle."""
        if plain.flags & Flag.CYCLE:
            with suppress(Spent):
                finite = self._run(
                    SearchOptions(cycle_winner=_foe(plain.winner)), budget.share(0.5)
                )
                return finite if finite.winner == plain.winner else plain
        return plain


def _foe(side: int) -> int:
    return BLACK + WHITE - side
