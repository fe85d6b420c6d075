"""What the player asks of the rules before it searches."""

import weakref
from typing import Any, NamedTuple

from bridge.query.idle import deep_tasks
from bridge.workers.ahead import FlyingCorps
from graphboard.board.history import EMPTY
from graphboard.errors import MiaiError
from graphboard.proof.proofs import Proof

from ..position import Position

CANDIDATES = "to_play(_Colour), candidate(_Colour, Point, Value, Reason)"
IS_ALL_WALLED = (
    "miai_subgames:proved_regions(_Regions, []),"
    "forall(member(region(_Points, _, _), _Regions), (length(_Points, _Size), _Size =< Largest))"
)
SECONDS_FOR_ANY_REGION = 3  # with less, only those of up to 7 points are solved


class Candidate(NamedTuple):
    value: float
    reasons: list[str]  # the weightiest first


class Knowledge:
    """`options` are those of `Position.query`. With `workers` above 1 there is a flying corps."""

    def __init__(self, options: dict[str, Any]) -> None:
        self._options: dict[str, Any] = options | {"workers": 1}
        self._corps = FlyingCorps() if (options.get("workers") or 1) > 1 else None
        if self._corps:
            weakref.finalize(self, self._corps.close)

    def candidates(self, position: Position, seconds: float) -> dict[str, Candidate]:
        answers = position.query(CANDIDATES, seconds=seconds, **self._options).answers
        found: dict[str, Candidate] = {}
        for answer in sorted(answers, key=lambda answer: -answer["Value"]):
            value, reasons = found.get(answer["Point"], (0, []))
            reasons = [*reasons, str(answer["Reason"])]
            found[answer["Point"]] = Candidate(value + answer["Value"], reasons)
        return found

    def proofs(self, position: Position, seconds: float) -> list[Proof]:
        """Return the results that stand whoever moves, each with its loser to move."""
        if self._corps:
            self._corps.deliver(position)
        result = position.query("settled_fight(_, _), fail", seconds=seconds, **self._options)
        readings = (finding.reading for finding in result.proofs)
        proofs = (r.proof for r in readings if not r.rival and not r.footprint)
        return sorted((p for p in proofs if p.mover != p.winner), key=lambda p: -p.weight)

    def read_ahead(self, position: Position) -> None:
        if self._corps:
            self._corps.follow(position, deep_tasks(position, self._options.get("library", True)))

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
