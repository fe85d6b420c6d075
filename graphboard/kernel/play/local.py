"""A tree search on the strong network, for the most points in one part of the board.

It is Monte Carlo graph search with PUCT, and has no goal: a position is worth the sum of what the
network expects of each point, times that point's weight. Values are in points, for the side to
play. One side has ko threats, and pays a price for each that it uses.
"""

from collections.abc import Sequence

import cython

if not cython.compiled:
    from math import exp, pow, sqrt

    from ..arrays import doubled, ints, reals, shorts
    from ..board.chains import BLACK, PASS
    from ..board.goban import Goban
    from ..network.window import Window
    from ..scalars import Bool, Int, Ints, Long, Real, Reals, Shorts

UNTRIED = cython.declare(cython.const[Int], -1)
LONGEST_LINE = cython.declare(cython.const[Int], 80)
LEAST_PRIOR = cython.declare(cython.const[Real], 0.003)
PASS_PRIOR = cython.declare(cython.const[Real], 0.01)
LEAST_PART = cython.declare(cython.const[Real], 0.002)  # of a mean, that is worth following down
WINDOW_PUCT = cython.declare(cython.const[Real], 1.5)  # the weight of exploration
WINDOW_CAUTION = cython.declare(cython.const[Real], 0.2)  # about a move that has not been tried
SHARPNESS = cython.declare(cython.const[Real], 2)  # of a mean, towards the best move
FLATTENING = cython.declare(cython.const[Real], 0.65)  # the power of odds that makes priors


