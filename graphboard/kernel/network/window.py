"""The board, or a part of it, as the strong network sees it, with no goal given.

For each point it gives the odds of a move there, and who will own it. For each stone it also gives
whether its chain survives a fight for life, and how large the proof of that is.
"""

from collections.abc import Callable, Sequence
from typing import Any

import cython

if not cython.compiled:
    from math import exp

    from ..arrays import PointSet, ints
    from ..board.area import Area
    from ..board.chains import EMPTY, opponent
    from ..board.goban import Goban
    from ..scalars import Bool, Int, Ints, Long, Real, Reals
    from .network import Network, Shape
    from .tables import table_of

WIDEST_WINDOW = cython.declare(cython.const[Int], 224)  # that it grows to by itself
WINDOW_DEPTH = cython.declare(cython.const[Int], 12)
WINDOW_HEADS = cython.declare(cython.const[Int], 4)
OWNER_HEAD = cython.declare(cython.const[Int], 1)  # log odds that the side to play gets the point
SURVIVAL_HEAD = cython.declare(cython.const[Int], 2)  # log odds that the stone's chain survives
PROOF_HEAD = cython.declare(cython.const[Int], 3)  # half the log of the nodes that will show it

# Where each family of features starts. The first three are of the whole: who has ko threats.
W_CHAIN = cython.declare(cython.const[Int], 4)
W_IF_PLAYED = cython.declare(cython.const[Int], 100)
W_IF_LEFT = cython.declare(cython.const[Int], 140)
W_KO = cython.declare(cython.const[Int], 180)
W_RECENT = cython.declare(cython.const[Int], 181)
W_UNSEEN = cython.declare(cython.const[Int], 184)
W_PLACE = cython.declare(cython.const[Int], 200)
W_SIDES = cython.declare(cython.const[Int], 425)
W_PATTERN = cython.declare(cython.const[Int], 800)
PATTERN_ROWS = cython.declare(cython.const[Int], 3001)
WINDOW_FEATURES = cython.declare(cython.const[Int], 800 + 3001)


def window_shape() -> Shape:
    return Shape(WINDOW_FEATURES, WINDOW_DEPTH, 96, WINDOW_HEADS, True)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def scramble(number: Long) -> Long:
    number = (number & 0x7FFFFFFF) * 1597334677
    return (((number >> 29) ^ number) & 0x7FFFFFFF) * 1812433253 >> 24 & 0xFFFFFFF


