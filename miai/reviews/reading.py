"""Reading a fight of a game: which goal the side to play wins by moving there, and loses if not."""

from typing import Any, NamedTuple

from ..position import Position
from ..problems.goals import problems_about
from ..problems.problem import Outcome, Problem, ProblemBudget
from .chances import Fight

NODES = 24_000  # for a goal
SURE = 0.7  # the least difference in the expected worth of two outcomes


class Chance(NamedTuple):
    problem: Problem
    taken: Outcome  # by the best move
    missed: Outcome

    @property
    def certainty(self) -> str:
        return "proved" if self.taken.is_proved and self.missed.is_proved else "estimated"


def chance_in(
    position: Position, fight: Fight, move: str, options: dict[str, Any], proved_only: bool = False
) -> Chance | None:
    """Return a goal in a fight that a move, which may be a pass, lets slip.

    To look only for what is proved takes a smaller budget, as most proofs are short.
    """
    nodes = NODES // 6 if proved_only else NODES
    for problem in problems_about(position, fight.targets, ProblemBudget(options)):
        problem.budget = ProblemBudget(options, nodes=nodes)
        if proved_only and (len(problem.exits) > 6 or problem.goal == "cut"):
            continue
        chance = chance_of(problem, move)
        if chance and (chance.certainty == "proved" or not proved_only):
            return chance
    return None


def chance_of(problem: Problem, move: str) -> Chance | None:
    missed = problem.after(move, 0.4)
    if problem.expected_worth(missed) > 1 - SURE and missed.result != "ko":
        return None
    taken = problem.outcome(problem.position, 0.8)
    is_sure = problem.expected_worth(taken) - problem.expected_worth(missed) >= SURE
    is_better = taken.grade > missed.grade and (is_sure or (taken.is_proved and missed.is_proved))
    return Chance(problem, taken, missed) if is_better and taken.move not in (None, move) else None
