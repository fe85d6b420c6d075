"""The strong network's weights, and a window of a position for it to look at."""

import threading
import zlib
from functools import lru_cache

from ..board.board import Board
from ..board.history import Cursor
from ..board.position import Position
from ..errors import MiaiError
from ..kernel import Window, window_shape

SIZE = window_shape().rows * window_shape().width  # bytes


def unpack(data: bytes) -> bytes:
    try:
        weights = zlib.decompressobj().decompress(data, SIZE + 1)
    except zlib.error:
        weights = b""
    if len(weights) != SIZE:
        raise MiaiError("these are not weights from `miai learn` of version 0.4 or later")
    return weights


def pack(weights: bytes) -> bytes:
    return zlib.compress(weights, 9)


def window_on(position: Position, weights: bytes) -> Window:
    """Return the board's window, whose own goban is set to a position until the next call."""
    cursor, window = _windows.on(position.board, weights)
    goban = cursor.seek(position.step)
    goban.suicide, goban.repetition = position.rules.suicide, position.rules.repetition
    return window


def _new_window(board: Board, weights: bytes) -> tuple[Cursor, Window]:
    cursor = Cursor(board)
    return cursor, Window(cursor.goban, weights)


class _Windows(threading.local):
    """Each thread has its own, for the boards that it used last."""

    def __init__(self) -> None:
        self.on = lru_cache(maxsize=16)(_new_window)


_windows = _Windows()
