"""A log of solved positions, from which `graphboard.reading.learning` trains the policy."""

import cython

if not cython.compiled:
    from .arrays import doubled, ints
    from .goban import NOWHERE, PASS
    from .policy import Policy
    from .proofs import NO_RECORD, WEIGHT
    from .scalars import Bool, Int, Ints
    from .tree import COVERED, STANDING, Tree


@cython.final
@cython.cclass
class Lessons:
    """Each lesson is its network, its proof's weight, its number of moves and the index of the one
    that won; then where each group of features ends, the features, which moves are lost, and the
    number of pairs of moves that are neighbours, and those pairs."""

    policy: Policy
    tree: Tree
    log: Ints
    end: Int

    def __init__(self, policy: Policy, tree: Tree) -> None:
        self.policy, self.tree = policy, tree
        self.log = ints(1 << 12)
        self.end = 0

    def take(self) -> bytes:
        end, self.end = self.end, 0
        return bytes(memoryview(self.log)[:end])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add(self, node: Int, winning_move: Int, may_retake: Bool) -> cython.void:
        self.policy.fight.judge()
        count = self.policy.propose(not self.tree.state[node] & STANDING, may_retake)
        winner: Int = -1
        for i in range(count):
            if self.policy.moves[i] == winning_move:
                winner = i
        self._write(self.policy.network)
        self._write(self.policy.fight.proofs.data[self.tree.record[node] + WEIGHT])
        self._write(count)
        self._write(winner)
        for i in range(count + 1):
            self._write(self.policy.ends[i + 1])
        for i in range(self.policy.end):
            self._write(self.policy.features[i])
        for i in range(count):
            self._write(winning_move == NOWHERE or self._is_lost(node, self.policy.moves[i]))
        pairs = self.end
        self._write(0)
        for i in range(count):
            move = self.policy.moves[i]
            if move == PASS:
                continue
            for j in range(self.policy.goban.starts[move], self.policy.goban.starts[move + 1]):
                if self.policy.listed.has(self.policy.goban.links[j]):
                    self._write(i)
                    self._write(self.policy.index[self.policy.goban.links[j]])
        self.log[pairs] = (self.end - pairs) // 2

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _is_lost(self, node: Int, move: Int) -> Bool:
        for edge in range(self.tree.first_edge[node], self.tree.last_edge[node]):
            if self.tree.move[edge] == move:
                return self.tree.refutation[edge] != NO_RECORD
        return self.tree.state[node] & COVERED != 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _write(self, value: Int) -> cython.void:
        if self.end == len(self.log):
            with cython.gil:
                self.log = doubled(self.log)
        self.log[self.end] = value
        self.end += 1
