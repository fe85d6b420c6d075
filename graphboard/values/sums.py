"""Best play in a sum of games, without working the sum out.

Moving first, a side gets at least the sum of the means, and at most the highest temperature more.
That closes most of the search at once, and a move is tried only if no other gains more.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache

from .games import MEMORY, Form, Number, Value

NODES = 20_000
HAIR = Fraction(1, 2**70)  # turns "more than" into "at least"
Forms = tuple[Form, ...]


class TooHard(Exception):
    pass


class Sums:
    """Stops of sums. Between them, its searches visit only so many positions."""

    def __init__(self, nodes: int = NODES) -> None:
        self._nodes = nodes
        self._known: dict[tuple[Forms, int], tuple[Number, Number]] = {}

    def stop(self, games: Sequence[Value], sign: int) -> Number:
        """Return Black's score if he moves first (`sign` is 1) or White does (-1), or TooHard."""
        forms = _ordered(game.form for game in games)
        while (range_ := self._range(forms, sign))[0] < range_[1]:
            self._search(forms, sign, Fraction(range_[0] + range_[1], 2))
        return sum(game.left_stop for game in games) + sign * range_[0]

    def reaches(self, games: Sequence[Value], sign: int, score: Number) -> bool:
        """Say whether a side gets a score or better, though the other moves first."""
        spare = sign * (sum(game.left_stop for game in games) - score)
        return self._search(_ordered(game.form for game in games), -sign, spare)[1] <= spare

    def _range(self, forms: Forms, sign: int) -> tuple[Number, Number]:
        """Return bounds on what the mover gets, in his own favour."""
        if (forms, sign) not in self._known:
            parts = [_measures(form) for form in forms]
            low = sign * sum(mean for mean, _, _ in parts)
            high = low + max((heat for _, heat, _ in parts), default=0)
            if all(is_whole for _, _, is_whole in parts):
                low, high = -(-low // 1), high // 1
            self._known[forms, sign] = low, high
        return self._known[forms, sign]

    def _search(self, forms: Forms, sign: int, goal: Number) -> tuple[Number, Number]:
        """Narrow the bounds until they show whether the mover gets more than `goal`."""
        low, high = self._range(forms, sign)
        if low > goal or high <= goal:
            return low, high
        self._nodes -= 1
        if self._nodes < 0:
            raise TooHard
        most: Number = low
        for place, option in _moves(forms, sign):
            rest = _ordered([*forms[:place], *forms[place + 1 :], option.form])
            gain = sign * option.left_stop
            reply_low, reply_high = self._search(rest, -sign, gain - goal - HAIR)
            low, most = max(low, gain - reply_high), max(most, gain - reply_low)
            if low > goal:
                break
        else:
            high = min(high, most)
        self._known[forms, sign] = low, high
        return low, high


def _ordered(forms: Iterable[Form | None]) -> Forms:
    return tuple(sorted(filter(None, forms), key=id))


@lru_cache(MEMORY)
def _measures(form: Form) -> tuple[Fraction, Fraction, bool]:
    """Return the mean and temperature, and whether every line ends on a whole number."""
    is_whole = all(
        option.left_stop.denominator == 1 and (not option.form or _measures(option.form)[2])
        for option in form.lefts | form.rights
    )
    return form.thermograph.mean, form.thermograph.temperature, is_whole


@lru_cache(MEMORY)
def _incentives(form: Form, sign: int) -> list[tuple[Value, Value]]:
    game = Value(0, form)
    if sign > 0:
        return [(option - game, option) for option in form.lefts]
    return [(game - option, option) for option in form.rights]


def _moves(forms: Forms, sign: int) -> list[tuple[int, Value]]:
    """Return the moves whose incentive no other's matches, in the hottest games first."""
    kept: list[tuple[Value, int, Value]] = []
    for place in sorted(range(len(forms)), key=lambda place: -_measures(forms[place])[1]):
        for gain, option in _incentives(forms[place], sign):
            if not any(gain <= other for other, _, _ in kept):
                kept = [*(move for move in kept if not move[0] <= gain), (gain, place, option)]
    return [(place, option) for _, place, option in kept]
