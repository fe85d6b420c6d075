"""What a worker does with one piece: each job turns its games into rows."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from bridge.library.readings import forget_readings
from bridge.prolog.engine import PrologMissing
from graphboard.errors import FileError, IllegalMoveWarning, MiaiError
from graphboard.formats.sgf import Tree

from ..games import Game, Overrides, make_game
from ..problems import checking, marks, solving, trees
from ..problems.problem import ProblemBudget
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

    def rows(self, game: Game) -> Iterator[Row]:
        for side in solving.sides(game, self.given):
            budget = ProblemBudget(self.keywords, 0.5 if self.every_move or self.tree else 1)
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
            yield row


@dataclass(frozen=True, kw_only=True)
class Check(Job):
    given: solving.Given
    pictures: bool = False

    def rows(self, game: Game) -> Iterator[Row]:
        root, convention = marks.answer_tree(game)
        side = self.given.to_play or (
            game.position(0).to_play if len(game) else solving.sides(game, self.given)[0]
        )
        start = game.position(0).edit(to_play=side)
        lines, findings = checking.replay(game, start, root)
        hints = checking.right_moves(game, root, start)
        budget = ProblemBudget(self.keywords, 0.5)
        solution = solving.solve(game, side, self.given, budget, hints, start)
        row = solution.row()
        solution.problem.budget = budget.renewed()
        findings += checking.Check(solution, lines).faults()
        for finding in findings if self.pictures else ():
            finding["svg"] = checking.picture(start, finding["moves"])
        if self.pictures:
            row["svg"] = start.svg()
        row |= {"convention": convention, "findings": findings}
        yield row | {"fingerprint": checking.fingerprint(start)}


@dataclass(frozen=True, kw_only=True)
class Find(Job):
    goal: str

    def rows(self, game: Game) -> Iterator[Row]:
        for number, result in game.search(self.goal, **self.keywords):
            yield {"move_number": number, "answers": result.answers, "certainty": result.certainty}
