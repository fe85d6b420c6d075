"""A problem once it is understood, and the outcome of any position in it."""

import math
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, cast

from graphboard.board.history import COLOURS, PASS
from graphboard.errors import MiaiError
from graphboard.search.finding import Finding

from ..position import Position
from ..result import Result

OWN_GOALS = ("live", "escape", "connect")
GOALS = ("kill", "live", "race", "capture", "escape", "connect", "cut")
GRADES = ("failure", "ko", "seki", "success")  # from worst to best
WORTH = {"failure": 0.0, "ko": 0.55, "seki": 0.9, "success": 1.0}
NODES = 500_000  # for a problem, by default
OUT = {"live": 4}  # steps from a group at which the open begins, if not 3
LEAST_SECONDS = 0.1  # that setting up a fight may take


class ProblemBudget:
    """What a problem may still spend: a time if one was given, or else nodes."""

    def __init__(self, keywords: dict[str, Any], part: float = 1, nodes: int = NODES) -> None:
        """It gets only a `part` of a time, if more is to be done with the problem."""
        self._keywords, self._nodes = keywords, nodes
        self._seconds: float | None = keywords.get("seconds") and part * keywords["seconds"]
        self._start = time.monotonic()
        self.nodes = 0

    def renewed(self) -> "ProblemBudget":
        """Return the rest of the time, or as many nodes again."""
        seconds = self._keywords.get("seconds")
        return ProblemBudget(
            self._keywords, max(1e-6, 1 - self.elapsed / seconds) if seconds else 1, self._nodes
        )

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._start

    @property
    def left(self) -> float:
        """The fraction of it all."""
        return max(
            0, 1 - (self.elapsed / self._seconds if self._seconds else self.nodes / self._nodes)
        )

    def portion(self, share: float) -> tuple[float, float]:
        """Return a share of what is left, as nodes and as a deadline. One of them is endless."""
        if self._seconds:
            return math.inf, time.monotonic() + share * self.left * self._seconds
        return share * self.left * self._nodes, math.inf

    def look(self, position: Position, goal: str, **given: Any) -> list[dict[str, Any]]:
        """Return the answers to a goal that needs no reading, and that can't be done without."""
        seconds = self._seconds and max(self.left * self._seconds, LEAST_SECONDS)
        budget: dict[str, Any] = {"seconds": seconds}
        result = position.query(goal, **self._keywords | budget | given)
        if result.stopped:
            raise MiaiError(f"no fight was set up, as {result.stopped}: give --goal and --target")
        return result.answers

    def ask(self, position: Position, goal: str, share: float, **given: Any) -> Result | None:
        """Ask with a share of what is left. If the time is well past, ask nothing."""
        part = share * self.left
        budget: dict[str, Any] = {"nodes": max(200, int(self._nodes * part))}
        if self._seconds:
            if self.elapsed > max(1.05 * self._seconds, LEAST_SECONDS):
                return None
            budget = {"seconds": max(1e-4, self._seconds * part)}
        result = position.query(goal, **self._keywords | budget | given)
        self.nodes += result.nodes
        return result


class Outcome(NamedTuple):
    result: str  # one of GRADES
    move: str | None
    certainty: str
    assumptions: list[str]
    proof: Finding | None

    @property
    def grade(self) -> int:
        return GRADES.index(self.result)

    @property
    def likeliest(self) -> str | None:
        """The move that may yet work, if the reading was not finished."""
        reading = self.proof and self.proof.reading
        if self.proof and reading and reading.footprint and reading.likeliest != PASS:
            return self.proof.position.move_name(reading.likeliest)
        return None

    @property
    def is_finished(self) -> bool:
        return bool(self.proof and not self.proof.reading.footprint)

    @property
    def is_proved(self) -> bool:
        return self.certainty == "proved"

    def led_by(self, move: str) -> "Outcome":
        """Return the same, as seen from before the move that led to it."""
        return self._replace(move=move, proof=self.proof and self.proof.from_before())

    def resting_on(self, other: "Outcome") -> "Outcome":
        """Return the same, but no surer than another outcome, and with its assumptions too."""
        return self._replace(
            certainty=other.certainty if self.is_proved else self.certainty,
            assumptions=list(dict.fromkeys(self.assumptions + other.assumptions)),
        )


