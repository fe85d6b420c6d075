"""The networks' weights that come with miai."""

from functools import cache
from importlib.resources import files

from graphboard.network.windows import unpack


@cache
def move_order() -> bytes:
    return (files("bridge.kb") / "move_order.bin").read_bytes()


@cache
def strong_weights() -> bytes:
    return unpack((files("bridge.kb") / "strong.bin").read_bytes())
