"""Reading a fight of a game: which goal the side to play wins by moving there, and loses if not."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from graphboard.errors import MiaiError

from ..position import Position
from ..problems.problem import Outcome, Problem, ProblemBudget
from .chances import Fight

NODES = 24_000  # for a goal
SURE = 0.7  # the least difference in the expected worth of two outcomes
MOST_LIBERTIES, MOST_ROOM = 4, 40  # of a chain that may be captured, and a group that may die
GOALS = """
    stone(X, _Owner), to_play(_Side),
    (   elbow_room(X, _Room), _Room < MostRoom, main_stones(X, Targets),
        ( _Owner == _Side -> Goal = live ; Goal = kill )
    ;   liberties(X, _Count), _Count =< MostLiberties, Targets = [X],
        ( _Owner == _Side -> Goal = escape ; Goal = capture )
    ;   limit(2, ( near(X, _Y), liberties(_Y, _More), _More >= 4, \\+ linked(X, _Y) )),
        Targets = [X, _Y],
        ( _Owner == _Side -> Goal = connect ; Goal = cut )
    )"""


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
    for problem in _problems(position, fight, options, nodes):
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
    return (
        Chance(problem, taken, missed)
        if is_better and taken.move not in (None, "pass", move)
        else None
    )


def _problems(
    position: Position, fight: Fight, options: dict[str, Any], nodes: int
) -> Iterator[Problem]:
    """A chain that is short of liberties is first read as a capture, which is quicker."""
    limits = {"MostRoom": MOST_ROOM, "MostLiberties": MOST_LIBERTIES}
    goals = [
        (answer["Goal"], answer["Targets"], stone)
        for stone in fight.targets
        for answer in ProblemBudget(options).look(position, GOALS, X=stone, **limits)
    ]

    def order(goal: tuple[str, list[str], str]) -> tuple[bool, int, bool]:
        name, _, stone = goal
        is_short = position.goban().liberties_at(position.board.number(stone)) < 3
        is_life = name in ("live", "kill")
        return name in ("connect", "cut"), fight.targets.index(stone), is_life == is_short

    for goal, targets in dict.fromkeys((g, tuple(t)) for g, t, _ in sorted(goals, key=order)):
        with suppress(MiaiError):
            yield Problem(position, goal, targets, ProblemBudget(options, nodes=nodes))
