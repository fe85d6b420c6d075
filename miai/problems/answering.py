"""The answer to a problem whose fight is chosen, where the reading alone can't be trusted.

The network's search and the reading go wrong on different problems. So the moves that either likes
are each read briefly in the fight, and the one that does best by both gets the rest of the budget.
"""

import math
from typing import NamedTuple

from .goals import problems_about
from .problem import Outcome, Problem
from .survey import Survey

# These were fitted on half of two collections of problems.
SHORT_LIST = 5  # moves
APPEAL, LIFE, TACTICS = 0.7, 0.85, 0.45  # the weights of the network's and the readings' log odds
SURE = 0.95  # a belief at which a proof is worth more than a second opinion


class Choice(NamedTuple):
    problem: Problem
    outcome: Outcome
    is_clear: bool  # the file can hardly be about another fight


def answer(choice: Choice, survey: Survey, *, may_change_goal: bool) -> Choice:
    problem, outcome, _ = choice
    is_sure = problem.is_life and problem.expected_worth(outcome) > SURE
    survey.deepen(0.15 if is_sure else 0.5)
    own = outcome.move or outcome.likeliest
    moves = sorted(survey.options, key=survey.appeal, reverse=True)[:SHORT_LIST]
    if not moves or (outcome.is_finished and moves[0] == own):
        return choice
    move, after = _best(problem, survey, outcome, moves)
    if outcome.is_finished and (
        move == own or (after.grade < outcome.grade and not may_change_goal)
    ):
        return choice
    if may_change_goal and move != own and not after.grade:
        for other in problems_about(problem.position, survey.at_stake()[:2], problem.budget):
            there = other.after(move, 0.3)
            if there.grade and there.grade > other.after("pass", 0.3).grade:
                return Choice(other, _led_by(move, there), False)
    return Choice(problem, _led_by(move, after), choice.is_clear and move == own)


def _best(
    problem: Problem, survey: Survey, outcome: Outcome, moves: list[str]
) -> tuple[str, Outcome]:
    own = outcome.move or outcome.likeliest
    moves = list(dict.fromkeys([*moves, *filter(None, [own])]))
    after = {m: problem.after(m, 0.5 / (len(moves) - 0.5 * n)) for n, m in enumerate(moves)}

    def odds(move: str) -> float:
        worth = problem.expected_worth(after[move])
        read = (LIFE if problem.is_life else TACTICS) * math.log((worth + 0.05) / (1.05 - worth))
        is_own_life = move == own and problem.is_life
        bonus = 0.9 - 0.26 * math.log(1 + len(problem.exits)) if is_own_life else 0
        return APPEAL * survey.appeal(move) + read + bonus

    for share in (0.35, 0.5, 0.8):
        if after[best := max(after, key=odds)].is_finished:
            break
        if (deeper := problem.after(best, share)).proof:
            after[best] = deeper
    return (best := max(after, key=odds)), after[best]


def _led_by(move: str, after: Outcome) -> Outcome:
    """Unless the move is a full success, another might do better."""
    outcome = after.led_by(move)
    return outcome if after.result == "success" else outcome._replace(certainty="estimated")
