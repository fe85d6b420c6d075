"""Growing the tree: the node for a position, and the moves that it starts with."""

import cython

if not cython.compiled:
    from math import pow

    from ..board.chains import NOWHERE, PASS
    from ..board.goban import Goban
    from ..scalars import Bool, Int, Ints, Long, Real, Reals
    from .goal import Goal
    from .lookup import Lookup
    from .parts import Parts
    from .pattern_table import PatternTable
    from .policy import Policy
    from .records import NO_RECORD
    from .root import Root
    from .simulation import PASS_ODDS, SURE_ODDS, Simulation
    from .tree import BARRED, COVERED, EXPANDED, SKIPPED, STANDING, TRY, UNRATED, Tree

# These were tuned on problems. The search is not sensitive to any of them.
EXPONENT = cython.declare(cython.const[Real], 0.6)  # from the odds against a move to its penalty
MOST_PENALTY = cython.declare(cython.const[Real], 150)
MOST_FOR_PASS = cython.declare(cython.const[Real], 15)

MOST_ODDS_TO_LOOK = cython.declare(cython.const[Real], 1)  # on the mover. Tuned on games
ESCAPE_BOUND = cython.declare(cython.const[Int], 4)  # under which the escapes of patterns are read


@cython.cclass
class Expansion(Root):
    tree: Tree
    root = cython.declare(Int, visibility="readonly")
    policy: Policy
    parts: Parts
    simulation: Simulation
    lookup: Lookup
    is_looking_up: Bool
    is_simulating: Bool
    threat_holder: Int  # who has ko threats, or EMPTY
    threats: Int  # how many he has left. Each lets him retake a ko at once
    variant: Long  # of the fight, by its aim and its treatment of ko
    least_share: Real  # if not 0, moves with less than this share of the best's chance are pruned

    def __init__(self, goban: Goban, weights: bytes) -> None:
        super().__init__(goban)
        self.tree = Tree()
        self.policy = Policy(self.fight, weights)
        self.parts = Parts(self.stated, self.policy)
        self.simulation = Simulation(self.fight, self.tree)
        self.lookup, self.is_looking_up = Lookup(self.proofs), False

    def look_up_in(self, table: PatternTable) -> None:
        """Let leaf patterns end the lines of the capture or connection that has been posed."""
        self.lookup.table, self.is_looking_up = table, True

    def surroundings(self) -> tuple[int, dict[int, int]]:
        return self.lookup.surroundings(self.fight.first)

    def follow(self, data: Ints) -> None:
        """Try first the moves of a proof from a like position, as `relabel` has copied it out."""
        self.simulation.first, self.simulation.nodes_left = self.proofs.adopt(data), len(data) // 4

    def _begin(self, goal: Goal, mover: Int, targets: list[int]) -> None:
        super()._begin(goal, mover, targets)
        self.simulation.first, self.is_looking_up = NO_RECORD, False

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _movers_threats(self) -> Int:
        return self.threats if self.goban.to_play() == self.threat_holder else -self.threats

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _node_here(self, stands: Bool) -> Int:
        turn: Long = self.goal.moves_left + (self.variant << 10)
        turn = 8 * ((turn << 20) + self.goban.ko() - NOWHERE) + self.threats
        turn = 8 * turn + 4 * stands + self.goban.to_play()
        key = self.goban.hash ^ turn ^ self.fight.life.replay_key()
        return self.tree.node_for(key, STANDING * stands)

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _expand(self, node: Int) -> cython.void:
        self.tree.state[node] |= EXPANDED
        record = self.table.find(self._movers_threats())
        if record == NO_RECORD:
            record = self.goal.judge()
        self.tree.record[node] = record
        if record != NO_RECORD:
            return
        if self.goal.awaits_recapture():  # only taking back can help, and the pass will show it
            self.tree.add_edge(node, PASS, 1, 1, 0)
            return
        move = self.simulation.first_move(node) if self.is_simulating else NOWHERE
        if move == NOWHERE:
            self._rate(node)
        else:
            self.tree.add_edge(node, move, 1, PASS_ODDS if move == PASS else SURE_ODDS, 0)
            self.tree.state[node] |= UNRATED
        if self.is_looking_up and self._may_be_a_leaf() and self._is_worth_a_look(node, move):
            self.tree.record[node] = record = self.lookup.find(self.fight.first)
            if record != NO_RECORD:
                self.table.file(record, 0)

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _may_be_a_leaf(self) -> Bool:
        """A leaf pattern has the loser to move. A capture holds under any bound."""
        if self.goal.awaits_recapture() or not self.fight.is_joined():
            return False
        return self.goban.to_play() == self.goal.owner or self.fight.attack_bound == ESCAPE_BOUND

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _is_worth_a_look(self, node: Int, simulated: Int) -> Bool:
        """A search that prunes is to use up its budget, so it would only be slowed."""
        if self.least_share > 0:
            return False
        odds: Real = 0
        for edge in range(self.tree.first_edge[node], self.tree.last_edge[node]):
            odds += self.tree.odds[edge]
        return simulated == PASS or odds < MOST_ODDS_TO_LOOK

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _rate(self, node: Int) -> cython.void:
        """Give a node the network's moves, in place of any that it has. Its children are kept."""
        may_pass: Bool = not self.tree.state[node] & STANDING
        self.tree.state[node] &= ~(UNRATED | COVERED)
        self.tree.last_edge[node] = self.tree.first_edge[node]
        if self.goal is self.stated:
            self.parts.rate(may_pass, self._movers_threats())
            self._add_moves(node, self.parts.points, self.parts.odds, self.parts.count)
        else:
            self.policy.describe(may_pass, self._movers_threats())
            self.policy.rate()
            count = self.policy.network.count
            self._add_moves(node, self.policy.network.points, self.policy.network.odds, count)

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _add_moves(self, node: Int, moves: Ints, odds: Reals, count: Int) -> cython.void:
        total: Real = 1
        best: Real = 0
        for i in range(count):
            total += odds[i]
            if moves[i] != PASS:
                best = max(best, odds[i])
        least = self.least_share * min(best, 1)
        for i in range(count):
            penalty: Real = pow(total / odds[i], EXPONENT) if odds[i] else 0
            if moves[i] == PASS:
                self.tree.add_edge(node, PASS, min(penalty, MOST_FOR_PASS), odds[i], 0)
            elif odds[i] > least and not self.goal.is_forbidden(moves[i]):
                self.tree.add_edge(node, moves[i], min(penalty, MOST_PENALTY), odds[i], 0)

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _add_try(self, node: Int, move: Int) -> cython.void:
        mover = self.goban.to_play()
        role: Int = TRY
        # The network has not rated it, but a move next to a weak chain is likelier to matter.
        weakest = self.goban.fewest_liberties_beside(move)
        penalty: Real = 10 if weakest == 1 else 50 if weakest == 2 else 150
        is_banned: Bool = move == self.goban.ko() and self._movers_threats() <= 0
        if is_banned or self.goban.is_futile(move, mover):
            role |= BARRED
        elif self.goal.is_forbidden(move) or self.least_share * penalty * penalty > 3:
            role |= BARRED | SKIPPED
        self.tree.add_edge(node, move, penalty, 0.001, role)
