"""Training examples: a graph as the kernel's network saw it, and what is known of its points."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np


class Example(NamedTuple):
    """A small network learns the best node, and the strong one the labels."""

    table: bytes  # as `kernel/network/tables.py` lays it out
    best: int = 0
    chance: float = 0  # that it is a good move, where the alternative is that there is none
    network: int = 0
    importance: float = 1
    labels: bytes = b""  # half floats: for each node, one for each head. NaN is for not known


def nodes_in(table: bytes) -> int:
    return memoryview(table).cast("h")[0]


def labelled(
    table: bytes,
    moves: Mapping[int, float],
    owners: Any = np.nan,
    survival: Any = np.nan,
    proof: Any = np.nan,
) -> Example:
    """Return a window's example. The weights of the nodes to play add up to at most one. The others
    have a value for each node: `owners` is the mover's chance to get it."""
    labels = np.zeros((nodes_in(table), 4), np.float16)
    labels[list(moves), 0] = list(moves.values())
    labels[:, 1], labels[:, 2], labels[:, 3] = owners, survival, proof
    return Example(table, labels=labels.tobytes())
