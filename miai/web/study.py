"""A game's tree with a place in it, and the changes that the page makes there."""

from typing import Any

from graphboard.board.history import COLOURS, PASS
from graphboard.board.position import colour_number
from graphboard.drawing import svg
from graphboard.drawing.scene import Scene
from graphboard.formats.remarks import SIDES
from graphboard.formats.saving import UNSAID
from graphboard.formats.sgf import MOVES, Node, has_move, make_node, make_tree, text_of
from graphboard.formats.walk import Walk

from ..games import Game
from ..position import Position


class Study(Walk):
    """`path` has the branch that is taken at each node from the root: mostly 0."""

    def __init__(self, game: Game, path: list[int]) -> None:
        super().__init__(game.tree, game.notation)
        self.game = game
        for branch in path:
            self.forward(branch)

    @classmethod
    def opened(cls, game: Game) -> "Study":
        """Go to where the game opens: a game's end, or a problem's start."""
        study, left = cls(game, []), len(game.position().moves)
        left -= study.moves
        for node in study.along(game.opening[1]):
            if (left := left - has_move(node)) < 0:
                break
        return study

    def to_the_end(self) -> None:
        while self.following():
            self.forward(0)

    @property
    def position(self) -> Position:
        line = Game(make_tree(self.line), "the game", self.game.board)
        position = line.position(len(line))
        # A file without PL shows whose turn it is by its first move.
        names = [name for node in self.following()[:1] for name in MOVES if name in node]
        if names and not position.moves and self.game.get("PL").lower() not in SIDES:
            return position.edit(to_play=COLOURS[MOVES[names[0]]])
        return position

    def play(self, move: str) -> None:
        before = self.position
        self._change("BW"[before.to_play == "white"], before.play([move]).step.point)

    def edit(self, point: str, colour: str) -> None:
        """Put a stone of a colour on a point, or take it off if it is there."""
        before = self.position
        name = "AE" if before[point] == colour else ("AB", "AW")[colour_number(colour) - 1]
        black, white, empty = ([point] * (name == kind) for kind in ("AB", "AW", "AE"))
        before.edit(black, white, empty)  # it may be refused
        self._change(name, before.board.number(point))

    def _change(self, name: str, point: int) -> None:
        self.add(make_node({name: self.game.notation.values[point]}))
        if "OPEN" in self.game.header:
            self.open_here()

    def end_in(self, result: str) -> None:
        """Note how the main line ends. Only a result of our own is ever replaced."""
        is_open = self.game.get("RE") in UNSAID or self.game.get("AP").startswith("miai")
        if is_open and not (self.following() or any(self.variation)):
            self.game.set({"RE": result})

    def view(self) -> dict[str, Any]:
        """Return all that the page shows, and all that it must send back."""
        position = self.position
        moves = [move for _, move in position.moves]
        places = zip(position.board.names, Scene(position.board).places, strict=True)
        return {
            "sgf": self.game.sgf(),
            "path": self.path,
            "svg": svg.svg(position),
            "points": [[name, x * svg.UNIT, y * svg.UNIT] for name, (x, y) in places],
            "to_play": position.to_play,
            "move_number": len(moves),
            "is_over": moves[-2:] == ["pass", "pass"],
            "prisoners": position.prisoners,
            "rules": f"{position.ruleset.title()} rules, komi {position.komi:g}",
            "players": " against ".join(filter(None, map(self.game.get, ("PB", "PW")))),
            "comment": text_of(self.line[-1], "C"),
            "branches": [self._label(node, position) for node in self.following()],
        }

    def _label(self, node: Node, position: Position) -> str:
        values = [node[name][0] for name in MOVES if name in node]
        points = self.game.notation.points
        return position.move_name(points.get(values[0], PASS)) if values else "set-up"
