"""How likely a strong player is to make each move: a softmax over the sum of its features' weights.

The features are the move's patterns, what it does to liberties, how far it is from the last two
moves, and where it is on the board. The playouts have their own weights, for the least pattern.
"""

import cython

if not cython.compiled:
    from math import exp

    from .arrays import PointSet, ints, reals
    from .goban import EMPTY, Goban
    from .scalars import Int, Ints, Real, Reals
    from .vicinity import Glimpse, Vicinities, scramble

TRAITS = cython.declare(cython.const[Int], 8)  # of each move
SMALL_TABLE = cython.declare(cython.const[Int], 16384)
LARGE_TABLE = cython.declare(cython.const[Int], 131072)
# The playouts' table comes first, then one for each size of pattern, and one for all the rest.
PRIOR_WEIGHTS = cython.declare(cython.const[Int], 3 * 16384 + 2 * 131072)
FURTHEST = cython.declare(cython.const[Int], 9)


def prior_weights() -> int:
    return PRIOR_WEIGHTS


@cython.final
@cython.cclass
class Priors:
    goban: Goban
    glimpse: Glimpse
    weights: Reals
    count: Int
    moves: Ints
    chances: Reals
    traits: Ints
    distances: Ints  # from the last move, and then from the one before
    places: Ints  # what each point's surroundings are like on an empty board
    reached: PointSet

    def __init__(self, goban: Goban, around: Vicinities, weights: Reals) -> None:
        size = goban.points
        self.goban, self.weights = goban, weights
        self.glimpse = Glimpse(goban, around)
        self.moves, self.chances, self.traits = ints(size), reals(size), ints(TRAITS * size)
        self.distances, self.places, self.reached = ints(2 * size), ints(size), PointSet(size)
        for _ in range(5):
            before = [scramble(self.places[point] + 1) for point in range(size)]
            for point in range(size):
                links = range(goban.starts[point], goban.starts[point + 1])
                self.places[point] = scramble(sum([before[goban.links[i]] for i in links]))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def rate(self) -> Int:
        """List the moves of the side to play in `moves`, with their `chances`."""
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

    def learn(self, move: Int, rate: Real) -> bool:
        """Take a step towards a move that was played here. Say whether it was the likeliest."""
        best: Int = 0
        self.rate()
        for i in range(self.count):
            if self.chances[i] > self.chances[best]:
                best = i
        self._nudge(move, 1, TRAITS, rate)
        self._share_out(0, 1)
        self._nudge(move, 0, 1, rate)
        return self.count > 0 and self.moves[best] == move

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
        small = self.glimpse.pattern(point, 0, mover)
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
            entry: Int = self.glimpse.pattern(point, size, mover) % LARGE_TABLE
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
        for i in range(
            self.glimpse.around.ends[3 * point], self.glimpse.around.ends[3 * point + 3]
        ):
            if self.goban.colour[self.glimpse.around.members[i]] != EMPTY:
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
