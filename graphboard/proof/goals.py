"""What can be asked of the search, and claimed by a theorem."""

from collections.abc import Sequence
from typing import NamedTuple

from ..board.history import COLOURS
from .formulas import Formula


class LifeGoal(NamedTuple):
    """The setting of a fight for life, in which any of the targets will do, unless it needs all."""

    targets: tuple[int, ...]
    safe: tuple[int, ...]  # a stone of each chain, of either colour, that may be assumed safe
    exits: tuple[int, ...]  # the points that count as the open
    must_live: bool = False  # a seki won't do
    needs_all: bool = False  # of the targets, which then must live


class Question(NamedTuple):
    """Can the owner have both stones in one chain that is not captured? They may be one stone.

    If there is `life` or a `formula`, the question is that one instead, and they are among its
    targets.
    """

    first: int
    second: int
    owner: int
    mover: int
    life: LifeGoal | None = None
    avoided: tuple[int, ...] = ()  # where the owner may not play
    formula: Formula | None = None

    @property
    def targets(self) -> tuple[int, ...]:
        if self.formula:
            return self.formula.points
        return self.life.targets if self.life else (self.first, self.second)

    @property
    def abstract_formula(self) -> Formula | None:
        return self.formula and self.formula.abstract(self.owner)

    def with_aim(self, *, must_live: bool) -> "Question":
        return self._replace(life=self.life and self.life._replace(must_live=must_live))


def statement(question: Question, winner: int, names: Sequence[str]) -> str:
    """Say in words that a side wins."""
    if formula := question.formula:
        verb = "forces" if winner == formula.side else "can't force"
        limit = (
            ""
            if formula.moves is None
            else f" in {formula.moves} move" + "s" * (formula.moves != 1)
        )
        claim = f"{COLOURS[formula.side]} {verb} {formula.words}{limit}"
        return f"with {COLOURS[question.mover]} to play, {claim}"
    first, second = names[question.targets[0]], names[question.second]
    if question.life and question.life.needs_all:
        chains = ", ".join(names[stone] for stone in question.targets)
        ends = f"{chains} don't all live", f"{chains} all live"
    elif question.life and question.life.must_live:
        ends = f"{first} gets no two eyes", f"{first} lives"
    elif question.life:
        ends = f"{first} dies", f"{first} survives"
    elif question.first == question.second:
        ends = f"{first} is captured", f"{first} is safe"
    else:
        ends = f"{first} and {second} are cut", f"{first} and {second} are connected"
    return f"with {COLOURS[question.mover]} to play, {ends[winner == question.owner]}"
