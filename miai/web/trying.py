"""A problem as the page sets it. Its task is worked out once, and comes back with each request.

Where a file has a line, its marks are the verdict, unless miai proves them wrong. Elsewhere miai's
reading is a verdict only if it is proved and is surely of the fight that is meant.
"""

from functools import cached_property
from typing import Any

from graphboard.errors import MiaiError

from ..games import Game
from ..position import Position
from ..problems import checking, marks, solving
from ..problems.exercises import books_answer
from ..problems.explaining import explained, remark
from ..problems.lines import Line, Lines
from ..problems.problem import Outcome, Problem, ProblemBudget
from ..problems.survey import natural_moves

Reply = dict[str, Any]
NODES, BRIEFLY = 60_000, 6_000


def task_of(game: Game, options: dict[str, Any]) -> Reply:
    root, _ = marks.answer_tree(game)
    side = game.position(0).to_play if len(game) else solving.sides(game, solving.Given())[0]
    start = game.position(0).edit(to_play=side)
    hints = checking.first_moves(game, root, start)
    try:
        budget = ProblemBudget(options, nodes=NODES)
        solution = solving.solve(game, side, solving.Given(), budget, hints, start)
    except MiaiError:
        if not hints:
            raise
        return {"side": side, "heading": f"{side.capitalize()} to play.", "marked": []}
    is_sure = solution.is_stated or (
        solution.is_clear and (not hints or solution.outcome.move in hints)
    )
    task = task_for(solution.problem, solution.outcome, is_sure=is_sure)
    return task if solution.is_stated else task | {"marked": []}


def task_for(problem: Problem, best: Outcome, *, is_sure: bool = True) -> Reply:
    goal = problem.goal.replace("race", "win the capturing race") if is_sure else "play"
    return {
        "side": problem.side,
        "heading": f"{problem.side.capitalize()} to {goal}.",
        "is_sure": is_sure,
        "marked": problem.targets,
        "problem": [problem.goal, problem.targets, problem.fight],
        "best": [best.result, best.move, best.certainty if is_sure else "estimated"],
    }


def trial(problem: Problem, best: Outcome) -> Reply:
    """Return a fight of a game as a problem of its own."""
    position = problem.position
    stones = position.black, position.white
    alone = Position(position.board, *stones, to_play=problem.side, ruleset=position.ruleset)
    return {"sgf": alone.sgf(), "task": task_for(problem, best)}


