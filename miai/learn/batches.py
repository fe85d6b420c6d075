"""Examples joined into one graph of tensors."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch

from .examples import Example

NODES_IN_BATCH, LEAST_BATCH = 4_000, 24


class Batch:
    """A bag is a list of indices, with where each node's share starts. A table of links has a row
    for each node, filled up with -1."""

    def __init__(self, examples: Sequence[Example]) -> None:
        counts = np.array([example.count for example in examples])
        firsts, owner = _starts(counts), np.repeat(np.arange(len(examples)), counts)
        tables, wholes, own, degrees, links = [], [], [], [], []
        for first, example in zip(firsts, examples, strict=True):
            count, graph = example.count, example.graph.astype(int)
            at = 3 * count + example.lists + 1
            whole_end, end = at + graph[at - 1], at + graph[count - 1]
            table, ends = graph[: 3 * count].reshape(3, count), graph[3 * count : at - 1]
            table[0] = _lengths(table[0], whole_end - at)
            tables.append(table)
            wholes.append(graph[at:whole_end])
            own.append(graph[whole_end:end])
            degrees.append(_lengths(ends, 0).reshape(-1, count))
            links.append(np.split(graph[end:] + first, [ends[count - 1]]))
        sizes, blocks, is_move = np.concatenate(tables, 1)
        self.features, self.whole_features = _bag(own, sizes), _bag(wholes, list(map(len, wholes)))
        self.links = [  # to the neighbours, and perhaps to the corners
            _table([each[kind] for each in links], lengths)
            for kind, lengths in enumerate(np.concatenate(degrees, 1))
        ]
        self.example = torch.tensor(owner)
        block_counts = np.maximum.reduceat(blocks, firsts) + 1
        self.block = torch.tensor(blocks + _starts(block_counts)[owner])
        self.example_of_block = torch.tensor(np.repeat(np.arange(len(examples)), block_counts))
        self.is_move = torch.tensor(is_move == 1)
        self.best = torch.tensor(firsts + [example.best for example in examples])
        # Label smoothing keeps the odds from growing for ever.
        self.chance = torch.tensor([0.997 * example.chance for example in examples])
        if examples[0].labels is not None:
            self.labels = torch.tensor(np.concatenate([e.labels for e in examples], 1)).float()


def batches(
    examples: Sequence[Example], random: np.random.Generator, size: int = NODES_IN_BATCH
) -> Iterator[Batch]:
    batch, nodes = [], 0
    for index in random.permutation(len(examples)):
        batch.append(examples[index])
        nodes += examples[index].count
        if nodes >= size and len(batch) >= LEAST_BATCH:
            yield Batch(batch)
            batch, nodes = [], 0
    if batch:
        yield Batch(batch)


def _starts(lengths: Any) -> Any:
    return np.cumsum(lengths) - lengths


def _lengths(ends: Any, start: int) -> Any:
    return ends - np.concatenate([[start], ends[:-1]])


def _bag(parts: list[Any], sizes: Any) -> tuple[torch.Tensor, torch.Tensor]:
    return torch.tensor(np.concatenate(parts)), torch.tensor(_starts(sizes))


def _table(parts: list[Any], lengths: Any) -> torch.Tensor:
    table = np.full((len(lengths), max(4, lengths.max())), -1)
    table[np.arange(table.shape[1]) < lengths[:, None]] = np.concatenate(parts)
    return torch.tensor(table)