class Problem:
    """`fight` is the term that the rules give the search, as a list of its name and arguments."""

    def __init__(
        self,
        position: Position,
        goal: str,
        targets: Sequence[str],
        budget: ProblemBudget,
        fight: list[Any] | None = None,
    ) -> None:
        self.position, self.goal, self.targets = position, goal, list(targets)
        self.side = position.to_play
        self.budget = budget
        if fight is None:
            text = "goal_fight(Goal, Targets, Out, _Fight), _Fight =.. Parts"
            answers = budget.look(
                position, text, Goal=goal, Targets=self.targets, Out=OUT.get(goal, 3)
            )
            if not answers or (position[targets[0]] == self.side) != (goal in OWN_GOALS):
                raise MiaiError(f"{self.side} can't be asked to {goal} with {' '.join(targets)}")
            fight = answers[0]["Parts"]
        self.fight: list[Any] = fight

    @classmethod
    def of(cls, finding: Finding, budget: ProblemBudget) -> "Problem":
        """Return the problem that a fight sets the side to play."""
        question, position = finding.question, cast(Position, finding.position)
        names, owner = position.board.names, COLOURS[question.owner]
        targets = [names[stone] for stone in dict.fromkeys(question.targets)]
        if life := question.life:
            safe, exits = ([names[point] for point in points] for points in life[1:3])
            goals, fight = ("kill", "live"), ["life", targets, owner, safe, exits, "survive"]
        else:
            goals = ("cut", "connect") if targets[1:] else ("capture", "escape")
            fight = ["fight", targets[0], targets[-1], owner]
        return cls(position, goals[owner == position.to_play], targets, budget, fight=fight)

    def versions(self, may_narrow: bool) -> list["Problem"]:
        """Return the ways to read it, the hardest for its side first. To live with any one of
        several chains may be less than is meant."""
        if may_narrow and self.goal == "live" and self.targets[1:]:
            return [Problem(self.position, self.goal, self.targets[:1], self.budget), self]
        return [self]

    def doubting(self, is_weak: Callable[[str], bool]) -> "Problem":
        """Return the same, but with no weak chain taken as safe."""
        if not any(map(is_weak, self.safe_stones)):
            return self
        fight = [*self.fight[:3], [s for s in self.safe_stones if not is_weak(s)], *self.fight[4:]]
        return Problem(self.position, self.goal, self.targets, self.budget, fight=fight)

    @property
    def is_life(self) -> bool:
        return bool(self.fight[0] == "life")

    @property
    def safe_stones(self) -> list[str]:
        return self.fight[3] if self.is_life else []

    @property
    def exits(self) -> list[str]:
        return self.fight[4] if self.is_life else []

    def outcome(self, position: Position, share: float, side: str | None = None) -> Outcome:
        """Return the best that a side, by default the problem's, gets from a position."""
        result = self.budget.ask(
            position,
            "_Fight =.. Parts, outcome(_Fight, Side, Mover, Result, Move)",
            share,
            Parts=self.fight,
            Side=side or self.side,
            Mover=position.to_play,
        )
        if not result:
            return Outcome("failure", None, "unknown", [], None)
        answer, proof = result.answers[0], result.proofs[0] if result.proofs else None
        move = None if answer["Move"] == "none" else answer["Move"]
        return Outcome(answer["Result"], move, result.certainty, result.assumptions, proof)

    def expected_worth(self, outcome: Outcome) -> float:
        """Return an outcome's worth to the problem's side, from 0 to 1, allowing for error."""
        worth = WORTH[outcome.result]
        if outcome.is_finished or not outcome.proof:
            return worth
        chance = outcome.proof.reading.chance
        if chance is None:
            return 0.04 + 0.6 * worth
        is_own_turn = outcome.proof.position.to_play == self.side
        return (chance if is_own_turn else 1 - chance) * (worth or 0.8)

    def after(self, move: str, share: float) -> Outcome:
        return self.outcome(self.position.play([move]), share)

    def tempting(self, position: Position, share: float) -> list[str]:
        goal = "_Fight =.. Parts, tempting(_Fight, Side, Move)"
        result = self.budget.ask(position, goal, share, Parts=self.fight, Side=position.to_play)
        return [answer["Move"] for answer in result.answers] if result else []
