"""Learning the search's move order from its own proofs. The network is in `kernel/policy.py`."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import expit

from ..kernel import policy_shape

NETWORKS, FEATURES, WIDTH = policy_shape()
ROWS = FEATURES + 2 * WIDTH + 2
POOL, OUTPUT, BIAS = slice(FEATURES, FEATURES + WIDTH), ROWS - 2, ROWS - 1
NEIGHBOURS = slice(POOL.stop, OUTPUT)
# The kernel's integer for a weight of 1, by row.
SCALES = np.array([32] * FEATURES + [256] * 2 * WIDTH + [32, 16], np.float32)[:, None]
BATCH = 256
UNTRIED = 0.15  # how much a move that was never tried counts as one that lost

Array = Any


class Lesson(NamedTuple):
    """A solved position: the features of the whole and of each move, and which move won."""

    network: int
    winning_move: int  # or -1
    ends: Array
    features: Array
    is_lost: Array  # for each move: or else it won, or was not tried
    pairs: Array  # of moves that are neighbours


def untrained() -> bytes:
    return bytes(NETWORKS * ROWS * WIDTH)


def choose_lessons(log: bytes, count: int, random: Random) -> list[Lesson]:
    """Sample a search's log, favouring the positions that took the most proving."""
    data = memoryview(log).cast("i")
    starts, at = [], 0
    while at < len(data):
        starts.append((random.random() ** (data[at + 1] ** -0.5), at))
        moves = data[at + 2]
        at += 5 + 2 * moves + data[at + 4 + moves]
        at += 1 + 2 * data[at]
    lessons = []
    for _, at in sorted(starts)[-count:]:
        network, _, moves, winning_move = data[at : at + 4]
        ends = np.array(data[at + 4 : at + 5 + moves], np.int16)
        at += 5 + moves
        features = np.array(data[at : at + int(ends[-1])], np.int16)
        is_lost = np.array(data[at + len(features) : at + len(features) + moves], bool)
        at += len(features) + moves
        pairs = np.array(data[at + 1 : at + 1 + 2 * data[at]], np.int8).reshape(-1, 2)
        if moves:
            lessons.append(Lesson(network, winning_move, ends, features, is_lost, pairs))
    return lessons


def fit(weights: bytes, lessons: Sequence[Lesson], epochs: int, seed: int = 0) -> bytes:
    """Return the weights after some passes of Adam over the lessons."""
    random = np.random.default_rng(seed)
    networks = np.frombuffer(weights, np.int8).reshape(NETWORKS, ROWS, WIDTH) / SCALES
    for number, network in enumerate(networks):
        batches = list(_batches([x for x in lessons if x.network == number], random))
        if batches and not network.any():
            network[:] = random.normal(0, 0.08, network.shape)
            network[POOL], network[NEIGHBOURS], network[BIAS] = 0, 0, -2
        mean, spread = np.zeros_like(network), np.zeros_like(network)
        order = np.concatenate([random.permutation(len(batches)) for _ in range(epochs)])
        for step, index in enumerate(order, 1):
            gradient = _gradient(network, *batches[index])
            mean += 0.1 * (gradient - mean)
            spread += 0.002 * (gradient**2 - spread)
            rate = 0.006 * (1.02 - step / len(order)) * np.sqrt(1 - 0.998**step)
            network -= rate * (mean / (np.sqrt(spread) + 1e-5) * 32 / SCALES + 0.02 * network)
            np.clip(network, -127 / SCALES, 127 / SCALES, out=network)
    return bytes(np.rint(networks * SCALES).astype(np.int8).tobytes())


def _batches(lessons: list[Lesson], random: np.random.Generator) -> Iterator[tuple[Array, ...]]:
    """Yield the features of positions and of moves, which moves are whose, and which won."""
    order = random.permutation(len(lessons))
    for start in range(0, len(lessons), BATCH):
        batch = [lessons[i] for i in order[start : start + BATCH]]
        counts = np.array([len(x.ends) - 1 for x in batch])
        won = np.zeros(counts.sum(), np.float32)
        winning = np.array([x.winning_move for x in batch])
        firsts = np.cumsum(counts) - counts
        won[(firsts + winning)[winning >= 0]] = 1
        pairs = np.concatenate(
            [x.pairs.astype(int) + first for x, first in zip(batch, firsts, strict=True)]
        )
        yield (
            _rows([x.features[: x.ends[0]] for x in batch], [x.ends[:1] for x in batch], FEATURES),
            _rows(
                [x.features[x.ends[0] :] for x in batch], [np.diff(x.ends) for x in batch], FEATURES
            ),
            _rows([np.arange(len(won))], [counts], len(won)),
            sparse.csr_array((np.ones(len(pairs), np.float32), pairs.T), (len(won), len(won))),
            won,
            np.maximum(
                np.maximum(won, np.concatenate([x.is_lost for x in batch])), np.float32(UNTRIED)
            ),
        )


def _rows(columns: list[Array], lengths: list[Array], width: int) -> Array:
    ones = np.concatenate(columns)
    starts = np.concatenate([[0], np.cumsum(np.concatenate(lengths))])
    return sparse.csr_array(
        (np.ones(len(ones), np.float32), ones, starts), (len(starts) - 1, width)
    )


def _gradient(network: Array, *batch: Array) -> Array:
    wholes, moves, owners, neighbours, won, trust = batch
    rows = network[:FEATURES]
    sums = moves @ rows + owners.T @ (wholes @ rows)
    first = np.maximum(sums, 0)
    pool, nearby = owners @ first / 8, neighbours @ first
    hidden = np.maximum(sums + owners.T @ (pool @ network[POOL]) + nearby @ network[NEIGHBOURS], 0)
    logits = hidden @ network[OUTPUT] + network[BIAS, 0]

    d_logits = (expit(logits) - won) * trust / BATCH
    d_hidden = np.outer(d_logits, network[OUTPUT]) * (hidden > 0)
    d_summary = owners @ d_hidden
    d_first = owners.T @ (d_summary @ network[POOL].T / 8)
    d_first += neighbours @ (d_hidden @ network[NEIGHBOURS].T)
    d_sums = d_hidden + d_first * (sums > 0)
    gradient = np.zeros_like(network)
    gradient[:FEATURES] = moves.T @ d_sums + wholes.T @ (owners @ d_sums)
    gradient[POOL] = pool.T @ d_summary
    gradient[NEIGHBOURS] = nearby.T @ d_hidden
    gradient[OUTPUT] = d_logits @ hidden
    gradient[BIAS, 0] = d_logits.sum()
    return gradient
