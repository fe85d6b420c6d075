"""The Python half of `miai shell`: the position that the prompt is about, and its commands."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.resources import files
from itertools import groupby
from textwrap import fill, indent

from bridge.prolog.engine import Aborted, engine
from bridge.prolog.requests import Move, ShellRequests
from bridge.query.asking import begin
from bridge.query.idle import deep_tasks
from bridge.query.query import Options
from bridge.query.rulebook import rulebook
from bridge.workers.ahead import FlyingCorps
from graphboard.drawing import terminal
from graphboard.formats.text import check_output, write_text
from graphboard.kernel import port

from ..games import Game, open_game
from ..position import Position
from . import manual


class Shell(ShellRequests):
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
        self._rules = rules or []
        self._written: set[str] = set()
        self.options = Options(seconds, library, None, workers)

    def run(self) -> None:
        with engine() as self.prolog:
            self.prolog.serve(self)
            self.begin()
            self.prolog.call("miai_crossing", "extend", str(files("miai.shell") / "shell.pl"))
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
            self.corps.follow(self.position, deep_tasks(self.position, self.options.library))
            self.begin()

    def begin(self) -> list[object]:
        """Start a goal. Give the module that it runs in, and its budget."""
        if self.corps:
            self.corps.deliver(self.position)
        self.query = begin(self.prolog, self.position, self.options)
        return [rulebook(self.prolog).use(self._rules), self.query.budget]

    def remark(self) -> str:
        """Give what is to be said of the goal's certainty so far, if anything."""
        self.query.finish()
        evidence = self.query.evidence
        stated = f", if {' and '.join(evidence.assumptions)}" if evidence.assumed else ""
        if port.evidence.is_estimated:
            return f"estimated{stated}"
        return f"proved{stated}" if evidence.findings else ""

    def load(self, path: str, index: int) -> None:
        with self._changing():
            game = open_game(os.path.expanduser(path), index)
            self.position, self.game = game.position(), game

    def board(self, spec: str) -> None:
        with self._changing():
            self.position, self.game = Position(spec, ruleset=self.position.ruleset), None

    def play(self, moves: tuple[Move, ...]) -> None:
        with self._changing():
            position = self.position
            for move in moves:
                position = position.play([move.point], move.colour or None)
            self.position = position

    def undo(self) -> None:
        with self._changing():
            self.position = self.position.undo()

    def goto(self, move: int) -> None:
        with self._changing():
            self.position = (self.game or Game.of(self.position)).position(move)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        try:
            yield
        finally:
            self.begin()  # even a failed change may have moved the goban
        self._send_corps()

    def show(self, goal: str, path: str) -> str:
        try:
            if not goal:
                return terminal.text(self.position, colour=terminal.wants_colour())
            result = self.position.query(goal, rules=self._rules, **self.options._asdict())
            if path:
                self._write(path, result.svg())
            return result.drawing(terminal.wants_colour())
        finally:
            self.begin()

    def save(self, path: str) -> None:
        is_picture = path.lower().endswith(".svg")
        self._write(path, self.position.svg() if is_picture else self.position.sgf())

    def would_replace(self, path: str) -> bool:
        """Refuse what may never be replaced, and say whether anything else would be."""
        if not path:
            return False
        check_output(path := os.path.expanduser(path))
        return os.path.isfile(path) and os.path.realpath(path) not in self._written

    def _write(self, path: str, text: str) -> None:
        write_text(path := os.path.expanduser(path), text)
        self._written.add(os.path.realpath(path))

    def rules(self, paths: tuple[str, ...]) -> None:
        rules = [os.path.expanduser(path) for path in paths]
        rulebook(self.prolog).use(rules)
        self._rules = rules

    def help(self, name: str) -> str:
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
