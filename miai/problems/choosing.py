"""What a position asks.

The network first says what changes hands. The fights are then read briefly, and ever fewer of them
for ever longer. The best is one that its side wins by moving and loses by passing, that has much at
stake, and that takes some finding. Unless it is solved and must be the one meant, `answering.py`
then weighs its move against the network's.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from .answering import Choice, answer
from .problem import Outcome, Problem
from .survey import Survey

# These were set on half of two collections of problems.
APPEAL = {"capture": 2.0, "escape": 0.35}  # beside the other goals
ROUNDS = ((5, 0.08), (2, 0.1))  # how many are kept, and their share of what is left
HINTED_ROUNDS = ((12, 0.09), (4, 0.14), (2, 0.2))  # where the file has answers, to find their fight
FIRST_LOOK = 1_500  # nodes: to take more says nothing of how hard a fight is
DECISIVE = 3  # times the merit of any fight that asks for another move
FIRST_SURVEY, MOST_FIRST_NODES = 0.18, 7_000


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
    def likelihood(self) -> float:
        """How likely it looks before any reading."""
        weight = (1.5 if self.problem.is_life else 1) * (9 if self.is_shut_in else 1)
        return float((0.15 + self.swing) * self.stake**0.5 * (1 + self.place) ** -0.4 * weight)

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
        weight *= (3 if self.is_shut_in else 1) * (0.3 + self.swing)
        return float(
            gain * self.stake**0.65 * difficulty * rank * weight * (8 if self.is_meant else 1)
        )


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
    if not hints:
        candidates.sort(key=lambda candidate: -candidate.likelihood)
    for most, share in (HINTED_ROUNDS if hints else ROUNDS) if len(candidates) > 1 else ():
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
    share = 0.9 if is_stated and shut_in else 0.22
    choice = Choice(best.problem, best.problem.outcome(best.problem.position, share), is_clear)
    if choice.outcome.is_finished and (is_stated or best.is_meant or best.is_shut_in):
        return choice
    return answer(choice, survey, may_change_goal=not (is_stated or best.is_meant))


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
