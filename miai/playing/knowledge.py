"""What the player asks of the rules."""

from typing import Any

from graphboard.board.history import EMPTY
from graphboard.errors import MiaiError

from ..position import Position

REASONS = "to_play(_Colour), candidate(_Colour, Point, Value, Reason)"
IN_VAIN = (
    "to_play(_Side), chain(_X, _Side), atari(_X), liberty(_X, Move),"
    "after([Move], (ladder(_X, _Chase), length(_Chase, _Length))), _Length >= 7"
)
IS_ALL_WALLED = (
    "miai_subgames:proved_regions(_Regions, []),"
    "forall(member(region(_Points, _, _), _Regions), (length(_Points, _Size), _Size =< Largest))"
)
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

    def lost_ladders(self, position: Position) -> list[str]:
        """Return the moves that run in a long ladder, whose end the network can't see."""
        answers = position.query(IN_VAIN, library=False).answers
        return [answer["Move"] for answer in answers]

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
