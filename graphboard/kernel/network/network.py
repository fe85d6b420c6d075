"""A neural network on a graph of points, which rates the moves among them, and may say more.

Each node starts as the sum of its features' rows. Each layer adds to it what it makes of itself, of
its neighbours, of its block (the chain, or the connected empty points) and of the whole. Nothing
has a direction, so one set of weights serves every board. `miai.learn` trains them.

The arithmetic is in integers: rows in 32nds, nodes in 128ths, and the layers' inputs and weights in
256ths. Anything coarser puts points of noise into a score. Inner loops go over a fixed number of
columns, a `LANE`, so that the compiler keeps them in registers.
"""

from functools import lru_cache
from typing import Any, NamedTuple

import cython

if not cython.compiled:
    from math import exp, sqrt

    from ..arrays import PointSet, ints, reals, shorts
    from ..board.chains import PASS
    from ..board.goban import Goban
    from ..scalars import Bool, Int, Ints, Long, Real, Reals, Short, Shorts
    from .corners import Corners

LANE = cython.declare(cython.const[Int], 32)  # the width of a small network
MOST_FEATURES = cython.declare(cython.const[Int], 16)  # of a node


class Shape(NamedTuple):
    features: int
    depth: int
    width: int = LANE  # a multiple of that, up to 128
    heads: int = 1  # the first is a move's log odds
    hears_corners: bool = False  # in place of neighbours, in the second layer of every three

    @property
    def rows(self) -> int:
        """The features come first, then four squares for each layer, the heads and their biases."""
        return self.features + 4 * self.width * self.depth + self.heads + 1


