"""A problem's answer in words, with numbered diagrams of the main line and the natural tries."""

from collections.abc import Sequence
from dataclasses import replace
from importlib.resources import files
from itertools import cycle
from typing import Any, NamedTuple

from bridge.prolog.engine import engine
from bridge.prolog.terms import compound
from graphboard.drawing import terminal
from graphboard.drawing.scene import Mark, Overlay
from graphboard.drawing.svg import svg
from graphboard.errors import MiaiError

from ..position import Position
from ..result import Result
from .lines import SHARE, Line, Lines
from .problem import OWN_GOALS, Outcome, Problem, ProblemBudget
from .survey import natural_moves

TRIES = 2  # that are shown
NODES = 60_000
ACCOUNT = "_Fight =.. Parts, miai_explanations:account(_Fight, Mover, Result, Line, Miai, Text)"


class Diagram(NamedTuple):
    position: Position
    moves: Sequence[str]
    caption: str
    around: Sequence[str] = ()  # what must be in the picture, which is cropped if there are any

    def svg(self, marked: Sequence[str] = ()) -> str:
        overlay = self._overlay()
        overlay = replace(overlay, marks={**dict.fromkeys(marked, Mark("×")), **overlay.marks})
        return svg(self.position, overlay, self.around and [*self.around, *overlay.marks])

    def __str__(self) -> str:
        drawing = terminal.text(self.position, self._overlay()).rpartition("\n")[0]
        return f"{drawing}\n{self.caption}"

    def _overlay(self) -> Overlay:
        """A move on a point that has been used is noted below, as books do."""
        marks: dict[str, Mark] = {}
        notes = []
        for number, (side, move) in enumerate(in_turn(self.position, self.moves), 1):
            if move in marks or (move != "pass" and self.position[move]):
                notes.append(f"{number} at {marks[move].text if move in marks else move}")
            elif move != "pass":
                marks[move] = Mark(str(number), side)
        return Overlay(marks, (), [", ".join(notes)] if notes else [])


class Explanation(NamedTuple):
    text: str
    diagrams: list[Diagram]

    def __str__(self) -> str:
        return "\n\n".join([self.text, *map(str, self.diagrams)])

    def figures(self) -> list[dict[str, Any]]:
        return [{"moves": d.moves, "caption": d.caption, "svg": d.svg()} for d in self.diagrams]


def explain(result: Result) -> Explanation:
    """Return a result's first reading about stones in a player's words. Raises MiaiError."""
    for finding in result.proofs:
        if not finding.question.formula:
            options = {"rules": result.asked.rules, "library": result.asked.options.library}
            problem = Problem.of(
                finding, ProblemBudget(options, nodes=max(NODES, 4 * result.nodes))
            )
            return explained(problem, problem.outcome(problem.position, 0.5))
    raise MiaiError("the goal read no capture, connection or life, so there is nothing to explain")


def explained(problem: Problem, outcome: Outcome, tries: Sequence[str] = ()) -> Explanation:
    """`tries` are wrong moves to show, before those that the network finds natural."""
    lines, position = Lines(problem).starting_with(outcome), problem.position
    legal = position.legal_moves()
    has_answer = outcome.grade and outcome.move in legal
    shown = (
        lines.after(outcome.move, _after(problem, outcome)) if outcome.move and has_answer else []
    )
    near = problem.tempting(position, SHARE)
    natural = [move for move in natural_moves(position, problem.targets) if move in near]
    for move in list(dict.fromkeys([*tries, *natural, *near]))[:6]:
        if len(shown) < TRIES + 1 and move in legal and not (has_answer and move == outcome.move):
            after = problem.after(move, SHARE)
            if after.grade < max(1, outcome.grade) and (not shown or after.is_finished):
                shown += lines.after(move, after)
    main = shown[0].moves if shown and (has_answer or not outcome.grade) else ()
    miai = lines.miai(main[:1]) if has_answer else None
    around = stones_in_play(problem)
    diagrams = [
        Diagram(position, line.moves, _caption(problem, outcome, line), around) for line in shown
    ]
    return Explanation(" ".join(_sentences(problem, outcome, main, miai or ())), diagrams)


def _caption(problem: Problem, best: Outcome, line: Line) -> str:
    verdict = "works" if line.outcome.grade >= max(1, best.grade) else "fails"
    return f"{problem.side.capitalize()} 1 at {line.moves[0]} {verdict}. {remark(problem, line)}"


def _after(problem: Problem, outcome: Outcome) -> Outcome:
    """A short reading may not find again what a long one has."""
    assert outcome.move
    after = problem.after(outcome.move, 0.3)
    return after if after.result == outcome.result else outcome._replace(proof=None)


def _sentences(
    problem: Problem, outcome: Outcome, moves: Sequence[str], miai: Sequence[str]
) -> list[str]:
    with engine() as prolog:
        prolog.call(
            "miai_crossing", "extend", str(files("bridge.rules") / "judged/explanations.pl")
        )
    position, result = problem.position, outcome.result
    if problem.goal not in OWN_GOALS:
        result = {"success": "failure", "failure": "success"}.get(result, result)
        owner = position[problem.targets[0]]
        if problem.is_life and result == "success":
            result = "seki" if problem.outcome(position, SHARE, owner).result == "seki" else result
    line = [compound("-", side, move) for side, move in in_turn(position, moves)]
    given = {"Parts": problem.fight, "Mover": problem.side, "Result": result, "Miai": list(miai)}
    answers = problem.budget.renewed().look(position, ACCOUNT, Line=line, **given)
    return list(answers[0]["Text"])


def remark(problem: Problem, line: Line) -> str:
    """Say what is true of a line's last position."""
    result = line.outcome.result
    if result in ("ko", "seki"):
        return f"It is a {result}."
    is_safe = (result == "success") == (problem.goal in OWN_GOALS)
    owner = str(problem.position[problem.targets[0]]).capitalize()
    if problem.is_life:
        return f"{owner} {'lives' if is_safe else 'is dead'}."
    if problem.goal in ("connect", "cut"):
        return f"{owner} is {'connected' if is_safe else 'cut apart'}."
    return f"{owner} {'escapes' if is_safe else 'is captured'}."


def stones_in_play(problem: Problem) -> list[str]:
    """Return all the stones of a problem, but of a game only those near the targets."""
    position, board = problem.position, problem.position.board
    if len(stones := position.black + position.white) <= 60:
        return stones
    near = {s for t in problem.targets for s in position.goban().chain_at(board.number(t))}
    for _ in range(2):
        near |= board.rim(near)
    return [board.names[point] for point in near]


def in_turn(position: Position, moves: Sequence[str]) -> list[tuple[str, str]]:
    sides = ["black", "white"][:: 1 if position.to_play == "black" else -1]
    return list(zip(cycle(sides), moves, strict=False))
