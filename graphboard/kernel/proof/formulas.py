"""A goal that a rule states, as a tree of tests: see `graphboard.proof.formulas` for its layout.

A view may leave a test in doubt. A test that is called back is decided only by a fact that Prolog
has proved, and whose points the view knows: see `graphboard.proof.facts`.
"""

from collections.abc import Sequence

import cython

if not cython.compiled:
    from ..scalars import Bool, Int, Ints
    from .eyes import Eyes
    from .goals import Goal
    from .nodes import EMPTY, LEAF, UNKNOWN, Inconclusive, Node, other
    from .view import View

# The kinds of test: three that have parts, three that look at a point, and two others
ALL_OF = cython.declare(cython.const[Int], 0)
ANY_OF = cython.declare(cython.const[Int], 1)
NEGATION = cython.declare(cython.const[Int], 2)
CONTENT = cython.declare(cython.const[Int], 3)
JOINED = cython.declare(cython.const[Int], 4)
ENOUGH_LIBERTIES = cython.declare(cython.const[Int], 5)
TURN = cython.declare(cython.const[Int], 6)
CALLED = cython.declare(cython.const[Int], 7)
TEST = cython.declare(cython.const[Int], 4)  # the integers in each


@cython.final
@cython.cclass
class Stated(Goal):
    """For `side` to reach a position where the tests hold, in at most so many moves.

    `least_escape` is the fewest liberties that may count as keeping those that the tests ask for.
    """

    side: Int
    tests: Ints
    lost: Int  # where a second tree starts, by which he has failed, or 0
    facts: Ints
    least_escape: Int
    used = cython.declare(set, visibility="readonly")  # the numbers of the facts
    has_met_a_ko: Bool  # a fact would have applied but for one

    def __init__(
        self,
        owner: Int,
        avoided: Sequence[int],
        side: Int,
        tests: Ints,
        facts: Ints,
        most_moves: Int,
        least_escape: Int,
    ) -> None:
        super().__init__(owner, (), avoided)
        self.side = self.counted_side = side
        self.tests, self.facts, self.most_moves = tests, facts, most_moves
        self.least_escape, self.used = least_escape, set()
        self.lost = tests[3] % len(tests)

    @cython.cfunc
    def is_won(self, view: View, eyes: Eyes, leaf: Node) -> Bool:
        """`goes_on` has tested the leaf itself. What is left is whether that can change."""
        if leaf.winner == self.side or self._has_failed(view, leaf):
            return True
        eyes.link(leaf, leaf.winner)
        if self._stays(view, eyes, 0, False, 0):
            return True
        if leaf.escape == 0 and leaf.mover == self.side:
            leaf.shortest = 0  # it holds only if he is out of moves
            return True
        return False

    @cython.cfunc
    def is_escape(self, view: View, eyes: Eyes, leaf: Node) -> Bool:
        self._check_escape(leaf)
        return self._stays(view, eyes, 0, False, leaf.escape)

    @cython.cfunc
    def can_wait(self, view: View, eyes: Eyes, node: Node) -> Bool:
        self._check_escape(node)
        return (
            node.winner != self.side
            and self._is(view, 0, False, self.side)
            and self._is(view, 0, False, other(self.side))
        )

    @cython.cfunc
    def goes_on(self, view: View, node: Node) -> Bool:
        is_reaching: Bool = node.winner == self.side
        self.has_met_a_ko = False
        if not is_reaching:
            if self._has_failed(view, node) or self._is(view, 0, False, node.mover):
                return True
        elif (not self.lost or self._is(view, self.lost, False, node.mover)) and (
            node.kind != LEAF or self._is(view, 0, True, node.mover)
        ):
            return True
        if self.has_met_a_ko:
            raise Inconclusive("the goal is known only where there is no ko")
        return False

    @cython.cfunc
    def _has_failed(self, view: View, node: Node) -> Bool:
        return self.lost != 0 and self._is(view, self.lost, True, node.mover)

    @cython.cfunc
    def _check_escape(self, node: Node) -> Int:
        if 0 < node.escape < self.least_escape:
            raise Inconclusive("the goal asks for too many liberties to count these as an escape")
        return 0

    @cython.cfunc
    def _is(self, view: View, at: Int, value: Bool, mover: Int) -> Bool:
        """Say whether a test is sure to be true, or sure to be false."""
        kind, first, second = self.tests[at], self.tests[at + 1], self.tests[at + 2]
        if kind <= ANY_OF:
            one_will_do: Bool = (kind == ANY_OF) == value
            part = at + TEST
            while part < self.tests[at + 3]:
                if self._is(view, part, value, mover) == one_will_do:
                    return one_will_do
                part = self.tests[part + 3]
            return not one_will_do
        if kind == NEGATION:
            return self._is(view, at + TEST, not value, mover)
        if kind == TURN:
            return (mover == first) == value
        if kind == CALLED:
            return self._has_fact(view, 2 * first + 2, value, mover, False)
        if kind == JOINED:
            return self._is_link(view, first, second, value) or self._is_link(
                view, second, first, value
            )
        if view.colour[first] == UNKNOWN:
            return False
        if kind == CONTENT:
            return (view.colour[first] == second) == value
        if view.colour[first] == EMPTY:
            return not value
        view.find_chain(first)
        if view.has_liberties(second):
            return value
        return not value and view.count_around(UNKNOWN) == 0

    @cython.cfunc
    def _is_link(self, view: View, first: Int, second: Int, value: Bool) -> Bool:
        if view.colour[first] == UNKNOWN or view.colour[first] == EMPTY:
            return not value and view.colour[first] == EMPTY
        view.find_chain(first)
        if view.stones.has(second):
            return value
        is_rival: Bool = view.colour[second] == other(view.colour[first])
        return not value and (is_rival or view.count_around(UNKNOWN) == 0)

    @cython.cfunc
    def _has_fact(self, view: View, at: Int, value: Bool, mover: Int, has_ko: Bool) -> Bool:
        while at:
            key = self.facts[at]
            if key < 0 and ~key & 5 == value:  # it has that value, and is no guess
                if not (has_ko and ~key & 2):
                    self.used.add(~key >> 3)
                    return True
                self.has_met_a_ko = True
            is_met: Bool = 0 <= key < 3 * view.size and view.colour[key // 3] == key % 3
            if (is_met or key == 3 * view.size + mover) and self._has_fact(
                view, at + 2, value, mover, has_ko or key // 3 == view.ko
            ):
                return True
            at = self.facts[at + 1]
        return False

    @cython.cfunc
    def _stays(self, view: View, eyes: Eyes, at: Int, value: Bool, escape: Int) -> Bool:
        """Say whether a test keeps a value for ever, as stones of the side that waits stay."""
        kind, stone = self.tests[at], self.tests[at + 1]
        if kind <= ANY_OF:
            one_will_do: Bool = (kind == ANY_OF) == value
            part = at + TEST
            while part < self.tests[at + 3]:
                if self._stays(view, eyes, part, value, escape) == one_will_do:
                    return one_will_do
                part = self.tests[part + 3]
            return not one_will_do
        if kind == NEGATION:
            return self._stays(view, eyes, at + TEST, not value, escape)
        if kind >= TURN or view.colour[stone] != other(self.side):
            return False
        if not ((value or kind == CONTENT) and self._is(view, at, value, EMPTY)):
            return False
        view.find_chain(stone)
        if escape and view.has_liberties(escape):
            return True
        return (kind != ENOUGH_LIBERTIES or self.tests[at + 2] <= 1) and eyes.lives(stone)
