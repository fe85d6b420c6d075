"""What a worker does with one piece: each job turns its games into rows."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from bridge.library.readings import forget_readings
from bridge.prolog.engine import PrologMissing
from graphboard.errors import FileError, IllegalMoveWarning, MiaiError
from graphboard.formats.sgf import Tree

from ..games import Game, Overrides, make_game
from ..problems import checking, solving, trees
from ..problems.coverage import checked_file
from ..problems.exercises import exercises
from ..problems.explaining import Explanation, explained
from ..problems.problem import ProblemBudget
from ..reviews.mining import Wanted, mine
from ..reviews.reviewing import review
from .events import events
from .sources import Piece

Row = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Job:
    keywords: dict[str, Any]  # for `Position.query`
    overrides: Overrides = field(default_factory=Overrides)

    def __call__(self, piece: Piece) -> list[Row]:
        return [
            {"file": piece.file, "index": index} | row
            for index, record in piece.records()
            for row in self._rows_and_faults(record, piece.file)
        ]

    def _rows_and_faults(self, record: Tree | FileError, name: str) -> Iterator[Row]:
        """A row with a `warning` is for the parent to say, as no one may be watching a worker."""
        faults: list[Exception] = []
        forget_readings()
        try:
            yield from self.rows(make_game(record, name, self.overrides, faults.append))
        except PrologMissing:
            raise
        except MiaiError as error:
            faults.append(error)
        for text, fault in {str(fault): fault for fault in faults}.items():
            kind = "error" if isinstance(fault, MiaiError | IllegalMoveWarning) else "warning"
            yield {kind: text.removeprefix(f"{name}: ")}

    def rows(self, game: Game) -> Iterator[Row]:
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Solve(Job):
    given: solving.Given
    every_move: bool = False
    tree: bool = False
    explain: bool = False
    pictures: bool = False

    def rows(self, game: Game) -> Iterator[Row]:
        for side in solving.sides(game, self.given):
            has_more_to_do = self.every_move or self.tree or self.explain
            budget = ProblemBudget(self.keywords, 0.5 if has_more_to_do else 1)
            solution = solving.solve(game, side, self.given, budget)
            row = solution.row()
            if self.every_move or self.tree:
                solution.problem.budget = budget.renewed()
                tried = solving.working_moves(solution)
                grade = solution.outcome.grade
                if self.every_move:
                    row["moves"] = sorted(m for m, o in tried.items() if grade and o.grade >= grade)
                    if not all(outcome.is_proved for outcome in tried.values()):
                        row["certainty"] = "estimated"
                if self.tree:
                    row["sgf"] = trees.answer_sgf(solution, tried)
            if self.explain:
                solution.problem.budget = ProblemBudget(self.keywords, 0.5)
                row |= _told(explained(solution.problem, solution.outcome), self.pictures)
            yield row


@dataclass(frozen=True, kw_only=True)
class Check(Job):
    given: solving.Given
    pictures: bool = False

    def rows(self, game: Game) -> Iterator[Row]:
        row, start = checked_file(game, self.given, ProblemBudget(self.keywords, 0.5))
        for finding in (*row["findings"], *row["doubts"]) if self.pictures else ():
            finding["svg"] = checking.picture(start, finding["moves"])
        if self.pictures:
            row["svg"] = start.svg()
        yield row | {"fingerprint": checking.fingerprint(start)}


@dataclass(frozen=True, kw_only=True)
class Sheet(Job):
    given: solving.Given

    def rows(self, game: Game) -> Iterator[Row]:
        yield from exercises(game, self.given, self.keywords)


@dataclass(frozen=True, kw_only=True)
class Find(Job):
    goal: str
    by_event: bool = False
    pictures: bool = False

    def rows(self, game: Game) -> Iterator[Row]:
        if self.by_event:
            yield from events(game, self.goal, self.keywords, self.pictures)
            return
        for number, result in game.search(self.goal, **self.keywords):
            yield {"move_number": number, "answers": result.answers, "certainty": result.certainty}


@dataclass(frozen=True, kw_only=True)
class Review(Job):
    overview: bool = False
    pictures: bool = False
    record: bool = False

    def rows(self, game: Game) -> Iterator[Row]:
        found = review(game, self.keywords)
        if self.overview:
            numbers = [mistake.move_number for mistake in found.mistakes]
            row = {"scores": found.scores, "mistakes": numbers}
            yield row | ({"record": found.sgf()} if self.record else {})
        for mistake in found.mistakes:
            yield mistake.row() | (
                {"figures": mistake.explanation.figures()} if self.pictures else {}
            )


@dataclass(frozen=True, kw_only=True)
class Mine(Job):
    wanted: Wanted

    def rows(self, game: Game) -> Iterator[Row]:
        return mine(game, self.wanted, self.keywords)


def _told(explanation: Explanation, pictures: bool) -> Row:
    return {"reason": explanation.text} | ({"figures": explanation.figures()} if pictures else {})
