"""Which local fights the strong network learns from. They are found in games or made up, and the
hard ones are set again a little changed."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from graphboard.board.history import BLACK, COLOURS, WHITE
from graphboard.kernel import Window

from ..games import Game
from ..position import Position
from .examples import Example
from .from_proofs import LifeFight
from .from_self_play import LocalFight
from .positions import (
    CRAMPED,
    cropped,
    made_up_problem,
    made_up_race,
    shaken,
    some_position,
    varied,
)

GENERATIONS, VARIANTS = 4, 3  # of a good problem. With no end to them, a few would take over
MOST_POINTS, MOST_WAITING = 125, 2_000  # of a fight, and the variants that wait to be played

Windows = Callable[[Position], Window]


class Curriculum:
    def __init__(self, games: Sequence[Game], random: Random) -> None:
        self.games, self.random = games, random
        self._pending: list[tuple[Position, str, int]] = []  # for the proof search
        self._variants: list[tuple[Position, int]] = []  # and for self-play

    def from_proofs(self, weights: bytes) -> list[Example]:
        """A group is set again a little changed, often if it is hard and unsettled."""
        groups = () if self._pending else self._groups(self.random.random() < 0.6)
        self._pending += [(*group, GENERATIONS) for group in groups]
        if not self._pending:
            return []
        position, stone, generations = self._pending.pop()
        fight = LifeFight(position, stone, weights, self.random)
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

    def from_self_play(self, windows: Windows) -> list[Example]:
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