@cython.final
@cython.cclass
class WindowSearch:
    """The root is the position on the window's goban. The graph is kept as moves are played."""

    window: Window
    goban: Goban
    weights: Reals  # of the window's first points
    threat_holder: Int
    threats = cython.declare(Int, visibility="public")
    ko_price: Real
    scale: Real  # the points that make a large difference

    numbers: dict  # type: ignore[type-arg]
    nodes = cython.declare(Int, visibility="readonly")
    first_edge: Ints  # a node's edges end where the next node's start
    guess: Reals  # the network's
    value: Reals
    on_path: Ints
    owners: Shorts  # for each node and weighted point, in thousandths for Black

    move: Ints
    child: Ints
    visits: Ints
    prior: Reals
    price: Reals
    part: Reals  # of its node's mean

    def __init__(
        self,
        window: Window,
        weights: Sequence[float],
        threat_holder: Int,
        threats: Int,
        ko_price: Real,
        scale: Real,
    ) -> None:
        i: Int
        self.window, self.goban = window, window.goban
        self.weights = reals(len(weights))
        for i, weight in enumerate(weights):
            self.weights[i] = weight
        self.threat_holder, self.threats, self.ko_price = threat_holder, threats, ko_price
        self.scale = scale
        self.numbers, self.nodes = {}, 0
        self.first_edge, self.on_path = ints(256), ints(256)
        self.guess, self.value, self.owners = reals(256), reals(256), shorts(256 * len(weights))
        self.move, self.child, self.visits = ints(4096), ints(4096), ints(4096)
        self.prior, self.price, self.part = reals(4096), reals(4096), reals(4096)

    def run(self, lines: Int) -> None:
        root = self.here()
        for _ in range(lines):
            self._descend(root, 0)

    @cython.ccall
    def play(self, move: Int) -> cython.void:
        self.threats -= move == self.goban.ko()
        self.goban.push(move, self.goban.to_play())
        if move != PASS:
            self.window.widen(move)

    @cython.ccall
    def here(self) -> Int:
        """Return the node of the goban's position, which the network sees if it is new."""
        passes: Int = self.goban.last_move() == PASS
        passes += passes and self.goban.move_before_last() == PASS
        turn: Long = 8 * (8 * (self.goban.ko() + 2) + self.threats) + 2 * passes
        key: Long = self.goban.hash ^ (turn + (self.goban.to_play() == BLACK))
        node: Int = self.numbers.setdefault(key, self.nodes)
        if node == self.nodes:
            self._add_node(passes == 2)
        return node

    @property
    def flattening(self) -> float:
        return FLATTENING

    def worth(self, node: Int) -> float:
        return self.value[node]

    def surprise(self, node: Int) -> float:
        """Return how far the search has moved a node's worth from the network's guess."""
        return abs(self.value[node] - self.guess[node])

    def edges(self, node: Int) -> list[tuple[int, int, float, float, int]]:
        """Return each move with its visits, value, prior and node."""
        return [
            (self.move[e], self.visits[e], self._value_of(node, e), self.prior[e], self.child[e])
            for e in range(self.first_edge[node], self.first_edge[node + 1])
        ]

    def ownership(self, node: Int) -> list[float]:
        """Return the mean over the search of each weighted point's owner: 1 is Black, -1 White."""
        sums: Reals = reals(len(self.weights))
        self._add_owners(node, 1, sums, 0)
        return [sums[i] / 1000 for i in range(len(sums))]

    @cython.cfunc
    def _descend(self, node: Int, depth: Int) -> cython.void:
        if self.first_edge[node] == self.first_edge[node + 1] or depth == LONGEST_LINE:
            return
        edge, threats, seen = self._select(node), self.threats, self.window.points.count
        nodes = self.nodes
        self.on_path[node] = True
        self.play(self.move[edge])
        if self.child[edge] == UNTRIED:
            child = self.here()
            self.child[edge] = child
        self.visits[edge] += 1
        if self.nodes == nodes and not self.on_path[self.child[edge]]:
            self._descend(self.child[edge], depth + 1)
        self.goban.undo()
        self.window.points.truncate(seen)
        self.threats, self.on_path[node] = threats, False
        self._back_up(node)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _value_of(self, node: Int, edge: Int) -> Real:
        if self.child[edge] == UNTRIED:
            return self.value[node]
        return -self.value[self.child[edge]] - self.price[edge]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _select(self, node: Int) -> Int:
        visits: Real = 1
        tried: Real = 0
        for edge in range(self.first_edge[node], self.first_edge[node + 1]):
            visits += self.visits[edge]
            tried += self.prior[edge] * (self.visits[edge] > 0)
        spread: Real = WINDOW_PUCT * self.scale * sqrt(visits)
        best: Int = 0
        most: Real = -1e30
        for edge in range(self.first_edge[node], self.first_edge[node + 1]):
            merit = self._value_of(node, edge) + spread * self.prior[edge] / (1 + self.visits[edge])
            if self.child[edge] == UNTRIED:
                merit -= WINDOW_CAUTION * self.scale * sqrt(tried)
            if merit > most:
                best, most = edge, merit
        return best

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _back_up(self, node: Int) -> cython.void:
        """Take the mean by visits, in which a move that has been refuted soon ceases to count."""
        first, last = self.first_edge[node], self.first_edge[node + 1]
        best: Real = -1e30
        for edge in range(first, last):
            if self.visits[edge]:
                best = max(best, self._value_of(node, edge))
        total: Real = 1
        value: Real = self.guess[node]
        for edge in range(first, last):
            if self.visits[edge]:
                loss = (best - self._value_of(node, edge)) / self.scale
                self.part[edge] = self.visits[edge] * exp(-SHARPNESS * loss)
                total += self.part[edge]
                value += self.part[edge] * self._value_of(node, edge)
        for edge in range(first, last):
            self.part[edge] /= total
        self.value[node] = value / total

    @cython.cfunc
    def _add_node(self, is_over: Bool) -> cython.void:
        node, count = self.nodes, len(self.weights)
        mover, edge = self.goban.to_play(), self.first_edge[self.nodes]
        self._make_room(edge + self.window.points.count + 1)
        self.window.look(self.threats if mover == self.threat_holder else -self.threats)
        value: Real = 0
        for i in range(count):
            owner = self.window.ownership(i)
            value += self.weights[i] * owner
            self.owners[node * count + i] = cython.cast(
                Int, (1000 if mover == BLACK else -1000) * owner
            )
        self.guess[node] = self.value[node] = value
        network = self.window.network
        total: Real = 1e-30
        for i in range(network.count):
            network.odds[i] = pow(network.odds[i], FLATTENING)
            total += network.odds[i]
        for i in range(0 if is_over else network.count):
            if network.odds[i] > LEAST_PRIOR * total:
                self._set_edge(edge, network.points[i], network.odds[i] / total)
                edge += 1
        if not is_over:
            self._set_edge(edge, PASS, PASS_PRIOR)
            edge += 1
        self.nodes += 1
        self.first_edge[self.nodes] = edge

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _set_edge(self, edge: Int, move: Int, prior: Real) -> cython.void:
        self.move[edge], self.child[edge], self.prior[edge] = move, UNTRIED, prior
        self.price[edge] = self.ko_price if move == self.goban.ko() else 0

    @cython.cfunc
    def _make_room(self, edges: Int) -> cython.void:
        if self.nodes + 2 > len(self.first_edge):
            self.first_edge, self.on_path = doubled(self.first_edge), doubled(self.on_path)
            self.guess, self.value = doubled(self.guess), doubled(self.value)
            self.owners = doubled(self.owners)
        if edges > len(self.move):
            self.move, self.child, self.visits = map(doubled, (self.move, self.child, self.visits))
            self.prior, self.price, self.part = map(doubled, (self.prior, self.price, self.part))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _add_owners(self, node: Int, share: Real, sums: Reals, depth: Int) -> cython.void:
        left = share
        for edge in range(self.first_edge[node], self.first_edge[node + 1]):
            if share * self.part[edge] > LEAST_PART and depth < LONGEST_LINE:
                self._add_owners(self.child[edge], share * self.part[edge], sums, depth + 1)
                left -= share * self.part[edge]
        for i in range(len(sums)):
            sums[i] += left * self.owners[node * len(sums) + i]
