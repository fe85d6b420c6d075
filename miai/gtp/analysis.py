"""GNU Go's analysis commands, as Prolog goals.

A reply is 0 if the move fails, or else 1, 2 or 3 and a move: it works, it is a ko in which the
opponent must find the first threat, or a ko in which the mover must.
"""

from functools import partial
from typing import Any

from graphboard.errors import MiaiError
from graphboard.history import PASS

from ..result import Result
from .protocol import Command
from .table import Table


class Analysis:
    def __init__(self, table: Table, keywords: dict[str, Any]) -> None:
        self.table = table
        self.keywords = keywords
        self.certainty = "unknown"

    def commands(self) -> dict[str, Command]:
        return {
            "attack": partial(self.about_one, "capturable"),
            "defend": partial(self.about_one, "escapes"),
            "connect": partial(self.about_two, "connects"),
            "disconnect": partial(self.about_two, "cut"),
            "miai-certainty": lambda: self.certainty,
        }

    def about_one(self, predicate: str, stone: str) -> str:
        return self.reply(self.ask(f"best({predicate}(X, Move))", X=self.stone(stone)))

    def about_two(self, predicate: str, first: str, second: str) -> str:
        x, y = self.stone(first), self.stone(second)
        if self.table.position[x] != self.table.position[y]:
            raise MiaiError("vertices must have same color")
        return self.reply(self.ask(f"best({predicate}(X, Y, Move))", X=x, Y=y))

    def stone(self, word: str) -> str:
        self.certainty = "unknown"
        point = self.table.point(word)
        if self.table.position[point] is None:
            raise MiaiError("vertex must not be empty")
        return point

    def ask(self, goal: str, **given: Any) -> Result:
        result = self.table.position.query(goal, **self.keywords, **given)
        self.certainty = result.certainty
        return result

    def reply(self, result: Result) -> str:
        rival = result.proofs[0].reading.rival if result.proofs else None
        if result.answers:
            return f"{2 if rival else 1} {result.answers[0]['Move'].upper()}"
        if rival:
            return (
                f"3 {result.position.move_name(PASS if rival.move is None else rival.move).upper()}"
            )
        return "0"
