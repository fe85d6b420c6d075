"""The search for the most points in one part of the board, with no goal given."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ..board.board import Board
from ..board.history import BLACK, PASS, WHITE
from ..board.position import Position
from ..kernel import Window, WindowSearch
from ..network.windows import window_on

# These were set on half of two collections of problems.
KO_THREATS = 3
SPACE, MARGIN = 0.5, 0.1  # the weight of an empty point among the stones, and of one round them
SCALE, KO_PRICE = 12.0, 2.0  # points
MOST_POINTS, RADIUS = 150, 6
PASSING = 0.06  # the share of the search that looks at what happens if the side doesn't play
BREADTH, WIDENING = 3, 0.22  # it compares so many first moves, times a power of the lines so far
OPTIMISM = 3.3  # points, about a first move that has had few lines
LARGEST_SHARE = 0.35  # of the lines, that one first move gets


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
        self._lines: dict[int, int] = {}  # that `run` has given each first move
        self.priors = {  # the legal moves that come to mind, the most natural first
            move: prior
            for move, _, _, prior, _ in sorted(self._search.edges(self._root), key=lambda e: -e[3])
            if move != PASS and window.goban.is_legal(move, self.side)
        }
        self.run_after(PASS, 0)

    @property
    def nodes(self) -> int:
        return self._search.nodes

    def run(self, lines: int) -> None:
        """Only the first move matters, so this spreads its lines far more evenly than PUCT would.
        That solves a fifth more problems, whose answers seldom look natural."""
        self.run_after(PASS, int(PASSING * lines))
        limit = sum(self._lines.values()) + lines - int(PASSING * lines)
        while self.priors and (total := sum(self._lines.values())) < limit:
            move = self._next_move(total)
            more = min(2 + self._lines.get(move, 0) // 8, limit - total)
            self.run_after(move, more - (move not in self._after))
            self._lines[move] = self._lines.get(move, 0) + more

    def _next_move(self, total: int) -> int:
        """A new one is chosen by its looks, and by how often it is the answer to the others."""
        if len(self._lines) < min(BREADTH * (total + 8) ** WIDENING, len(self.priors)):
            answers = self.replies(list(self._lines))
            untried = (move for move in self.priors if move not in self._lines)
            return max(untried, key=lambda move: self.priors[move] + answers[move])

        def hope(move: int) -> tuple[bool, float]:
            lines = self._lines[move]
            bonus = OPTIMISM * total**0.25 / lines**0.5
            return lines <= LARGEST_SHARE * total, self._worth_after(move) + bonus

        return max(self._lines, key=hope)

    def replies(self, moves: Sequence[int]) -> dict[int, float]:
        """Return each point's mean share of the opponent's search after some moves."""
        shares: dict[int, float] = defaultdict(float)
        for move in moves:
            edges = self._search.edges(self._after[move])
            total = len(moves) * sum(visits + prior for _, visits, _, prior, _ in edges)
            for reply, visits, _, prior, _ in edges:
                shares[reply] += (visits + prior) / total
        return shares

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
        """Return the moves that `run` has compared. The best of the most searched come first."""
        total, most = sum(self._lines.values()), max(self._lines.values(), default=0)
        options = [Option(move, n / total, self.gain(move)) for move, n in self._lines.items()]
        return sorted(options, key=lambda o: (-min(o.share, 0.5 * most / total), -o.gain))

    def gain(self, move: int) -> float:
        """Return what a move gains over passing, in points. `run_after` comes first."""
        return self._worth_after(move) - self._worth_after(PASS)

    def owners(self, move: int | None = None) -> dict[int, float]:
        """Return who gets each point, from 1 for the side to -1: after a move that `run_after` has
        searched, such as a pass, or else with best play."""
        if move is None and self._lines:
            move = self.options()[0].move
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
