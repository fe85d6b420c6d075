"""The search for the most points in one part of the board, with no goal given."""

from collections.abc import Sequence
from typing import NamedTuple

from ..board.board import Board
from ..board.history import BLACK, PASS, WHITE
from ..board.position import Position
from ..kernel import Window, WindowSearch
from ..network.windows import window_on

KO_THREATS = 2
SPACE, MARGIN = 0.5, 0.2  # the weight of an empty point among the stones, and of one round them
SCALE, KO_PRICE = 10.0, 3.0  # points
MOST_POINTS, RADIUS = 150, 6
PASSING = 0.25  # the share of the search that looks at what happens if the side doesn't play


def search_in(window: Window, board: Board, points: list[int], threat_holder: int) -> WindowSearch:
    """The margin counts for less, as the rest of the board may have as much to offer."""
    window.lay(points)
    points, colours = window.members(), window.goban.stones()
    margin = set(window.within(list(board.rim(set(points))), 2))
    weights = [1 if colours[point] else MARGIN if point in margin else SPACE for point in points]
    return WindowSearch(window, weights, threat_holder, KO_THREATS, KO_PRICE, SCALE)


class Option(NamedTuple):
    move: int
    share: float  # of the search
    gain: float  # in points, over passing
    prior: float  # how natural the move looks


class LocalPlay:
    """What the side to play can get near some points. The opponent has the ko threats.

    If all the stones fit in one window, as those of a problem do, it takes them all in,
    unless it is to look at those points `alone`.
    """

    def __init__(
        self, position: Position, weights: bytes, near: Sequence[int], *, alone: bool = False
    ) -> None:
        self.position, self._weights = position, weights
        window, self.side = window_on(position, weights), position.step.to_play
        points = window.surroundings([p for p, colour in enumerate(position.colours) if colour])
        if alone or len(points) > MOST_POINTS or not set(points).issuperset(near):
            points = window.within(near, RADIUS)[:MOST_POINTS]
        self.points, self._window = points, window
        self._search = search_in(window, position.board, points, BLACK + WHITE - self.side)
        self._root = self._search.here()
        self._after: dict[int, int] = {}
        self.run_after(PASS, 0)

    @property
    def nodes(self) -> int:
        return self._search.nodes

    def run(self, lines: int) -> None:
        self.run_after(PASS, int(PASSING * lines))
        self._search.run(lines - int(PASSING * lines))

    def run_after(self, move: int, lines: int) -> None:
        """Search what follows one move, however little the search thinks of it."""
        self._resume()
        threats = self._search.threats
        self._search.play(move)
        self._after[move] = self._search.here()
        self._search.run(lines)
        self._window.goban.undo()
        self._window.lay(self.points)
        self._search.threats = threats

    def options(self) -> list[Option]:
        """Return the legal moves that were looked at, the best first."""
        self._resume()
        goban, passing = self._window.goban, self._worth_after(PASS)
        edges = self._search.edges(self._root)
        edges = [edge for edge in edges if edge[0] != PASS and goban.is_legal(edge[0], self.side)]
        total = sum(visits for _, visits, *_ in edges) or 1
        options = [
            Option(move, n / total, value - passing, prior) for move, n, value, prior, _ in edges
        ]
        return sorted(options, key=lambda option: (-option.share, -option.prior))

    def gain(self, move: int) -> float:
        """Return what a move gains over passing, in points. `run_after` comes first."""
        return self._worth_after(move) - self._worth_after(PASS)

    def owners(self, move: int | None = None) -> dict[int, float]:
        """Return who gets each point, from 1 for the side to -1: after a move that `run_after` has
        searched, such as a pass, or else with best play."""
        owners = self._search.ownership(self._root if move is None else self._after[move])
        sign = 1 if self.side == BLACK else -1
        return {point: sign * owner for point, owner in zip(self.points, owners, strict=True)}

    def line(self, move: int, most: int) -> list[int]:
        """Return a move that `run_after` has searched, and what is likely to follow."""
        line, node = [move], self._after[move]
        while len(line) < most and (edges := self._search.edges(node)):
            move, visits, _, _, node = max(edges, key=lambda edge: edge[1])
            if move == PASS or visits < 2:
                break
            line.append(move)
        return line

    def _worth_after(self, move: int) -> float:
        return -self._search.worth(self._after[move])

    def _resume(self) -> None:
        """Others may have used the window meanwhile."""
        window_on(self.position, self._weights).lay(self.points)
