"""How likely a strong player is to make each move.

A first guess is a softmax over the weights of a move's traits: its patterns, what it does to
liberties, how far it is from the last two moves, and where it is on the board. A network then
looks at the whole board and at that guess. The playouts have weights for the least pattern alone.
"""

import cython

if not cython.compiled:
    from math import exp, log

    from ..arrays import PointSet, ints, reals
    from ..board.chains import EMPTY, opponent
    from ..board.goban import Goban
    from ..scalars import Bool, Int, Ints, Real, Reals
    from .examples import Examples
    from .network import Network, Shape
    from .vicinity import PatternHasher, Vicinities, scramble

TRAITS = cython.declare(cython.const[Int], 8)  # of each move
SMALL_TABLE = cython.declare(cython.const[Int], 16384)
LARGE_TABLE = cython.declare(cython.const[Int], 131072)
# The playouts' table comes first, then one for each size of pattern, and one for all the rest.
PRIOR_WEIGHTS = cython.declare(cython.const[Int], 3 * 16384 + 2 * 131072)
FURTHEST = cython.declare(cython.const[Int], 9)

# Where each family of the network's features starts.
P_STONE = cython.declare(cython.const[Int], 2)
P_GUESS = cython.declare(cython.const[Int], 64)
P_IF_PLAYED = cython.declare(cython.const[Int], 112)
P_IF_LEFT = cython.declare(cython.const[Int], 152)
P_RECENT = cython.declare(cython.const[Int], 192)
P_PLACE = cython.declare(cython.const[Int], 296)
P_PATTERN = cython.declare(cython.const[Int], 552)
PRIOR_FEATURES = cython.declare(cython.const[Int], 552 + 2048)
PRIOR_DEPTH = cython.declare(cython.const[Int], 6)


def prior_weights() -> int:
    return PRIOR_WEIGHTS


def prior_shape() -> Shape:
    return Shape(PRIOR_FEATURES, PRIOR_DEPTH)


