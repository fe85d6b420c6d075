"""How a fight ends."""

from enum import IntEnum


class Outcome(IntEnum):
    """What a side gets, from the worst to the best.

    Each side wins a ko if it has the threats. The ko is good for the one that wins if nobody has.
    """

    FAILURE = 0
    BAD_KO = 1
    GOOD_KO = 2
    SUCCESS = 3

    @property
    def is_ko(self) -> bool:
        return Outcome.FAILURE < self < Outcome.SUCCESS

    def for_opponent(self) -> "Outcome":
        return Outcome(Outcome.SUCCESS - self)
