"""The networks' weights that come with miai."""

from functools import cache
from importlib.resources import files

from graphboard.network.priors import Weights


@cache
def move_order() -> bytes:
    return (files("bridge.kb") / "move_order.bin").read_bytes()


@cache
def built_in_weights() -> Weights:
    return Weights.unpack((files("bridge.kb") / "priors.bin").read_bytes())
