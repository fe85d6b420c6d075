"""Checking a file, and how much of its answer tree that has judged."""

from collections import Counter
from typing import Any

from graphboard.board.history import COLOURS

from ..games import Game
from ..position import Position
from .checking import Check, Fault, Line, fault, first_moves, replay
from .marks import answer_tree
from .problem import ProblemBudget
from .solving import Given, sides, solve


def checked_file(
    game: Game, given: Given, budget: ProblemBudget
) -> tuple[dict[str, Any], Position]:
    """Return a problem's row with all that `check` says of it, and its first position."""
    root, convention = answer_tree(game)
    side = given.to_play or (game.position(0).to_play if len(game) else sides(game, given)[0])
    start = game.position(0).edit(to_play=side)
    lines, findings = replay(game, start, root)
    solution = solve(game, side, given, budget, first_moves(game, root, start), start)
    row = solution.row()
    solution.problem.budget = budget.renewed()
    check = Check(solution, lines)
    findings += check.faults()
    return row | {"convention": convention, "findings": findings} | _coverage(
        check, findings
    ), start


def _coverage(check: Check, faults: list[Fault]) -> dict[str, Any]:
    """Return the verdict on each line and on the whole, and what is only estimated to be wrong."""
    refuted = {tuple(found["moves"]) for found in faults if found["moves"]}
    ends = [line for line, (branch, _) in check.lines.items() if line and not branch.children]
    lines = [
        {
            "moves": list(line),
            "marked": "right" if check.lines[line][0].is_right else "wrong",
            "verdict": "refuted" if _starts_with(line, refuted) else _verdict(check, line),
        }
        for line in ends
    ]
    counts = Counter(line["verdict"] for line in lines)
    is_whole = lines and counts["verified"] == len(lines)
    verdict = "refuted" if faults else "verified" if is_whole else "not_judged"
    return {"verdict": verdict, "lines": lines, "doubts": _doubts(check, refuted)}


def _verdict(check: Check, line: Line) -> str:
    """A line is verified if it is proved to end as its mark says."""
    if not (check.is_about_it and check.lines[()][0].is_right):
        return "not_judged"
    best, outcome = check.solution.outcome, check.read_out(line)
    if check.lines[line][0].is_right:
        is_as_marked = outcome.grade >= best.grade
    else:  # a line that wins the ko it started is wrong too, if there was more to get
        earlier = (check.outcome(line[:length]) for length in range(1, len(line)))
        worse = (
            found for found in (outcome, *earlier) if found.is_proved and found.grade < best.grade
        )
        is_as_marked, outcome = (found := next(worse, None)) is not None, found or outcome
    return "verified" if is_as_marked and outcome.is_proved else "not_judged"


def _doubts(check: Check, refuted: set[Line]) -> list[Fault]:
    """Return the first move of each right line that seems to fail."""
    best, doubted = check.solution.outcome, set(refuted)
    doubts = []
    for line, (branch, _) in sorted(check.lines.items(), key=lambda item: len(item[0])):
        is_own = line and branch.is_right and COLOURS[branch.colour] == check.problem.side
        if is_own and not _starts_with(line, doubted) and (check.is_about_it or not line[1:]):
            outcome = check.outcome(line)
            is_said = outcome.grade and check.says(line, rf"\b{outcome.result}\b")
            if outcome.certainty != "unknown" and outcome.grade < best.grade and not is_said:
                task = f"{check.problem.goal} {check.problem.targets[0]}"
                doubts.append(fault("right_line_in_doubt", line, f"this seems not to {task}"))
                doubted.add(line)
    return doubts


def _starts_with(line: Line, starts: set[Line]) -> bool:
    return any(line[:length] in starts for length in range(1, len(line) + 1))
