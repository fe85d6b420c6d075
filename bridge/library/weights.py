"""The networks' weights that come with miai."""

from functools import cache
from importlib.resources import files

from graphboard.board.board import Board
from graphboard.network.windows import unpack


@cache
def move_order() -> bytes:
    return (files("bridge.kb") / "move_order.bin").read_bytes()


def strong_weights() -> bytes:
    return _unpacked("strong.bin")


def playing_weights(board: Board) -> bytes:
    """The player has gone on to learn Round-Go by itself, as its groups live so differently."""
    return _unpacked("round_go.bin") if (board.spec or "").startswith("round") else strong_weights()


@cache
def _unpacked(name: str) -> bytes:
    return unpack((files("bridge.kb") / name).read_bytes())
