"""Many searches at once, so that a GPU can evaluate a position from each in one batch.

Each is a greenlet, which gives way when its window needs the network's opinion.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import torch
from greenlet import getcurrent, greenlet

from graphboard.board.history import Cursor
from graphboard.board.position import Position
from graphboard.errors import MiaiError
from graphboard.kernel import Window, window_shape

from .batches import Graphs
from .curriculum import Windows
from .examples import Example
from .network import Network

Source = Callable[[Windows], list[Example]]


class Lockstep:
    """The source is called again and again in each greenlet, with a way to get a window."""

    def __init__(self, source: Source, size: int) -> None:
        self._source, self._size = source, size
        self._waiting: dict[Any, bytes] = {}  # each greenlet, with the table that it asks about
        self._found: list[Example] = []
        self._weights = b""

    def step(self, weights: bytes) -> list[Example]:
        """Take each search one position further, and return the examples of those that finish."""
        if weights is not self._weights:
            self._weights, self._network = weights, Network(window_shape(), weights)
            self._network.compile()
        while len(self._waiting) < self._size:
            search = greenlet(self._work)
            self._waiting[search] = search.switch()
        graphs = Graphs(list(self._waiting.values()))
        with torch.no_grad():
            outputs = self._network.outputs(graphs)[0].T.flatten().double().cpu().numpy()
        heads, counts = self._network.shape.heads, graphs.counts.tolist()
        for search, first, count in zip(self._waiting, graphs.firsts.tolist(), counts, strict=True):
            self._waiting[search] = search.switch(outputs[heads * first : heads * (first + count)])
        found, self._found = self._found, []
        return found

    def _work(self) -> None:
        while True:
            with suppress(MiaiError):
                found = self._source(self._window_on)
                self._found += found

    def _window_on(self, position: Position) -> Window:
        goban = Cursor(position.board).seek(position.step)
        return Window(goban, self._weights, getcurrent().parent.switch)
