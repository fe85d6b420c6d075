"""A small neural network on a graph of points, which rates the moves among them.

Each node starts as the sum of its features' rows. Each layer adds to it what it makes of itself, of
its neighbours, of its block (the chain, or the connected empty points) and of the whole. Nothing
has a direction, so one set of weights serves every board. `miai.learn` trains them.

The arithmetic is in integers: rows and nodes in 32nds, and the layers' weights in 256ths.
"""

from functools import lru_cache
from typing import Any

import cython

if not cython.compiled:
    from math import exp, sqrt

    from ..arrays import PointSet, ints, reals, shorts
    from ..board.chains import PASS
    from ..board.goban import Goban
    from ..scalars import Bool, Int, Ints, Long, Reals, Short, Shorts

WIDTH = cython.declare(cython.const[Int], 32)
MOST_FEATURES = cython.declare(cython.const[Int], 16)  # of a node


def network_width() -> int:
    return WIDTH


@cython.ccall
@cython.nogil
@cython.exceptval(check=False)
def network_rows(features: Int, depth: Int) -> Int:
    """The features come first, then four squares for each layer, the output and its bias."""
    return features + 4 * WIDTH * depth + 2


@lru_cache(maxsize=2)
def widened(weights: bytes) -> Any:
    """Return signed bytes as shorts. Networks with the same weights share them."""
    result = shorts(len(weights))
    wide: Shorts = result
    for i in range(len(wide)):
        byte: Int = weights[i]
        wide[i] = byte - 256 * (byte > 127)
    return result


