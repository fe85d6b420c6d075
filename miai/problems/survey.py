"""What the strong network makes of a position, as a player would: with no goal given.

It looks for the move that gains most. What changes hands between that and a pass is the fight.
"""

import math
import time
from collections.abc import Sequence

from bridge.library.weights import strong_weights
from graphboard.board.history import PASS
from graphboard.network.ownership import ownership
from graphboard.play.windows import LocalPlay, Option

from ..position import Position
from .problem import ProblemBudget

NODES_PER_LINE = 16  # of the proof search, that take as long as one of the network's lines
FIRST_LOOK, SLICE = 24, 32  # lines
MOST_LINES = 30_000
UNSEEN = -5.0  # the appeal of a move that the search has not tried


class Survey:
    def __init__(self, position: Position, stones: Sequence[str], budget: ProblemBudget) -> None:
        """It looks near the stones, or if there are none where the most is at stake."""
        self.position, self._budget, self._lines = position, budget, 0
        near = [position.board.number(stone) for stone in stones] or _hottest(position)
        self.play = LocalPlay(position, strong_weights(), near)
        self._run(FIRST_LOOK)
        self._take_stock()

    def deepen(self, share: float, most_nodes: float = math.inf) -> None:
        nodes, deadline = self._budget.portion(share)
        limit = self._budget.nodes + min(nodes, most_nodes)
        while (
            self._budget.nodes < limit and time.monotonic() < deadline and self._lines < MOST_LINES
        ):
            self._run(SLICE)
        self._take_stock()

    def swing(self, stone: str) -> float:
        """Return how much of a stone the side wins by playing, from 0 to 1."""
        point = self.position.board.number(stone)
        return max(0, (self._playing.get(point, 0) - self._passing.get(point, 0)) / 2)

    def at_stake(self) -> list[str]:
        """Return a stone of each chain that changes hands, those with the most first."""
        chains = sorted(self.position.chains, key=lambda c: -sum(map(self.swing, c.stones)))
        return [chain.stones[0] for chain in chains if self.swing(chain.stones[0]) > 0.2]

    def appeal(self, move: str) -> float:
        """Return the log odds that a move is a problem's answer, but for a constant.

        That is one that gains, and on the point where the opponent answers the other tries. It is
        seldom where he would play first, which is too plain to be set. The weights were fitted on
        half of two collections.
        """
        if not (option := self.options.get(move)):
            return UNSEEN
        best = next(iter(self.options.values()))
        return (
            0.37 * max(-12, min(option.gain - best.gain, 3))
            + 0.22 * math.log(0.01 + option.share)
            + 0.75 * math.log(0.02 + self._answers[option.move])
            - 0.43 * math.log(0.02 + self._threats[option.move])
        )

    def is_weak(self, stone: str) -> bool:
        """Say whether a stone may well be lost, whether the side plays or passes."""
        point = self.position.board.number(stone)
        sign = 1 if self.position[stone] == self.position.to_play else -1
        return min(sign * owners.get(point, sign) for owners in (self._playing, self._passing)) < 0

    def _run(self, lines: int) -> None:
        self.play.run(lines)
        self._lines += lines
        self._budget.nodes += NODES_PER_LINE * lines

    def _take_stock(self) -> None:
        name = self.position.move_name
        self.options: dict[str, Option] = {name(o.move): o for o in self.play.options()}
        self._answers = self.play.replies([option.move for option in self.options.values()])
        self._threats = self.play.replies([PASS])
        self._playing, self._passing = self.play.owners(), self.play.owners(PASS)


def natural_moves(position: Position, stones: Sequence[str]) -> dict[str, float]:
    """Return the moves near some stones that come to mind, with their chances, in order."""
    near = [position.board.number(stone) for stone in stones]
    priors = LocalPlay(position, strong_weights(), near).priors
    return {position.move_name(move): prior for move, prior in priors.items()}


def _hottest(position: Position) -> list[int]:
    """The stones of a problem all fit in one window, so any will do."""
    stones = [point for point, colour in enumerate(position.colours) if colour]
    if len(stones) < 45:
        return stones[:1]
    owners, board = ownership(position, strong_weights()), position.board
    return [max(stones, key=lambda s: sum(map(owners.swing, board.rim(board.rim({s}) | {s}))))]
