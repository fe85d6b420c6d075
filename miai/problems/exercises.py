"""A problem as a worksheet sets it: a diagram, a task, and the answer."""

from collections.abc import Iterator
from typing import Any

from ..games import Game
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
            lines = [line for line, (b, _) in replay(game, start, root)[0].items() if b.is_right]
            line = max(lines, key=len)
            answer = Explanation(
                "", [Diagram(start, line, "The answer that the file gives.", around)]
            )
            row |= {"move": line[0], "certainty": "unknown"}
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
