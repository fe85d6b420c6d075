"""How hard a person finds a problem, from 0 to about 100.

A problem is hard if it has many stones, if there is much to read, and if the result stays unclear.
It also counts if there are many moves to choose among, and if the right ones don't come to mind.
The weights were set on half of a book that is graded by professionals.
"""

import math

from .problem import Outcome, Problem
from .survey import natural_moves

MOST_MOVES = 7  # of the main line
EASIEST, PER_RANK = 25, 2.4  # kyu at a difficulty of 0, and the difficulty of one stone
REACH = 9  # steps from the targets, within which stones are part of the problem
WEIGHTS = {"first": 1, "later": 0.6, "choice": 2, "proof": 2, "stones": 22, "doubt": 30, "ko": 8}


def measures(problem: Problem, outcome: Outcome) -> dict[str, float]:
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
    return {
        "first": sum(surprises[:1]),
        "later": sum(surprises[1:]),
        "choice": choice,
        "proof": math.log(min(size, 1e6)),
        "stones": math.log(max(1, _stones(problem) / 10)),
        "doubt": 0 if outcome.is_finished else 1 - problem.expected_worth(outcome),
        "ko": outcome.result == "ko",
    }


def _stones(problem: Problem) -> int:
    board = problem.position.board
    near = set(map(board.number, problem.targets))
    for _ in range(REACH):
        near |= board.rim(near)
    return sum(bool(problem.position.colours[point]) for point in near)


def difficulty(problem: Problem, outcome: Outcome) -> float:
    return round(sum(WEIGHTS[name] * size for name, size in measures(problem, outcome).items()), 1)


def rank(difficulty: float) -> str:
    """Return roughly the rank of a player who would find it a fair test."""
    kyu = round(EASIEST - difficulty / PER_RANK)
    return f"{kyu} kyu" if kyu > 0 else f"{min(1 - kyu, 7)} dan"
