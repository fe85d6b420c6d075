"""The moves for a stated goal, drawn from the fights for its parts.

Any part may serve the side that must get somewhere, so his odds add up. The other must hold them
all, so he attends most to the one that is most in danger. No proof depends on this for its truth.
"""

import cython

if not cython.compiled:
    from ..arrays import PointSet, ints, reals
    from ..board.chains import EMPTY, PASS
    from ..board.goban import Goban
    from ..network.network import Network
    from ..scalars import Bool, Int, Ints, Real, Reals
    from .formula import CALLED, CONTENT, JOINED, NEGATION, TEST, TURN, Formula
    from .policy import Policy
    from .records import NO_RECORD
    from .stated import StatedGoal

MOST_PARTS = cython.declare(cython.const[Int], 5)
MOST_SEEN = cython.declare(cython.const[Int], 40)  # points of a fact that are tried as moves

# The odds on moves that no network has rated
ON_THE_POINT = cython.declare(cython.const[Real], 0.5)  # that a test names
IN_SIGHT = cython.declare(cython.const[Real], 0.3)  # all that a called test looked at, together
SELDOM = cython.declare(cython.const[Real], 0.01)


@cython.final
@cython.cclass
class Parts:
    goal: StatedGoal
    goban: Goban
    formula: Formula
    targets: PointSet
    policy: Policy
    network: Network
    may_pass: Bool
    threats: Int

    count: Int
    points: Ints  # or PASS
    odds: Reals

    listed: PointSet
    odds_at: Reals  # at each point, and after them for a pass
    rated: PointSet  # the heads of the chains whose capture has been rated
    fights: Int
    weights: Real  # of those fights, for the side that waits,
    least: Real  # and his odds in the worst

    def __init__(self, goal: StatedGoal, policy: Policy) -> None:
        size = goal.goban.points
        self.goal, self.goban, self.policy = goal, goal.goban, policy
        self.formula, self.targets, self.network = goal.formula, goal.targets, policy.network
        self.points, self.odds, self.odds_at = ints(size + 1), reals(size + 1), reals(size + 1)
        self.listed, self.rated = PointSet(size + 1), PointSet(size)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def rate(self, may_pass: Bool, threats: Int) -> cython.void:
        """List the moves with their odds. `threats` are the mover's, or minus the other's."""
        self.may_pass, self.threats = may_pass, threats
        self.listed.clear()
        self.rated.clear()
        self.fights, self.weights, self.least = 0, 0, 1e9
        self._rate_test(0, True, False)
        if self.goal.lost:
            self._rate_test(self.goal.lost, False, False)
        is_waiting: Bool = self.goban.to_play() != self.goal.side
        for i in range(self.listed.count if is_waiting and self.fights else 0):
            self.odds_at[self.listed.points[i]] *= self.least / self.weights
        self._rate_test(0, True, True)
        if may_pass:
            self._offer(PASS, 2 if is_waiting and not self.fights else SELDOM)
        self.count = self.listed.count
        for i in range(self.count):
            point = self.listed.points[i]
            self.points[i] = PASS if point == self.goban.points else point
            self.odds[i] = self.odds_at[point]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _rate_test(self, at: Int, wanted: Bool, by_eye: Bool) -> cython.void:
        """Offer the moves of the fights below a test, or else those that need no network."""
        kind, first, second = (
            self.formula.tests[at],
            self.formula.tests[at + 1],
            self.formula.tests[at + 2],
        )
        if kind < CONTENT:
            part = at + TEST
            while part < self.formula.tests[at + 3]:
                self._rate_test(part, wanted != (kind == NEGATION), by_eye)
                part = self.formula.tests[part + 3]
        elif kind == CALLED:
            self._rate_call(first, by_eye)
        elif kind == TURN:
            return
        elif by_eye:
            if self.goban.colour[first] == EMPTY:
                self._offer(first, ON_THE_POINT)
            if kind == JOINED and self.goban.colour[second] == EMPTY:
                self._offer(second, ON_THE_POINT)
        elif kind == JOINED and self.goal.aim_at_link(first, second):
            self._rate_fight()
        elif self.goban.colour[first] != EMPTY and (
            self.formula.holds(at) != wanted or self.goban.count_liberties(first) <= 2
        ):
            self._rate_capture(first)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _rate_call(self, number: Int, by_eye: Bool) -> cython.void:
        """All that is known of it is what it names, and what it has looked at."""
        self.formula.fact(number)
        if by_eye:
            count = min(self.formula.seen_count, MOST_SEEN)
            for i in range(count):
                if self.goban.colour[self.formula.seen[i]] == EMPTY:
                    self._offer(self.formula.seen[i], IN_SIGHT / count)
            return
        for i in range(self.targets.count):
            if self.goban.colour[self.targets.points[i]] != EMPTY:
                self._rate_capture(self.targets.points[i])
            if i and self.goal.aim_at_link(self.targets.points[i - 1], self.targets.points[i]):
                self._rate_fight()
        for i in range(self.formula.seen_count):
            point = self.formula.seen[i]
            if self.goban.colour[point] != EMPTY and self.goban.count_liberties(point) <= 2:
                self._rate_capture(point)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _rate_capture(self, stone: Int) -> cython.void:
        if self.rated.add(self.goban.head[stone]):
            self.goal.aim_at(stone, stone)
            self._rate_fight()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _rate_fight(self) -> cython.void:
        end = self.goal.proofs.end
        is_over: Bool = self.fights == MOST_PARTS or self.goal.part.judge() != NO_RECORD
        self.goal.proofs.end = end
        if is_over:
            return
        self.fights += 1
        self.policy.describe(self.may_pass, self.threats)
        self.policy.rate()
        scale: Real = 1
        if self.goban.to_play() != self.goal.side:
            total: Real = SELDOM
            for i in range(self.network.count):
                total += self.network.odds[i]
            scale = 1 / (1 + total) / total
            self.weights += 1 / (1 + total)
            self.least = min(self.least, total)
        for i in range(self.network.count):
            self._offer(self.network.points[i], scale * self.network.odds[i])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _offer(self, move: Int, odds: Real) -> cython.void:
        if move == PASS:
            move = self.goban.points
        elif (move == self.goban.ko() and self.threats <= 0) or self.goban.is_futile(
            move, self.goban.to_play()
        ):
            return
        if self.listed.add(move):
            self.odds_at[move] = 0
        self.odds_at[move] += odds