@cython.final
@cython.cclass
class Network:
    """Call `begin`, `note` the whole's features, `close_whole`, and `note` and `add` each node."""

    goban: Goban
    weights: Shorts

    count: Int
    points: Ints  # or PASS
    is_move: Ints
    odds: Reals  # of each move, against there being no good one
    features: Ints  # the whole's end at ends[0], and node i's at ends[i + 1]
    ends: Ints
    end: Int

    listed: PointSet
    node_at: Ints
    starts: Ints  # node i's neighbours are links[starts[i]:starts[i + 1]]
    links: Ints
    blocks: Int
    block: Ints
    block_size: Ints
    flooded: PointSet

    state: Shorts  # WIDTH numbers for each node
    active: Shorts  # the same, rectified
    pools: Ints  # for each block, and then for the whole
    heard: Shorts  # likewise
    said: Shorts  # by each node to its neighbours
    summary: Shorts  # what all are told of the whole
    live: Ints

    def __init__(self, goban: Goban, weights: bytes, most: Int) -> None:
        self.goban, self.weights = goban, widened(weights)
        self.points, self.is_move, self.odds = ints(most), ints(most), reals(most)
        self.features, self.ends = ints((most + 1) * MOST_FEATURES), ints(most + 1)
        self.listed, self.node_at = PointSet(goban.points), ints(goban.points)
        self.starts, self.links = ints(most + 1), ints(len(goban.links) + 1)
        self.block, self.block_size, self.flooded = ints(most), ints(most + 1), PointSet(most)
        self.state, self.active = shorts(most * WIDTH), shorts(most * WIDTH)
        self.pools, self.heard = ints((most + 1) * WIDTH), shorts((most + 1) * WIDTH)
        self.summary = shorts(WIDTH)
        self.said, self.live = shorts(most * WIDTH), ints(most * (WIDTH + 1))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def begin(self) -> cython.void:
        self.count = self.end = 0
        self.listed.clear()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def note(self, feature: Int) -> cython.void:
        self.features[self.end] = feature
        self.end += 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def close_whole(self) -> cython.void:
        self.ends[0] = self.end

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add(self, point: Int, is_move: Bool) -> cython.void:
        if point != PASS:
            self.listed.add(point)
            self.node_at[point] = self.count
        self.points[self.count], self.is_move[self.count] = point, is_move
        self.count += 1
        self.ends[self.count] = self.end

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def join(self) -> cython.void:
        """Find the nodes' neighbours and blocks."""
        end: Int = 0
        for node in range(self.count):
            point = self.points[node]
            if point != PASS:
                for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
                    self.links[end] = self.node_at[self.goban.links[i]]
                    end += self.listed.has(self.goban.links[i])
            self.starts[node + 1] = end
        self.flooded.clear()
        self.blocks = 0
        for first in range(self.count):
            start = done = self.flooded.count
            if not self.flooded.add(first):
                continue
            while done < self.flooded.count:
                node = self.flooded.points[done]
                done += 1
                self.block[node] = self.blocks
                for i in range(self.starts[node], self.starts[node + 1]):
                    other = self.links[i]
                    if (
                        self.goban.colour[self.points[other]]
                        == self.goban.colour[self.points[node]]
                    ):
                        self.flooded.add(other)
            self.block_size[self.blocks] = done - start
            self.blocks += 1
        self.block_size[self.blocks] = self.count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def evaluate(self, first_row: Int, features: Int, depth: Int) -> cython.void:
        """Set the `odds`, by the weights that start at a row."""
        row: Long
        at: Long
        j: Long
        self.join()
        self._embed(first_row)
        row = (first_row + features) * WIDTH
        for _ in range(depth):
            self._pool(row + 2 * WIDTH * WIDTH)
            self._mix(row)
            row += 4 * WIDTH * WIDTH
        for node in range(self.count):
            self.odds[node] = 0
            if self.is_move[node]:
                at = node * WIDTH
                total: Int = 64 * self.weights[row + WIDTH]
                for j in range(WIDTH):
                    total += max(self.state[at + j], 0) * self.weights[row + j]
                self.odds[node] = exp(max(-30, min(total / 1024.0, 30)))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _embed(self, first_row: Int) -> cython.void:
        whole = cython.declare(cython.short[32])
        sums = cython.declare(cython.short[32])
        row: Long
        at: Long
        j: Long
        for j in range(WIDTH):
            whole[j] = 0
        for i in range(self.ends[0]):
            row = (first_row + self.features[i]) * WIDTH
            for j in range(WIDTH):
                whole[j] += self.weights[row + j]
        for node in range(self.count):
            for j in range(WIDTH):
                sums[j] = whole[j]
            for i in range(self.ends[node], self.ends[node + 1]):
                row = (first_row + self.features[i]) * WIDTH
                for j in range(WIDTH):
                    sums[j] += self.weights[row + j]
            at = node * WIDTH
            for j in range(WIDTH):
                self.state[at + j] = sums[j]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _rectify(self) -> cython.void:
        """Keep what is positive, over the root of one plus its mean square."""
        at: Long
        j: Long
        for j in range(self.count * WIDTH):
            self.active[j] = max(self.state[j], 0)
        for at in range(0, self.count * WIDTH, 32):
            squares: Int = 32768
            for j in range(WIDTH):
                squares += self.active[at + j] * self.active[at + j]
            factor: Short = cython.cast(Int, 741455 / sqrt(squares))
            for j in range(WIDTH):
                self.active[at + j] = (self.active[at + j] * factor + 2048) >> 12

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _pool(self, square: Long) -> cython.void:
        """Work out what the nodes are told of their blocks, and of the whole."""
        whole: Long = self.blocks * WIDTH
        at: Long
        row: Long
        j: Long
        self._rectify()
        for j in range(whole + WIDTH):
            self.pools[j] = 0
        for node in range(self.count):
            at, row = node * WIDTH, self.block[node] * WIDTH
            for j in range(WIDTH):
                self.pools[row + j] += self.active[at + j]
        for block in range(self.blocks):
            at = block * WIDTH
            for j in range(WIDTH):
                self.pools[whole + j] += self.pools[at + j]
        for block in range(self.blocks + 1):
            share: Int = 4096 // max(16, self.block_size[block])
            at = block * WIDTH
            for j in range(WIDTH):
                self.heard[at + j] = self.pools[at + j] * share >> 10
        for j in range(WIDTH):
            self.summary[j] = self.heard[whole + j]
        self._list_live(self.summary, 1)
        self._weigh(self.summary, 1, square + WIDTH * WIDTH, self.summary)
        self._list_live(self.heard, self.blocks)
        self._weigh(self.heard, self.blocks, square, self.heard)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _mix(self, square: Long) -> cython.void:
        """Add to each node what it hears."""
        sums = cython.declare(cython.short[32])
        at: Long
        row: Long
        j: Long
        self._list_live(self.active, self.count)
        self._weigh(self.active, self.count, square + WIDTH * WIDTH, self.said)
        self._weigh(self.active, self.count, square, self.active)
        for node in range(self.count):
            at, row = node * WIDTH, self.block[node] * WIDTH
            for j in range(WIDTH):
                sums[j] = self.active[at + j] + self.heard[row + j] + self.summary[j]
            for i in range(self.starts[node], self.starts[node + 1]):
                row = self.links[i] * WIDTH
                for j in range(WIDTH):
                    sums[j] += self.said[row + j]
            for j in range(WIDTH):
                sums[j] += self.state[at + j]
            for j in range(WIDTH):
                self.state[at + j] = max(-4000, min(sums[j], 4000))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _list_live(self, source: Shorts, rows: Long) -> cython.void:
        """List each row's inputs that are not zero, and then -1. Training keeps them few."""
        end: Long = 0
        at: Long
        j: Long
        for at in range(0, rows * WIDTH, 32):
            for j in range(WIDTH):
                self.live[end] = j
                end += source[at + j] != 0
            self.live[end] = -1
            end += 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _weigh(self, source: Shorts, rows: Long, square: Long, target: Shorts) -> cython.void:
        """Multiply rows, whose live inputs are listed, by a square of weights."""
        sums = cython.declare(cython.int[32])
        at: Long
        j: Long
        i: Long = 0
        for at in range(0, rows * WIDTH, 32):
            for j in range(WIDTH):
                sums[j] = 128
            while self.live[i] >= 0:
                row: Long = square + self.live[i] * WIDTH
                for j in range(WIDTH):
                    sums[j] += source[at + self.live[i]] * self.weights[row + j]
                i += 1
            i += 1
            for j in range(WIDTH):
                target[at + j] = sums[j] >> 8
