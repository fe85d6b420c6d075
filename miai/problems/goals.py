"""The goals that the side to play might have with some stones."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from graphboard.errors import MiaiError

from ..position import Position
from .problem import Problem, ProblemBudget

LINKS = ("connect", "cut")


def problems_about(
    position: Position, stones: Sequence[str], budget: ProblemBudget
) -> Iterator[Problem]:
    """A chain that is short of liberties is first read as a capture, which is quicker."""
    goals = [
        (answer["Goal"], tuple(answer["Targets"]), stone)
        for stone in stones
        for answer in budget.look(position, "goal_about(X, Goal, Targets)", X=stone)
    ]

    def order(goal: tuple[str, Sequence[str], str]) -> tuple[bool, int, bool]:
        name, _, stone = goal
        is_short = position.goban().liberties_at(position.board.number(stone)) < 3
        return name in LINKS, stones.index(stone), (name in ("live", "kill")) == is_short

    for goal, targets in dict.fromkeys(found[:2] for found in sorted(goals, key=order)):
        with suppress(MiaiError):
            yield Problem(position, goal, targets, budget)
