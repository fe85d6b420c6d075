"""The training examples that the kernel logs, and what is known of their points."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

HEADER = 7


class Example(NamedTuple):
    network: int
    importance: int
    best: int  # node
    chance: float  # that it is a good move, where the alternative is that there is none
    count: int  # type: ignore[assignment]
    lists: int  # of links: one for each node, or two
    graph: Any  # as `kernel/network/examples.py` lays it out
    labels: Any = None  # a row for each of the strong network's heads. NaN is for not known


def read_examples(log: bytes) -> list[Example]:
    data, examples, at = memoryview(log).cast("i"), [], 0
    while at < len(data):
        length, network, importance, best, chance, count, lists = data[at : at + HEADER]
        graph = np.array(data[at + HEADER : at + length], np.uint16 if length < 2**16 else np.int32)
        examples.append(Example(network, importance, best, chance / 1000, count, lists, graph))
        at += length
    return examples


def labelled(log: bytes, moves: Mapping[int, float], owners: Any = np.nan) -> Example:
    """Return a window's example, with weights on the nodes to play, which add up to at most one,
    and the mover's chance to own each node. The labels for life are left to be filled in."""
    (example,) = read_examples(log)
    labels = np.full((4, example.count), np.nan, np.float16)
    labels[0], labels[1] = 0, owners
    labels[0, list(moves)] = list(moves.values())
    return example._replace(labels=labels)
