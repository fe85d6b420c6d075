"""The tree search from position to position: its threads and its memory."""

import random
import threading
import time
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..board.board import Board
from ..board.history import BLACK, PASS, WHITE, Cursor, Step
from ..board.position import Position
from ..kernel import Guides, Nodes, Walker
from ..network.priors import Weights
from ..proof.proofs import Proof

NODES = 2_000_000  # 96 MB. When they are used up the search goes on, but the tree stops growing
GUIDE_STATES = 60  # of each proof, that playouts follow
POINTS_PER_SLICE = 1_500  # sets how many games are played between looks at the clock


class Line(NamedTuple):
    moves: list[int]
    visits: int
    win_rate: float
    prior: float
    points: float  # roughly what it gains over the usual result, if the search is only for points


class Settings(NamedTuple):
    threads: int = 1
    seed: int | None = 0
    is_plain: bool = False
    score_weight: float = 0.3  # how much of a game's worth is in its margin, and not in winning
    nodes: int = NODES


class TreeSearch:
    """One tree for one board. It is kept from move to move while there is room."""

    def __init__(self, board: Board, weights: Weights, settings: Settings) -> None:
        self.board = board
        self._branches = Nodes(settings.nodes)
        self._share = settings.nodes // settings.threads
        self._cursors = [Cursor(board) for _ in range(settings.threads)]
        seeds = random.Random(settings.seed)
        self._walkers = [
            Walker(self._branches, weights.on(board, c.goban), seeds.getrandbits(30))
            for c in self._cursors
        ]
        for walker in self._walkers:
            walker.is_plain, walker.score_weight = settings.is_plain, settings.score_weight
        self._root, self._komi = 0, 0.0
        self._step: Step | None = None

    def turn_to(self, position: Position) -> None:
        rules, komi = position.rules, _komi_by_area(position)
        for cursor in self._cursors:
            goban = cursor.seek(position.step)
            goban.suicide, goban.repetition = rules.suicide, rules.repetition
        root = self._descendant(position.step) if abs(komi - self._komi) <= 1 else None
        self._step, self._komi = position.step, komi
        self.follow(())
        moves = {move for _, move, *_ in self._branches.below(root)} if root else set()
        is_usable = moves and all(goban.is_legal(move, goban.to_play()) for move in moves)
        has_room = all(t.end - t.free > self._share // 2 for t in self._walkers)
        if root and has_room and is_usable:
            self._root = root
            return
        for number, walker in enumerate(self._walkers):
            walker.free, walker.end = number * self._share + 2, (number + 1) * self._share
        self._root = 1
        self._walkers[0].start(self._root)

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
        below = self._branches.below(self._root)
        chances = [
            max(chance, least) * factors[move] if move in factors else chance
            for _, move, *_, chance in below
        ]
        total = sum(chances)
        for (node, *_), chance in zip(below, chances, strict=True):
            self._branches.favour(node, chance / total)

    def confine(self, moves: Sequence[int]) -> None:
        """Start the root again with only these moves. Such a tree is not kept."""
        below = self._branches.below(self._root)
        chances = {move: chance for _, move, *_, chance in below}
        kept = sorted(moves, key=lambda move: -chances.get(move, 0))[: len(below)]
        for (node, *_), move in zip(below, kept, strict=False):
            self._branches.reset(node, move, chances.get(move, min(chances.values())))
        self._branches.prune(self._root, len(kept))
        self._step = None

    def follow(self, proofs: Sequence[Proof]) -> None:
        """Have playouts answer as these proofs do, each of which has its loser to move."""
        for walker in self._walkers:
            walker.playouts.guides = guides(self.board, proofs)

    def run(self, seconds: float, games: float, stop: threading.Event) -> None:
        deadline = time.monotonic() + seconds
        at_once = 1 + POINTS_PER_SLICE // len(self.board)

        def work(walker: Walker) -> None:
            left = games / len(self._walkers)
            while left > 0 and time.monotonic() < deadline and not stop.is_set():
                walker.run(self._root, at_once, self._komi)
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

    def lines(self) -> list[Line]:
        """Return the root's moves, the most searched first, each with what is likely to follow."""
        lines = []
        children = self._branches.below(self._root)
        children.sort(key=lambda child: (-child[4], -child[5]))
        for node, move, visits, wins, worth, prior in children:
            moves = [move]
            while (below := self._branches.below(node)) and len(moves) < 20:
                node, move, count, *_ = max(below, key=lambda child: child[4])
                moves += [move] * (count > 1)
            points = (2 * worth / max(visits, 1) - 1) * self._walkers[0].scale
            lines.append(Line(moves, visits, wins / visits if visits else 0.5, prior, points))
        return lines


def guides(board: Board, proofs: Sequence[Proof]) -> Guides:
    starts: list[tuple[int, int]] = []
    states: list[list[int]] = []
    watchers: dict[int, int] = {}
    for number, proof in enumerate(proofs):
        starts.append((proof.winner, len(states)))
        watchers = dict.fromkeys(proof.empties, number) | watchers
        states += _exchanges(proof, len(states))
    return Guides(len(board), starts, states, watchers)


def _exchanges(proof: Proof, first: int) -> list[list[int]]:
    """Return the top of a proof as `Guides` takes it, with states numbered from `first`."""
    nodes, numbers, states = [proof], {proof.at: first}, []
    for node in nodes:
        replies = {move: reply for move, reply in node.branches if move != PASS}
        for move, cover in node.branches:
            replies = dict.fromkeys(node.empties if move == PASS else (), cover) | replies
        here = numbers[node.at]
        state = [n for one, other in node.pairs for n in (one, other, here, other, one, here)]
        for move, reply in replies.items():
            if reply.move not in (None, PASS, move):
                ((answer, rest),) = reply.branches
                if rest.at not in numbers and len(nodes) < GUIDE_STATES:
                    numbers[rest.at] = first + len(nodes)
                    nodes.append(rest)
                state += move, answer, numbers.get(rest.at, -1)
        states.append(state)
    return states


def _komi_by_area(position: Position) -> float:
    """Playouts count by area. By territory, each side is also down the stones it has played."""
    if position.ruleset == "japanese":
        taken, stones = position.prisoners, position.colours
        played = stones.count(BLACK) + taken["white"] - stones.count(WHITE) - taken["black"]
        return position.komi + played + (0.25 if position.to_play == "black" else -0.25)
    return position.komi + position.compensation
