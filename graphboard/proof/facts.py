"""What Prolog has said of the tests that a search calls back.

A *fact* is that a test is true, or false, wherever the points that it looked at have the same
colours. It is as certain as any query's answer, and the checker takes only proved ones.

The facts form a trie in an array. A node is a key and the offset of an alternative to it, or 0.
What follows a key is the next node. Test number n starts at offset 2n + 2, with a key that
nothing matches. The keys are:

- 3 * point + colour, for a point that was looked at;
- 3 * the board's size + colour, for whose turn it is;
- the goban's `history_key`, in a fact that is therefore only a guess;
- ~(8 * number + bits), at the end of a fact.
"""

from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from .assumptions import Assumptions

NO_KEY = 2**30 - 1


class Fact(NamedTuple):
    conditions: Sequence[int]  # its keys
    is_true: bool
    needs_no_ko: bool  # on any of its points, as it rests on moves that a ko might ban
    is_guess: bool
    assumptions: Assumptions


class Facts:
    """`ask` gives a fact about a test in the search's position, and what that cost in nodes."""

    def __init__(self, tests: int, ask: Callable[[int], tuple[Fact, int]] | None = None) -> None:
        self.data: Any = array("i", [0, 0] + [NO_KEY, 0] * tests)
        self.ask = ask
        self._end = len(self.data)
        self._assumed = {Assumptions(): 0}  # the number of the facts that make these

    def __reduce__(self) -> Any:
        """Another process has the same NO_FACTS, and can't ask our Prolog for more."""
        return "NO_FACTS" if self is NO_FACTS else (Facts, (0,), vars(self) | {"ask": None})

    def call(self, test: int) -> tuple[Any, int]:
        """Add a fact that applies in the search's position. Return the trie, and the cost."""
        assert self.ask
        fact, cost = self.ask(test)
        number = self._assumed.setdefault(fact.assumptions, len(self._assumed))
        bits = fact.is_true + 2 * fact.needs_no_ko + 4 * fact.is_guess
        self._add(2 * test + 2, [*fact.conditions, ~(8 * number + bits)])
        return self.data, cost

    def assumptions(self, numbers: Iterable[int]) -> Assumptions:
        listed = list(self._assumed)
        return reduce(or_, (listed[number] for number in numbers), Assumptions())

    def _add(self, at: int, keys: list[int]) -> None:
        data = self.data
        for matched, key in enumerate(keys):
            while data[at] != key:
                if not data[at + 1]:
                    data[at + 1] = self._end
                    return self._append(keys[matched:])
                at = data[at + 1]
            at += 2
        return None

    def _append(self, keys: list[int]) -> None:
        start, self._end = self._end, self._end + 2 * len(keys)
        if self._end > len(self.data):  # the kernel holds the array, so it can't grow in place
            self.data = self.data + array("i", [0]) * self._end
        self.data[start : self._end : 2] = array("i", keys)


NO_FACTS = Facts(0)
