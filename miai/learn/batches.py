"""Examples joined into one graph of tensors. On a GPU, nothing here waits for it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import torch
from torch import Tensor

from .examples import Example, nodes_in

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
HEADER = 4
NODES_IN_BATCH, LEAST_BATCH = 4_000, 24
# The layers are compiled anew for each number of columns, and a GPU hardly feels spare ones.
LEAST_LINKS = 4 if DEVICE.type == "cpu" else 12


class Graphs:
    """`features` and `links` have a row for each node, filled up with -1."""

    def __init__(self, tables: Sequence[bytes]) -> None:
        data = np.frombuffer(bytearray().join(tables), np.int16)
        starts = _starts(np.array([len(table) // 2 for table in tables]))
        header = data[starts + np.arange(HEADER)[:, None]].astype(int)
        self.counts, blocks, features, links = header
        self._data, self.firsts = _sent(data), _starts(self.counts)
        each = _sent(np.stack([*header, starts, self.firsts, _starts(blocks)]))
        self.example = torch.repeat_interleave(each[0], output_size=int(self.counts.sum()))
        self.example_of_block = torch.repeat_interleave(each[1], output_size=int(blocks.sum()))
        feature_columns, link_columns, start, first, first_block = each[2:, self.example]
        node = torch.arange(len(first), device=DEVICE) - first
        at = start + HEADER + node * (2 + feature_columns + 2 * link_columns)
        self.block, self.is_move = first_block + self._data[at], self._data[at + 1] == 1
        self.features = self._lists(at + 2, feature_columns, int(features.max()))
        self.links = []  # to the neighbours, and to the corners
        for column in (feature_columns, feature_columns + link_columns):
            own = self._lists(at + 2 + column, link_columns, max(LEAST_LINKS, int(links.max())))
            self.links.append((own + first[:, None]).where(own >= 0, -1).int())
        self.example_sizes = each[0]
        self.block_sizes = torch.zeros_like(self.example_of_block)
        self.block_sizes.index_add_(0, self.block, torch.ones_like(self.block))

    def _lists(self, starts: Tensor, lengths: Tensor, width: int) -> Tensor:
        columns = torch.arange(width, device=DEVICE)
        is_used = columns < lengths[:, None]
        return self._data[(starts[:, None] + columns) * is_used].where(is_used, -1).int()


class Batch(Graphs):
    def __init__(self, examples: Sequence[Example]) -> None:
        super().__init__([example.table for example in examples])
        self.examples = examples

    @cached_property
    def best(self) -> Tensor:
        return _sent(self.firsts + [example.best for example in self.examples])

    @cached_property
    def chance(self) -> Tensor:
        """It is never quite certain, or the odds would grow for ever."""
        return _sent(np.array([0.997 * example.chance for example in self.examples], np.float32))

    @cached_property
    def labels(self) -> Tensor:
        """A row for each head."""
        joined = bytearray().join(example.labels for example in self.examples)
        return _sent(np.frombuffer(joined, np.float16)).view(-1, 4).T.float()


def batches(examples: Sequence[Example], random: np.random.Generator) -> Iterator[Batch]:
    batch, nodes = [], 0
    for index in random.permutation(len(examples)):
        batch.append(examples[index])
        nodes += nodes_in(examples[index].table)
        if nodes >= NODES_IN_BATCH and len(batch) >= LEAST_BATCH:
            yield Batch(batch)
            batch, nodes = [], 0
    if batch:
        yield Batch(batch)


def _starts(lengths: Any) -> Any:
    return np.cumsum(lengths) - lengths


def _sent(array: Any) -> Tensor:
    tensor = torch.from_numpy(array)
    return tensor if DEVICE.type == "cpu" else tensor.pin_memory().to(DEVICE, non_blocking=True)
