"""Monte Carlo tree search with RAVE, priors and progressive widening.

Threads share one `Nodes` without locks. Each has a `Walker`, with its own goban and its own
part of the arrays to grow into. A visit is counted on the way down, which steers the others away.
"""

import cython

if not cython.compiled:
    from math import sqrt

    from ..arrays import ints, reals
    from ..board.chains import BLACK, PASS, opponent
    from ..board.goban import LEGAL, Goban
    from ..network.priors import Priors
    from ..scalars import Bool, Int, Ints, Real, Reals
    from .playouts import Playouts

MOST_CHILDREN = cython.declare(cython.const[Int], 48)
DEEPEST = cython.declare(cython.const[Int], 120)
EXPANSION_VISITS = cython.declare(cython.const[Int], 6)  # visits, before a node gets children
PRIOR_WEIGHT = cython.declare(cython.const[Real], 0.5)  # of the priors
RAVE_HALF = cython.declare(cython.const[Real], 600)  # the visits at which RAVE has half the say
LIKELY_MOVE = cython.declare(cython.const[Real], 0.03)  # is tried at once, wherever it is listed
PASS_CHANCE = cython.declare(cython.const[Real], 0.001)


@cython.final
@cython.cclass
class Nodes:
    """A node is a move. Its wins and its worth are those of the side that made it."""

    move: Ints
    first: Ints
    children: Ints
    visits: Ints
    wins: Ints  # in halves
    worth: Reals
    rave_visits: Ints
    rave_worth: Reals
    chance: Reals

    def __init__(self, size: Int) -> None:
        self.move, self.first, self.children = ints(size), ints(size), ints(size)
        self.visits, self.wins, self.rave_visits = ints(size), ints(size), ints(size)
        self.worth, self.rave_worth, self.chance = reals(size), reals(size), reals(size)

    def below(self, node: Int) -> list[tuple[int, int, int, float, float, float]]:
        """Return each child's node, move, visits, wins, worth and prior."""
        first = self.first[node]
        return [
            (i, self.move[i], self.visits[i], self.wins[i] / 2.0, self.worth[i], self.chance[i])
            for i in range(first, first + self.children[node])
        ]

    def favour(self, node: Int, chance: Real) -> None:
        self.chance[node] = chance

    def prune(self, node: Int, children: Int) -> None:
        self.children[node] = children

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def reset(self, node: Int, move: Int, chance: Real) -> cython.void:
        self.move[node], self.chance[node] = move, chance
        self.children[node] = self.visits[node] = self.wins[node] = self.rave_visits[node] = 0
        self.worth[node] = self.rave_worth[node] = 0


