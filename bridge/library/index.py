"""Where patterns are filed.

The index is a trie of the rings round the stones in question. A pattern is filed under the first
ring whose bucket has room, and includes the rings up to that one. So a lookup reads a few short
buckets, however many patterns there are.

A group with a closed eye space is first filed by that space alone. Such a pattern is only its lens,
and so fits whatever lies outside.
"""

import zlib
from collections.abc import Iterator
from itertools import islice

from graphboard.kernel import Ground
from graphboard.proof.goals import Question
from graphboard.search.effort import SCOPES
from graphboard.search.patterns import LENS_ALONE

BUCKET, LAST_BUCKET = 2, 16  # patterns
FIRST_RING, LAST_RING = 2, 8
BY_EYE_SPACE = LENS_ALONE


class Keys:
    """A question's keys, each worked out when it is first needed."""

    def __init__(self, ground: Ground, question: Question, scope: str, suicide: bool) -> None:
        formula = question.abstract_formula
        stated = 8 * zlib.crc32(repr(formula[:3]).encode()) if formula else 0
        salt = 2 * list(SCOPES).index(scope) + suicide + stated
        space = ground.eye_space_key(question) if question.life else None
        self.by_eye_space = None if space is None else space + salt
        rings = islice(ground.rings(question), FIRST_RING - 1, LAST_RING)
        self._later = (key + salt for key, _ in rings)
        self._known: list[int] = []

    def by_ring(self) -> Iterator[tuple[int, int]]:
        """Yield each radius with its key."""
        for number in range(LAST_RING - FIRST_RING + 1):
            if number == len(self._known):
                self._known.append(next(self._later))
            yield FIRST_RING + number, self._known[number]
