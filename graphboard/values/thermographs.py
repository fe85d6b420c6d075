"""Thermographs: what each side gets by moving first, as the tax on a move rises from zero."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

ZERO = Fraction(0)
Corner = tuple[Fraction, Fraction]  # a tax, and the score there


class Wall(NamedTuple):
    """A score for each tax: straight between its corners, and level after the last."""

    corners: tuple[Corner, ...]

    def at(self, tax: Fraction) -> Fraction:
        after = bisect_right(self.corners, tax, key=lambda corner: corner[0])
        start, score = self.corners[after - 1]
        if after == len(self.corners) or tax == start:
            return score
        end, next_score = self.corners[after]
        return score + (next_score - score) * (tax - start) / (end - start)


class Thermograph(NamedTuple):
    """Black is Left. The walls meet at the temperature, and the mast stands at the mean."""

    left: Wall
    right: Wall
    mean: Fraction
    temperature: Fraction

    @classmethod
    def of_number(cls, number: Fraction) -> Thermograph:
        mast = Wall(((ZERO, number),))
        return cls(mast, mast, number, ZERO)

    @classmethod
    def of_options(cls, lefts: Iterable[Thermograph], rights: Iterable[Thermograph]) -> Thermograph:
        """The game must not be a number, so each side has an option and the walls start apart."""
        left = reduce(lambda a, b: _envelope(max, a, b), (option.right for option in lefts))
        right = reduce(lambda a, b: _envelope(min, a, b), (option.left for option in rights))

        def gap(tax: Fraction) -> Fraction:
            return left.at(tax) - right.at(tax) - 2 * tax

        taxes = _taxes(left, right)
        taxes.append(taxes[-1] + abs(gap(taxes[-1])) + 1)
        low, high = next((a, b) for a, b in pairwise(taxes) if gap(b) <= 0)
        heat = low + (high - low) * gap(low) / (gap(low) - gap(high)) if gap(low) > 0 else low
        taxes = [*(tax for tax in taxes if tax < heat), heat]
        return cls(
            _straightened([(tax, left.at(tax) - tax) for tax in taxes]),
            _straightened([(tax, right.at(tax) + tax) for tax in taxes]),
            left.at(heat) - heat,
            heat,
        )

    def moved(self, points: Fraction | int) -> Thermograph:
        left, right = (Wall(tuple((t, s + points) for t, s in w.corners)) for w in self[:2])
        return Thermograph(left, right, self.mean + points, self.temperature)


def _taxes(one: Wall, other: Wall) -> list[Fraction]:
    return sorted({tax for tax, _ in one.corners + other.corners})


def _envelope(best: Callable[..., Fraction], one: Wall, other: Wall) -> Wall:
    taxes = _taxes(one, other)
    leads = [(tax, one.at(tax) - other.at(tax)) for tax in taxes]
    taxes += [a + (b - a) * x / (x - y) for (a, x), (b, y) in pairwise(leads) if x * y < 0]
    return _straightened([(tax, best(one.at(tax), other.at(tax))) for tax in sorted(taxes)])


def _straightened(corners: list[Corner]) -> Wall:
    """Drop the corners at which a wall doesn't turn."""
    slopes = [(y - x) / (b - a) for (a, x), (b, y) in pairwise(corners)] + [ZERO]
    turns = [c for c, (a, b) in zip(corners[1:], pairwise(slopes), strict=True) if a != b]
    return Wall((corners[0], *turns))
