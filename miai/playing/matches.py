"""Games between two GTP engines, with miai as the referee."""

from __future__ import annotations

import math
import random
import shlex
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from typing import NamedTuple

from graphboard.board.families import grid_size
from graphboard.errors import BoardError, IllegalMove, MiaiError

from ..position import Position
from .facts import resignation
from .player import Player

OPENING_MOVES = 2  # that are drawn by lot, so that games differ


class Engine:
    def __init__(self, command: str) -> None:
        self.name = command
        try:
            self._process = subprocess.Popen(
                shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
            )
        except (OSError, ValueError, IndexError) as error:
            raise MiaiError(f"{command!r} can't be started: {error}") from None

    def send(self, command: str) -> str:
        assert self._process.stdin and self._process.stdout
        with suppress(BrokenPipeError):
            print(command, file=self._process.stdin, flush=True)
        lines = []
        for line in self._process.stdout:
            if line.strip():
                lines.append(line)
            elif lines:
                break
        reply = "".join(lines).strip() or "? it has stopped"
        if not reply.startswith("="):
            raise MiaiError(f"{self.name}: {command}: {reply.lstrip('? ')}")
        return reply[1:].strip()

    def knows(self, command: str) -> bool:
        with suppress(MiaiError):
            return self.send(f"known_command {command}") == "true"
        return False

    def close(self) -> None:
        self._process.kill()
        with suppress(BrokenPipeError):
            self._process.communicate()


class Ending(NamedTuple):
    position: Position
    result: str  # as SGF writes it
    first_is_black: bool

    @property
    def points(self) -> float:
        """What the first engine got: 1, 0, or a half."""
        return 0.5 if self.result == "0" else (self.result[0] == "B") == self.first_is_black


def match(commands: Sequence[str], start: Position, games: int, seed: int) -> Iterator[Ending]:
    """The engines swap colours, and each opening is played both ways round."""
    lots, opener = random.Random(seed), Player(level=1, knowledge=False)
    with ExitStack() as stack:
        engines = [stack.enter_context(closing(Engine(command))) for command in commands]
        for number in range(games):
            if number % 2 == 0:
                opening = start
                for _ in range(OPENING_MOVES):
                    options = opener.advise(opening).variations
                    (drawn,) = lots.choices(options, [option.prior for option in options])
                    opening = opening.play(drawn.line[:1])
            sides = dict(zip(("black", "white"), engines[:: -1 if number % 2 else 1], strict=True))
            yield Ending(*_game(sides, opening), number % 2 == 0)


def _game(engines: dict[str, Engine], position: Position) -> tuple[Position, str]:
    for engine in engines.values():
        set_up(engine, position)
    passes = 0
    for _ in range(4 * len(position.board)):
        side = position.to_play
        other = "white" if side == "black" else "black"
        move = engines[side].send(f"genmove {side}").lower()
        if move == "resign":
            return position, resignation(side)
        try:
            position = position.play([move])
        except (IllegalMove, BoardError):
            return position, f"{other[0].upper()}+F"
        engines[other].send(f"play {side} {move}")
        if (passes := passes + 1 if move == "pass" else 0) == 2:
            break
    return position, position.score(library=False).result


def set_up(engine: Engine, position: Position) -> None:
    if size := grid_size(position.board):
        engine.send(f"boardsize {' '.join(map(str, dict.fromkeys(size)))}")
    engine.send("clear_board")
    engine.send(f"komi {position.komi}")
    if engine.knows("kata-set-rules"):
        engine.send(f"kata-set-rules {position.ruleset.replace('chinese', 'chinese-kgs')}")
    start = position
    while start.step.changes is None:
        start = start.undo()
    stones = [(side, point) for side in ("black", "white") for point in getattr(start, side)]
    if start.handicap > 1 and not start.white and engine.knows("set_free_handicap"):
        engine.send(f"set_free_handicap {' '.join(start.black)}")
        stones = []
    for side, point in stones + position.moves[len(start.moves) :]:
        engine.send(f"play {side} {point}")


def interval(points: float, games: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a win rate."""
    z = 1.96
    centre = (points + z * z / 2) / (games + z * z)
    reach = z * math.sqrt(points * (games - points) / games + z * z / 4) / (games + z * z)
    return max(0, centre - reach), min(1, centre + reach)
