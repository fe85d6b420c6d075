"""A game against a person at the terminal."""

from graphboard.drawing import terminal
from graphboard.errors import MiaiError

from ..position import Position
from .player import Player

HELP = "Give a point such as d4, or: pass, undo, hint, score, save FILE, resign, quit"


class Session:
    """With a `record`, the game is saved there after every move."""

    def __init__(self, position: Position, player: Player, side: str, record: str | None) -> None:
        self.position, self.player, self.side, self.record = position, player, side, record
        self._is_over = False

    def run(self) -> None:
        print(HELP)
        while not self._is_over:
            if [move for _, move in self.position.moves[-2:]] == ["pass", "pass"]:
                score = self.position.score()
                print(
                    terminal.text(self.position, score.overlay(), terminal.wants_colour()),
                    score,
                    sep="\n",
                )
                return
            if self.position.to_play == self.side:
                self._ask()
            else:
                self._answer()
        print(f"the game is in {self.record}" if self.record and self.position.moves else "")

    def _answer(self) -> None:
        advice = self.player.advise(self.position)
        print(f"miai: {advice}")
        if advice.move == "resign":
            self._is_over = True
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
        if word in ("quit", "resign"):
            self._is_over = True
        elif word == "undo":
            self._go_to(self._before_own_move())
        elif word == "hint":
            print(self.player.advise(self.position))
        elif word == "score":
            print(self.position.score())
        elif word == "save" and rest:
            self.position.save(rest)
            print(f"saved: `miai play {rest} --as {self.side}` goes on from here")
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
            position.save(self.record)
