"""Which of a search's nodes are worth learning from, and the label of each."""

import cython

if not cython.compiled:
    from ..board.chains import NOWHERE
    from ..network.tables import table_of
    from ..scalars import Int, Real
    from .fight import Fight
    from .policy import Policy
    from .records import BRANCHES_AT, CYCLE, FLAGS, KIND, MOVE, NO_RECORD, Proofs
    from .tree import STANDING, Tree

FIRST_REVIEW = cython.declare(cython.const[Real], 48)  # nodes


@cython.final
@cython.cclass
class Sampler:
    tree: Tree
    policy: Policy
    fight: Fight
    proofs: Proofs
    examples: list  # type: ignore[type-arg]
    reviews: Int

    def __init__(self, tree: Tree, policy: Policy) -> None:
        self.tree, self.policy, self.fight = tree, policy, policy.fight
        self.proofs, self.examples = policy.fight.proofs, []
        self.reviews = 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def review(self, node: Int, fresh_work: Real, threats: Int) -> cython.void:
        """Log a node when it is solved, and the belief in it each time that its work quadruples."""
        work = self.tree.work[node] + fresh_work
        record = self.tree.record[node]
        move, chance = self.tree.favourite, self.tree.belief[node]
        self.reviews = (self.reviews + 1) % 6  # of the easiest nodes, a sample will do
        if record == NO_RECORD:
            level: Real = FIRST_REVIEW
            while level <= self.tree.work[node]:
                level *= 4
            if work < level or move == NOWHERE:
                return
            # Beliefs that are learnt from beliefs would otherwise all drift to a half.
            chance = chance * chance / (chance * chance + (1 - chance) * (1 - chance))
        elif work <= 1 + self.reviews or self.proofs.data[record + FLAGS] & CYCLE:
            return
        elif self.proofs.data[record + KIND] == MOVE:
            move, chance = self.proofs.data[record + self.proofs.data[record + BRANCHES_AT]], 1
        else:
            move, chance = NOWHERE, 0
        if self.fight.taken() == NOWHERE:
            self.fight.judge()  # which measures the routes
            self.policy.describe(not self.tree.state[node] & STANDING, threats)
            with cython.gil:
                self._add(move, chance, work)

    @cython.cfunc
    def _add(self, move: Int, chance: Real, work: Real) -> cython.void:
        """A best move that is not among the network's moves teaches nothing."""
        network = self.policy.network
        for node in range(network.count):
            if move == NOWHERE or (network.points[node] == move and network.is_move[node]):
                self.examples.append((table_of(network), node, chance, self.policy.number, work))
                break
