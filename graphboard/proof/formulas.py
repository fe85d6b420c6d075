"""A goal that a rule states, as a tree of tests.

The tests lie in one array, each before its parts. A test is four integers: its kind, two
arguments, and the offset at which its parts end.
"""

from array import array
from collections.abc import Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from .assumptions import FEWEST_LIBERTIES
from .facts import Facts

NO_FACTS = Facts(0)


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
