"""The Python half of `miai shell`: the position that the prompt is about, and its commands."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib.resources import files
from itertools import groupby
from textwrap import fill, indent

from bridge import manual
from bridge.inquiry import Inquiry, Options
from bridge.prolog import Aborted, Service, engine
from bridge.rulebook import rulebook
from bridge.workers.ahead import DEEP_READINGS, FlyingCorps, deep_tasks
from graphboard.drawing import terminal
from graphboard.formats.text import check_output, write_text
from graphboard.kernel import port

from .games import Game, open_game
from .position import Position


class Shell:
    def __init__(
        self,
        position: Position,
        game: Game | None,
        rules: list[str] | None,
        seconds: float | None,
        library: str | bool,
        workers: int | None,
    ) -> None:
        self.position = position
        self.game = game
        self.corps: FlyingCorps | None = None
        self.rules = rules or []
        self._written: set[str] = set()
        self.options = Options(seconds, library, None, workers)

    def run(self) -> None:
        changes: dict[str, Callable[..., Position]] = {
            "load": self._load,
            "board": lambda spec: self._forget_game(Position(spec, ruleset=self.position.ruleset)),
            "play": self._play,
            "undo": lambda: self.position.undo(),
            "goto": lambda move: (self.game or Game.of(self.position)).position(int(move)),
        }
        with engine() as self.prolog:
            self.prolog.services |= {name: self._changing(to) for name, to in changes.items()}
            self.prolog.services |= {
                "begin": self._begin,
                "remark": self._remark,
                "show": self._show,
                "save": self._save,
                "would_replace": self._would_replace,
                "rules": self._use_rules,
                "help": self._help,
            }
            self._begin()
            self.prolog.call("miai_crossing", "extend", str(files("bridge") / "shell.pl"))
            self.prolog.call("miai_shell", "set_up")
            if sys.stdin.isatty() and self.options.workers != 1:
                self.corps = FlyingCorps()
                self._send_corps()
            while True:
                with suppress(Aborted):  # abort/0 unwinds the whole toplevel
                    self.prolog.call("miai_shell", "toplevel")
                    return

    def _send_corps(self) -> None:
        if self.corps:
            plan = self.position.query(DEEP_READINGS, library=False).answers[0]["Plan"]
            self.corps.follow(
                self.position, deep_tasks(self.position, plan, self.inquiry.library_path)
            )
            self._begin()

    def _begin(self) -> list[object]:
        """Start a goal. Give the module that it runs in, and its budget."""
        if self.corps:
            self.corps.deliver(self.position)
        self.inquiry = Inquiry(self.prolog, self.position, self.options)
        return [rulebook(self.prolog).use(self.rules), self.inquiry.budget]

    def _remark(self) -> str:
        """Give what is to be said of the goal's certainty so far, if anything."""
        self.inquiry.finish()
        grounds = self.inquiry.grounds
        stated = f", if {' and '.join(grounds.assumptions)}" if grounds.assumed else ""
        if port.evidence.is_estimated:
            return f"estimated{stated}"
        return f"proved{stated}" if grounds.findings else ""

    def _changing(self, change: Callable[..., Position]) -> Service:
        def service(*arguments: str) -> bool:
            try:
                self.position = change(*arguments)
            finally:
                self._begin()  # even a failed change may have moved the goban
            self._send_corps()
            return True

        return service

    def _load(self, path: str, index: str) -> Position:
        game = open_game(os.path.expanduser(path), int(index))
        position = game.position()
        self.game = game
        return position

    def _forget_game(self, position: Position) -> Position:
        self.game = None
        return position

    def _play(self, *moves: str) -> Position:
        position = self.position
        for colour, point in zip(moves[::2], moves[1::2], strict=True):
            position = position.play([point], colour or None)
        return position

    def _show(self, goal: str = "", path: str = "") -> str:
        try:
            if not goal:
                return terminal.text(self.position, colour=terminal.wants_colour())
            result = self.position.query(goal, rules=self.rules, **self.options._asdict())
            if path:
                self._write(path, result.svg())
            return result.drawing(terminal.wants_colour())
        finally:
            self._begin()

    def _save(self, path: str) -> bool:
        is_picture = path.lower().endswith(".svg")
        self._write(path, self.position.svg() if is_picture else self.position.sgf())
        return True

    def _would_replace(self, path: str) -> bool:
        """Refuse what may never be replaced, and say whether anything else would be."""
        if not path:
            return False
        check_output(path := os.path.expanduser(path))
        return os.path.isfile(path) and os.path.realpath(path) not in self._written

    def _write(self, path: str, text: str) -> None:
        write_text(path := os.path.expanduser(path), text)
        self._written.add(os.path.realpath(path))

    def _use_rules(self, *paths: str) -> bool:
        rules = [os.path.expanduser(path) for path in paths]
        rulebook(self.prolog).use(rules)
        self.rules = rules
        return True

    def _help(self, name: str = "") -> str:
        if name:
            found = [entry for entry in manual.entries() if entry.name == name]
            return "\n\n".join(f"{entry.modes}\n{indent(entry.text, '    ')}" for entry in found)
        levels = [
            fill(
                " ".join(dict.fromkeys(entry.name for entry in entries)),
                initial_indent=f"{level:20}",
                subsequent_indent=" " * 20,
                width=78,
            )
            for level, entries in groupby(manual.entries(), key=lambda entry: entry.level)
        ]
        return "\n".join([*levels, "", "help(Name) says more about each."])
