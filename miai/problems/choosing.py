"""What a position asks, and the answer.

The network first says what changes hands. The fights are then read briefly, and ever fewer of them
for ever longer. The best is one that its side wins by moving and loses by passing, that has much at
stake, and that takes some finding. Unless its reading is convincing, the network's own search may
have the better move, whose goal is then looked for.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from .goals import problems_about
from .problem import Outcome, Problem
from .survey import Survey

# These were set on half of two collections of problems.
APPEAL = {"capture": 2.0, "escape": 0.35}  # beside the other goals
ROUNDS = ((12, 0.09), (4, 0.14), (2, 0.2))  # how many are kept, and their share of what is left
FIRST_LOOK = 1_500  # nodes: to take more says nothing of how hard a fight is
DECISIVE = 3  # times the merit of any fight that asks for another move
FIRST_SURVEY, MOST_FIRST_NODES = 0.05, 1_500


@dataclass
class Candidate:
    problem: Problem
    place: int  # among the likeliest fights
    version: int
    swing: float  # of its targets, as the network sees it
    waiting: Outcome | None = None
    moving: Outcome | None = None
    nodes: int = 0
    is_meant: bool = False  # the file's own answer achieves something in this fight

    def look(self, share: float, hints: Sequence[str]) -> None:
        problem = self.problem
        if not (self.waiting and self.waiting.is_finished):
            self.waiting = problem.after("pass", share / 5)
        idle = problem.expected_worth(self.waiting)
        if idle > 0.9:
            self.moving, self.is_meant = None, False
            return
        if not self.is_settled:
            before = problem.budget.nodes
            self.moving = problem.outcome(problem.position, share * (0.5 if hints else 0.8))
            self.nodes = max(self.nodes, problem.budget.nodes - before)
        answers = (
            self.moving if hint == self.move else problem.after(hint, share * 0.3 / len(hints))
            for hint in hints
        )
        self.is_meant = any(a and problem.expected_worth(a) > idle + 0.25 for a in answers)

    @property
    def move(self) -> str | None:
        return self.moving and (self.moving.move or self.moving.likeliest)

    @property
    def is_settled(self) -> bool:
        return bool(self.moving and self.moving.is_finished)

    @property
    def is_shut_in(self) -> bool:
        """Whether it is the likeliest fight, for the life of a group with no way out."""
        return self.place == 0 and self.problem.is_life and not self.problem.exits

    @cached_property
    def stake(self) -> int:
        chains, targets = self.problem.position.chains, set(self.problem.targets)
        return sum(len(chain.stones) for chain in chains if targets & set(chain.stones))

    @property
    def merit(self) -> float:
        problem = self.problem
        if not (self.moving and self.waiting):
            return 0
        gain = (
            max(0, problem.expected_worth(self.moving) - problem.expected_worth(self.waiting))
            + 0.001
        )
        difficulty = (1 + min(self.nodes, FIRST_LOOK)) ** 0.45
        rank = (1 + self.place) ** -0.25 * 0.7**self.version * (1 + len(problem.exits)) ** -0.2
        weight = APPEAL.get(problem.goal, 1) * (1.4 if self.is_settled else 1)
        weight *= (3 if self.is_shut_in else 1) * (0.7 + self.swing)
        return float(
            gain * self.stake**0.65 * difficulty * rank * weight * (8 if self.is_meant else 1)
        )


class Choice(NamedTuple):
    problem: Problem
    outcome: Outcome
    is_clear: bool  # the file can hardly be about another fight


def choose(
    fights: list[Problem], survey: Survey, hints: Sequence[str], *, is_stated: bool
) -> Choice:
    """`hints` are the first moves of the file's own answers."""
    shut_in = [f.targets for f in fights if f.is_life and not f.exits]
    fights = [f for f in fights if f.is_life or f.targets not in shut_in]
    if not (is_stated and shut_in):
        survey.deepen(FIRST_SURVEY, MOST_FIRST_NODES)
    candidates = [
        Candidate(version.doubting(survey.is_weak), place, number, survey.swing(fight.targets[0]))
        for place, fight in enumerate(fights)
        for number, version in enumerate(fight.versions(not is_stated and place < 4))
    ]
    for most, share in ROUNDS if len(candidates) > 1 else ():
        for done, candidate in enumerate(kept := candidates[:most]):
            candidate.look(share / (len(kept) - share * done), hints)
            is_won = (
                candidate.moving and candidate.is_settled and candidate.moving.result == "success"
            )
            if is_won and candidate.is_shut_in and (candidate.is_meant or not hints):
                assert candidate.moving
                return Choice(candidate.problem, candidate.moving, True)
        candidates = _ranked(kept) + candidates[most:]
        best, *others = candidates
        rivals = [other.merit for other in others if other.move != best.move]
        if best.moving and best.moving.grade and best.merit > DECISIVE * max(rivals, default=0):
            break
    best = _as_life_and_death(candidates)
    is_clear = _is_clear(best, candidates)
    share = 0.9 if is_stated and shut_in else 0.27
    choice = Choice(best.problem, best.problem.outcome(best.problem.position, share), is_clear)
    if choice.outcome.is_finished and (is_stated or best.is_meant or best.is_shut_in):
        return choice
    return _with_the_networks_help(choice, survey, may_change_goal=not (is_stated or best.is_meant))


