"""A game's tree with a place in it, and the changes that the page makes there."""

from typing import Any

from graphboard.board.history import COLOURS, PASS
from graphboard.board.position import colour_number
from graphboard.formats.remarks import SIDES
from graphboard.formats.saving import UNSAID
from graphboard.formats.sgf import MOVES, Node, has_move, make_node, make_tree
from graphboard.formats.walk import Walk

from ..games import Game
from ..playing.facts import resignation
from ..position import Position

TERRITORY = {"black": "TB", "white": "TW"}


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

    def at_move(self, number: int) -> "Study":
        """Return the place after so many moves, on the line that goes through this one."""
        study, branches = Study(self.game, []), iter(self.path)
        while study.following() and study.moves < number:
            study.forward(next(branches, 0))
        return study

    def taken_back(self, side: str) -> "Study":
        """Remove a resignation, or else the main line from the last move of a side."""
        is_resigned = self.game.get("RE").endswith("+R")
        self.game.set({"RE": "?"})
        names = {"black": "B", "white": "W"}.get(side, "BW")
        own = [depth for depth, node in enumerate(self.line) if depth and node.keys() & set(names)]
        if is_resigned or not own:
            return self
        study = Study(self.game, self.path[: own[-1] - 1])
        study.cut_off()
        if "OPEN" in self.game.header:
            study.open_here()
        return study

    def branched_off(self) -> "Study":
        """Return the end of a new game, whose only line is that which leads here."""
        nodes = [dict(node) for node in self.line]
        nodes[0] |= make_node(
            {"RE": "?", "PL": self.position.to_play[0].upper()} if not self.moves else {"RE": "?"}
        )
        nodes[0] |= make_node({"OPEN": str(self.moves)})
        study = Study(Game(make_tree(nodes), "the game", self.game.board), [])
        study.to_the_end()
        return study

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

    def resign(self, loser: str) -> None:
        self._end_in(resignation(loser))

    def count(self, result: str, territory: dict[str, list[str]]) -> None:
        """Note the result, and each side's territory, which shows the stones that are dead."""
        values, number = self.game.notation.values, self.game.board.number
        for side, name in TERRITORY.items():
            self.line[-1][name] = make_node(
                {name: [values[number(p)] for p in territory[side]] or ""}
            )[name]
        self._end_in(result)

    def dead(self, position: Position) -> list[str] | None:
        """Return the stones that the record counts as dead here, or None if it has no count."""
        node, names = self.line[-1], position.board.names
        if not node.keys() & TERRITORY.values():
            return None
        return [
            names[point]
            for side, name in TERRITORY.items()
            for point in self.game.notation.point_list([v for v in node.get(name, []) if v])
            if position[names[point]] not in (None, side)
        ]

    def _end_in(self, result: str) -> None:
        """Note how the main line ends. Only a result of our own is ever replaced."""
        is_open = self.game.get("RE") in UNSAID or self.game.get("AP").startswith("miai")
        if (is_open or "OPEN" in self.game.header) and not (
            self.following() or any(self.variation)
        ):
            self.game.set({"RE": result})

    def forks(self) -> list[dict[str, Any]]:
        """Return each choice on the line that goes through this place, with the branch it takes."""
        walk, branches, forks = Study(self.game, []), iter(self.path), []
        while following := walk.following():
            taken = next(branches, 0)
            if len(following) > 1:
                place = {"move_number": walk.moves + 1, "path": list(walk.path), "taken": taken}
                forks.append(place | {"labels": list(map(self._label, following))})
            walk.forward(taken)
        return forks

    def _label(self, node: Node) -> str:
        points = [self.game.notation.points.get(node[n][0], PASS) for n in MOVES if n in node]
        return (
            "set-up"
            if not points
            else "pass"
            if points[0] == PASS
            else self.game.board.names[points[0]]
        )