@lru_cache(maxsize=3)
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
    width: Long
    heads: Int
    hears_corners: Bool
    corners: Corners

    count: Int
    points: Ints  # or PASS
    is_move: Ints
    odds: Reals  # of each move, against there being no good one
    outputs: Reals  # at heads * node + head
    features: Ints  # the whole's end at ends[0], and node i's at ends[i + 1]
    ends: Ints
    end: Int

    listed: PointSet
    node_at: Ints
    starts: Ints  # node i's neighbours are links[starts[i]:starts[i + 1]]
    links: Ints  # and its corners are listed as the neighbours of node count + i would be
    blocks: Int
    block: Ints
    block_size: Ints
    flooded: PointSet

    state: Shorts  # `width` numbers for each node
    active: Shorts  # the same, rectified
    pools: Ints  # for each block, and then for the whole
    heard: Shorts  # likewise
    said: Shorts  # by each node to its neighbours
    summary: Shorts  # what all are told of the whole
    live: Ints

    def __init__(self, goban: Goban, weights: bytes, most: Int, shape: Any) -> None:
        """The `Shape`'s features and depth are not fixed here, but by each call of `evaluate`."""
        self.goban, self.weights = goban, widened(weights)
        width, self.heads, self.hears_corners = shape.width, shape.heads, shape.hears_corners
        self.width = width
        self.points, self.is_move, self.odds = ints(most), ints(most), reals(most)
        self.outputs = reals(most * self.heads)
        self.features, self.ends = ints((most + 1) * MOST_FEATURES), ints(most + 1)
        self.listed, self.node_at = PointSet(goban.points), ints(goban.points)
        self.starts = ints(2 * most + 1)
        if self.hears_corners:
            self.corners = Corners(goban)
        corners = len(self.corners.points) if self.hears_corners else 0
        self.links = ints(len(goban.links) + corners + 1)
        self.block, self.block_size, self.flooded = ints(most), ints(most + 1), PointSet(most)
        self.state, self.active = shorts(most * width), shorts(most * width)
        self.pools, self.heard = ints((most + 1) * width), shorts((most + 1) * width)
        self.summary = shorts(width)
        self.said, self.live = shorts(most * width), ints(most * (width + 1))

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
        """Find the nodes' neighbours, corners and blocks."""
        end: Int = 0
        for node in range(self.count):
            point = self.points[node]
            if point != PASS:
                for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
                    self.links[end] = self.node_at[self.goban.links[i]]
                    end += self.listed.has(self.goban.links[i])
            self.starts[node + 1] = end
        for node in range(self.count if self.hears_corners else 0):
            point = self.points[node]
            for i in range(self.corners.starts[point], self.corners.starts[point + 1]):
                self.links[end] = self.node_at[self.corners.points[i]]
                end += self.listed.has(self.corners.points[i])
            self.starts[self.count + node + 1] = end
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
        """Set the `odds` and `outputs`, by the weights that start at a row."""
        square: Long = self.width * self.width
        row: Long = (first_row + features) * self.width
        self.join()
        self._embed(first_row)
        for layer in range(depth):
            self._pool(row + 2 * square)
            self._mix(row, self.count if self.hears_corners and layer % 3 == 1 else 0)
            row += 4 * square
        for node in range(self.count):
            first: Int = not self.is_move[node]
            for head in range(first, self.heads):
                self.outputs[self.heads * node + head] = self._head(node, row, head)
        self.find_odds()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find_odds(self) -> cython.void:
        for node in range(self.count):
            logit: Real = self.outputs[self.heads * node]
            self.odds[node] = exp(max(-30, min(logit, 30))) if self.is_move[node] else 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _head(self, node: Long, row: Long, head: Long) -> Real:
        total: Int = 256 * self.weights[row + self.heads * self.width + head]
        lane: Long
        j: Long
        for lane in range(0, self.width, 32):
            at, own = node * self.width + lane, row + head * self.width + lane
            for j in range(LANE):
                total += max(self.state[at + j], 0) * self.weights[own + j]
        return total / 4096.0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _embed(self, first_row: Int) -> cython.void:
        whole = cython.declare(cython.short[32])
        sums = cython.declare(cython.short[32])
        width: Long = self.width
        lane: Long
        row: Long
        j: Long
        for lane in range(0, width, 32):
            for j in range(LANE):
                whole[j] = 0
            for i in range(self.ends[0]):
                row = (first_row + self.features[i]) * width + lane
                for j in range(LANE):
                    whole[j] += self.weights[row + j]
            for node in range(self.count):
                for j in range(LANE):
                    sums[j] = whole[j]
                for i in range(self.ends[node], self.ends[node + 1]):
                    row = (first_row + self.features[i]) * width + lane
                    for j in range(LANE):
                        sums[j] += self.weights[row + j]
                row = node * width + lane
                for j in range(LANE):
                    self.state[row + j] = 4 * sums[j]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _rectify(self) -> cython.void:
        """Keep what is positive, over the root of one plus its mean square."""
        width: Long = self.width
        unit: Real = 16384 * sqrt(1024 * width)
        node: Long
        at: Long
        j: Long
        for j in range(self.count * width):
            self.active[j] = max(self.state[j], 0)
        for node in range(self.count):
            squares: Int = 1024 * width
            for at in range(node * width, (node + 1) * width, 32):
                for j in range(LANE):
                    squares += self.active[at + j] * self.active[at + j] >> 4
            factor: Short = cython.cast(Int, unit / sqrt(squares))
            for at in range(node * width, (node + 1) * width, 32):
                for j in range(LANE):
                    self.active[at + j] = (self.active[at + j] * factor + 4096) >> 13

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _pool(self, square: Long) -> cython.void:
        """Work out what the nodes are told of their blocks, and of the whole."""
        width: Long = self.width
        whole: Long = self.blocks * width
        lane: Long
        at: Long
        row: Long
        j: Long
        self._rectify()
        for j in range(whole + width):
            self.pools[j] = 0
        for lane in range(0, width, 32):
            for node in range(self.count):
                at, row = node * width + lane, self.block[node] * width + lane
                for j in range(LANE):
                    self.pools[row + j] += self.active[at + j]
            for block in range(self.blocks):
                at, row = block * width + lane, whole + lane
                for j in range(LANE):
                    self.pools[row + j] += self.pools[at + j]
            for block in range(self.blocks + 1):
                share: Int = 4096 // max(16, self.block_size[block])
                at = block * width + lane
                for j in range(LANE):
                    self.heard[at + j] = (self.pools[at + j] * share + 512) >> 10
        for j in range(width):
            self.summary[j] = self.heard[whole + j]
        self._list_live(self.summary, 1)
        self._weigh(1, square + width * width, self.summary)
        self._list_live(self.heard, self.blocks)
        self._weigh(self.blocks, square, self.heard)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _mix(self, square: Long, first_list: Int) -> cython.void:
        """Add to each node what it hears, from the others in its list of `links`."""
        sums = cython.declare(cython.short[32])
        width: Long = self.width
        lane: Long
        at: Long
        row: Long
        j: Long
        self._list_live(self.active, self.count)
        self._weigh(self.count, square + width * width, self.said)
        self._weigh(self.count, square, self.active)
        for lane in range(0, width, 32):
            for node in range(self.count):
                at, row = node * width + lane, self.block[node] * width + lane
                for j in range(LANE):
                    sums[j] = self.active[at + j] + self.heard[row + j] + self.summary[lane + j]
                for i in range(self.starts[first_list + node], self.starts[first_list + node + 1]):
                    row = self.links[i] * width + lane
                    for j in range(LANE):
                        sums[j] += self.said[row + j]
                for j in range(LANE):
                    sums[j] += self.state[at + j]
                for j in range(LANE):
                    self.state[at + j] = max(-16000, min(sums[j], 16000))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _list_live(self, source: Shorts, rows: Long) -> cython.void:
        """List each row's inputs that are not zero, each as 256 times its value plus its column,
        and then -1. Training keeps them few."""
        width: Long = self.width
        end: Long = 0
        lane: Long
        row: Long
        j: Long
        for row in range(rows):
            for lane in range(0, width, 32):
                for j in range(LANE):
                    value: Int = source[row * width + lane + j]
                    self.live[end] = (value << 8) + lane + j
                    end += value != 0
            self.live[end] = -1
            end += 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _weigh(self, rows: Long, square: Long, target: Shorts) -> cython.void:
        """Multiply the rows whose live inputs are listed by a square of weights."""
        sums = cython.declare(cython.int[32])
        width: Long = self.width
        lane: Long
        row: Long
        j: Long
        for lane in range(0, width, 32):
            i: Long = 0
            for row in range(rows):
                for j in range(LANE):
                    sums[j] = 256
                while self.live[i] >= 0:
                    value: Short = self.live[i] >> 8
                    at: Long = square + lane + (self.live[i] & 255) * width
                    for j in range(LANE):
                        sums[j] += value * self.weights[at + j]
                    i += 1
                i += 1
                at = row * width + lane
                for j in range(LANE):
                    target[at + j] = sums[j] >> 9