def _with_the_networks_help(choice: Choice, survey: Survey, *, may_change_goal: bool) -> Choice:
    """The less the reading is trusted, the more of the budget goes to the network."""
    problem, outcome, is_clear = choice
    trust = _trust(problem, outcome)
    survey.deepen(0.15 if outcome.is_finished else min(0.8, max(0, (2.8 - trust) / 2)))
    if not outcome.is_finished:
        outcome = problem.outcome(problem.position, 0.93)
    own, move = (
        outcome.move or outcome.likeliest,
        max(survey.options, key=survey.appeal, default=None),
    )
    if not move or survey.appeal(move) <= survey.appeal(own) + _trust(problem, outcome):
        return Choice(problem, outcome, is_clear)
    others = problems_about(problem.position, survey.at_stake()[:2], problem.budget)
    for other in others if may_change_goal else ():
        after = other.after(move, 0.2)
        if after.grade and after.grade > other.after("pass", 0.2).grade:
            return Choice(other, after.led_by(move), False)
    after = problem.after(move, 0.8)
    if outcome.is_finished and after.grade < outcome.grade and not may_change_goal:
        return Choice(problem, outcome, is_clear)
    return Choice(problem, after.led_by(move)._replace(certainty="estimated"), False)


def _trust(problem: Problem, outcome: Outcome) -> float:
    """Return the log odds that a reading adds to its own move's being the answer."""
    worth = problem.expected_worth(outcome) if outcome.grade else 0
    return 0.9 + 1.1 * problem.is_life + 0.9 * worth - 0.4 * math.log(1 + len(problem.exits))


def _is_clear(best: Candidate, candidates: list[Candidate]) -> bool:
    """A fight that is small or easy may be a side issue, unless it is the likeliest group."""
    others = [c for c in candidates if not set(c.problem.targets) & set(best.problem.targets)]
    if any(other.is_meant and other.stake > best.stake for other in others):
        return False
    is_weighty = best.nodes >= 40 and best.merit >= (80 if best.is_meant else 10)
    is_group = best.problem.is_life and best.place == 0 and best.is_settled and best.stake >= 3
    return is_weighty or is_group or best.is_shut_in


def _ranked(candidates: list[Candidate]) -> list[Candidate]:
    """A move that wins several fights speaks for each of them."""

    def support(candidate: Candidate) -> float:
        votes = sum(other.merit for other in candidates if other.move == candidate.move)
        return candidate.merit + 0.4 * votes if candidate.move else 0

    return sorted(candidates, key=support, reverse=True)


def _as_life_and_death(candidates: list[Candidate]) -> Candidate:
    """Return the best, or in place of a capture the same thing seen as a kill."""
    best = candidates[0]
    if best.problem.is_life or not best.moving:
        return best
    for other in candidates:
        is_same = other.move == best.move and best.problem.targets[0] in other.problem.targets
        outcome = other.moving if is_same and other.problem.is_life else None
        if outcome and outcome.is_proved and outcome.grade >= best.moving.grade:
            return other
    return best
