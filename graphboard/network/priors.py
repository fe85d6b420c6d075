"""The player's weights, and their file."""

import zlib
from array import array
from functools import lru_cache
from typing import NamedTuple

from ..board.board import Board
from ..errors import MiaiError
from ..kernel import Goban, Priors, Vicinities, prior_weights

SCALE = 16  # a pattern's weight is stored as a byte, in sixteenths
MAX_FILE = 2**21  # bytes, once inflated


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
