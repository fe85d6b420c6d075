"""The player's weights: their file, and learning them from games."""

import zlib
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from .board import Board
from .errors import MiaiError
from .history import PASS, Cursor
from .kernel import Goban, Priors, Vicinities, prior_shape, prior_weights
from .position import Position

if TYPE_CHECKING:
    from .learning import Lesson

SCALE = 16  # a pattern's weight is stored as a byte, in sixteenths
MAX_FILE = 2**21  # bytes, once inflated
NODES_AT_ONCE = 8_000_000  # in the lessons that are shuffled together


class Weights(NamedTuple):
    patterns: "array[float]"
    network: bytes

    @classmethod
    def unpack(cls, data: bytes, network: bytes = b"") -> "Weights":
        """A file may have patterns alone, to go with a `network` of known shape."""
        try:
            stored = zlib.decompressobj().decompress(data, MAX_FILE)
        except zlib.error:
            stored = b""
        patterns, own = array("b", stored[: prior_weights()]), stored[prior_weights() :]
        if len(patterns) != prior_weights() or (network and len(own or network) != len(network)):
            raise MiaiError("these are not weights from `miai learn priors`")
        return cls(array("d", [weight / SCALE for weight in patterns]), own or network)

    def pack(self) -> bytes:
        stored = array("b", [max(-127, min(127, round(w * SCALE))) for w in self.patterns])
        return zlib.compress(stored.tobytes() + self.network, 9)

    def blank(self) -> "Weights":
        return Weights(array("d", [0]) * len(self.patterns), bytes(len(self.network)))

    def on(self, board: Board, goban: Goban) -> Priors:
        return Priors(goban, _vicinities(board), memoryview(self.patterns), self.network)


@lru_cache(4)
def _vicinities(board: Board) -> Vicinities:
    return Vicinities(board.adjacency)


def learn(
    games: Sequence[Callable[[], Position | None]], start: Weights
) -> Iterator[tuple[Weights, float]]:
    """Go once over the moves that led to each game's end. Now and then, yield the weights so far
    and how many of the latest moves were foreseen. No move is learnt before it is guessed."""
    from .learning import Pupil  # numpy and scipy are slow to import

    weights = start._replace(patterns=start.patterns[:])
    pupil = Pupil(*prior_shape(), start.network)
    rate = 0.0015 if any(start.network) else 0.004
    lessons: list[Lesson] = []
    nodes = 0
    for done, fresh in enumerate(_lessons((game() for game in games), weights), 1):
        lessons += fresh
        nodes += sum(lesson.count for lesson in fresh)
        if nodes > NODES_AT_ONCE or done == len(games):
            _, foreseen = pupil.study(lessons, rate * (1.02 - (done - 1) / len(games)))
            yield weights._replace(network=pupil.weights()), foreseen
            lessons, nodes = [], 0


def _lessons(ends: Iterable[Position | None], weights: Weights) -> Iterator[list["Lesson"]]:
    from .learning import read_lessons

    count = 0
    for last in ends:
        log = []
        if last:
            cursor = Cursor(last.board)
            priors = weights.on(last.board, cursor.goban)
            for step in last.steps():
                is_move = step.changes is None and step.point != PASS
                if is_move and step.colour == cursor.goban.to_play():
                    log.append(priors.learn(step.point, 0.02 + 0.1 * 50_000 / (50_000 + count)))
                    count += 1
                cursor.seek(step)
        yield read_lessons(b"".join(log))
