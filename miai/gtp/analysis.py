"""GNU Go's analysis commands, as Prolog goals.

A reply is 0 if the move fails, or else 1, 2 or 3 and a move: it works, it is a ko in which the
opponent must find the first threat, or a ko in which the mover must.
"""

from functools import partial
from typing import Any

from graphboard.errors import MiaiError
from graphboard.history import PASS

from .. import endgame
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
            "owl_attack": partial(self.about_group, "kills"),
            "owl_defend": partial(self.about_group, "lives"),
            "dragon_status": self.dragon_status,
            "analyze_semeai": self.analyze_semeai,
            "final_score": self.final_score,
            "final_status_list": self.final_status_list,
            "miai-certainty": lambda: self.certainty,
        }

    def about_one(self, predicate: str, stone: str) -> str:
        return self.reply(self.ask(f"best({predicate}(X, Move))", X=self.stone(stone)))

    def about_two(self, predicate: str, first: str, second: str) -> str:
        x, y = self.stone(first), self.stone(second)
        if self.table.position[x] != self.table.position[y]:
            raise MiaiError("vertices must have same color")
        return self.reply(self.ask(f"best({predicate}(X, Y, Move))", X=x, Y=y))

    def about_group(self, predicate: str, stone: str, share: float = 1) -> str:
        goal = f"main_stones(X, _Group), best({predicate}(_Group, Move))"
        return self.reply(self.ask(goal, share, X=self.stone(stone)))

    def dragon_status(self, stone: str) -> str:
        attack, certainty = self.about_group("kills", stone, 0.5).split(), self.certainty
        if attack == ["0"]:
            return "alive"
        defence = self.about_group("lives", stone, 0.5).split()
        self._no_surer_than(certainty)
        return "dead" if defence == ["0"] else f"critical {attack[1]} {defence[1]}"

    def analyze_semeai(self, own: str, rival: str) -> str:
        """Reply, with the first group's owner to move, whether it lives and whether it kills."""
        x, y = self.stone(own), self.stone(rival)
        if self.table.position[x] == self.table.position[y]:
            raise MiaiError("vertices must have different colors")
        kill = self.reply(self.ask("best(wins_race(X, Y, Move))", 0.55, X=x, Y=y)).split()
        if kill[0] == "1":
            return f"1 1 {kill[1]}"
        certainty = self.certainty
        life = self.reply(self.ask("best(survives_race(X, Y, Move))", 0.45, X=x, Y=y)).split()
        # Two readings may each assume a ko, and in truth it is one ko for both groups.
        self._no_surer_than("estimated" if life[0] in "23" else certainty)
        return f"{life[0]} {kill[0]} {[*kill[1:], *life[1:], 'PASS'][0]}"

    def final_score(self) -> str:
        lead, self.certainty = endgame.lead(self.table.position, self.keywords)
        return endgame.written(lead)

    def final_status_list(self, status: str) -> str:
        """Reply with a line for each chain."""
        if (status := status.lower()) not in ("alive", "dead", "seki"):
            raise MiaiError("syntax error")
        score = self.table.position.score(**self.keywords)
        self.certainty = score.certainty
        fates = dict.fromkeys(score.seki, "seki") | dict.fromkeys(score.dead, "dead")
        chains = [chain.stones for chain in self.table.position.chains]
        return "\n".join(" ".join(c).upper() for c in chains if fates.get(c[0], "alive") == status)

    def _no_surer_than(self, certainty: str) -> None:
        self.certainty = min(
            self.certainty, certainty, key=["unknown", "estimated", "proved"].index
        )

    def stone(self, word: str) -> str:
        self.certainty = "unknown"
        point = self.table.point(word)
        if self.table.position[point] is None:
            raise MiaiError("vertex must not be empty")
        return point

    def ask(self, goal: str, share: float = 1, **given: Any) -> Result:
        seconds = self.keywords["seconds"] and share * self.keywords["seconds"]
        result = self.table.position.query(goal, **self.keywords | {"seconds": seconds} | given)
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