@cython.final
@cython.cclass
class Priors:
    goban: Goban
    hasher: PatternHasher
    weights: Reals
    network: Network
    examples: Examples
    count: Int
    moves: Ints
    chances: Reals
    traits: Ints
    distances: Ints  # from the last move, and then from the one before
    places: Ints  # what each point's surroundings are like on an empty board
    reached: PointSet

    def __init__(self, goban: Goban, around: Vicinities, weights: Reals, network: bytes) -> None:
        size = goban.points
        self.goban, self.weights = goban, weights
        self.hasher = PatternHasher(goban, around)
        self.network = Network(goban, network, size, prior_shape())
        self.examples = Examples(self.network)
        self.moves, self.chances, self.traits = ints(size), reals(size), ints(TRAITS * size)
        self.distances, self.places, self.reached = ints(2 * size), ints(size), PointSet(size)
        for _ in range(5):
            before = [scramble(self.places[point] + 1) for point in range(size)]
            for point in range(size):
                total = 0
                for i in range(goban.starts[point], goban.starts[point + 1]):
                    total += before[goban.links[i]]
                self.places[point] = scramble(total)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def rate(self) -> Int:
        """List the moves of the side to play in `moves`, with their `chances`."""
        total: Real = 0
        self.guess()
        self._show()
        self.network.evaluate(0, PRIOR_FEATURES, PRIOR_DEPTH)
        for i in range(self.count):
            total += self.network.odds[self.moves[i]]
        for i in range(self.count):
            self.chances[i] = self.network.odds[self.moves[i]] / total
        return self.count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def guess(self) -> Int:
        """The same, without the network."""
        mover = self.goban.to_play()
        self._measure(self.goban.last_move(), 0)
        self._measure(self.goban.move_before_last(), self.goban.points)
        self.count = 0
        for point in range(self.goban.points):
            if (
                self.goban.colour[point] == EMPTY
                and point != self.goban.ko()
                and not self.goban.is_suicide(point, mover)
            ):
                self._describe(point, mover, TRAITS * self.count)
                self.moves[self.count] = point
                self.count += 1
        self._share_out(1, TRAITS)
        return self.count

    def learn(self, move: Int, rate: Real) -> bytes:
        """Take a step towards a move that was played here, and return the network's example."""
        self.guess()
        self._show()
        self.examples.add(0, 1, move, 0.9)  # unsmoothed, the odds would grow for ever
        self._nudge(move, 1, TRAITS, rate)
        self._share_out(0, 1)
        self._nudge(move, 0, 1, rate)
        return self.examples.take()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _show(self) -> cython.void:
        """Make each point the network's node of the same number."""
        mover = self.goban.to_play()
        i: Int = 0
        self.network.begin()
        self.network.close_whole()
        for point in range(self.goban.points):
            is_move: Bool = i < self.count and self.moves[i] == point
            if is_move:
                surprise: Real = -3 * log(self.chances[i] + 1e-9)
                self.network.note(P_GUESS + min(cython.cast(Int, surprise), 47))
                self.network.note(P_PATTERN + self.traits[TRAITS * i] % 2048)
                self.network.note(P_IF_PLAYED + self.goban.prospect(point, mover))
                self.network.note(P_IF_LEFT + self.goban.prospect(point, opponent(mover)))
                i += 1
            elif self.goban.colour[point] == EMPTY:
                self.network.note(point == self.goban.ko())
            else:
                head = self.goban.head[point]
                shape = 4 * min(self.goban.liberties[head], 7) + min(self.goban.size[head], 4) - 5
                self.network.note(P_STONE + 28 * (self.goban.colour[point] == mover) + shape)
            before = self.distances[self.goban.points + point]
            self.network.note(P_RECENT + 10 * self.distances[point] + before)
            self.network.note(P_PLACE + self.places[point] % 256)
            self.network.add(point, is_move)

    @cython.cfunc
    def _nudge(self, move: Int, first: Int, last: Int, rate: Real) -> cython.void:
        for i in range(self.count):
            step: Real = rate * ((1 if self.moves[i] == move else 0) - self.chances[i])
            for trait in range(first, last):
                self.weights[self.traits[TRAITS * i + trait]] += step

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _share_out(self, first: Int, last: Int) -> cython.void:
        total: Real = 0
        for i in range(self.count):
            merit: Real = 0
            for trait in range(first, last):
                merit += self.weights[self.traits[TRAITS * i + trait]]
            self.chances[i] = exp(merit)
            total += self.chances[i]
        for i in range(self.count):
            self.chances[i] /= total

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _describe(self, point: Int, mover: Int, at: Int) -> cython.void:
        small = self.hasher.least_pattern(point, mover)
        near, before = self.distances[point], self.distances[self.goban.points + point]
        weakest = min(self.goban.fewest_liberties_beside(point), 4)
        outcome: Int = 0
        if weakest < 4:
            captures = min(self.goban.push(point, mover), 3)
            size = min(self.goban.size[self.goban.head[point]], 5)
            outcome = 1 + min(self.goban.count_liberties(point), 4) + 5 * (size + 6 * captures)
            self.goban.undo()
        self.traits[at] = small % SMALL_TABLE
        self.traits[at + 1] = SMALL_TABLE + scramble(small + (near < 3)) % SMALL_TABLE
        for size in range(1, 3):
            entry: Int = self.hasher.pattern(point, size, mover) % LARGE_TABLE
            self.traits[at + 1 + size] = 3 * SMALL_TABLE + (size - 1) * LARGE_TABLE + entry
        self.traits[at + 4] = 16 * near + before
        self.traits[at + 5] = 256 + 10 * outcome + 2 * weakest + (near < 3)
        self.traits[at + 6] = 2048 + scramble(self.places[point] + self._is_lonely(point)) % 4096
        self.traits[at + 7] = 6144 + scramble(small + 7 * outcome) % (SMALL_TABLE - 6144)
        for trait in range(4, TRAITS):
            self.traits[at + trait] += 2 * SMALL_TABLE

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _is_lonely(self, point: Int) -> Int:
        for i in range(self.hasher.around.ends[3 * point], self.hasher.around.ends[3 * point + 3]):
            if self.goban.colour[self.hasher.around.members[i]] != EMPTY:
                return 0
        return 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _measure(self, move: Int, at: Int) -> cython.void:
        """Count steps from a move, where a whole chain is one step."""
        for point in range(self.goban.points):
            self.distances[at + point] = FURTHEST
        self.reached.clear()
        if move >= 0:
            self._reach(move, 0, at)
        done: Int = 0
        while done < self.reached.count:
            point = self.reached.points[done]
            done += 1
            if self.distances[at + point] < FURTHEST - 1:
                for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
                    self._reach(self.goban.links[i], self.distances[at + point] + 1, at)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _reach(self, point: Int, distance: Int, at: Int) -> cython.void:
        while self.reached.add(point):
            self.distances[at + point] = distance
            if self.goban.colour[point] != EMPTY:
                point = self.goban.next[point]
