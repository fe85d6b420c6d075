"""The commands that set up and change the position."""

import math
from itertools import islice

from graphboard.board.families import family_board, grid_size
from graphboard.board.history import PASS
from graphboard.board.position import colour_number
from graphboard.board.rulesets import Repetition, Ruleset, ruleset_named
from graphboard.errors import BoardError, FileError, IllegalMove, MiaiError
from graphboard.formats.text import located

from ..games import open_game
from ..position import Position
from .protocol import Command, whole_number

KATAGOS_CHINESE = "koSIMPLEscoreAREAtaxNONEsui0whbN"


class Table:
    """The position that a controller has made. A board from `--board` outlasts `boardsize`.

    Until the rules or the komi are stated, they are only the usual ones.
    """

    def __init__(
        self, position: Position, ruleset: str | None, keeps_board: bool, has_komi: bool = True
    ) -> None:
        self._position, self._has_komi = position, has_komi
        self._rules = ruleset_named(ruleset) if ruleset else None
        self._keeps_board = keeps_board and not grid_size(position.board)

    @property
    def position(self) -> Position:
        return self._position

    @position.setter
    def position(self, position: Position) -> None:
        self._position = position if self._has_komi else position.under(komi=position.usual_komi)

    def commands(self) -> dict[str, Command]:
        return {
            "boardsize": self.boardsize,
            "clear_board": self.clear_board,
            "komi": self.komi,
            "kgs-rules": lambda name: self.set_rules(ruleset_named(name)),
            "kata-set-rules": self.kata_set_rules,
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
        self.position = Position(board, ruleset=self.position.rules, komi=self.position.komi)

    def clear_board(self) -> None:
        old = self.position
        self.position = Position(old.board, ruleset=old.rules, komi=old.komi)

    def komi(self, word: str) -> None:
        try:
            komi = float(word)
        except ValueError:
            komi = math.nan
        if not math.isfinite(komi):
            raise MiaiError("syntax error")
        self._has_komi = True
        self.position = self.position.under(komi=komi)

    def set_rules(self, rules: Ruleset) -> None:
        self._rules = rules
        self.position = self.position.under(rules)

    def kata_set_rules(self, *words: str) -> None:
        """KataGo's plain `chinese` bans only the retaking of a ko, as China's referees do."""
        name = " ".join(words)
        self.set_rules(ruleset_named(KATAGOS_CHINESE if name.lower() == "chinese" else name))

    def play(self, colour: str, vertex: str) -> None:
        try:
            self.position = self._after(colour, vertex)
        except (IllegalMove, BoardError):
            raise MiaiError("illegal move") from None

    def is_legal(self, colour: str, vertex: str) -> int:
        try:
            self._after(colour, vertex)
        except IllegalMove:
            return 0
        return 1

    def _after(self, colour: str, vertex: str) -> Position:
        """A controller that names no rules may well allow a long cycle, such as a triple ko."""
        side = colour_number(self.colour(colour))
        point = PASS if vertex.lower() == "pass" else self.position.board.number(vertex)
        repetition = self._rules.repetition if self._rules else Repetition.SIMPLE_KO
        return self.position.after_move(side, point, repetition)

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
            game = open_game(path, board=board, ruleset=self._rules)
            move = len(game) if before is None else max(0, whole_number(before) - 1)
            *_, position = islice(game.positions(), move + 1)
            with located(game.name):
                position.check_liberties()
        except FileError as error:
            raise MiaiError(f"cannot load file: {error}") from None
        self._has_komi = True
        self.position = position
        return position.to_play
