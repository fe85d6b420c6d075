"""What the player asks of the rules."""

from typing import Any

from graphboard.board.history import EMPTY
from graphboard.errors import MiaiError
from graphboard.play.tree_search import TreeSearch

from ..position import Position

REASONS = "to_play(_Colour), candidate(_Colour, Point, Value, Reason)"
CAPTURES = (
    "liberties(X, _N), _N =< 3, at_a_glance(best(capturable(X, _))),"
    "(at_a_glance(captured(X)) -> captured(X) ; best(capturable(X, _)))"
)
IN_VAIN = (
    "to_play(_Side), chain(_X, _Side), atari(_X), liberty(_X, Move),"
    "after([Move], (ladder(_X, _Chase), length(_Chase, _Length))), _Length >= 7"
)
ANSWER = "call_nth(chain_stone(X, _), 3), at_a_glance(best(escapes(X, Move))), Move \\== pass"
IS_ALL_WALLED = (
    "miai_subgames:proved_regions(_Regions, []),"
    "forall(member(region(_Points, _, _), _Regions), (length(_Points, _Size), _Size =< Largest))"
)
SECONDS_FOR_CAPTURES = 0.05  # they take a few milliseconds, which with less would lose games
NODES = 2_000  # for all the captures
SECONDS_FOR_ANY_REGION = 3  # with less, only those of up to 7 points are solved


class Knowledge:
    """`options` are those of `Position.query`."""

    def __init__(self, options: dict[str, Any]) -> None:
        self._options: dict[str, Any] = options | {"workers": 1}

    def reasons(self, position: Position, move: str) -> list[str]:
        """Return what the rules say for a move, the weightiest first."""
        if move in ("pass", "resign"):
            return []
        answers = position.query(REASONS, Point=move, **self._options).answers
        return [str(a["Reason"]) for a in sorted(answers, key=lambda answer: -answer["Value"])]

    def guide(self, search: TreeSearch, position: Position, seconds: float) -> None:
        """The network can't see the end of a long ladder, and overlooks some captures."""
        search.know(())
        if seconds >= SECONDS_FOR_CAPTURES:
            self._show_captures(search, position)
        search.forbid(_moves(position, IN_VAIN))

    def _show_captures(self, search: TreeSearch, position: Position) -> None:
        """Correct the owners by proofs of capture, and have a threat answered first."""
        found = position.query(CAPTURES, library=False, workers=1, nodes=NODES).proofs
        theorems = (theorem for one in found if not one.is_ko for theorem in one.theorems)
        captures = [theorem for theorem in theorems if theorem.winner != theorem.question.owner]
        search.know((theorem.question.first, theorem.proof) for theorem in captures)
        for theorem in captures:
            is_threat = theorem.question.mover == theorem.winner != position.step.to_play
            if is_threat and position.step.point in theorem.lens.colours:
                stone = position.board.names[theorem.question.first]
                search.favour(dict.fromkeys(_moves(position, ANSWER, X=stone), 2), least=0.25)

    def exact_move(self, position: Position, seconds: float) -> str | None:
        """Return the best move of an endgame that is solved."""
        is_late = position.colours.count(EMPTY) < len(position.board) / 2
        largest = 7 if seconds < SECONDS_FOR_ANY_REGION else 20
        if not (is_late and position.query(IS_ALL_WALLED, Largest=largest, library=False)):
            return None
        try:
            endgame = position.endgame(**self._options)
        except MiaiError:
            return None
        return endgame.move if endgame.certainty == "proved" else None


def _moves(position: Position, goal: str, **values: Any) -> list[int]:
    answers = position.query(goal, library=False, workers=1, **values).answers
    return [position.board.number(answer["Move"]) for answer in answers]
