"""The tree search from position to position: its threads, its memory and its weights."""

import random
import threading
import time
import zlib
from array import array
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from .board import Board
from .errors import MiaiError
from .history import BLACK, PASS, WHITE, Cursor, Step
from .kernel import Branches, Priors, Thinker, Vicinities, prior_weights
from .position import Position
from .rulesets import ruleset_named

NODES = 2_000_000  # 88 MB. When they are used up the search goes on, but the tree stops growing
SCALE = 16  # a weight is stored as a byte, in sixteenths
POINTS_PER_SLICE = 1_500  # sets how many games are played between looks at the clock


class Line(NamedTuple):
    moves: list[int]
    visits: int
    win_rate: float
    prior: float


@lru_cache(4)
def vicinities(board: Board) -> Vicinities:
    return Vicinities(board.adjacency)


def unpack(data: bytes) -> "array[float]":
    try:
        stored = array("b", zlib.decompressobj().decompress(data, prior_weights() + 1))
    except zlib.error:
        stored = array("b")
    if len(stored) != prior_weights():
        raise MiaiError("these are not weights from `miai learn priors`")
    return array("d", [weight / SCALE for weight in stored])


def learn(games: Iterable[Position], weights: "array[float]") -> tuple[bytes, float]:
    """Learn from the moves that led to each position. Also return how many were foreseen."""
    foreseen = count = 0
    for last in games:
        cursor = Cursor(last.board)
        priors = Priors(cursor.goban, vicinities(last.board), memoryview(weights))
        for step in last.steps():
            is_move = step.changes is None and step.point != PASS
            if is_move and step.colour == cursor.goban.to_play():
                foreseen += priors.learn(step.point, 0.02 + 0.1 * 50_000 / (50_000 + count))
                count += 1
            cursor.seek(step)
    stored = array("b", [max(-127, min(127, round(weight * SCALE))) for weight in weights])
    return zlib.compress(stored.tobytes(), 9), foreseen / max(1, count)


class Mind:
    """One tree for one board. It is kept from move to move while there is room."""

    def __init__(
        self, board: Board, weights: "array[float]", threads: int, seed: int | None, is_plain: bool
    ) -> None:
        self.board = board
        self._branches = Branches(NODES)
        self._cursors = [Cursor(board) for _ in range(threads)]
        seeds, around = random.Random(seed), vicinities(board)
        self._thinkers = [
            Thinker(c.goban, self._branches, around, memoryview(weights), seeds.getrandbits(30))
            for c in self._cursors
        ]
        for thinker in self._thinkers:
            thinker.is_plain = is_plain
        self._root, self._komi = 0, 0.0
        self._step: Step | None = None

    def turn_to(self, position: Position) -> None:
        rules, komi = ruleset_named(position.ruleset), _komi_by_area(position)
        for cursor in self._cursors:
            goban = cursor.seek(position.step)
            goban.suicide, goban.repetition = rules.suicide, rules.repetition
        root = self._descendant(position.step) if abs(komi - self._komi) <= 1 else None
        self._step, self._komi = position.step, komi
        moves = {move for _, move, *_ in self._branches.below(root)} if root else set()
        is_usable = moves and all(goban.is_legal(move, goban.to_play()) for move in moves)
        has_room = all(t.end - t.free > NODES // len(self._thinkers) // 2 for t in self._thinkers)
        if root and has_room and is_usable:
            self._root = root
            return
        share = NODES // len(self._thinkers)
        for number, thinker in enumerate(self._thinkers):
            thinker.free, thinker.end = number * share + 2, (number + 1) * share
        self._root = 1
        self._thinkers[0].plant(self._root)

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

    def favour(self, factors: Mapping[int, float]) -> None:
        """Multiply the priors of moves at the root."""
        below = self._branches.below(self._root)
        chances = [chance * factors.get(move, 1) for _, move, _, _, chance in below]
        total = sum(chances)
        for (node, *_), chance in zip(below, chances, strict=True):
            self._branches.favour(node, chance / total)

    def think(self, seconds: float, games: float, stop: threading.Event) -> None:
        deadline = time.monotonic() + seconds
        at_once = 1 + POINTS_PER_SLICE // len(self.board)

        def work(thinker: Thinker) -> None:
            left = games / len(self._thinkers)
            while left > 0 and time.monotonic() < deadline and not stop.is_set():
                thinker.think(self._root, at_once, self._komi)
                left -= at_once

        helpers = [threading.Thread(target=work, args=[t], daemon=True) for t in self._thinkers[1:]]
        for helper in helpers:
            helper.start()
        try:
            work(self._thinkers[0])
        except KeyboardInterrupt:
            stop.set()
            raise
        finally:
            for helper in helpers:
                helper.join()

    def lines(self) -> list[Line]:
        """Return the root's moves, the most searched first, each with what is likely to follow."""
        lines = []
        for node, move, visits, wins, prior in self._branches.below(self._root):
            moves = [move]
            while (below := self._branches.below(node)) and len(moves) < 20:
                node, move, count, *_ = max(below, key=lambda child: child[3])
                moves += [move] * (count > 1)
            lines.append(Line(moves, visits, wins / visits if visits else 0.5, prior))
        return sorted(lines, key=lambda line: (-line.visits * line.win_rate, -line.prior))


def _komi_by_area(position: Position) -> float:
    """Playouts count by area. By territory, each side is also down the stones it has played."""
    if position.ruleset == "japanese":
        taken, stones = position.prisoners, position.colours
        played = stones.count(BLACK) + taken["white"] - stones.count(WHITE) - taken["black"]
        return position.komi + played + (0.25 if position.to_play == "black" else -0.25)
    return position.komi + position.compensation
