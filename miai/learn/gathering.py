"""Gathering a round of examples for the strong network, from each of its sources."""

import gc
import os
import pickle
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from graphboard.board.board import Board
from graphboard.board.history import BLACK, COLOURS, WHITE
from graphboard.errors import MiaiError
from graphboard.formats.text import write_bytes
from graphboard.kernel import Window
from graphboard.network.windows import window_on

from ..games import Game
from ..position import Position
from .examples import Example
from .from_games import from_game
from .from_proofs import LifeFight
from .from_self_play import LocalFight, from_whole_game
from .positions import (
    cropped,
    made_up_problem,
    made_up_race,
    shaken,
    some_opening,
    some_position,
    varied,
)

GENERATIONS, VARIANTS = 4, 3  # of a good problem. With no end to them, a few would take over
MOST_POINTS, MOST_WAITING = 125, 2_000  # of a fight, and the variants that wait to be played
AT_ONCE = {"self-play": 900, "own-games": 500}  # searches that share a batch on a GPU
Windows = Callable[[Position], Window]
CRAMPED = "\\+ pass_alive(X), elbow_room(X, _N), _N < 45"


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
        self.sources: dict[str, Callable[[], list[Example]]] = {
            "games": partial(self._from_a_game, whole=False),
            "boards": partial(self._from_a_game, whole=True),
            "proofs": self._from_a_fight,
            "self-play": partial(self._search, "self-play", self._from_self_play),
            "own-games": partial(self._search, "own-games", self._from_its_own_game),
        }
        self._pending: list[tuple[Position, str, int]] = []
        self._variants: list[tuple[Position, int]] = []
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

    def _from_a_fight(self) -> list[Example]:
        """A group is set again a little changed, often if it is hard and unsettled."""
        groups = () if self._pending else self._groups(self.random.random() < 0.6)
        self._pending += [(*group, GENERATIONS) for group in groups]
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
        for press in presses if generations else ():
            variant = shaken(position, stone, 3, self.random, press)
            self._pending.append((variant, stone, generations - 1))
        return fight.examples

    def _from_self_play(self, windows: Windows) -> list[Example]:
        """A position with a tesuji is set again a little changed, which breeds hard problems."""
        random = self.random
        if self._variants and random.random() < 0.45:
            position, generations = self._variants.pop(random.randrange(len(self._variants)))
            fight = self._fight_in(position, windows)
        else:
            (position, stone), generations = self._some_fight(), GENERATIONS
            fight = self._unsettled(position, stone, windows)
        if not fight:
            return []
        examples = list(fight.play_out())
        for colours, mover, move in fight.tesujis[:2] if generations else ():
            for _ in range(VARIANTS * (len(self._variants) < MOST_WAITING)):
                variant = varied(position.board, colours, move, random)
                self._variants.append((variant.edit(to_play=COLOURS[mover]), generations - 1))
        return examples

    def _some_fight(self) -> tuple[Position, str]:
        """Return a group in danger, or the last move of a game with its surroundings."""
        random = self.random
        while True:
            if random.random() < 0.45 and (groups := list(self._groups(random.random() < 0.5))):
                return random.choice(groups)
            position = some_position(self.games, random)
            if (stone := position.last_move) and stone != "pass" and position[stone]:
                position = cropped(position, stone, random)
                return shaken(position, stone, 3, random, 0.5), stone

    def _unsettled(self, position: Position, stone: str, windows: Windows) -> LocalFight | None:
        """Help the side that loses a stone, until it matters who plays first."""
        for _ in range(4):
            position = position.edit(to_play=self.random.choice(COLOURS[1:]))
            if not (fight := self._fight_in(position, windows)) or fight.is_unsettled():
                return fight
            lives = fight.black_has(position.board.number(stone)) == (position[stone] == "black")
            position = shaken(position, stone, 2, self.random, lives)
        return None

    def _fight_in(self, position: Position, windows: Windows) -> LocalFight | None:
        window = windows(position)
        points = window.surroundings([p for p, colour in enumerate(position.colours) if colour])
        is_local = 0 < len(points) <= MOST_POINTS
        return LocalFight(position.board, window, points, self.random) if is_local else None

    def _groups(self, is_made_up: bool) -> Iterator[tuple[Position, str]]:
        random = self.random
        if is_made_up:
            made = made_up_race(random) if random.random() < 0.1 else made_up_problem(random)
            yield from filter(None, [made])
            return
        position = some_position(self.games, random)
        chains = [chain for chain in position.chains if len(chain.stones) > 1]
        for stone, *_ in (chain.stones for chain in random.sample(chains, min(5, len(chains)))):
            if position.query(CRAMPED, X=stone, library=False):
                alone = shaken(cropped(position, stone, random), stone, 4, random, 0.7)
                yield (position if random.random() < 0.15 else alone), stone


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
