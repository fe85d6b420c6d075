"""The count of a position."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from bridge.prolog.messages import QueryError
from bridge.query.asking import Reply, ask
from bridge.query.query import Options
from graphboard.board.position import Points, Position
from graphboard.drawing import svg
from graphboard.drawing.scene import Mark, Overlay
from graphboard.errors import MiaiError

MOST_DOUBTS = 3


class Doubt(NamedTuple):
    """A group whose status is unclear, and the score each way."""

    stones: list[str]
    if_alive: float
    if_dead: float

    def __str__(self) -> str:
        scores = f"{written(self.if_alive)} if alive, {written(self.if_dead)} if dead"
        return f"in doubt: {' '.join(self.stones)} ({scores})"


class Score(NamedTuple):
    position: Position
    score: float  # Black's lead, after komi
    dead: list[str]
    seki: list[str]
    territory: dict[str, list[str]]
    certainty: str
    doubts: Sequence[Doubt] = ()  # the largest groups first

    def json(self) -> dict[str, Any]:
        facts = {name: getattr(self, name) for name in self._fields[1:]}
        return facts | {"doubts": [doubt._asdict() for doubt in self.doubts]}

    @property
    def result(self) -> str:
        """As SGF and GTP write it."""
        return written(self.score)

    def overlay(self) -> Overlay:
        marks = {p: Mark(side[0], side) for side, points in self.territory.items() for p in points}
        return Overlay(marks)

    def svg(self) -> str:
        return svg.svg(self.position, self.overlay())

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        stones = [f"{name}: {' '.join(getattr(self, name))}" for name in ("dead", "seki")]
        said = [line for line in stones if not line.endswith(" ")]
        return "\n".join([self.result, *said, *map(str, self.doubts), f"% {self.certainty}"])


def score(position: Position, dead: Points | None, options: dict[str, Any]) -> Score:
    named = None if dead is None else position.named(dead)
    if empty := [point for point in named or () if not position[point]]:
        raise MiaiError(f"there is no stone on {empty[0]}")
    goal = "miai_counting:count(Marks, Lead, Dead, Seki, B, W, Doubtful)"
    result = counted(position, goal, options, Marks="auto" if named is None else named)
    answer = result.answers[0]
    territory = {"black": answer["B"], "white": answer["W"]}
    found = Score(
        position, answer["Lead"], answer["Dead"], answer["Seki"], territory, result.certainty
    )
    groups = sorted(answer["Doubtful"], key=len, reverse=True)[:MOST_DOUBTS]
    return found._replace(doubts=list(_doubts(found, groups, options))) if groups else found


def _doubts(found: Score, groups: list[list[str]], options: dict[str, Any]) -> Iterator[Doubt]:
    """Marked stones leave open borders uncounted, so it is the change that is measured."""
    as_judged = score(found.position, found.dead, options).score
    for stones in groups:
        alive, dead = (
            found.score - as_judged + score(found.position, sorted(marks), options).score
            if marks != set(found.dead)
            else found.score
            for marks in (set(found.dead).difference(stones), {*found.dead, *stones})
        )
        yield Doubt(stones, alive, dead)


def lead(position: Position, options: dict[str, Any]) -> tuple[float, str]:
    """Return the score alone, which is quicker, and its certainty."""
    result = counted(position, "score(Lead)", options)
    return result.answers[0]["Lead"], result.certainty


def written(lead: float) -> str:
    return f"{'BW'[lead < 0]}+{round(abs(lead), 2):g}" if lead else "0"


def counted(position: Position, goal: str, options: dict[str, Any], **given: object) -> Reply:
    limits = Options(**{name: value for name, value in options.items() if name != "rules"})
    result: Reply = ask(position, goal, given, options.get("rules"), limits)
    if result.stopped:
        raise QueryError(f"the count was stopped: {result.stopped}")
    return result
