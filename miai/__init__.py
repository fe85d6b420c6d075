"""Ask Prolog about a Go position on any graph.

>>> import miai
>>> position = miai.Position(miai.board("round:9"), black="a5 b5")
>>> position.query("miai_connected(a5, Y)").answers
[{'Y': 'b5'}]
"""

try:
    from bridge.prolog.engine import PrologMissing
except ModuleNotFoundError as error:
    hidden, _, inner = (error.name or "").partition(".")
    if inner and hidden in ("bridge", "graphboard"):
        error.add_note(f"A file or folder of yours hides miai's package `{hidden}`. Rename yours.")
    raise
from bridge.library.library import SHIPPED as SHIPPED_LIBRARY
from bridge.prolog.messages import QueryError
from graphboard.board.board import Board
from graphboard.board.position import Chain
from graphboard.errors import BoardError, FileError, FileWarning, IllegalMove, MiaiError
from graphboard.formats.graphs import board
from graphboard.search.finding import Finding
from graphboard.values.games import Value

from .games import Game, diagram, games, load, read
from .learnt import add_pattern, patterns
from .playing.player import Player
from .position import Position
from .problems.explaining import explain
from .result import Result
from .runs.running import ask_all, check, find, mine, review, solve

__all__ = [
    "SHIPPED_LIBRARY",
    "Board",
    "BoardError",
    "Chain",
    "FileError",
    "FileWarning",
    "Finding",
    "Game",
    "IllegalMove",
    "MiaiError",
    "Player",
    "Position",
    "PrologMissing",
    "QueryError",
    "Result",
    "Value",
    "add_pattern",
    "ask_all",
    "board",
    "check",
    "diagram",
    "explain",
    "find",
    "games",
    "load",
    "mine",
    "patterns",
    "read",
    "review",
    "solve",
]
