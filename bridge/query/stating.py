"""The goals that rules state: from Prolog's tree of tests to a formula, and calling Prolog back."""

from collections.abc import Callable
from functools import partial
from weakref import WeakMethod

from graphboard.board.board import Board
from graphboard.board.history import COLOURS
from graphboard.proof.facts import NO_FACTS, Fact, Facts
from graphboard.proof.formulas import Formula, Test, TestKind

from ..prolog.requests import Stated
from ..prolog.terms import Compound

Ask = Callable[[int], tuple[Fact, int]]


class Formulas:
    """Those of one query. `ask` tests a goal of Prolog's, given its number."""

    def __init__(self, board: Board, ask: Ask) -> None:
        self._board, self._ask = board, WeakMethod(ask)
        self._made: dict[Stated, Formula] = {}
        self._facts: dict[tuple[int, ...], Facts] = {(): NO_FACTS}

    def of(self, goal: Stated) -> Formula:
        if goal not in self._made:
            called: list[int] = []
            tests = tuple(self._laid_out(goal.test, called))
            keys = tuple(called)
            if keys not in self._facts:
                self._facts[keys] = Facts(len(keys), partial(_ask_one, self._ask, keys))
            self._made[goal] = Formula(
                COLOURS.index(goal.side),
                tests,
                None if goal.moves == "any" else goal.moves,
                tuple(map(self._board.number, goal.points)),
                goal.words,
                self._facts[keys],
            )
        return self._made[goal]

    def _laid_out(self, term: object, called: list[int]) -> list[int]:
        match term:
            case Compound("unless", (lost, reached)):
                first = self._test(reached, called).laid_out()
                return first + self._test(lost, called).laid_out(len(first))
        return self._test(term, called).laid_out()

    def _test(self, term: object, called: list[int]) -> Test:
        point = self._board.number
        match term:
            case Compound("all" | "any" | "not" as kind, (tuple() as parts,)):
                return Test(TestKind[kind.upper()], parts=[self._test(p, called) for p in parts])
            case Compound("content", (str(name), str(colour))):
                return Test(TestKind.CONTENT, point(name), COLOURS.index(colour))
            case Compound("joined", (str(first), str(second))):
                return Test(TestKind.JOINED, point(first), point(second))
            case Compound("liberties", (str(name), int(fewest))):
                return Test(TestKind.LIBERTIES, point(name), fewest)
            case Compound("turn", (str(colour),)):
                return Test(TestKind.TURN, COLOURS.index(colour))
            case Compound("called", (int(key),)):
                if key not in called:
                    called.append(key)
                return Test(TestKind.CALLED, called.index(key))
        raise ValueError(f"{term} is no test")


def _ask_one(ask: WeakMethod[Ask], keys: tuple[int, ...], number: int) -> tuple[Fact, int]:
    """A result keeps its facts, which therefore must not keep the query."""
    method = ask()
    assert method
    return method(keys[number])
