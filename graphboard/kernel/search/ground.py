"""What patterns are cut from and matched on, and the keys that they are filed under.

A `question` is a `graphboard.proof.goals.Question`. The keys are in users' libraries, so they must
never change.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import cython

if not cython.compiled:
    from ..board.chains import EMPTY

LARGEST_EYE_SPACE = 8  # points
KEY_MODULUS = 2**61 - 1


class Ground:
    """A graph with stones on it, seen as chains and empty points. Each goes by its least point."""

    def __init__(self, adjacency: Sequence[Sequence[int]], colours: Sequence[int]) -> None:
        self.adjacency = adjacency
        self.colours = colours
        self._units: dict[int, tuple[int, ...]] = {}

    def unit(self, point: int) -> tuple[int, ...]:
        if (colour := self.colours[point]) == EMPTY:
            return (point,)
        if point not in self._units:
            chain, seen = [point], {point}
            for stone in chain:
                for other in self.adjacency[stone]:
                    if self.colours[other] == colour and other not in seen:
                        seen.add(other)
                        chain.append(other)
            self._units |= dict.fromkeys(chain, tuple(sorted(chain)))
        return self._units[point]

    def around(self, points: tuple[int, ...]) -> Sequence[int]:
        if len(points) == 1:
            return self.adjacency[points[0]]
        return sorted({other for point in points for other in self.adjacency[point]} - set(points))

    def rings(self, question: Any) -> Iterator[tuple[int, list[tuple[int, ...]]]]:
        """Yield ever wider rings round the stones in question, each with a key for all so far.

        The key is the same in any symmetry, for either colour, and on any board.
        """
        labels = {self.unit(stone): 1 for stone in question[:2]}
        ring = list(labels)
        key = 2 * len(ring) + (question.mover == question.owner)
        while True:
            sums: dict[tuple[int, ...], int] = {}
            for unit in ring:
                for other in {self.unit(point) for point in self.around(unit)}:
                    if other not in labels:
                        sums[other] = sums.get(other, 0) + labels[unit]
            for unit, total in sums.items():
                colour = self.colours[unit[0]]
                labels[unit] = _stirred(4 * total + (colour != EMPTY) + (colour == question.owner))
            key = _stirred(key + sum(labels[unit] for unit in sums))
            yield key, list(sums)
            ring = [unit for unit in sums if self.colours[unit[0]] == EMPTY]

    def eye_space_key(self, question: Any) -> int | None:
        """Return a key for the small regions that the owner's stones close in beside the targets,
        if there are any. It is the same in any symmetry, for either colour, and on any board."""
        spaces: set[frozenset[int]] = set()
        for start in self.around(tuple({s for t in question.targets for s in self.unit(t)})):
            space = [start]
            for point in space:
                beside = self.adjacency[point]
                space += [p for p in beside if self.colours[p] != question.owner and p not in space]
                if len(space) > LARGEST_EYE_SPACE:
                    break
            else:
                if any(self.colours[point] == EMPTY for point in space):
                    spaces.add(frozenset(space))
        labels = {p: 1 + (self.colours[p] != EMPTY) for space in spaces for p in space}
        for _ in range(2):
            labels = {
                point: _stirred(
                    3 * label + 5 * sum(labels.get(p, 0) for p in self.adjacency[point])
                )
                for point, label in labels.items()
            }
        return (
            _stirred(sum(labels.values()) + (question.mover == question.owner)) if spaces else None
        )


def _stirred(number: int) -> int:
    return (number + 0x9E3779B9) ** 3 % KEY_MODULUS
