"""The result of best play on a whole small board: one theorem for each side."""

import time
import warnings
from typing import NamedTuple

from ..board.board import Board
from ..board.history import BLACK, PASS, WHITE
from ..board.rulesets import Repetition
from ..kernel import Goban, Solver
from ..proof.area import AreaTheorem, WholeBoard
from ..proof.theorems import Refuted
from .checking import RejectedProof
from .effort import Effort

WON = 30_000
POINT = 8  # of the solver's guesses
SLICE = 100_000  # nodes between looks at the clock
MOST_ENTRIES = 2**22  # in the table, of 36 bytes each
MOST_STRATEGY = 2**25  # integers of 8 bytes


class Solution(NamedTuple):
    lead: int  # Black's, before komi
    move: int
    is_proved: bool
    nodes: int


def solve(board: Board, goban: Goban, effort: Effort) -> Solution:
    repetition, goban.repetition = goban.repetition, Repetition.POSITIONAL
    try:
        return _Solving(board, goban, effort).solve()
    finally:
        goban.repetition = repetition


class _Solving:
    def __init__(self, board: Board, goban: Goban, effort: Effort) -> None:
        self.goban, self.effort, self.nodes = goban, effort, 0
        last = [point for _, point in goban.moves_since(max(0, goban.ply - 2))]
        passes = 2 if last == [PASS, PASS] else int(last[-1:] == [PASS])
        earlier = goban.earlier_positions(range(len(board)))
        self.game = WholeBoard(
            board, goban.stones(), earlier, goban.to_play(), passes, goban.suicide
        )

    def solve(self) -> Solution:
        """Ask for one point more than a side is sure of, until the other can prevent that."""
        game, size = self.game, len(self.game.board)
        sure = {BLACK: -size, WHITE: -size}
        target, move, guess = 1, PASS, None
        while sure[BLACK] < -sure[WHITE]:
            solver, value = self._search(target)
            lead = value if game.mover == BLACK else -value
            winner = BLACK if lead > 0 else WHITE
            theorem = self._checked(solver, winner) if abs(value) == WON else None
            if theorem is None or theorem.lead <= sure[winner]:
                if guess is None:
                    guess = max(-size, min(target + round(lead / POINT), size))
                return Solution(guess, solver.move if move == PASS else move, False, self.nodes)
            sure[winner] = theorem.lead
            move = solver.move if winner == game.mover else move
            guess = theorem.lead if winner == BLACK else -theorem.lead
            target = guess + (winner == BLACK)
        return Solution(sure[BLACK], move, True, self.nodes)

    def _search(self, target: int) -> tuple[Solver, int]:
        """Deepen until the mover wins or loses, or the budget is spent. Return the last value."""
        game, effort = self.game, self.effort
        empties = game.colours.count(0)
        entries = min(
            MOST_ENTRIES, 2 ** max(12, 3 * empties // 2), 2 ** int(effort.size + 9).bit_length()
        )
        solver = Solver(self.goban, game.earlier, game.passes, game.mirrored, target, entries)
        value, depth = 0, 1
        while abs(value) != WON and solver.strategies.end < MOST_STRATEGY:
            if effort.poll:
                effort.poll()
            is_late = effort.deadline and time.monotonic() > effort.deadline
            if depth > 1 and (is_late or self.nodes + solver.nodes >= effort.nodes):
                break
            if (found := solver.run(depth, SLICE)) is not None:
                value, depth = found, depth + 1
        self.nodes += solver.nodes
        return solver, value

    def _checked(self, solver: Solver, winner: int) -> AreaTheorem | None:
        try:
            return AreaTheorem(self.game, winner, solver.strategies.data, solver.strategy)
        except Refuted as error:
            warnings.warn(RejectedProof.of(error), stacklevel=2)
            return None
