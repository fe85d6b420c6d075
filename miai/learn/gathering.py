"""Gathering a round of examples for the strong network, from each of its sources."""

import gc
import os
import pickle
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from graphboard.board.board import Board
from graphboard.errors import MiaiError
from graphboard.formats.text import write_bytes
from graphboard.network.windows import window_on

from ..games import Game
from .curriculum import Curriculum, Windows
from .examples import Example
from .from_games import from_game
from .from_self_play import from_whole_game
from .positions import some_opening, some_position

AT_ONCE = {"self-play": 900, "own-games": 500}  # searches that share a batch on a GPU


class Gatherer:
    def __init__(
        self,
        games: Sequence[Game],
        random: Random,
        board: Board | None = None,
        at_once: dict[str, int] | None = None,
    ) -> None:
        """`at_once` is how many of a source's searches go in lockstep, on PyTorch's network."""
        self.games, self.random, self.board = games, random, board
        self.weights, self._at_once = b"", at_once or {}
        curriculum = Curriculum(games, random)
        self.sources: dict[str, Callable[[], list[Example]]] = {
            "games": partial(self._from_a_game, whole=False),
            "boards": partial(self._from_a_game, whole=True),
            "proofs": lambda: curriculum.from_proofs(self.weights),
            "self-play": partial(self._search, "self-play", curriculum.from_self_play),
            "own-games": partial(self._search, "own-games", self._from_its_own_game),
        }
        self._locksteps: dict[str, Any] = {}

    def gather(self, weights: bytes, seconds: dict[str, float]) -> dict[str, list[Example]]:
        """Take turns among the sources, so that each has its share of a busy machine."""
        self.weights, deadline = weights, time.monotonic() + sum(seconds.values())
        found: dict[str, list[Example]] = {name: [] for name in seconds}
        spent = {name: 0.0 for name in seconds if seconds[name]}
        while time.monotonic() < deadline:
            name, start = (
                min(spent, key=lambda name: spent[name] / seconds[name]),
                time.process_time(),
            )
            with suppress(MiaiError):
                found[name] += self.sources[name]()
            spent[name] += time.process_time() - start
        return found

    def _from_a_game(self, *, whole: bool) -> list[Example]:
        end = self.random.choice(self.games).position()
        return list(from_game(end, self.weights, self.random, whole=whole))

    def _search(self, name: str, source: Callable[[Windows], list[Example]]) -> list[Example]:
        if name not in self._at_once:
            return source(partial(window_on, weights=self.weights))
        from .lockstep import Lockstep  # the other sources do without PyTorch

        if name not in self._locksteps:
            self._locksteps[name] = Lockstep(source, self._at_once[name])
        found: list[Example] = self._locksteps[name].step(self.weights)
        return found

    def _from_its_own_game(self, windows: Windows) -> list[Example]:
        """Large boards take long to fill, so most games on them go on from a record."""
        if self.games and self.random.random() < 0.12:
            start = some_position(self.games, self.random)
        else:
            start = some_opening(self.random, self.board)
        return from_whole_game(windows(start), self.random)


_gatherers: list[Gatherer] = []


def start(games: Callable[[], Sequence[Game]], board: Board | None, has_gpu: bool) -> None:
    """Set up a process that gathers. It gives way to the one that trains."""
    os.nice(10)
    os.environ["OMP_NUM_THREADS"] = "1"
    _gatherers.append(Gatherer(games(), Random(), board, AT_ONCE if has_gpu else None))
    gc.freeze()


def save_round(weights: bytes, seconds: dict[str, float], folder: Path, label: str) -> None:
    for name, examples in _gatherers[0].gather(weights, seconds).items():
        write_bytes(folder / f"{name}-{label}.examples", pickle.dumps(examples))