@cython.final
@cython.cclass
class Walker:
    goban: Goban
    branches: Nodes
    priors: Priors
    playouts = cython.declare(Playouts, visibility="readonly")
    path: Ints
    usual: Real  # margin, of late
    score_weight = cython.declare(
        Real, visibility="public"
    )  # the share of a game's worth in its margin
    scale = cython.declare(Real, visibility="readonly")  # the points that make a large margin
    free = cython.declare(Int, visibility="public")
    end = cython.declare(Int, visibility="public")
    is_plain = cython.declare(Bool, visibility="public")  # UCT alone, to measure the rest against

    def __init__(self, branches: Nodes, priors: Priors, seed: Int) -> None:
        self.goban, self.branches, self.priors = priors.goban, branches, priors
        self.playouts = Playouts(self.goban)
        self.playouts.follow(priors.hasher.around, priors.weights, seed)
        self.path = ints(DEEPEST + 1)
        self.usual = 0
        self.scale = 2 + sqrt(self.goban.points) / 2

    def start(self, root: Int) -> None:
        """Start a tree. Only here is it worth the time to rule out every repetition."""
        self.branches.reset(root, PASS, 0)
        self._grow(root, self.goban.points if self.is_plain else 2 * MOST_CHILDREN, True)

    def run(self, root: Int, games: Int, komi: Real) -> None:
        with cython.nogil:
            for _ in range(games):
                self._descend(root, komi)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _descend(self, node: Int, komi: Real) -> cython.void:
        ply: Int = self.goban.ply
        side = self.goban.to_play()
        depth: Int = 0
        self.path[0] = node
        self.branches.visits[node] += 1
        self.playouts.guides.restart()
        while self.branches.children[node] and depth < DEEPEST:
            node = self._choose(node)
            self.branches.visits[node] += 1
            if self.goban.play(self.branches.move[node], self.goban.to_play()) != LEGAL:
                self.branches.visits[node] += 1000  # a repetition: all those visits are losses
                break
            self.playouts.guides.heed(self.branches.move[node], opponent(self.goban.to_play()))
            depth += 1
            self.path[depth] = node
            if not self.branches.children[node] and self.branches.visits[node] >= EXPANSION_VISITS:
                self._grow(node, self.goban.points if self.is_plain else MOST_CHILDREN, False)
        margin: Real = self.playouts.finish() - komi
        self.goban.rewind(ply)
        # To count the margin too keeps the moves sensible when the game is decided.
        self.usual += (margin - self.usual) / 64
        surplus: Real = (margin - self.usual) / self.scale
        halves: Int = 1 + (margin > 0) - (margin < 0)
        points: Real = 1 + surplus / sqrt(1 + surplus * surplus)
        black: Real = (1 - self.score_weight) * halves + self.score_weight * points
        self._back_up(depth, side, halves, black / 2)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _choose(self, node: Int) -> Int:
        first = self.branches.first[node]
        spread: Real = sqrt(self.branches.visits[node])
        count: Int = self.branches.children[node]
        if not self.is_plain:
            count = min(count, 6 + cython.cast(Int, spread / 2))
        par: Real = 1 - (self.branches.worth[node] + 0.5) / (self.branches.visits[node] + 1)
        best: Int = first
        most: Real = -1
        for child in range(first, first + self.branches.children[node]):
            if child >= first + count and self.branches.chance[child] < LIKELY_MOVE:
                continue
            visits: Real = self.branches.visits[child]
            merit: Real = (self.branches.worth[child] + par) / (visits + 1)
            if self.is_plain:
                merit += 0.8 / sqrt(visits + 0.01)
            else:
                seen: Real = self.branches.rave_visits[child] + 8
                say = seen / (seen + visits + seen * visits / RAVE_HALF)
                merit += say * ((self.branches.rave_worth[child] + 8 * par) / seen - merit)
                merit += PRIOR_WEIGHT * self.branches.chance[child] * spread / (visits + 1)
                merit += 0.2 * sqrt(self.branches.chance[child]) * spread / (visits + spread)
            if merit > most:
                best, most = child, merit
        return best

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _grow(self, node: Int, most: Int, is_root: Bool) -> cython.void:
        """Give a node its likeliest moves in order, and then a pass, if there is room."""
        if self.free + most + 1 > self.end:
            return
        first: Int = self.free
        left = self.priors.guess() if self.is_plain else self.priors.rate()
        while left and self.free < first + most:
            best: Int = 0
            for i in range(left):
                if self.priors.chances[i] > self.priors.chances[best]:
                    best = i
            move, mover = self.priors.moves[best], self.goban.to_play()
            if not self.playouts.fills_an_eye(move, mover) and (
                not is_root or self.goban.is_legal(move, mover)
            ):
                self.branches.reset(self.free, move, self.priors.chances[best])
                self.free += 1
            left -= 1
            self.priors.moves[best] = self.priors.moves[left]
            self.priors.chances[best] = self.priors.chances[left]
        self.branches.reset(self.free, PASS, PASS_CHANCE)
        self.free += 1
        self.branches.first[node] = first
        self.branches.children[node] = self.free - first

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _back_up(self, depth: Int, side: Int, halves: Int, black: Real) -> cython.void:
        for level in range(depth, -1, -1):
            node = self.path[level]
            mover = opponent(side) if level % 2 else side
            result: Real = black if mover == BLACK else 1 - black
            self.branches.worth[node] += 1 - result
            self.branches.wins[node] += 2 - halves if mover == BLACK else halves
            first = self.branches.first[node]
            for child in range(first, first + self.branches.children[node]):
                move = self.branches.move[child]
                if move != PASS and self.playouts.first_player[move] == mover:
                    self.branches.rave_visits[child] += 1
                    self.branches.rave_worth[child] += result
            if self.branches.move[node] != PASS:
                self.playouts.first_player[self.branches.move[node]] = opponent(mover)
