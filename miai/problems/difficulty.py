"""How hard a person finds a problem, from 0 to about 100.

A problem is hard if its moves don't come to mind, if there are many to choose among, and if there
is much to read. The weights were set on a book that is graded by a professional.
"""

import math

from .problem import Outcome, Problem
from .survey import natural_moves

MOST_MOVES = 7  # of the main line
EASIEST, PER_RANK = 25, 2.8  # kyu at a difficulty of 0, and the difficulty of one stone


def measures(problem: Problem, outcome: Outcome) -> list[float]:
    position, surprises = problem.position, []
    natural = natural_moves(position, problem.targets)
    choice = -sum(chance * math.log(chance) for chance in natural.values())
    line = [m.partition("-")[2] for m in outcome.proof.line] if outcome.proof else [outcome.move]
    for number, move in enumerate(line[:MOST_MOVES]):
        if (
            not move
            or move == "pass"
            or not position.goban().is_legal(position.board.number(move), position.step.to_play)
        ):
            break
        if position.to_play == problem.side:
            chances = natural_moves(position, problem.targets) if number else natural
            surprises.append(-math.log(chances.get(move, 0) + 0.005))
        position = position.play([move])
    size = outcome.proof.reading.proof.weight if outcome.proof and outcome.is_finished else 1e6
    return [
        sum(surprises[:1]),
        sum(surprises[1:]),
        choice,
        math.log(min(size, 1e6)),
        float(outcome.result == "ko"),
    ]


def difficulty(problem: Problem, outcome: Outcome) -> float:
    return round(
        sum(w * m for w, m in zip((3, 1, 3, 3, 5), measures(problem, outcome), strict=True)), 1
    )


def rank(difficulty: float) -> str:
    """Return roughly the rank of a player who would find it a fair test."""
    kyu = round(EASIEST - difficulty / PER_RANK)
    return f"{kyu} kyu" if kyu > 0 else f"{min(1 - kyu, 7)} dan"
