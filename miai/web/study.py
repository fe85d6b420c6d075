"""A game's tree with a place in it, and the changes that the page makes there."""

from typing import Any

from graphboard.drawing import svg
from graphboard.drawing.scene import Scene
from graphboard.errors import MiaiError
from graphboard.formats.game import MOVES
from graphboard.formats.sgf import Node, make_node, make_tree, text_of
from graphboard.history import COLOURS, PASS
from graphboard.position import colour_number

from ..games import Game
from ..position import Position


class Study:
    """`path` has the branch that is taken at each node from the root: mostly 0."""

    def __init__(self, game: Game, path: list[int]) -> None:
        self.game = game
        self.path: list[int] = []
        self._tree, self._offset = game.tree, 0
        self._line = game.tree.sequence[:1]
        for branch in path:
            self.forward(branch)

    @classmethod
    def opened(cls, game: Game) -> "Study":
        """Go to where the game opens: a game's end, or a problem's start."""
        study, wanted = cls(game, []), len(game.position().moves)
        while following := study._following():
            wanted -= bool(following[0].keys() & MOVES.keys())
            if wanted < 0:
                break
            study.forward(0)
        return study

    def _following(self) -> list[Node]:
        rest = self._tree.sequence[self._offset + 1 : self._offset + 2]
        return rest or [child.sequence[0] for child in self._tree.children]

    def forward(self, branch: int) -> None:
        following = self._following()
        if not 0 <= branch < len(following):
            raise MiaiError("the game has no such variation")
        if self._offset + 1 < len(self._tree.sequence):
            self._offset += 1
        else:
            self._tree, self._offset = self._tree.children[branch], 0
        self._line.append(following[branch])
        self.path.append(branch)

    def to_the_end(self) -> None:
        while self._following():
            self.forward(0)

    @property
    def position(self) -> Position:
        *_, position = Game(make_tree(self._line), "the game", self.game.board).positions()
        # A file without PL shows whose turn it is by its first move.
        names = [name for node in self._following()[:1] for name in MOVES if name in node]
        if names and not position.moves and not self.game.get("PL"):
            return position.edit(to_play=COLOURS[MOVES[names[0]]])
        return position

    def play(self, move: str) -> None:
        before = self.position
        point = before.play([move]).step.point
        name = "BW"[before.to_play == "white"]
        for branch, node in enumerate(self._following()):
            if name in node and self.game.notation.point(node[name][0]) == point:
                return self.forward(branch)
        return self._add(make_node({name: self.game.notation.values[point]}))

    def edit(self, point: str, colour: str) -> None:
        """Put a stone of a colour on a point, or take it off if it is there."""
        before = self.position
        name = "AE" if before[point] == colour else ("AB", "AW")[colour_number(colour) - 1]
        black, white, empty = ([point] * (name == kind) for kind in ("AB", "AW", "AE"))
        before.edit(black, white, empty)  # it may be refused
        self._add(make_node({name: self.game.notation.values[before.board.number(point)]}))

    def _add(self, node: Node) -> None:
        tree, cut = self._tree, self._offset + 1
        if tree.sequence[cut:]:
            tree.children = [make_tree(tree.sequence[cut:], tree.children)]
            tree.sequence = tree.sequence[:cut]
        if tree.children:
            tree.children.append(make_tree([node]))
        else:
            tree.sequence.append(node)
        self.forward(len(self._following()) - 1)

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
            "comment": text_of(self._line[-1], "C"),
            "branches": [self._label(node, position) for node in self._following()],
        }

    def _label(self, node: Node, position: Position) -> str:
        values = [node[name][0] for name in MOVES if name in node]
        points = self.game.notation.points
        return position.move_name(points.get(values[0], PASS)) if values else "set-up"
