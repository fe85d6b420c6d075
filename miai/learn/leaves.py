"""Choosing the leaf patterns that recur most in games.

Every weak chain of a few positions is read with the patterns so far, and each part of that reading
which none of them fitted is a new one. A pattern that no other position soon uses is let go.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from bridge.library.readings import readings_on
from graphboard.board.board import Board
from graphboard.board.history import BLACK, WHITE
from graphboard.errors import MiaiError
from graphboard.kernel import PatternTable
from graphboard.proof.goals import Question
from graphboard.search.effort import WIDEST, Effort
from graphboard.search.leaves import Leaf, leaves_of, steps
from graphboard.search.reader import Reader

from ..games import Game

NODES = 3_000  # for each question
STAGES = (0.2, 0.35, 0.5, 0.65, 0.8)  # of a game, at which it is read
ROUND, TRIAL = 20, 50  # games, between sortings, and that a pattern has for each use
LEAST_USES = 2
OVERHEAD = 30  # what a pattern takes up beside its proof, in records


@dataclass
class Candidate:
    leaf: Leaf
    board: Board
    born: int  # the number of the game
    uses: int = 0  # by later games

    def rate(self, games: int) -> float:
        """Return its uses for each game since, with some doubt of a young one."""
        return self.uses / (games - self.born + 4 * TRIAL)

    def worth(self, games: int) -> float:
        weight = self.leaf.pattern.proof.weight
        return self.rate(games) * weight / (weight + OVERHEAD)


class Selection:
    def __init__(self) -> None:
        self.games = 0
        self._candidates: list[Candidate] = []
        self._table = self._sorted_table()

    def read(self, game: Game) -> None:
        used: set[int] = set()
        for board, question, reader in _fights(game):
            reader.read(question, Effort(NODES, WIDEST, leaves=self._table))
            used.update(self._table.take_used())
            for leaf in leaves_of(reader, question):
                self._add(self._table, Candidate(leaf, board, self.games))
            self._table.take_used()
        for number in used:
            self._candidates[number].uses += self._candidates[number].born < self.games
        self.games += 1
        if self.games % ROUND == 0:
            self._table = self._sorted_table()

    def best(self) -> list[Candidate]:
        """Return those that have recurred, the most useful for their size first."""
        recurring = (each for each in self._candidates if each.uses >= LEAST_USES)
        return sorted(recurring, key=lambda each: -each.worth(self.games))

    def _sorted_table(self) -> PatternTable:
        kept = [c for c in self._candidates if self.games - c.born < TRIAL * (1 + 4 * c.uses)]
        table, self._candidates = PatternTable(lambda _: (), self._proof_of), []
        for candidate in sorted(kept, key=lambda each: -each.rate(self.games)):
            self._add(table, candidate)
        return table

    def _add(self, table: PatternTable, candidate: Candidate) -> None:
        pattern, filing, *_ = candidate.leaf
        if table.add(filing.key, len(self._candidates), steps(pattern, filing)):
            self._candidates.append(candidate)

    def _proof_of(self, number: int) -> "memoryview[int]":
        return self._candidates[number].leaf.pattern.proof.data


def _fights(game: Game) -> Iterator[tuple[Board, Question, Reader]]:
    for stage in STAGES:
        try:
            position = game.position(int(stage * len(game)))
        except MiaiError:
            return
        goban = position.goban()
        for (stone, *_), liberties in goban.chains():
            owner = position.colours[stone]
            for mover, most in ((BLACK + WHITE - owner, 4), (owner, 2)):
                if len(liberties) <= most:
                    question = Question(stone, stone, owner, mover)
                    yield position.board, question, readings_on(position.board, goban).reader
