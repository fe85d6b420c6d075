"""What a theorem may take for granted. Words are made from it last."""

from collections.abc import Sequence
from typing import NamedTuple

from ..board.history import BLACK, COLOURS, WHITE

FEWEST_LIBERTIES = 5  # that a theorem may count as an escape
FEWEST_THREATS = 4  # that a win must stand up to, to be no ko


class Assumptions(NamedTuple):
    """Each is unused if it is empty or 0."""

    safe: frozenset[int] = frozenset()  # a stone of each chain that can't be captured
    escape: int = 0  # a chain with so many liberties has escaped
    black_threats: int = 0  # the most ko threats that the side has
    white_threats: int = 0
    superko: int = 0  # 1 if no position may be repeated

    def __bool__(self) -> bool:
        return any(self)

    def __or__(self, other: "Assumptions") -> "Assumptions":
        counts = (min(a or b, b or a) for a, b in zip(self[1:], other[1:], strict=True))
        return Assumptions(self.safe | other.safe, *counts)

    def with_threats(self, side: int, most: int) -> "Assumptions":
        return (
            self._replace(black_threats=most)
            if side == BLACK
            else self._replace(white_threats=most)
        )

    def words(self, names: Sequence[str]) -> list[str]:
        stones = " ".join(sorted(names[stone] for stone in self.safe))
        stated = [f"the outer stones at {stones} are safe"] if stones else []
        if self.escape:
            stated.append(f"{self.escape} liberties count as escape")
        for side, most in ((BLACK, self.black_threats), (WHITE, self.white_threats)):
            if most:
                stated.append(f"{COLOURS[side]} has no more than {most} ko threats")
        return stated + ["positional superko applies"] * self.superko
