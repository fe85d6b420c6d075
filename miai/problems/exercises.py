"""A problem as a worksheet sets it: a diagram, a task, and the answer."""

from collections.abc import Iterator
from typing import Any

from ..games import Game
from ..position import Position
from . import marks, solving
from .checking import first_moves, replay
from .explaining import Diagram, Explanation, explained, stones_in_play
from .problem import ProblemBudget


def exercises(
    game: Game, given: solving.Given, options: dict[str, Any]
) -> Iterator[dict[str, Any]]:
    """Where the file has an answer and miai finds another, the file's is shown, with no reason."""
    root, _ = marks.answer_tree(game)
    for side in solving.sides(game, given):
        start = (game.position(0) if root.is_right else game.position()).edit(to_play=side)
        hints, budget = first_moves(game, root, start), ProblemBudget(options, 0.5)
        solution = solving.solve(game, side, given, budget, hints, start)
        problem, row, outcome = solution.problem, solution.row(), solution.outcome
        around, task = stones_in_play(problem), solution.heading
        problem.budget = budget.renewed()
        if hints and (outcome.move not in hints or not outcome.grade):
            answer = books_answer(game, start)
            row |= {"move": answer.diagrams[0].moves[0], "certainty": "unknown"}
            task = f"{side.capitalize()} to play."
        else:
            answer = explained(problem, outcome)
        picture = Diagram(start, (), "", around).svg(problem.targets if solution.is_stated else ())
        yield row | {
            "task": task,
            "svg": picture,
            "reason": answer.text,
            "figures": answer.figures(),
        }


def books_answer(game: Game, start: Position) -> Explanation:
    lines, _ = replay(game, start, marks.answer_tree(game)[0])
    longest = max((line for line, (branch, _) in lines.items() if branch.is_right), key=len)
    around = start.black + start.white
    return Explanation("", [Diagram(start, longest, "The answer that the file gives.", around)])
