"""Kawano's simulation: a position is first searched as a like one was proved.

Most of a node's time is the network's, and most of a large proof repeats itself with one more
exchange on the board. So a node that has a *model*, a record of this search, starts with that move
alone. Once the loser's pass is refuted, that refutation is the model after each of his other tries
has been answered. After a move that the network is sure of, the loser just starts with a pass. The
network is asked after all if the first move fails, or takes long. No proof depends on any of this.
It would blur the estimate of a close fight, so it waits until the root is nearly sure. But a search
that is given a model for its root, from an earlier move or the library, follows that for a while.
"""

import cython

if not cython.compiled:
    from ..arrays import ints
    from ..board.chains import EMPTY, NOWHERE, PASS
    from ..board.goban import Goban
    from ..scalars import Bool, Int, Ints, Long, Real
    from .goal import Goal
    from .records import BRANCHES_AT, DEFENCES, END_AT, KIND, MOVE, MOVER, NO_RECORD, WINNER, Proofs
    from .tree import COVER, STANDING, UNRATED, Tree

MAX_DEPTH = cython.declare(cython.const[Int], 4000)

# These were tuned on problems.
SURE_BELIEF = cython.declare(cython.const[Real], 0.75)  # at the root, before it is used at all
MOST_UNRATED_WORK = cython.declare(cython.const[Real], 50)
LEAST_BELIEF = cython.declare(cython.const[Real], 0.3)  # in a model's winner, for it to be followed
SURE_ODDS = cython.declare(cython.const[Real], 2)  # which a model's move is given too
PASS_ODDS = cython.declare(cython.const[Real], 0.3)


@cython.final
@cython.cclass
class Simulation:
    goban: Goban
    tree: Tree
    proofs: Proofs
    goal: Goal
    first: Int  # the root's model, or NO_RECORD
    nodes_left: Long  # the nodes for which it is still to be followed

    # For each depth of the line that is being searched
    models: Ints
    is_due: Ints  # the model is of this position, and is not waiting for an exchange to end
    is_lost: Ints  # by the network's opinion of the move that led here

    def __init__(self, goal: Goal, tree: Tree) -> None:
        self.goban, self.tree, self.proofs, self.goal = goal.goban, tree, goal.proofs, goal
        self.models, self.is_due = ints(MAX_DEPTH + 1), ints(MAX_DEPTH + 1)
        self.is_lost, self.first, self.nodes_left = ints(MAX_DEPTH + 1), NO_RECORD, 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def begin(self, nodes: Long) -> Bool:
        """Say whether the root has a model for the next so many nodes."""
        self.models[0] = self.first if self.nodes_left > 0 else NO_RECORD
        self.is_due[0] = self.models[0] != NO_RECORD
        self.nodes_left -= nodes
        return self.is_due[0] != 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def descend(self, node: Int, edge: Int) -> cython.void:
        """Find the model for the child of an edge that is about to be played."""
        depth, move, mover = self.tree.depth[node], self.tree.move[edge], self.goban.to_play()
        model = self.models[depth]
        wins: Bool = self.proofs.data[model + WINNER] == mover
        is_due: Bool = False
        if (self.tree.belief[node] if wins else 1 - self.tree.belief[node]) < LEAST_BELIEF:
            model = NO_RECORD
        if model != NO_RECORD and self.proofs.data[model + MOVER] != mover:
            is_due = move == PASS
        elif model != NO_RECORD:
            branch = self._branch(model, move)
            is_due = branch != NO_RECORD
            model = branch if is_due else model if wins else self._branch(model, PASS)
        for other in range(self.tree.first_edge[node], self.tree.last_edge[node]):
            if self.tree.role[other] & COVER and not is_due:
                model = self.tree.refutation[other]
        self.models[depth + 1], self.is_due[depth + 1] = model, is_due
        is_rated: Bool = not self.tree.state[node] & UNRATED
        self.is_lost[depth + 1] = is_rated and self.tree.odds[edge] > SURE_ODDS

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def first_move(self, node: Int) -> Int:
        """Return the move that a new node can start with, or NOWHERE."""
        depth, mover = self.tree.depth[node], self.goban.to_play()
        model = self.models[depth]
        kind: Int = self.proofs.data[model + KIND] if self.is_due[depth] else NOWHERE
        if (self.is_lost[depth] or kind == DEFENCES) and not self.tree.state[node] & STANDING:
            return PASS
        if kind != MOVE:
            return NOWHERE
        move = self.proofs.data[model + self.proofs.data[model + BRANCHES_AT]]
        if move == PASS or self.goban.colour[move] != EMPTY or move == self.goban.ko():
            return NOWHERE
        is_barred: Bool = self.goban.is_futile(move, mover) or self.goal.is_forbidden(move)
        return NOWHERE if is_barred else move

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _branch(self, record: Int, move: Int) -> Int:
        end = record + self.proofs.data[record + END_AT]
        for at in range(record + self.proofs.data[record + BRANCHES_AT], end, 2):
            if self.proofs.data[at] == move:
                return self.proofs.data[at + 1]
        return NO_RECORD
