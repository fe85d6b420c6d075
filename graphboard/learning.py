"""Training the network of `kernel/network.py`, on the lessons that the kernel logs."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from .kernel import network_rows, network_width

WIDTH = network_width()
HEADER = 6
NODES_IN_BATCH, LEAST_BATCH = 4_000, 24
DECAY = 0.03
STEEPEST = 5.0  # gradient
THRIFT = 0.0003  # the price of activity, as the kernel skips the inputs that are zero

Array = Any


class Lesson(NamedTuple):
    network: int
    importance: int
    best: int  # node
    chance: float  # that it is a good move, where the alternative is that there is none
    count: int  # type: ignore[assignment]
    graph: Array  # as `kernel/lessons.py` lays it out


def read_lessons(log: bytes) -> list[Lesson]:
    data, lessons, at = memoryview(log).cast("i"), [], 0
    while at < len(data):
        length, network, importance, best, chance, count = data[at : at + HEADER]
        graph = np.array(data[at + HEADER : at + length], np.uint16 if length < 2**16 else np.int32)
        lessons.append(Lesson(network, importance, best, chance / 1000, count, graph))
        at += length
    return lessons


class Batch:
    """Lessons as one graph, in sparse matrices."""

    def __init__(self, lessons: Sequence[Lesson], features: int) -> None:
        counts = np.array([lesson.count for lesson in lessons])
        self.firsts = np.cumsum(counts) - counts
        self.owner = np.repeat(np.arange(len(lessons)), counts)
        self.best = self.firsts + [lesson.best for lesson in lessons]
        # A trace of doubt keeps the odds from growing for ever.
        self.chance = np.array([0.997 * lesson.chance for lesson in lessons], np.float32)

        tables, wholes, own, links = [], [], [], []
        for *_, count, graph in lessons:
            at = 4 * count + 1
            whole_end, end = at + int(graph[at - 1]), at + int(graph[count - 1])
            tables.append(graph[: at - 1].reshape(4, count))
            wholes.append(graph[at:whole_end])
            own.append(graph[whole_end:end])
            links.append(graph[end:])
        ends, link_ends, blocks, is_move = np.concatenate(tables, 1, dtype=int)
        whole_sizes, link_counts = [len(x) for x in wholes], [len(x) for x in links]
        self.is_move = is_move.astype(bool)
        self.wholes = _ones(np.concatenate(wholes), np.cumsum(whole_sizes), features)
        ends += (_starts([len(x) for x in own]) - whole_sizes)[self.owner]
        self.features = _ones(np.concatenate(own), ends, features)
        self.neighbours = _ones(
            np.concatenate(links) + np.repeat(self.firsts, link_counts),
            link_ends + _starts(link_counts)[self.owner],
            len(self.owner),
        )

        block_counts = np.maximum.reduceat(blocks, self.firsts) + 1
        self.block = blocks + _starts(block_counts)[self.owner]
        self.block_owner = np.repeat(np.arange(len(lessons)), block_counts)
        self.block_sums = _ones(
            self.block, np.arange(len(blocks)) + 1, block_counts.sum()
        ).T.tocsr()
        self.whole_sums = _ones(np.arange(block_counts.sum()), np.cumsum(block_counts), None)
        self.block_share, self.whole_share = _share(np.bincount(self.block)), _share(counts)


def _starts(lengths: Array) -> Array:
    return np.cumsum(lengths) - lengths


def _ones(columns: Array, ends: Array, width: int | None) -> Array:
    entries = np.ones(len(columns), np.float32), columns, np.concatenate([[0], ends])
    return sparse.csr_array(entries, (len(ends), width or len(columns)))


def _share(sizes: Array) -> Array:
    return (4096 // np.maximum(16, sizes) / 1024).astype(np.float32)[:, None]


def _orthogonal(layers: Array) -> Array:
    """Keller Jordan's Muon: a few steps of Newton and Schulz even out each layer's update."""
    steps = layers.reshape(-1, 4 * WIDTH, WIDTH)
    steps = steps / (np.linalg.norm(steps, axis=(1, 2), keepdims=True) + 1e-12)
    for _ in range(5):
        square = steps.mT @ steps
        steps = 3.4445 * steps + steps @ (2.0315 * square @ square - 4.775 * square)
    return steps.reshape(-1, WIDTH)


class Pupil:
    """One network's weights as real numbers, which Muon trains in the layers and Adam elsewhere."""

    def __init__(self, features: int, depth: int, weights: bytes | None = None) -> None:
        self.features, self.depth = features, depth
        # The kernel's integer for a weight of 1, by row.
        rows = [32] * features + [256] * 4 * WIDTH * depth + [32, 16]
        self._scales = np.array(rows, np.float32)[:, None]
        self._random = np.random.default_rng(0)
        if weights and any(weights):
            self.rows = np.frombuffer(weights, np.int8).reshape(-1, WIDTH) / self._scales
        else:
            self.rows = self._random.normal(0, 4 / self._scales, (len(rows), WIDTH)).astype("f")
            self.rows[-1] = -2
        self._mean, self._spread = np.zeros_like(self.rows), np.zeros_like(self.rows)
        self._steps = 0

    def weights(self) -> bytes:
        return bytes(np.rint(self.rows * self._scales).astype(np.int8).tobytes())

    def study(self, lessons: Sequence[Lesson], rate: float) -> tuple[float, float]:
        """Go over the lessons once. Return the mean loss, and how many answers were foreseen."""
        score = np.zeros(2)
        limit, layers = 127 / self._scales, slice(self.features, -2)
        for batch in self._batches(lessons):
            gradient, *marks = self.gradient(batch)
            score += marks
            gradient /= max(1, np.linalg.norm(gradient) / STEEPEST)
            self._steps += 1
            self._mean += 0.1 * (gradient - self._mean)
            self._spread += 0.005 * (gradient**2 - self._spread)
            step = (1 - 0.995**self._steps) ** 0.5 * self._mean / (np.sqrt(self._spread) + 1e-5)
            step[layers] = _orthogonal(self._mean[layers] + 0.11 * gradient[layers])
            self.rows -= rate * min(1, self._steps / 50) * (step + DECAY * self.rows)
            np.clip(self.rows, -limit, limit, out=self.rows)
        loss, foreseen = score / max(1, len(lessons))
        return loss, foreseen

    def _batches(self, lessons: Sequence[Lesson]) -> Iterator[Batch]:
        batch, nodes = [], 0
        for index in self._random.permutation(len(lessons)):
            batch.append(lessons[index])
            nodes += lessons[index].count
            if nodes >= NODES_IN_BATCH and len(batch) >= LEAST_BATCH:
                yield Batch(batch, self.features)
                batch, nodes = [], 0
        if batch:
            yield Batch(batch, self.features)

    def gradient(self, batch: Batch) -> tuple[Array, float, int]:
        """Return the gradient of the cross-entropy, its sum, and the answers foreseen."""
        embedding, layers, output, bias = self._parts(self.rows)
        state = batch.features @ embedding + (batch.wholes @ embedding)[batch.owner]
        inputs = []
        for layer in layers:
            own = np.maximum(state, 0)
            factor = (1 + np.einsum("ij,ij->i", own, own)[:, None] / WIDTH) ** -0.5
            own *= factor
            nearby, sums = batch.neighbours @ own, batch.block_sums @ own
            block, whole = sums * batch.block_share, batch.whole_sums @ sums * batch.whole_share
            state += own @ layer[0]
            state += nearby @ layer[1]
            state += (block @ layer[2] + (whole @ layer[3])[batch.block_owner]).take(batch.block, 0)
            inputs.append((factor, own, nearby, block, whole))
        last = np.maximum(state, 0)
        logits = np.where(batch.is_move, last @ output + bias[0], -np.inf)
        highest = np.maximum.reduceat(logits, batch.firsts)
        scale = np.maximum(highest, 0)
        odds = np.exp(logits - scale[batch.owner])
        total = np.exp(-scale) + np.add.reduceat(odds, batch.firsts)
        best = np.where(batch.chance > 0, logits[batch.best], 0)
        loss = scale + np.log(total) - batch.chance * best
        is_foreseen = np.where(batch.chance > 0.5, best == highest, scale + np.log(total) < 0.7)

        gradient = np.zeros_like(self.rows)
        d_embedding, d_layers, d_output, d_bias = self._parts(gradient)
        d_logits = odds / total[batch.owner]
        d_logits[batch.best] -= batch.chance
        d_logits /= len(total)
        d_output[:], d_bias[0] = d_logits @ last, d_logits.sum()
        d_state = np.outer(d_logits, output) * (last > 0)
        for layer, d_layer, (factor, own, nearby, block, whole) in zip(
            layers[::-1], d_layers[::-1], inputs[::-1], strict=True
        ):
            d_block = batch.block_sums @ d_state
            d_whole = batch.whole_sums @ d_block
            d_layer[:] = own.T @ d_state, nearby.T @ d_state, block.T @ d_block, whole.T @ d_whole
            d_sums = d_block @ layer[2].T * batch.block_share
            d_sums += (d_whole @ layer[3].T * batch.whole_share)[batch.block_owner]
            d_own = d_state @ layer[0].T
            d_own += batch.neighbours @ (d_state @ layer[1].T)
            d_own += d_sums.take(batch.block, 0)
            d_own += THRIFT / len(own)
            d_own -= own * (np.einsum("ij,ij->i", d_own, own)[:, None] / WIDTH)
            d_own *= factor
            d_own *= own > 0
            d_state += d_own
        d_wholes = batch.whole_sums @ (batch.block_sums @ d_state)
        d_embedding[:] = batch.features.T @ d_state + batch.wholes.T @ d_wholes
        return gradient, loss.sum(), is_foreseen.sum()

    def _parts(self, rows: Array) -> tuple[Array, Array, Array, Array]:
        layers = rows[self.features : -2].reshape(self.depth, 4, WIDTH, WIDTH)
        return rows[: self.features], layers, rows[-2], rows[-1]


def pupils(shapes: Sequence[tuple[int, int]], weights: bytes | None = None) -> list[Pupil]:
    """Return the networks whose weights follow one another. Those that are all zero start anew."""
    found, at = [], 0
    for features, depth in shapes:
        size = WIDTH * network_rows(features, depth)
        found.append(Pupil(features, depth, weights and weights[at : at + size]))
        at += size
    return found
