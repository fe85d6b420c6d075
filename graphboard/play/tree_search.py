"""The tree search from position to position: its threads and its memory."""

import math
import threading
import time
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..board.board import Board
from ..board.history import BLACK, PASS, WHITE, Cursor, Step
from ..board.position import Position
from ..kernel import Nodes, Walker, Window

NODES = 2_000_000  # 96 MB. When they are used up the search goes on, but the tree stops growing
LONGEST_LINE = 20  # that is reported
FORBIDDEN = -1  # as a prior
POINTS_PER_SLICE = 500  # sets how many positions are seen between looks at the clock


class Child(NamedTuple):
    """The figures after the visits are sums over them."""

    node: int
    move: int
    visits: int
    wins: float
    margin: float
    worth: float
    prior: float


class Line(NamedTuple):
    moves: list[int]
    visits: int
    win_rate: float
    prior: float
    margin: float  # the points that the side to play expects to win by


class Settings(NamedTuple):
    threads: int = 1
    flattening: float = 0.75  # the power of the network's odds that makes priors
    score_weight: float = 0.4  # how much of a position's worth is in its margin, and not in winning
    nodes: int = NODES
    mix: float = 0.7  # the playouts' share in the owners, at the end of a game


class TreeSearch:
    """One tree for one board. It is kept from move to move while there is room."""

    def __init__(self, board: Board, weights: bytes, settings: Settings) -> None:
        self.board = board
        self._branches = Nodes(settings.nodes)
        self._share = settings.nodes // settings.threads
        self._cursors = [Cursor(board) for _ in range(settings.threads)]
        self._walkers = [Walker(self._branches, Window(c.goban, weights)) for c in self._cursors]
        for walker in self._walkers:
            walker.most_mix = settings.mix
            walker.flattening, walker.score_weight = settings.flattening, settings.score_weight
        self._root, self._komi = 0, 0.0
        self._guess = 0.5, 0.0  # the win rate and margin before any search
        self._step: Step | None = None

    def turn_to(self, position: Position) -> None:
        rules, komi = position.rules, _komi_by_area(position)
        for cursor in self._cursors:
            goban = cursor.seek(position.step)
            goban.suicide, goban.repetition = rules.suicide, rules.repetition
        root = self._descendant(position.step) if abs(komi - self._komi) <= 1 else None
        self._step, self._komi = position.step, komi
        self._guess, *_ = (walker.guess(komi) for walker in self._walkers)
        for walker in self._walkers:
            walker.usual = self._guess[1] * (1 if position.to_play == "black" else -1)
        moves = {move for _, move, *_ in self._branches.below(root)} if root else set()
        is_usable = moves and all(goban.is_legal(move, goban.to_play()) for move in moves)
        has_room = all(t.end - t.free > self._share // 2 for t in self._walkers)
        if root and has_room and is_usable:
            self._root = root
            return
        self._clear()
        self._walkers[0].start(self._root)

    def _clear(self) -> None:
        for number, walker in enumerate(self._walkers):
            walker.free, walker.end = number * self._share + 2, (number + 1) * self._share
        self._root = 1
        self._branches.reset(self._root, PASS, 0)

    def _descendant(self, step: Step | None) -> int | None:
        if step is self._step:
            return self._root
        steps = step.line()[-3:] if step else []
        if self._step not in steps:
            return None
        node: int | None = self._root
        for earlier, later in pairwise(steps[steps.index(self._step) :]):
            is_in_turn = later.changes is None and later.colour == earlier.to_play
            below = self._branches.below(node) if node and is_in_turn else []
            node = next((child for child, move, *_ in below if move == later.point), None)
        return node

    def favour(self, factors: Mapping[int, float], least: float = 0) -> None:
        """Multiply the priors of moves at the root, each of which is first raised to `least`."""
        below = self._allowed()
        chances = [
            max(chance, least) * factors[move] if move in factors else chance
            for _, move, *_, chance in below
        ]
        total = sum(chances)
        for (node, *_), chance in zip(below, chances, strict=True):
            self._branches.favour(node, chance / total)

    def forbid(self, moves: Collection[int]) -> None:
        for node, move, *_ in self._branches.below(self._root):
            if move in moves:
                self._branches.favour(node, FORBIDDEN)

    def confine(self, moves: Sequence[int]) -> None:
        """Start the root again with only these moves. Such a tree is not kept."""
        chances = {move: chance for _, move, *_, chance in self._allowed()}
        least = min(chances.values())
        self._clear()
        self._walkers[0].offer(self._root, [(move, chances.get(move, least)) for move in moves])
        self._step = None

    def run(self, seconds: float, visits: float, stop: threading.Event) -> None:
        deadline = time.monotonic() + seconds
        at_once = 1 + POINTS_PER_SLICE // len(self.board)

        def work(walker: Walker) -> None:
            left = visits / len(self._walkers)
            while left > 0 and time.monotonic() < deadline and not stop.is_set():
                walker.run(self._root, math.ceil(min(at_once, left)), self._komi)
                left -= at_once

        helpers = [threading.Thread(target=work, args=[t], daemon=True) for t in self._walkers[1:]]
        for helper in helpers:
            helper.start()
        try:
            work(self._walkers[0])
        except KeyboardInterrupt:
            stop.set()
            raise
        finally:
            for helper in helpers:
                helper.join()

    def lines(self, *, by_prior: bool = False) -> list[Line]:
        """Return the root's moves, the most searched first, each with what is likely to follow."""
        children = self._allowed()
        children.sort(key=lambda c: (-c.prior,) if by_prior else (-c.visits, -c.worth, -c.prior))
        return list(map(self._line, children))

    def _line(self, first: Child) -> Line:
        """The margin is taken after the best reply, as the mean has the bad replies in it too."""
        if not first.visits:
            return Line([first.move], 0, self._guess[0], first.prior, self._guess[1])
        line = [first]
        while len(line) < LONGEST_LINE and (below := self._below(line[-1].node)):
            if not (best := max(below, key=lambda child: (child.visits, child.worth))).visits:
                break
            line.append(best)
        margin = first.margin / first.visits
        if line[1:] and line[1].visits > 1:
            margin = -line[1].margin / line[1].visits
        moves = [child.move for child in line]
        return Line(moves, first.visits, first.wins / first.visits, first.prior, margin)

    def _below(self, node: int) -> list[Child]:
        return list(map(Child._make, self._branches.below(node)))

    def _allowed(self) -> list[Child]:
        return [child for child in self._below(self._root) if child.prior != FORBIDDEN]


def _komi_by_area(position: Position) -> float:
    """The network counts by area. By territory, each side is also down the stones it has played."""
    if position.ruleset == "japanese":
        taken, stones = position.prisoners, position.colours
        played = stones.count(BLACK) + taken["white"] - stones.count(WHITE) - taken["black"]
        return position.komi + played + (0.25 if position.to_play == "black" else -0.25)
    return position.komi + position.compensation
