"""The commands that make moves: handicaps, clocks, `genmove`, and analysis for boards to show."""

import threading
import time
from collections.abc import Iterator

from graphboard.board.families import handicap_points
from graphboard.errors import BoardError, IllegalMove, MiaiError

from ..playing.clock import Clock
from ..playing.player import Player, Variation
from ..position import Position
from .leela import read_request
from .protocol import Command, whole_number
from .table import Table

PONDER_SECONDS = 60  # most controllers never say that the opponent has resigned or left
ASIDES = ("time_left", "showboard", "name", "version", "known_command", "list_commands")
GOGUI = (
    "plist/Dead stones/final_status_list dead",
    "string/Score/final_score",
    "string/Why this move/miai-explain",
    "gfx/Ownership/miai-ownership",
    *(f"plist/{name.capitalize()}/miai-points {name}" for name in ("eye", "moyo", "territory")),
)


class Playing:
    def __init__(self, table: Table, player: Player, ponders: bool) -> None:
        self.table, self.player, self._ponders = table, player, ponders
        self.clock: Clock | None = None
        self._times: tuple[int, int, int] | None = None
        self._has_periods = False  # Japanese byo-yomi, whose `time_left` counts them, not stones

    def commands(self) -> dict[str, Command]:
        return {
            "clear_board": self.clear_board,
            "genmove": lambda colour: self.genmove(colour, cleans_up=False),
            "kgs-genmove_cleanup": lambda colour: self.genmove(colour, cleans_up=True),
            "reg_genmove": lambda colour: self.player.advise(self._turn(colour)).move.upper(),
            "fixed_handicap": self.fixed_handicap,
            "place_free_handicap": self.place_free_handicap,
            "set_free_handicap": self.set_free_handicap,
            "time_settings": self.time_settings,
            "kgs-time_settings": self.kgs_time_settings,
            "time_left": self.time_left,
            "kgs-game_over": lambda: None,
            "lz-analyze": self.lz_analyze,
            "gogui-analyze_commands": lambda: "\n".join(GOGUI),
            "miai-explain": lambda: self.player.advise(self.table.position),
            "miai-ownership": self.ownership,
            "miai-points": self.points,
        }

    def heed(self, command: str) -> None:
        """Any other command ends the opponent's turn, or the game, and so the pondering."""
        if command not in ASIDES:
            self.player.rest()

    def clear_board(self) -> None:
        self.table.clear_board()
        self.clock = self._times and Clock(*self._times)

    def _turn(self, colour: str) -> Position:
        return self.table.position.edit(to_play=self.table.colour(colour))

    def genmove(self, colour: str, cleans_up: bool) -> str:
        start, position = time.monotonic(), self._turn(colour)
        seconds = self.clock.budget(position) if self.clock else None
        move = self.player.advise(position, seconds, cleans_up=cleans_up).move
        if move != "resign":
            self.table.play(colour, move)
            if self._ponders and move != "pass":
                self.player.ponder(self.table.position, PONDER_SECONDS)
        if self.clock:
            self.clock.spend(position.to_play, time.monotonic() - start)
        return move if move in ("pass", "resign") else move.upper()

    def fixed_handicap(self, count: str) -> str:
        try:
            points = handicap_points(self.table.position.board, whole_number(count))
        except BoardError:
            raise MiaiError("invalid number of stones") from None
        return self._give(points)

    def place_free_handicap(self, count: str) -> str:
        return self._give(self.player.handicap(self._empty_board(), whole_number(count)))

    def _give(self, points: list[str]) -> str:
        self.set_free_handicap(*points)
        self.table.position = self.table.position.declaring(len(points))
        return " ".join(points).upper()

    def set_free_handicap(self, *points: str) -> None:
        """Sabaki sends any set-up's black stones so. The moves that follow show which it is."""
        try:
            position = self._empty_board().edit(black=points, to_play="white")
        except (BoardError, IllegalMove):
            raise MiaiError("bad vertex list") from None
        if len(position.black) != len(points) or len(points) < 2:
            raise MiaiError("bad vertex list")
        self.table.position = position.declaring(None)

    def _empty_board(self) -> Position:
        if any(self.table.position.colours):
            raise MiaiError("board not empty")
        return self.table.position

    def time_settings(self, main: str, period: str, stones: str) -> None:
        times = whole_number(main), whole_number(period), whole_number(stones)
        is_timed = times[2] if times[1] else times[0]  # a period for no stones means no limit
        self._times = (times[0], times[1], times[1] and times[2]) if is_timed else None
        self.clock, self._has_periods = self._times and Clock(*self._times), False

    def kgs_time_settings(
        self, system: str, main: str = "0", period: str = "0", n: str = "0"
    ) -> None:
        if system not in ("none", "absolute", "byoyomi", "canadian"):
            raise MiaiError("syntax error")
        self.time_settings(main, period, "1" if system == "byoyomi" else n)
        self._has_periods = system == "byoyomi"

    def time_left(self, colour: str, seconds: str, stones: str) -> None:
        self.clock = self.clock or Clock(0, 0, 0)
        count = min(1, whole_number(stones)) if self._has_periods else whole_number(stones)
        whole, _, _ = seconds.partition(".")
        self.clock.set(self.table.colour(colour), whole_number(whole), count)

    def lz_analyze(self, *words: str) -> object:
        """Report on the moves every so many hundredths of a second, until the next command."""
        asked = read_request(self.table, words)
        self.player.ponder(asked.position, among=asked.moves)

        def stream(stop: threading.Event) -> Iterator[str]:
            while not stop.wait(max(5, asked.interval) / 100):
                variations = enumerate(self.player.variations(asked.position)[: asked.most])
                yield " ".join(_info(n, v) for n, v in variations if v.visits or n < asked.fewest)
            self.player.rest()

        return stream

    def ownership(self) -> str:
        answers = self.table.position.query("ownership(Point, Lead)").answers
        return "INFLUENCE " + " ".join(f"{a['Point'].upper()} {a['Lead']:.2f}" for a in answers)

    def points(self, kind: str) -> str:
        if kind not in ("eye", "moyo", "territory"):
            raise MiaiError("syntax error")
        answers = self.table.position.query(f"{kind}(_, Points)").answers
        return " ".join(point for answer in answers for point in answer["Points"]).upper()


def _info(order: int, variation: Variation) -> str:
    line = [move if move == "pass" else move.upper() for move in variation.line]
    rates = f"winrate {variation.win_rate * 1e4:.0f} prior {variation.prior * 1e4:.0f}"
    figures = f"visits {variation.visits} {rates} order {order}"
    return f"info move {line[0]} {figures} pv {' '.join(line)}"
