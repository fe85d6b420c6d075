"""The positions that a search has met, and the moves between them. Transpositions are shared."""

import cython

if not cython.compiled:
    from ..arrays import doubled, ints, longs, reals
    from ..scalars import Bool, Int, Ints, Long, Longs, Real, Reals
    from .records import NO_RECORD

NO_NODE = cython.declare(cython.const[Int], 0)

# A node's state
EXPANDED = cython.declare(cython.const[Int], 1)
ON_PATH = cython.declare(cython.const[Int], 2)
STANDING = cython.declare(cython.const[Int], 4)  # the waiting side has just passed
COVERED = cython.declare(cython.const[Int], 8)  # every move that has no edge is known to lose
UNRATED = cython.declare(cython.const[Int], 16)  # it is being simulated: no network has seen it

# An edge's state
TRY = cython.declare(cython.const[Int], 1)  # the node is not lost until this move is
COVER = cython.declare(cython.const[Int], 2)  # its refutation also meets other moves
BARRED = cython.declare(cython.const[Int], 4)  # it is not to be played
SKIPPED = cython.declare(cython.const[Int], 8)  # although it is legal


@cython.final
@cython.cclass
class Tree:
    nodes: Int
    key: Longs
    state: Ints
    work: Reals  # the nodes that have been searched below it
    record: Ints
    to_win: Reals  # the proof number, for the side to move
    to_lose: Reals  # and the disproof number
    belief: Reals  # the chance that he wins, as the network sees it after searching
    first_edge: Ints
    last_edge: Ints  # one past it
    rests_on: Ints  # the deepest node above it whose repetition its results take for granted
    depth: Ints
    same_slot: Ints
    slots: Ints
    favourite: Int  # the move that is most believed in, at the node that was last weighed

    edges: Int
    move: Ints
    child: Ints
    refutation: Ints
    role: Ints
    penalty: Reals  # how much less of the search the move gets at first
    odds: Reals  # the network's, on the move against there being no good one

    def __init__(self) -> None:
        self.key, self.to_win, self.to_lose = longs(1024), reals(1024), reals(1024)
        self.state, self.record, self.same_slot = ints(1024), ints(1024), ints(1024)
        self.first_edge, self.last_edge, self.slots = ints(1024), ints(1024), ints(1024)
        self.move, self.child, self.refutation = ints(4096), ints(4096), ints(4096)
        self.role, self.penalty, self.odds = ints(4096), reals(4096), reals(4096)
        self.rests_on, self.depth = ints(1024), ints(1024)
        self.work, self.belief = reals(1024), reals(1024)
        self.clear()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def clear(self) -> cython.void:
        self.nodes = NO_NODE + 1
        self.edges = 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def node_for(self, key: Long, state: Int) -> Int:
        """Return the node with a key, which is made in the given state if it is new."""
        node = self._latest(key)
        while node != NO_NODE:
            if self.key[node] == key:
                return node
            node = self.same_slot[node]
        if self.nodes == len(self.key):
            with cython.gil:
                self._grow_nodes()
        node = self.nodes
        self.key[node] = key
        self.work[node] = 0
        self._open(node, state)
        self._file(node)
        return node

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def inherit(self, node: Int, child: Int) -> cython.void:
        """Note that a node's results now rest on whatever its child's do."""
        above = self.rests_on[child]
        if above != NO_NODE and above != node:
            known = self.rests_on[node]
            if known == NO_NODE or self.depth[above] > self.depth[known]:
                self.rests_on[node] = above

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def reopen_if_stale(self, node: Int) -> Bool:
        """Forget results that rest on a cycle, once the node is reached by a path without it."""
        if self.rests_on[node] == NO_NODE or self.state[self.rests_on[node]] & ON_PATH:
            return False
        self._open(node, self.state[node] & STANDING)
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _open(self, node: Int, state: Int) -> cython.void:
        self.state[node] = state
        self.record[node] = NO_RECORD
        self.rests_on[node] = NO_NODE
        self.to_win[node] = self.to_lose[node] = 1
        self.belief[node] = 0.5
        self.first_edge[node] = self.last_edge[node] = self.edges

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_edge(self, node: Int, move: Int, penalty: Real, odds: Real, role: Int) -> cython.void:
        """Add an edge. A node's edges are contiguous, so they may all move."""
        count = self.last_edge[node] - self.first_edge[node]
        while self.edges + count >= len(self.move):
            with cython.gil:
                self._grow_edges()
        if self.last_edge[node] != self.edges:
            for i in range(count):
                self.copy_edge(self.first_edge[node] + i, self.edges + i)
            self.first_edge[node] = self.edges
            self.edges += count
        edge = self.edges
        self.move[edge] = move
        self.child[edge] = NO_NODE
        self.refutation[edge] = NO_RECORD
        self.role[edge] = role
        self.penalty[edge], self.odds[edge] = penalty, odds
        self.edges = self.last_edge[node] = edge + 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def copy_edge(self, source: Int, target: Int) -> cython.void:
        self.move[target] = self.move[source]
        self.child[target] = self.child[source]
        self.refutation[target] = self.refutation[source]
        self.role[target] = self.role[source]
        self.penalty[target], self.odds[target] = self.penalty[source], self.odds[source]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _latest(self, key: Long) -> Int:
        """Slots are never wiped, so one counts only if its node exists and belongs there."""
        mask: Long = len(self.slots) - 1
        node = self.slots[key & mask]
        return node if node < self.nodes and self.key[node] & mask == key & mask else NO_NODE

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _file(self, node: Int) -> cython.void:
        self.same_slot[node] = self._latest(self.key[node])
        self.slots[self.key[node] & (len(self.slots) - 1)] = node
        self.nodes = node + 1

    def _grow_nodes(self) -> None:
        self.key, self.state, self.record = map(doubled, (self.key, self.state, self.record))
        self.to_win, self.to_lose = doubled(self.to_win), doubled(self.to_lose)
        self.first_edge, self.last_edge = doubled(self.first_edge), doubled(self.last_edge)
        self.rests_on, self.depth = doubled(self.rests_on), doubled(self.depth)
        self.work, self.belief = doubled(self.work), doubled(self.belief)
        self.same_slot, self.slots = doubled(self.same_slot), ints(len(self.key))
        for node in range(NO_NODE + 1, self.nodes):
            self._file(node)

    def _grow_edges(self) -> None:
        self.move, self.child, self.role = map(doubled, (self.move, self.child, self.role))
        self.refutation = doubled(self.refutation)
        self.penalty, self.odds = doubled(self.penalty), doubled(self.odds)