class Attempt:
    def __init__(self, game: Game, task: Reply | None, moves: list[str]) -> None:
        self.game, self.task = game, task or {}
        self.start = game.position(0).edit(to_play=self.task.get("side"))
        self.moves = tuple(m if m == "pass" else self.start.named([m])[0] for m in moves)

    @cached_property
    def book(self) -> dict[tuple[str, ...], tuple[marks.Branch, Position]]:
        """The lines of the file, if it marks any as right."""
        root, _ = marks.answer_tree(self.game)
        return checking.replay(self.game, self.start, root)[0] if root.is_right else {}

    @cached_property
    def position(self) -> Position:
        """A book leaves out ko threats."""
        position = self.start
        for length, move in enumerate(self.moves, 1):
            known = self.book.get(self.moves[:length])
            position = known[1] if known else position.play([move])
        return position

    def judge(self, options: dict[str, Any]) -> Reply:
        """Judge the last move, and answer it."""
        if self.moves in self.book:
            return self._by_the_book(options)
        if "problem" not in self.task:
            return _verdict("guess", "The file doesn't have this move.", is_over=True)
        lines, best = self._lines(options, NODES), self._best
        outcome = lines.problem.outcome(self.position, 0.4)
        holds = outcome.grade >= max(1, best.grade)
        reply = lines.reply_in(self.position, outcome, holds=holds)
        said = remark(lines.problem, Line((), outcome))
        if outcome.is_proved and (best.is_proved or not outcome.grade) and self._is_sure:
            words = ("Right so far." if reply else f"Solved. {said}") if holds else f"Wrong. {said}"
            verdict = _verdict("right" if holds else "wrong", words, reply, is_over=not reply)
            return verdict | {"is_solved": holds and not reply and not self._has_gone_wrong()}
        lacks = "The file doesn't have this move. " * bool(self.book)
        guess = f"{lacks}miai guesses that it {'works' if holds else 'fails'}, but has no proof."
        return _verdict("guess", guess, reply, is_over=not reply)

    def clue(self, options: dict[str, Any]) -> Reply:
        """Give the move to play among a few others, so that there is still something to find."""
        move = next(iter(self._next(is_right=True)), None)
        if not move and "problem" in self.task:
            outcome = self._lines(options, NODES).problem.outcome(self.position, 0.8)
            move = outcome.move if outcome.grade >= max(1, self._best.grade) else None
        if move in (None, "pass"):
            return {"moves": [], "sentence": "miai sees no way to succeed from here."}
        board, legal = self.position.board, self.position.legal_moves()
        beside = [board.names[point] for point in board.adjacency[board.number(str(move))]]
        likely = dict.fromkeys([str(move), *natural_moves(self.position, [str(move)]), *beside])
        moves = sorted([point for point in likely if point == move or point in legal][:3])
        return {"moves": moves, "sentence": f"Look at {' or '.join(moves)}."}

    def solution(self, options: dict[str, Any]) -> Reply:
        rights = [line[0] for line, (branch, _) in self.book.items() if line and branch.is_right]
        if rights and not (self._is_sure and self._best.move in rights):
            told, certainty = books_answer(self.game, self.start), None
        else:
            told, certainty = (
                explained(self._lines(options, NODES).problem, self._best),
                self._best.certainty,
            )
        return {"parts": [{"text": told.text, "figures": told.figures(), "certainty": certainty}]}

    def _by_the_book(self, options: dict[str, Any]) -> Reply:
        branch, _ = self.book[self.moves]
        reply = next(iter(self._next(is_right=branch.is_right)), None)
        last = self.book[(*self.moves, reply)][0] if reply else branch
        is_over = not any(child.is_right or not branch.is_right for child in last.children)
        words = ("Solved." if is_over else "Right so far.") if branch.is_right else "Wrong."
        remarks = dict.fromkeys(filter(None, (branch.remark, last.remark)))
        parts: list[Reply] = [{"text": text} for text in remarks]
        if objection := self._objection(options, is_right=branch.is_right):
            parts.insert(0, {"text": objection, "certainty": "proved"})
        verdict = _verdict("right" if branch.is_right else "wrong", words, reply, is_over=is_over)
        return verdict | {"parts": parts, "is_solved": branch.is_right and is_over}

    def _objection(self, options: dict[str, Any], *, is_right: bool) -> str:
        """A move that is marked wrong may work and only be needless, so it is not judged."""
        if not (is_right and self._is_sure and self._best.is_proved):
            return ""
        problem = self._lines(options, BRIEFLY).problem
        outcome = problem.outcome(self.position, 1)
        is_refuted = outcome.is_proved and not outcome.grade and self._best.grade
        is_about_it = self.task["marked"] or len(self.moves) == 1
        said = remark(problem, Line((), outcome))
        return f"The file calls this right, but miai proves otherwise. {said}" * bool(
            is_refuted and is_about_it
        )

    def _next(self, *, is_right: bool) -> list[str]:
        below = ((line, branch) for line, (branch, _) in self.book.items() if line)
        return [line[-1] for line, b in below if line[:-1] == self.moves and b.is_right == is_right]

    def _has_gone_wrong(self) -> bool:
        earlier = (self.book.get(self.moves[:length]) for length in range(1, len(self.moves)))
        return any(found and not found[0].is_right for found in earlier)

    @property
    def _best(self) -> Outcome:
        result, move, certainty = self.task["best"]
        return Outcome(result, move, certainty, [], None)

    @property
    def _is_sure(self) -> bool:
        return bool(self.task.get("is_sure"))

    def _lines(self, options: dict[str, Any], nodes: int) -> Lines:
        goal, targets, fight = self.task["problem"]
        return Lines(Problem(self.start, goal, targets, ProblemBudget(options, nodes=nodes), fight))


def _verdict(kind: str, sentence: str, reply: str | None = None, *, is_over: bool) -> Reply:
    return {"kind": kind, "sentence": sentence, "reply": reply, "is_over": is_over, "parts": []}
