"""Monte Carlo tree search with PUCT, on the strong network's view of the whole board.

A position's margin is the sum of its points' owners, less the komi. Its worth is partly the chance
to win that this gives, and partly the margin itself, which keeps the moves sensible when the game
is decided.

Threads share one `Nodes` without locks. Each has a `Walker`, with its own goban and its own
part of the arrays to grow into. A visit is counted on the way down, which steers the others away.
"""

from collections.abc import Sequence

import cython

if not cython.compiled:
    from math import exp, pow, sqrt

    from ..arrays import ints, reals
    from ..board.chains import BLACK, PASS
    from ..board.goban import LEGAL, Goban
    from ..network.window import Window
    from ..scalars import Bool, Int, Ints, Real, Reals
    from .playouts import Playouts

MOST_CHILDREN = cython.declare(cython.const[Int], 20)
ROOT_CHILDREN = cython.declare(cython.const[Int], 96)
DEEPEST = cython.declare(cython.const[Int], 120)
PASS_CHANCE = cython.declare(cython.const[Real], 0.002)

# The network overrates large groups that have no eyes, which playouts show up once little else is
# unsettled. Any earlier, they lose points.
PLAYOUTS = cython.declare(cython.const[Int], 4)
EARLY = cython.declare(cython.const[Real], 0.28)  # of the points, that are unsettled
LATE = cython.declare(cython.const[Real], 0.16)

# These were set by matches.
PUCT = cython.declare(cython.const[Real], 0.8)  # the weight of exploration
CAUTION = cython.declare(cython.const[Real], 0.1)  # about a move that has not been tried
UNCERTAINTY = cython.declare(cython.const[Real], 0.6)  # of a margin, for each unsettled point


@cython.final
@cython.cclass
class Nodes:
    """A node is a move. Its sums over its visits are for the side that made it."""

    move: Ints
    first: Ints
    children: Ints
    visits: Ints
    wins: Reals
    margin: Reals
    worth: Reals
    chance: Reals

    def __init__(self, size: Int) -> None:
        self.move, self.first, self.children, self.visits = (ints(size) for _ in range(4))
        self.wins, self.margin, self.worth, self.chance = (reals(size) for _ in range(4))

    def below(self, node: Int) -> list[tuple[int, int, int, float, float, float, float]]:
        """Return each child's node, move, visits, wins, margin, worth and prior."""
        first = self.first[node]
        return [
            (
                i,
                self.move[i],
                self.visits[i],
                self.wins[i],
                self.margin[i],
                self.worth[i],
                self.chance[i],
            )
            for i in range(first, first + self.children[node])
        ]

    def favour(self, node: Int, chance: Real) -> None:
        self.chance[node] = chance

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def reset(self, node: Int, move: Int, chance: Real) -> cython.void:
        self.move[node], self.chance[node] = move, chance
        self.children[node] = self.visits[node] = 0
        self.wins[node] = self.margin[node] = self.worth[node] = 0


