"""Lines of play as a book shows them.

The loser makes the tries that a person would, and only those that need an answer. A line has no
pass, and ends where the result is plain, in a position whose outcome is still the one claimed.
"""

import math
from typing import NamedTuple

from bridge.library.weights import strong_weights
from graphboard.board.history import PASS
from graphboard.play.windows import LocalPlay

from ..position import Position
from .problem import Outcome, Problem
from .survey import natural_moves

SHARE = 0.04  # of the budget, for each reading
MOST_MOVES, MOST_TRIES = 13, 8
PLAIN = 0.8  # the network's ownership of the targets, at which a player would see the result


class Line(NamedTuple):
    moves: tuple[str, ...]
    outcome: Outcome  # for the problem's side, at its end


class Lines:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._positions: dict[tuple[str, ...], Position] = {(): problem.position}
        self._outcomes: dict[tuple[str, ...], Outcome] = {}

    def position(self, moves: tuple[str, ...]) -> Position:
        if moves not in self._positions:
            self._positions[moves] = self.position(moves[:-1]).play(moves[-1:])
        return self._positions[moves]

    def outcome(self, moves: tuple[str, ...]) -> Outcome:
        if moves not in self._outcomes:
            self._outcomes[moves] = self.problem.outcome(self.position(moves), SHARE)
        return self._outcomes[moves]

    def after(self, move: str, outcome: Outcome, widths: tuple[int, ...] = ()) -> list[Line]:
        """Return the lines after a first move. `widths` say how many tries to show at each turn."""
        self._outcomes[move,] = outcome
        if outcome.grade and outcome.grade >= self.outcome(()).grade:
            return self._against_tries((move,), widths)
        refutation = self._answer((move,))
        return (
            self._against_tries((move, refutation), ()) if refutation else [Line((move,), outcome)]
        )

    def reply_in(self, position: Position, outcome: Outcome, *, holds: bool) -> str | None:
        """Return the opponent's move in any position: his hardest try if the problem's side still
        `holds`, and else his refutation. There is none if the result is plain."""
        here = ("elsewhere",)
        self._positions[here], self._outcomes[here] = position, outcome
        if not holds:
            return self._answer(here)
        return next((exchange[0] for exchange in self._exchanges(here, 1)), None)

    def starting_with(self, outcome: Outcome) -> "Lines":
        self._outcomes[()] = outcome
        return self

    def miai(self, moves: tuple[str, ...]) -> tuple[str, str] | None:
        """Return two points, if the loser is to play and either is answered with the other."""
        if not (finding := self.outcome(moves).proof):
            return None
        proof, name = finding.reading.proof, self.problem.position.move_name
        answers = {move: reply.move for move, reply in proof.branches if move != PASS}
        pairs = [(a, b) for a, b in answers.items() if b is not None and answers.get(b) == a != b]
        return next(((name(a), name(b)) for a, b in [*pairs, *proof.pairs]), None)

    def _against_tries(self, moves: tuple[str, ...], widths: tuple[int, ...]) -> list[Line]:
        """The winner has just played."""
        here = Line(moves, self.outcome(moves))
        if len(moves) >= MOST_MOVES or self._is_plain(here):
            return [here]
        exchanges = self._exchanges(moves, widths[0] if widths else 1)
        lines = [line for e in exchanges for line in self._against_tries(moves + e, widths[1:])]
        return lines or [here]

    def _exchanges(self, moves: tuple[str, ...], most: int) -> list[tuple[str, ...]]:
        """Return the loser's hardest tries, each with its answer. A ko ends with its capture."""
        found: list[tuple[str, ...]] = []
        result = self.outcome(moves).result
        for move in self._tries(moves)[:MOST_TRIES]:
            line = (*moves, move)
            if (
                self.outcome(line).result != result
                or self.outcome((*line, "pass")).result == result
            ):
                continue
            if result == "ko" and self.position(line).ko:
                found.append((move,))
            elif answer := self._answer(line):
                found.append((move, answer))
            if len(found) == most:
                break
        return found

    def _tries(self, moves: tuple[str, ...]) -> list[str]:
        """A try is the better, the more natural it is and the more it takes to refute."""
        position, finding = self.position(moves), self.outcome(moves).proof
        natural = natural_moves(position, self.problem.targets)
        merits = dict(natural)
        if finding:
            proof = finding.reading.proof
            sizes = {move: reply.weight for move, reply in proof.branches}
            sizes |= {point: 2 for pair in proof.pairs for point in pair}
            for name, size in zip(map(position.move_name, sizes), sizes.values(), strict=True):
                merits[name] = (natural.get(name, 0) + 0.02) * (1 + math.log(size)) ** 2
        legal = set(position.legal_moves())
        return sorted(legal.intersection(merits), key=lambda move: (-merits[move], move))

    def _answer(self, moves: tuple[str, ...]) -> str | None:
        """Return a move that keeps the result: a natural one, if it does so as surely."""
        position, outcome = self.position(moves), self.outcome(moves)
        own = self.problem.outcome(position, SHARE, position.to_play)
        likeliest = list(natural_moves(position, self.problem.targets))[:1]
        for move in dict.fromkeys([*likeliest, own.move or "pass"]):
            if move in position.legal_moves():
                after = self.outcome((*moves, move))
                is_as_sure = move == own.move or (after.is_finished and outcome.is_finished)
                is_longer = move != own.move and _size(after) > 2 * _size(outcome)
                if after.result == outcome.result and is_as_sure and not is_longer:
                    return move
        return None

    def _is_plain(self, line: Line) -> bool:
        position, problem = self.position(line.moves), self.problem
        if line.outcome.result == "ko":
            return bool(position.ko)
        owner = problem.position[problem.targets[0]]
        standing = [position.board.number(s) for s in problem.targets if position[s] == owner]
        if not standing or len(line.moves) < 3:
            return not standing
        owners = LocalPlay(position, strong_weights(), standing).owners()  # for the loser
        is_simple = _size(line.outcome) < 200 or not line.outcome.is_finished
        return is_simple and all(owners.get(stone, -1) < -PLAIN for stone in standing)


def _size(outcome: Outcome) -> int:
    return outcome.proof.reading.proof.weight if outcome.proof else 0
