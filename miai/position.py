"""The position that users hold: one that can also be asked, drawn and saved."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from bridge.query.asking import ask
from bridge.query.query import Options
from bridge.query.rulebook import Rules
from graphboard.board import position
from graphboard.board.board import Board
from graphboard.board.position import Points
from graphboard.board.rulesets import CHINESE, Ruleset
from graphboard.drawing import svg, terminal
from graphboard.formats import graphs
from graphboard.formats.saving import record_of
from graphboard.formats.text import FilePath

from .result import Result

if TYPE_CHECKING:
    import networkx as nx

    from .counting.endgame import Endgame
    from .counting.score import Score


class Position(position.Position):
    """Stones on a board. It is a value: `play` and `edit` return a new position."""

    __slots__ = ()

    def __init__(
        self,
        board: Board | nx.Graph[Any] | FilePath | int = 19,
        black: Points = (),
        white: Points = (),
        *,
        to_play: str = "black",
        ruleset: str | Ruleset = CHINESE,
        komi: float | None = None,
    ) -> None:
        board = graphs.board(board)
        super().__init__(board, black, white, to_play=to_play, ruleset=ruleset, komi=komi)

    def query(
        self,
        goal: str,
        /,
        *,
        rules: Rules = None,
        seconds: float | None = None,
        nodes: int | None = None,
        library: FilePath | bool = True,
        workers: int | None = None,
        **given: object,
    ) -> Result:
        """Ask a Prolog goal. Keywords that name its variables give them values, as data.

        `rules` are Prolog files that add predicates or override ours. `seconds` or `nodes`
        replaces the default budget. `library` is the pattern library's file, or False for none.
        Raises QueryError if the goal is wrong.
        """
        result: Result = ask(
            self, goal, given, rules, Options(seconds, library, nodes, workers), Result
        )
        return result

    def score(self, dead: Points | None = None, **options: Any) -> Score:
        """Count the board. `dead` names the dead chains; by default they are worked out."""
        from .counting.score import score  # which a plain query starts faster without

        return score(self, dead, options)

    def endgame(self, **options: Any) -> Endgame:
        """Value each region that is still to be played, and find the best move."""
        from .counting.endgame import endgame

        return endgame(self, options)

    def sgf(self) -> str:
        """Return the game that led here, with all of the record that it was opened from."""
        return record_of(self).sgf()

    def save(self, path: FilePath) -> None:
        """Write `sgf`, which carries its board unless that is a grid."""
        record_of(self).save(path)

    def svg(self) -> str:
        return svg.svg(self)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return terminal.text(self)
