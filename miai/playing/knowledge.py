"""What the player asks of the rules."""

from typing import Any

from graphboard.board.history import EMPTY
from graphboard.errors import MiaiError
from graphboard.proof.proofs import Proof

from ..position import Position

REASONS = "to_play(_Colour), candidate(_Colour, Point, Value, Reason)"
CAPTURES = "liberties(_X, _N), _N =< 3, at_a_glance((best(capturable(_X, _)), captured(_X))), fail"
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

    def captures(self, position: Position) -> list[tuple[int, Proof]]:
        """Return each stone that is proved to be captured, with either side first, and the proof.
        The network overlooks some, and can't see the end of a long ladder."""
        return [
            (theorem.question.first, theorem.proof)
            for finding in position.query(CAPTURES, library=False, workers=1).proofs
            for theorem in finding.theorems
            if theorem.winner != theorem.question.owner and not finding.is_ko
        ]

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
