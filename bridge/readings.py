"""Where Prolog's questions are answered: from recent readings, or else by search."""

from functools import cache, lru_cache
from importlib.resources import files

from graphboard.kernel import Goban
from graphboard.reading.proof import Question
from graphboard.reading.reader import Effort, Reader, Reading
from graphboard.reading.recent import Recent


@cache
def move_order() -> bytes:
    return (files("bridge.kb") / "move_order.bin").read_bytes()


class Readings:
    """All that is known about the positions of one goban."""

    def __init__(self, goban: Goban) -> None:
        self.reader = Reader(goban, move_order())
        self.recent = Recent(self.reader)

    def read(self, question: Question, effort: Effort) -> Reading:
        reading = self.recent.recall(question, effort)
        if reading is None:
            reading = self.reader.read(question, effort)
            self.recent.keep(question, effort, reading)
        return reading


readings_on = lru_cache(maxsize=2)(Readings)
