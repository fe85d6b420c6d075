"""The commands that set up and change the position."""

import math

from graphboard.errors import BoardError, FileError, IllegalMove, MiaiError
from graphboard.families import family_board, grid_size

from ..games import open_game
from ..position import Position
from .protocol import Command, whole_number


class Table:
    """The position that a controller has made. A board from `--board` outlasts `boardsize`."""

    def __init__(self, position: Position, ruleset: str | None, keeps_board: bool) -> None:
        self.position = position
        self._ruleset = ruleset
        self._keeps_board = keeps_board and not grid_size(position.board)

    def commands(self) -> dict[str, Command]:
        return {
            "boardsize": self.boardsize,
            "clear_board": self.clear_board,
            "komi": self.komi,
            "play": self.play,
            "undo": self.undo,
            "loadsgf": self.loadsgf,
            "showboard": lambda: f"\n{self.position}",
            "is_legal": self.is_legal,
            "list_stones": self.list_stones,
            "captures": lambda colour: self.position.prisoners[self.colour(colour)],
        }

    def colour(self, word: str) -> str:
        colour = {"b": "black", "w": "white"}.get(word.lower(), word.lower())
        if colour not in ("black", "white"):
            raise MiaiError("syntax error")
        return colour

    def point(self, word: str) -> str:
        board = self.position.board
        return board.names[board.number(word)]

    def boardsize(self, columns: str, rows: str | None = None) -> None:
        size = whole_number(columns), whole_number(rows or columns)
        try:
            board = self.position.board if self._keeps_board else family_board("grid", *size)
        except BoardError:
            raise MiaiError("unacceptable size") from None
        self.position = Position(board, ruleset=self.position.ruleset, komi=self.position.komi)

    def clear_board(self) -> None:
        old = self.position
        self.position = Position(old.board, ruleset=old.ruleset, komi=old.komi)

    def komi(self, word: str) -> None:
        try:
            komi = float(word)
        except ValueError:
            komi = math.nan
        if not math.isfinite(komi):
            raise MiaiError("syntax error")
        self.position = self.position.under(komi=komi)

    def play(self, colour: str, vertex: str) -> None:
        try:
            self.position = self.position.play([vertex], self.colour(colour))
        except (IllegalMove, BoardError):
            raise MiaiError("illegal move") from None

    def is_legal(self, colour: str, vertex: str) -> int:
        try:
            self.position.play([vertex], self.colour(colour))
        except IllegalMove:
            return 0
        return 1

    def undo(self) -> None:
        position = self.position
        if not position.moves:
            raise MiaiError("cannot undo")
        while position.last_move is None:  # edits since the move go with it
            position = position.undo()
        self.position = position.undo()

    def list_stones(self, colour: str) -> str:
        return " ".join(getattr(self.position, self.colour(colour))).upper()

    def loadsgf(self, path: str, before: str | None = None) -> str:
        """Load a game up to its end, or to just before a move. Reply with the side to play."""
        board = self.position.board if self._keeps_board else None
        try:
            game = open_game(path, board=board, ruleset=self._ruleset)
            move = len(game) if before is None else max(0, whole_number(before) - 1)
            self.position = game.position(min(move, len(game)))
        except FileError as error:
            raise MiaiError(f"cannot load file: {error}") from None
        return self.position.to_play
