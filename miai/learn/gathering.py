"""Gathering a round of examples for the strong network, from each of its sources."""

import os
import pickle
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

from graphboard.board.board import Board
from graphboard.board.history import BLACK, WHITE
from graphboard.errors import MiaiError
from graphboard.formats.text import write_bytes

from ..games import Game
from ..position import Position
from .examples import Example
from .from_games import from_game
from .from_proofs import LifeFight
from .from_self_play import from_self_play, from_whole_game
from .positions import cropped, made_up_problem, made_up_race, shaken, some_opening, some_position

GENERATIONS, VARIANTS = 4, 3  # of a good problem. With no end to them, a few would take over
CRAMPED = "\\+ pass_alive(X), elbow_room(X, _N), _N < 45"


class Gatherer:
    def __init__(self, games: Sequence[Game], random: Random, board: Board | None = None) -> None:
        self.games, self.random, self.board = games, random, board
        self.weights = b""
        self.sources: dict[str, Callable[[], list[Example]]] = {
            "games": partial(self._from_a_game, whole=False),
            "boards": partial(self._from_a_game, whole=True),
            "proofs": self._from_a_fight,
            "self-play": self._from_self_play,
            "own-games": self._from_its_own_game,
        }
        self._pending: list[tuple[Position, str, int]] = []
        self._unsettled: deque[Position] = deque(maxlen=200)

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

    def _from_its_own_game(self) -> list[Example]:
        return from_whole_game(some_opening(self.random, self.board), self.weights, self.random)

    def _from_a_fight(self) -> list[Example]:
        """A group is set again a little changed, often if it is hard and unsettled."""
        self._pending = self._pending or [(*group, GENERATIONS) for group in self._groups()]
        if not self._pending:
            return []
        position, stone, generations = self._pending.pop()
        fight = LifeFight(position, stone, self.weights, self.random)
        if fight.chance(BLACK + WHITE - fight.owner) < 0.4:
            presses = [1.0]
        elif fight.chance(fight.owner) < 0.4:
            presses = [0.0]
        else:
            presses = [0.5] * VARIANTS * (fight.nodes > self.random.uniform(30, 600))
            self._unsettled += [position] * bool(presses)
        for press in presses if generations else ():
            variant = shaken(position, stone, 3, self.random, press)
            self._pending.append((variant, stone, generations - 1))
        return fight.examples

    def _from_self_play(self) -> list[Example]:
        """Play out a group's life, or a fight from a game just before or after a slip."""
        random = self.random
        if self._unsettled and random.random() < 0.3:
            position = self._unsettled.pop()
        else:
            position = some_position(self.games, random)
            stone = position.last_move
            if not stone or stone == "pass" or not position[stone]:
                return []
            position = cropped(position, stone, random)
            if random.random() < 0.6:
                position = shaken(position, stone, 3, random, 0.5)
        position = position.edit(to_play=random.choice(["black", "white"]))
        return from_self_play(position, self.weights, random)

    def _groups(self) -> Iterator[tuple[Position, str]]:
        random = self.random
        yield from filter(None, (made_up_problem(random), made_up_problem(random)))
        yield from filter(None, [made_up_race(random) if random.random() < 0.2 else None])
        position = some_position(self.games, random)
        chains = [chain for chain in position.chains if len(chain.stones) > 1]
        for stone, *_ in (chain.stones for chain in random.sample(chains, min(5, len(chains)))):
            if position.query(CRAMPED, X=stone, library=False):
                alone = shaken(cropped(position, stone, random), stone, 4, random, 0.7)
                yield (position if random.random() < 0.15 else alone), stone


_gatherers: list[Gatherer] = []


def start(games: Callable[[], Sequence[Game]], board: Board | None) -> None:
    """Set up the process that gathers. It gives way to the one that trains."""
    os.nice(10)
    _gatherers.append(Gatherer(games(), Random(), board))


def save_round(weights: bytes, seconds: dict[str, float], folder: Path, number: int) -> None:
    for name, examples in _gatherers[0].gather(weights, seconds).items():
        write_bytes(folder / f"{name}-{number:05}.examples", pickle.dumps(examples))
