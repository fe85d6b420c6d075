"""A goal that a rule states, as a tree of tests.

The tests lie in one array, each before its parts. A test is four integers: its kind, two
arguments, and the offset at which its parts end. A second tree may follow the first: where that
holds, the side that must get somewhere has lost.
"""

from array import array
from collections.abc import Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from ..board.history import BLACK, COLOURS, EMPTY, WHITE
from .assumptions import FEWEST_LIBERTIES
from .facts import NO_FACTS, Facts


class TestKind(IntEnum):
    ALL = 0  # of its parts hold
    ANY = 1
    NOT = 2
    CONTENT = 3  # a point, and the colour that it has
    JOINED = 4  # two points, with stones of one chain
    LIBERTIES = 5  # a point with a stone, and the fewest that its chain has
    TURN = 6  # the side to play
    CALLED = 7  # the number of a test that Prolog makes


class Test(NamedTuple):
    kind: TestKind
    first: int = 0
    second: int = 0
    parts: Sequence["Test"] = ()

    @classmethod
    def read(cls, tests: Sequence[int], at: int = 0) -> "Test":
        """Raise ValueError or IndexError for what is no tree of tests."""
        kind, first, second, end = tests[at : at + 4]
        parts, part = [], at + 4
        while part < end and kind <= TestKind.NOT:
            parts.append(cls.read(tests, part))
            part = tests[part + 3]
        if part != end or (kind == TestKind.NOT and len(parts) != 1):
            raise ValueError("a test ends in the wrong place")
        return cls(TestKind(kind), first, second, parts)

    def renamed(self, points: Sequence[int], colours: Sequence[int]) -> "Test":
        """Put its place in `points` for each point, and its entry in `colours` for each colour."""
        kind, first, second, parts = self
        if kind in (TestKind.CONTENT, TestKind.JOINED, TestKind.LIBERTIES):
            first = points.index(first)
        if kind == TestKind.JOINED:
            second = points.index(second)
        first = colours[first] if kind == TestKind.TURN else first
        second = colours[second] if kind == TestKind.CONTENT else second
        return Test(kind, first, second, [part.renamed(points, colours) for part in parts])

    def __str__(self) -> str:
        """Write it as a goal, about points p0, p1 and so on."""
        kind, first, second, parts = self
        match kind:
            case TestKind.ALL | TestKind.ANY:
                glue, empty = (", ", "true") if kind == TestKind.ALL else (" ; ", "fail")
                return f"({glue.join(map(str, parts))})" if parts else empty
            case TestKind.NOT:
                return f"\\+ {parts[0]}"
            case TestKind.CONTENT:
                return f"stone(p{first}, {COLOURS[second]})" if second else f"empty(p{first})"
            case TestKind.JOINED:
                return f"same_chain(p{first}, p{second})"
            case TestKind.LIBERTIES:
                return f"(liberties(p{first}, N), N >= {second})"
            case TestKind.TURN:
                return f"to_play({COLOURS[first]})"
        raise ValueError("only Prolog knows a test that is called back")

    def laid_out(self, at: int = 0) -> list[int]:
        below: list[int] = []
        for part in self.parts:
            below += part.laid_out(at + 4 + len(below))
        return [self.kind, self.first, self.second, at + 4 + len(below), *below]


class Formula(NamedTuple):
    """A side must reach a position where the tests hold, in at most so many moves if any."""

    side: int
    tests: tuple[int, ...]
    moves: int | None
    points: tuple[int, ...]  # all that the goal names
    words: str  # the goal as it was written
    facts: Facts = NO_FACTS

    def abstract(self, owner: int) -> "Formula":
        """Return it as a pattern has it: its points are 0, 1 and so on, and the owner is Black.

        Raises ValueError or IndexError if it calls Prolog back, has two trees or is malformed.
        """
        if self.can_be_lost:
            raise ValueError("a pattern has one tree of tests")
        colours = (EMPTY, BLACK, WHITE) if owner == BLACK else (EMPTY, WHITE, BLACK)
        tree = Test.read(self.tests).renamed(self.points, colours)
        points = tuple(range(len(self.points)))
        return Formula(colours[self.side], tuple(tree.laid_out()), self.moves, points, str(tree))

    @property
    def calls_back(self) -> bool:
        return self.facts is not NO_FACTS

    @property
    def can_be_lost(self) -> bool:
        return self.tests[3] < len(self.tests)

    @property
    def packed(self) -> Any:
        return array("i", self.tests)

    @property
    def margin(self) -> int:
        """How many more liberties than usual it takes for a chain to have escaped the tests."""
        counts = zip(self.tests[::4], self.tests[2::4], strict=True)
        return max([0, *(count - 1 for kind, count in counts if kind == TestKind.LIBERTIES)])

    @property
    def least_escape(self) -> int:
        return FEWEST_LIBERTIES + self.margin