@cython.final
@cython.cclass
class Walker:
    goban: Goban
    branches: Nodes
    window: Window
    playouts: Playouts
    path: Ints
    mix: Real  # the playouts' share in each point's owner
    most_mix = cython.declare(Real, visibility="public")
    lead: Real  # of the side to play, as the network last saw it
    unsettled: Real  # points
    usual = cython.declare(Real, visibility="public")  # Black's margin at the root
    score_weight = cython.declare(Real, visibility="public")  # the margin's share of the worth
    flattening = cython.declare(Real, visibility="public")  # the power of odds that makes priors
    free = cython.declare(Int, visibility="public")
    end = cython.declare(Int, visibility="public")

    def __init__(self, branches: Nodes, window: Window) -> None:
        self.goban, self.branches, self.window = window.goban, branches, window
        self.playouts = Playouts(self.goban)
        window.lay(range(self.goban.points))
        self.path = ints(DEEPEST + 1)

    def guess(self, komi: Real) -> tuple[float, float]:
        """Return the chance and the margin of the side to play, as the network sees them."""
        self.mix = 0
        self._look()
        lateness: Real = (EARLY - self.unsettled / self.goban.points) / (EARLY - LATE)
        self.mix = self.most_mix * max(0, min(lateness, 1))
        margin: Real = self.lead - (komi if self.goban.to_play() == BLACK else -komi)
        return self._chance(margin), margin

    def start(self, root: Int) -> None:
        """Start a tree, after a `guess`. Only here is it worth the time to rule out repetitions."""
        self._grow(root, ROOT_CHILDREN, True)

    def offer(self, root: Int, moves: Sequence[tuple[int, float]]) -> None:
        """Start a tree with some moves and their priors."""
        self.branches.first[root], self.branches.children[root] = self.free, len(moves)
        for move, chance in moves:
            self.branches.reset(self.free, move, chance)
            self.free += 1

    def run(self, root: Int, visits: Int, komi: Real) -> None:
        with cython.nogil:
            for _ in range(visits):
                self._descend(root, komi)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _descend(self, node: Int, komi: Real) -> cython.void:
        ply: Int = self.goban.ply
        depth: Int = 0
        self.path[0] = node
        self.branches.visits[node] += 1
        while self.branches.children[node] and depth < DEEPEST:
            node = self._choose(node)
            if self.goban.play(self.branches.move[node], self.goban.to_play()) != LEGAL:
                self.branches.chance[node] = -1  # a repetition
                break
            self.branches.visits[node] += 1
            depth += 1
            self.path[depth] = node
        self._look()
        is_over: Bool = self.goban.last_move() == PASS and self.goban.move_before_last() == PASS
        if not (is_over or self.branches.children[self.path[depth]]):
            self._grow(self.path[depth], MOST_CHILDREN, False)
        is_black: Bool = self.goban.to_play() == BLACK
        margin: Real = (self.lead if is_black else -self.lead) - komi
        win: Real = self._chance(margin)
        self.goban.rewind(ply)
        self.usual += (margin - self.usual) / 64
        surplus: Real = (margin - self.usual) / (2 + sqrt(self.goban.points) / 2)
        points: Real = (1 + surplus / sqrt(1 + surplus * surplus)) / 2
        worth: Real = win + self.score_weight * (points - win)
        for level in range(depth, -1, -1):
            node, is_black = self.path[level], not is_black
            self.branches.wins[node] += win if is_black else 1 - win
            self.branches.worth[node] += worth if is_black else 1 - worth
            self.branches.margin[node] += margin if is_black else -margin

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _chance(self, margin: Real) -> Real:
        """The more is unsettled, the less a lead is worth."""
        return 1 / (1 + exp(min(50, -margin / (0.3 + UNCERTAINTY * sqrt(self.unsettled)))))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _look(self) -> cython.void:
        self.window.evaluate(0, True)
        self.lead = self.unsettled = 0
        if self.mix:
            self.playouts.play(PLAYOUTS, self.goban.to_play(), False)
        for point in range(self.goban.points):
            owner = self._owner(point)
            self.lead += owner
            self.unsettled += 1 - owner * owner

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _owner(self, point: Int) -> Real:
        played: Real = cython.cast(Real, self.playouts.tally[point]) / PLAYOUTS
        played *= 1 if self.goban.to_play() == BLACK else -1
        return (1 - self.mix) * self.window.ownership(point) + self.mix * played

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _choose(self, node: Int) -> Int:
        """A move that has not been tried is thought a little worse than those that have."""
        first = self.branches.first[node]
        visits: Real = 0
        worth: Real = 0
        tried: Real = 0
        for child in range(first, first + self.branches.children[node]):
            visits += self.branches.visits[child]
            worth += self.branches.worth[child]
            tried += self.branches.chance[child] * (self.branches.visits[child] > 0)
        untried: Real = worth / max(visits, 1) - CAUTION * sqrt(max(tried, 0))
        spread: Real = PUCT * sqrt(visits + 1)
        best: Int = first + self.branches.children[node] - 1
        most: Real = -1e30
        for child in range(first, first + self.branches.children[node]):
            visits = self.branches.visits[child]
            merit: Real = self.branches.worth[child] / visits if visits else untried
            merit += spread * self.branches.chance[child] / (visits + 1)
            if merit > most and self.branches.chance[child] >= 0:
                best, most = child, merit
        return best

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _grow(self, node: Int, most: Int, is_root: Bool) -> cython.void:
        """Give a node its likeliest moves in order, and then a pass, if there is room. The network
        has no odds for a pass, which gets a share of those of the moves on settled points."""
        if self.free + most + 1 > self.end:
            return
        first: Int = self.free
        total: Real = 1e-30
        idle: Real = 0
        for point in range(self.goban.points):
            if self.window.network.odds[point]:
                odds: Real = pow(self.window.network.odds[point], self.flattening)
                self.window.network.odds[point] = odds
                total += odds
                idle += odds * self.window.ownership(point) ** 2
        while self.free < first + most:
            best: Int = 0
            for point in range(self.goban.points):
                if self.window.network.odds[point] > self.window.network.odds[best]:
                    best = point
            if not self.window.network.odds[best]:
                break
            if not is_root or self.goban.is_legal(best, self.goban.to_play()):
                self.branches.reset(self.free, best, self.window.network.odds[best] / total)
                self.free += 1
            self.window.network.odds[best] = 0
        self.branches.reset(self.free, PASS, PASS_CHANCE + (idle / total) ** 6)
        self.free += 1
        self.branches.first[node] = first
        self.branches.children[node] = self.free - first