@cython.final
@cython.cclass
class Window:
    """Its points are the network's nodes, in order. It follows the play: see `widen`."""

    goban = cython.declare(Goban, visibility="readonly")
    network: Network
    evaluator: Any
    area: Area
    points: PointSet
    places: Ints
    reached: PointSet
    steps: Ints

    def __init__(
        self, goban: Goban, weights: bytes, evaluator: Callable[[bytes], Any] | None = None
    ) -> None:
        """An `evaluator` takes a `table`, and returns each node's heads. `look` then asks it."""
        self.goban, self.evaluator = goban, evaluator
        self.network = Network(goban, weights, goban.points, window_shape())
        self.area = Area(goban)
        self.points, self.reached = PointSet(goban.points), PointSet(goban.points)
        self.places, self.steps = ints(goban.points), ints(goban.points)
        self._find_places()

    def lay(self, points: Sequence[int]) -> None:
        self.points.assign(points)

    def members(self) -> list[int]:
        return self.points.members()

    def within(self, points: Sequence[int], steps: Int) -> list[int]:
        """Return all that is no more than so many steps from some points, the nearest first."""
        self.reached.assign(points)
        self._spread(steps)
        return self.reached.members()

    def surroundings(self, stones: Sequence[int]) -> list[int]:
        """Return all within two steps of some stones, and the bays that they make with each other
        or with the edge: what is within four steps, less what is within two of the rest."""
        near = self.within(stones, 5)
        self.within([point for point in near if self.steps[cython.cast(Int, point)] == 5], 2)
        return [point for point in near if not self.reached.has(point)]

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def widen(self, move: Int) -> cython.void:
        """Take in all within two steps of a move, while there is room."""
        self.reached.clear()
        self.reached.add(move)
        self._spread(2)
        for i in range(self.reached.count):
            if self.points.count < WIDEST_WINDOW:
                self.points.add(self.reached.points[i])

    @cython.ccall
    def table(self, threats: Int, recalls: Bool) -> bytes:
        """Return the position as the network sees it."""
        self._describe(threats, recalls)
        return table_of(self.network)

    @cython.cfunc
    def look(self, threats: Int) -> cython.void:
        if self.evaluator is None:
            self.evaluate(threats, True)
            return
        outputs: Reals = self.evaluator(self.table(threats, True))
        for i in range(len(outputs)):
            self.network.outputs[i] = outputs[i]
        self.network.find_odds()
        self._overrule()

    def opinions(self, threats: Int) -> list[tuple[float, float, float, float]]:
        """Return each point's odds as a move, `ownership`, chance to survive and size of proof."""
        self.evaluate(threats, False)
        return [
            (
                self.network.odds[node],
                self.ownership(node),
                1 / (1 + exp(-self.network.outputs[WINDOW_HEADS * node + SURVIVAL_HEAD])),
                exp(2 * self.network.outputs[WINDOW_HEADS * node + PROOF_HEAD]),
            )
            for node in range(self.points.count)
        ]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def evaluate(self, threats: Int, recalls: Bool) -> cython.void:
        """`threats` are the mover's, or minus the other's. It sees the last moves it `recalls`."""
        self._describe(threats, recalls)
        self.network.evaluate(0, WINDOW_FEATURES, WINDOW_DEPTH)
        self._overrule()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _overrule(self) -> cython.void:
        """A point that is secure with no answer has a known owner, and is not worth a move. To find
        those takes the whole board, so a small window goes without."""
        if self.points.count < self.goban.points:
            return
        self.area.find_secure()
        for node in range(self.points.count):
            owner = self.area.owner[self.points.points[node]]
            if owner != EMPTY:
                logit: Real = 20 if owner == self.goban.to_play() else -20
                self.network.outputs[WINDOW_HEADS * node + OWNER_HEAD] = logit
                self.network.odds[node] = 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def ownership(self, node: Int) -> Real:
        """Return 1 if a point will surely be the mover's, and -1 if the opponent's."""
        return 2 / (1 + exp(-self.network.outputs[WINDOW_HEADS * node + OWNER_HEAD])) - 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _describe(self, threats: Int, recalls: Bool) -> cython.void:
        mover = self.goban.to_play()
        self.network.begin()
        self.network.note(1 + max(-1, min(threats, 1)))
        self.network.close_whole()
        for i in range(self.points.count):
            point = self.points.points[i]
            is_move: Bool = False
            self._describe_sides(point, mover)
            self._describe_pattern(point, mover)
            self.network.note(W_PLACE + self.places[point])
            if self.goban.colour[point] == EMPTY:
                self.network.note(W_IF_PLAYED + self.goban.prospect(point, mover))
                self.network.note(W_IF_LEFT + self.goban.prospect(point, opponent(mover)))
                is_move = not self.goban.is_suicide(point, mover)
                if point == self.goban.ko():
                    self.network.note(W_KO)
                    is_move = threats > 0
            else:
                head = self.goban.head[point]
                shape = 6 * (min(self.goban.liberties[head], 8) - 1) + min(self.goban.size[head], 6)
                self.network.note(W_CHAIN + 48 * (self.goban.colour[head] == mover) + shape - 1)
            if recalls and point == self.goban.last_move():
                self.network.note(W_RECENT)
            elif recalls and point == self.goban.move_before_last():
                self.network.note(W_RECENT + 1)
            self.network.add(point, is_move)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _content(self, point: Int, mover: Int) -> Int:
        """Return 0 for an empty point, 1 for the mover's stone and 2 for the opponent's."""
        colour = self.goban.colour[point]
        return (colour != EMPTY) + (colour == opponent(mover))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _describe_sides(self, point: Int, mover: Int) -> cython.void:
        tally: Int = 0  # a byte for each content
        unseen: Int = 0  # a bit for each
        for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
            content = self._content(self.goban.links[i], mover)
            tally += 1 << 8 * content
            unseen |= (not self.points.has(self.goban.links[i])) << content
        counts = min(tally & 255, 4) + 5 * min(tally >> 8 & 255, 4) + 25 * min(tally >> 16, 4)
        self.network.note(W_SIDES + 125 * self._content(point, mover) + counts)
        if unseen:
            self.network.note(W_UNSEEN + unseen + 8 * (self.goban.colour[point] != EMPTY))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _describe_pattern(self, point: Int, mover: Int) -> cython.void:
        """Hash a point with its corners, each with the sides that lead to it: 3×3 on a grid."""
        pattern: Long = self._content(point, mover)
        first = self.goban.starts[point]
        for i in range(self.network.corners.starts[point], self.network.corners.starts[point + 1]):
            code: Long = 1 + self._content(self.network.corners.points[i], mover)
            for j in range(first, self.goban.starts[point + 1]):
                if self.network.corners.sides[i] >> j - first & 1:
                    code += 4 << 3 * self._content(self.goban.links[j], mover)
            pattern += scramble(code)
        self.network.note(W_PATTERN + scramble(pattern) % PATTERN_ROWS)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _spread(self, steps: Int) -> cython.void:
        done: Int = 0
        for i in range(self.reached.count):
            self.steps[self.reached.points[i]] = 0
        while done < self.reached.count and self.steps[self.reached.points[done]] < steps:
            point = self.reached.points[done]
            done += 1
            for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
                if self.reached.add(self.goban.links[i]):
                    self.steps[self.goban.links[i]] = self.steps[point] + 1

    def _find_places(self) -> None:
        """Class each point by its degree, its steps from the edge, and its neighbours' steps.
        The edge is the points with fewer neighbours than most have."""
        point: Int
        starts = self.goban.starts
        degrees = [starts[point + 1] - starts[point] for point in range(self.goban.points)]
        usual = sorted(degrees)[3 * len(degrees) // 4]
        for point in range(self.goban.points):
            self.steps[point] = 4
        self.within([point for point, degree in enumerate(degrees) if degree < usual], 4)
        for point in range(self.goban.points):
            nearer: Int = 0
            further: Int = 0
            for i in range(starts[point], starts[point + 1]):
                nearer += self.steps[self.goban.links[i]] < self.steps[point]
                further += self.steps[self.goban.links[i]] > self.steps[point]
            kind: Int = 5 * max(0, min(degrees[point] - 2, 4)) + self.steps[point]
            self.places[point] = 9 * kind + 3 * min(nearer, 2) + min(further, 2)
