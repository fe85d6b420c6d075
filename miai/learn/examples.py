"""The training examples that the kernel logs, and batches of them."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch

HEADER = 6
NODES_IN_BATCH, LEAST_BATCH = 4_000, 24


class Example(NamedTuple):
    network: int
    importance: int
    best: int  # node
    chance: float  # that it is a good move, where the alternative is that there is none
    count: int  # type: ignore[assignment]
    graph: Any  # as `kernel/network/examples.py` lays it out


def read_examples(log: bytes) -> list[Example]:
    data, examples, at = memoryview(log).cast("i"), [], 0
    while at < len(data):
        length, network, importance, best, chance, count = data[at : at + HEADER]
        graph = np.array(data[at + HEADER : at + length], np.uint16 if length < 2**16 else np.int32)
        examples.append(Example(network, importance, best, chance / 1000, count, graph))
        at += length
    return examples


class Batch:
    """Examples as one graph. A bag is a list of indices, with where each node's share starts."""

    def __init__(self, examples: Sequence[Example]) -> None:
        counts = np.array([example.count for example in examples])
        firsts, owner = _starts(counts), np.repeat(np.arange(len(examples)), counts)
        tables, wholes, own, links = [], [], [], []
        for first, (*_, count, graph) in zip(firsts, examples, strict=True):
            at = 4 * count + 1
            whole_end, end = at + int(graph[at - 1]), at + int(graph[count - 1])
            table = graph[: at - 1].reshape(4, count).astype(int)
            table[:2] = np.diff(table[:2], prepend=[[whole_end - at], [0]])
            tables.append(table)
            wholes.append(graph[at:whole_end])
            own.append(graph[whole_end:end])
            links.append(graph[end:] + first)
        sizes, degrees, blocks, is_move = np.concatenate(tables, 1)
        self.features, self.whole_features = _bag(own, sizes), _bag(wholes, list(map(len, wholes)))
        self.neighbours = _bag(links, degrees)
        self.example = torch.tensor(owner)
        self.block = torch.tensor(blocks + _starts(np.maximum.reduceat(blocks, firsts) + 1)[owner])
        self.is_move = torch.tensor(is_move == 1)
        self.best = torch.tensor(firsts + [example.best for example in examples])
        # Label smoothing keeps the odds from growing for ever.
        self.chance = torch.tensor([0.997 * example.chance for example in examples])


def batches(examples: Sequence[Example], random: np.random.Generator) -> Iterator[Batch]:
    batch, nodes = [], 0
    for index in random.permutation(len(examples)):
        batch.append(examples[index])
        nodes += examples[index].count
        if nodes >= NODES_IN_BATCH and len(batch) >= LEAST_BATCH:
            yield Batch(batch)
            batch, nodes = [], 0
    if batch:
        yield Batch(batch)


def _starts(lengths: Any) -> Any:
    return np.cumsum(lengths) - lengths


def _bag(parts: list[Any], sizes: Any) -> tuple[torch.Tensor, torch.Tensor]:
    return torch.tensor(np.concatenate(parts, dtype=int)), torch.tensor(_starts(sizes))
