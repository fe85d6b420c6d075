"""GNU Go's analysis commands, as Prolog goals.

A reply is 0 if the move fails, or else 1, 2 or 3 and a move: it works, it is a ko in which the
opponent must find the first threat, or a ko in which the mover must.
"""

from functools import partial
from typing import Any

from graphboard.errors import MiaiError
from graphboard.proof.outcomes import Outcome

from ..counting.score import lead, written
from .protocol import Command
from .table import Table

CERTAINTIES = ("unknown", "estimated", "proved")
CODES = {Outcome.SUCCESS: 1, Outcome.GOOD_KO: 2, Outcome.BAD_KO: 3}


class Analysis:
    def __init__(self, table: Table, keywords: dict[str, Any]) -> None:
        self.table = table
        self.keywords = keywords
        self.begin()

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
            "miai-certainty": self.certainty,
            "miai-assumptions": lambda: "\n".join(dict.fromkeys(self.assumptions)),
        }

    def about_one(self, predicate: str, stone: str) -> str:
        self.begin()
        return self.attempt(f"{predicate}(X, Move)", X=self.stone(stone))

    def about_two(self, predicate: str, first: str, second: str) -> str:
        self.begin()
        x, y = self.stone(first), self.stone(second)
        if self.table.position[x] != self.table.position[y]:
            raise MiaiError("vertices must have same color")
        return self.attempt(f"{predicate}(X, Y, Move)", X=x, Y=y)

    def about_group(self, predicate: str, stone: str) -> str:
        self.begin()
        return self.attempt(f"{predicate}(X, Move)", X=self.group(stone))

    def dragon_status(self, stone: str) -> str:
        self.begin()
        group = self.group(stone)
        if (attack := self.attempt("kills(X, Move)", 0.5, X=group).split()) == ["0"]:
            return "alive"
        defence = self.attempt("lives(X, Move)", 0.5, X=group).split()
        return "dead" if defence == ["0"] else f"critical {attack[1]} {defence[1]}"

    def analyze_semeai(self, own: str, rival: str) -> str:
        """Reply, with the first group's owner to move, whether it lives and whether it kills."""
        self.begin()
        x, y = self.stone(own), self.stone(rival)
        if self.table.position[x] == self.table.position[y]:
            raise MiaiError("vertices must have different colors")
        kill = self.attempt("wins_race(X, Y, Move)", 0.55, X=x, Y=y).split()
        if kill[0] == "1":
            return f"1 1 {kill[1]}"
        life = self.attempt("survives_race(X, Y, Move)", 0.45, X=x, Y=y).split()
        if life[0] in "23":  # two readings may each see a ko, where it is one for both groups
            self.certainties.append("estimated")
        return f"{life[0]} {kill[0]} {[*kill[1:], *life[1:], 'PASS'][0]}"

    def final_score(self) -> str:
        self.begin()
        points, certainty = lead(self.table.position, self.keywords)
        self.certainties.append(certainty)
        return written(points)

    def final_status_list(self, status: str) -> str:
        """Reply with a line for each chain."""
        if (status := status.lower()) not in ("alive", "dead", "seki"):
            raise MiaiError("syntax error")
        self.begin()
        score = self.table.position.score(**self.keywords)
        self.certainties.append(score.certainty)
        statuses = dict.fromkeys(score.seki, "seki") | dict.fromkeys(score.dead, "dead")
        chains = [chain.stones for chain in self.table.position.chains]
        return "\n".join(
            " ".join(c).upper() for c in chains if statuses.get(c[0], "alive") == status
        )

    def begin(self) -> None:
        self.certainties: list[str] = []  # of all that the reply rests on
        self.assumptions: list[str] = []

    def certainty(self) -> str:
        return min(self.certainties, key=CERTAINTIES.index, default="unknown")

    def stone(self, word: str) -> str:
        point = self.table.point(word)
        if self.table.position[point] is None:
            raise MiaiError("vertex must not be empty")
        return point

    def group(self, word: str) -> list[str]:
        """Return the main stones of a chain's group. Any others are a judgement."""
        position, stone = self.table.position, self.stone(word)
        result = position.query("main_stones(X, Chains)", X=stone, **self.keywords)
        chains: list[str] = result.answers[0]["Chains"] if result else [stone]
        if not position.query("Chains = [_Only], same_chain(_Only, X)", Chains=chains, X=stone):
            self.certainties.append("estimated")
        return chains

    def attempt(self, goal: str, share: float = 1, **given: Any) -> str:
        """Reply with the code and the move of a goal's best answer, outright or by ko."""
        seconds = self.keywords["seconds"] and share * self.keywords["seconds"]
        keywords = self.keywords | {"seconds": seconds} | given
        result = self.table.position.query(f"with_ko(best({goal}))", **keywords)
        self.certainties.append(result.certainty)
        self.assumptions += result.assumptions
        if not result:
            return "0"
        outcome = result.proofs[0].outcome if result.proofs else Outcome.SUCCESS
        # By Japanese rules, a ko that can wait until the game ends is no ko.
        may_wait = outcome == Outcome.GOOD_KO and self.table.position.ruleset == "japanese"
        if may_wait and (outright := self.table.position.query(f"best({goal})", **keywords)):
            result, outcome = outright, Outcome.SUCCESS
        return f"{CODES[outcome]} {result.answers[0]['Move'].upper()}"
