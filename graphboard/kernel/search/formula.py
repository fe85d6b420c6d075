"""A tree of tests of the goban's position, laid out as `graphboard.proof.formulas` says.

A test that is called back has its answers kept in a trie of facts, laid out as
`graphboard.proof.facts` says. Prolog is asked only where none of them applies.
"""

from collections.abc import Callable

import cython

if not cython.compiled:
    from ..arrays import PointSet, ints
    from ..board.chains import EMPTY, NOWHERE
    from ..board.goban import Goban
    from ..scalars import Bool, Int, Ints, Long
    from .lens import Lens
    from .records import CUT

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

# The bits of a fact
IS_TRUE = cython.declare(cython.const[Int], 1)
NEEDS_NO_KO = cython.declare(cython.const[Int], 2)
IS_GUESS = cython.declare(cython.const[Int], 4)
NO_FACT = cython.declare(cython.const[Int], -1)


@cython.final
@cython.cclass
class Formula:
    goban: Goban
    lens: Lens
    touched: PointSet
    tests: Ints
    facts: Ints
    seen: Ints  # the points of the fact that was last found
    seen_count: Int

    call: object
    error: object  # what a call has raised. No other is made after it
    cost: Long  # of the calls, in nodes, that the search has yet to count

    def __init__(self, lens: Lens, touched: PointSet) -> None:
        self.goban, self.lens, self.touched = lens.goban, lens, touched
        self.seen, self.seen_count = ints(lens.goban.points), 0
        self.error, self.cost = None, 0

    def state(self, tests: Ints, facts: Ints, call: Callable[[int], tuple[Ints, int]]) -> None:
        """`call` adds a fact about a test that applies here, and returns the trie and its cost."""
        self.tests, self.facts, self.call = tests, facts, call
        self.error, self.cost = None, 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def holds(self, at: Int) -> Bool:
        kind, first, second = self.tests[at], self.tests[at + 1], self.tests[at + 2]
        if kind <= ANY_OF:
            return (self._deciding_part(at) == NOWHERE) == (kind == ALL_OF)
        if kind == NEGATION:
            return not self.holds(at + TEST)
        if kind == TURN:
            return self.goban.to_play() == first
        if kind == CALLED:
            return self.fact(first) & IS_TRUE != 0
        if kind == CONTENT:
            return self.goban.colour[first] == second
        if self.goban.colour[first] == EMPTY:
            return False
        if kind == JOINED:
            return self.goban.head[first] == self.goban.head[second]
        return self.goban.count_liberties(first) >= second

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def explain(self, at: Int) -> Int:
        """Add to the lens what makes a test true here, or false. Return the record's flags."""
        kind, first, second = self.tests[at], self.tests[at + 1], self.tests[at + 2]
        flags: Int = 0
        if kind <= NEGATION:
            part = NOWHERE if kind == NEGATION else self._deciding_part(at)
            if part != NOWHERE:
                return self.explain(part)
            part = at + TEST
            while part < self.tests[at + 3]:
                flags |= self.explain(part)
                part = self.tests[part + 3]
        elif kind == CALLED:
            flags = CUT if self.fact(first) & IS_GUESS else 0
            for i in range(self.seen_count):
                self.lens.add(self.seen[i])
        elif kind == JOINED:
            self._explain_link(first, second)
        elif kind == CONTENT or (kind == ENOUGH_LIBERTIES and self.goban.colour[first] == EMPTY):
            self.lens.add(first)
        elif kind == ENOUGH_LIBERTIES and self.holds(at):
            self.lens.require(first, second)
        elif kind == ENOUGH_LIBERTIES:
            self.lens.close(first)
        return flags

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def fact(self, number: Int) -> Int:
        """Return the bits of a fact about a test that is called, and leave its points in `seen`."""
        fact = self._find(2 * number + 2, 0, False)
        if fact == NO_FACT:
            with cython.gil:
                self._ask(number)
            fact = self._find(2 * number + 2, 0, False)
            for i in range(self.seen_count):
                self.touched.add(self.seen[i])
        if fact == NO_FACT:
            self.seen_count = 0
            return IS_GUESS
        return fact

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _deciding_part(self, at: Int) -> Int:
        """Return the first part that is false, of all, or true, of any. Else return NOWHERE."""
        part = at + TEST
        while part < self.tests[at + 3]:
            if self.holds(part) == (self.tests[at] == ANY_OF):
                return part
            part = self.tests[part + 3]
        return NOWHERE

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _explain_link(self, first: Int, second: Int) -> cython.void:
        if self.goban.colour[first] == EMPTY or self.goban.head[first] == self.goban.head[second]:
            self.lens.add(first)
        elif self.goban.colour[second] == EMPTY:
            self.lens.add(second)
        elif self.goban.colour[first] != self.goban.colour[second]:
            self.lens.add(first)
            self.lens.add(second)
        elif self.goban.count_liberties(first) <= self.goban.count_liberties(second):
            self.lens.close(first)
        else:
            self.lens.close(second)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _find(self, at: Int, count: Int, has_ko: Bool) -> Int:
        """Follow the trie from a node, with `count` points matched, of which one may be a ko."""
        size = self.goban.points
        while at:
            key, alternative = self.facts[at], self.facts[at + 1]
            point = key // 3
            if key < 0:
                if not (has_ko and ~key & NEEDS_NO_KO and not ~key & IS_GUESS):
                    self.seen_count = count
                    return ~key
            elif point < size and self.goban.colour[point] == key % 3:
                self.seen[count] = point
                if not alternative:
                    at, count, has_ko = at + 2, count + 1, has_ko or point == self.goban.ko()
                    continue
                fact = self._find(at + 2, count + 1, has_ko or point == self.goban.ko())
                if fact != NO_FACT:
                    return fact
            elif key == 3 * size + self.goban.to_play() or key == self.goban.history_key():
                fact = self._find(at + 2, count, has_ko)
                if fact != NO_FACT:
                    return fact
            at = alternative
        return NO_FACT

    @cython.cfunc
    @cython.exceptval(check=False)
    def _ask(self, number: Int) -> cython.void:
        if self.error is None:
            try:
                self.facts, cost = self.call(number)  # type: ignore[operator]
                self.cost += cost
            except BaseException as error:
                self.error = error
