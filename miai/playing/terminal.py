"""A game against a person at the terminal."""

import os

from graphboard.drawing import terminal
from graphboard.errors import MiaiError
from graphboard.formats.saving import record_of

from ..position import Position
from .facts import game_facts, resignation
from .player import Player

HELP = "Give a point such as d4, or: pass, undo, hint, score, save FILE, resign, quit"


class Session:
    """With a `record`, the game is saved there after every move."""

    def __init__(self, position: Position, player: Player, side: str, record: str | None) -> None:
        self.position, self.player, self.side, self.record = position, player, side, record
        names = ("Human", player.name)[:: 1 if side == "black" else -1]
        self._facts = game_facts(*names)
        self._saved: set[str] = set()
        self._is_over = False

    def run(self) -> None:
        print(HELP)
        self._go_to(self.position)
        while not self._is_over:
            if [move for _, move in self.position.moves[-2:]] == ["pass", "pass"]:
                score = self.position.score()
                drawing = terminal.text(self.position, score.overlay(), terminal.wants_colour())
                print(drawing, score, sep="\n")
                self._end(score.result)
            elif self.position.to_play == self.side:
                self._ask()
            else:
                self._answer()
        print(f"the game is in {self.record}" if self.record else "")

    def _answer(self) -> None:
        advice = self.player.advise(self.position)
        print(f"miai: {advice}")
        if advice.move == "resign":
            self._end(resignation(self.position.to_play))
        else:
            self._go_to(self.position.play([advice.move]))

    def _ask(self) -> None:
        print(terminal.text(self.position, colour=terminal.wants_colour()))
        before = self.position
        while self.position is before and not self._is_over:
            try:
                word, _, rest = input(f"{self.side}> ").strip().partition(" ")
                self._obey(word.lower(), rest.strip())
            except EOFError:
                self._is_over = True
            except MiaiError as error:
                print(error)

    def _obey(self, word: str, rest: str) -> None:
        if word == "quit":
            self._is_over = True
        elif word == "resign":
            self._end(resignation(self.side))
        elif word == "undo":
            self._go_to(self._before_own_move())
        elif word == "hint":
            print(self.player.advise(self.position))
        elif word == "score":
            print(self.position.score())
        elif word == "save" and rest:
            self._save_as(os.path.expanduser(rest))
        elif word in ("", "help", "save"):
            print(HELP)
        else:
            self._go_to(self.position.play([word]))

    def _before_own_move(self) -> Position:
        moves, position = self.position.moves, self.position
        own = [number for number, (colour, _) in enumerate(moves) if colour == self.side]
        if not own:
            raise MiaiError("there is nothing to undo")
        while len(position.moves) > own[-1]:
            position = position.undo()
        return position

    def _go_to(self, position: Position) -> None:
        self.position = position
        if self.record:
            self._save(self.record)

    def _end(self, result: str) -> None:
        self._facts["RE"], self._is_over = result, True
        self._go_to(self.position)

    def _save_as(self, path: str) -> None:
        if os.path.isfile(path) and os.path.realpath(path) not in self._saved:
            answer = input(f"{path} exists. Replace it? (y/n) ")
            if answer.strip().lower() not in ("y", "yes"):
                print("not saved")
                return
        self._save(path)
        print(f"saved: `miai play {path} --as {self.side}` goes on from here")

    def _save(self, path: str) -> None:
        record_of(self.position, self._facts).save(path)
        self._saved.add(os.path.realpath(path))
