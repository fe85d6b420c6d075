"""The value of one region, by a search in which either side may move twice running.

The count is by territory, through Berlekamp and Wolfe's device: nobody may pass, and a prisoner is
worth a move. A point of territory is then just a move in hand, so no position needs judging. Stones
that become pass-alive split what is left into a sum, whose parts are searched once each.

A loop, or the end of the search's depth, is given the widest bounds that the region allows, or
those from the round before. So bounds are true on whatever path they were found.
"""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache, reduce
from operator import itemgetter
from typing import NamedTuple

from ..board.board import components
from ..board.history import BLACK, EMPTY, WHITE
from ..board.rulesets import Repetition
from ..errors import MiaiError
from ..kernel import Benson, Goban, is_lifeless
from .forest import best_option
from .games import Number, Value
from .shapes import Region

SIGN = {EMPTY: 0, BLACK: 1, WHITE: -1}
MOVES = 40_000  # that a region's search may try; in a large one, where each costs more, fewer
MAX_POINTS = 400
DEPTHS = (1, 2, 3, 5, 8, 14, 24, 24, 24)  # a round at the same depth narrows the loops' bounds
SHALLOW_ENOUGH = 9  # empty points, with which the shallow rounds are left out

Part = tuple[int, ...]
Bound = Callable[[list[Number]], Number]


class Bounds(NamedTuple):
    """The value lies from `low` to `high`. If they differ, `guess` has one move for each side."""

    low: Value
    guess: Value
    high: Value

    @property
    def is_exact(self) -> bool:
        return self.low is self.high or self.low == self.high

    def map(self, change: Callable[[Value], Value]) -> Bounds:
        return exactly(change(self.low)) if self.is_exact else Bounds(*map(change, self))

    def __neg__(self) -> Bounds:
        return exactly(-self.low) if self.is_exact else Bounds(-self.high, -self.guess, -self.low)

    def plus(self, points: int) -> Bounds:
        return self.map(lambda value: value.plus(points)) if points else self

    def joined(self, other: Bounds) -> Bounds:
        if self.is_exact and other.is_exact:
            return exactly(self.low + other.low)
        return Bounds(*(a + b for a, b in zip(self, other, strict=True)))


def exactly(value: Value) -> Bounds:
    return Bounds(value, value, value)


def widest(colours: Sequence[int], guess: Value) -> Bounds:
    """Return the bounds that hold for any region with these stones and empty points."""
    size = len(colours)
    low, high = -1 - size - colours.count(BLACK), 1 + size + colours.count(WHITE)
    return Bounds(Value(low), guess, Value(high))


ZERO = exactly(Value())


class Option(NamedTuple):
    colour: int
    point: int
    after: Bounds


class Solution(NamedTuple):
    bounds: Bounds
    options: list[Option]


@lru_cache(4096)
def solve(region: Region, moves: int = MOVES, deadline: float = math.inf) -> Solution:
    """A region is known by its own graph, so its value outlasts moves elsewhere.

    The deadline is by time.monotonic.
    """
    if len(region.colours) > MAX_POINTS:
        raise MiaiError(f"this is no endgame yet: a region has more than {MAX_POINTS} points")
    return LocalSearch(region).deepen(moves, deadline)


class Outline(NamedTuple):
    rim: set[int]
    is_cramped: bool  # away from the rim there is no room for two eyes
    view: Callable[[bytes], object]  # the colours of the part and its rim


class Spent(Exception):
    pass


class LocalSearch:
    def __init__(self, region: Region) -> None:
        self.size = size = len(region.colours)
        # All the safe stones of a colour are one, at `size + colour - BLACK`, with two eyes.
        links = [
            [*others, *(size + colour - BLACK for colour in walls)]
            for others, walls in zip(region.adjacency, region.walls, strict=True)
        ]
        for wall in (size, size + 1):
            links.append([*(p for p in range(size) if wall in links[p]), wall + 2, wall + 4])
        self.links = links + [[size], [size + 1]] * 2
        self.goban = Goban(self.links)
        self.goban.edit(list(enumerate([*region.colours, BLACK, WHITE])), BLACK)
        self.goban.suicide, self.goban.repetition = region.suicide, Repetition.NO_BAN
        self.benson = Benson(self.goban)
        self.outlines: dict[Part, Outline] = {}
        self.splits: dict[Part, list[Part]] = {}
        self.known: dict[object, tuple[Bounds, int]] = {}  # with the depth, in this round
        self.sums: dict[object, Bounds] = {}  # the exact ones, before they were split
        self.earlier: dict[object, Bounds] = {}
        self.path: dict[object, list[Option]] = {}  # each state's options so far
        self.moves_left, self.deadline = 0, math.inf

    def deepen(self, moves: int, deadline: float) -> Solution:
        whole = tuple(range(self.size))
        is_small = self.goban.stones().count(EMPTY) - 4 <= SHALLOW_ENOUGH
        self.moves_left = 2 * self.size  # so that the first round always ends
        solution = self._round(whole, 1)
        self.moves_left, self.deadline = moves * 8 // max(8, self.size), deadline
        with suppress(Spent):
            for depth in (2, *DEPTHS[-3:]) if is_small else DEPTHS[1:]:
                if solution.bounds.is_exact:
                    break
                before, solution = solution, self._round(whole, depth)
                if depth == DEPTHS[-1] and before == solution:
                    break
        return solution

    def _round(self, whole: Part, depth: int) -> Solution:
        self.earlier |= {key: bounds for key, (bounds, _) in self.known.items()}
        self.known = {key: entry for key, entry in self.known.items() if entry[0].is_exact}
        colours = self.goban.stones()
        if not any(colours[: self.size]) and (count := self._settled(whole, colours)) is not None:
            return Solution(exactly(Value(count)), [])
        return self._expand(whole, self._key(whole, colours), colours, depth)

    def _outline(self, part: Part) -> Outline:
        if part not in self.outlines:
            rim = {other for point in part for other in self.links[point]}.difference(part)
            inner = [point for point in part if rim.isdisjoint(self.links[point])]
            is_cramped = is_lifeless(self.goban, inner)
            self.outlines[part] = Outline(rim, is_cramped, itemgetter(*part, *rim))
        return self.outlines[part]

    def _key(self, part: Part, colours: bytes) -> object:
        return part, self._outline(part).view(colours)

    def _value(self, part: Part, colours: bytes, depth: int) -> Bounds:
        key = self._key(part, colours)
        bounds, known_depth = self.known.get(key, (None, 0))
        if bounds and (known_depth >= depth or bounds.is_exact):
            return bounds
        if not bounds and (count := self._settled(part, colours)) is not None:
            bounds = exactly(Value(count))
        elif not depth or key in self.path:
            return self.earlier.get(key) or self._widest(part, colours)
        else:
            bounds = self._expand(part, key, colours, depth).bounds
        self.known[key] = bounds, depth
        return bounds

    def _expand(self, part: Part, key: object, colours: bytes, depth: int) -> Solution:
        options = self.path[key] = []
        kos = []
        prisoners = self._prisoners()

        def after_move() -> Bounds:
            return self._after(part, depth).plus(self._prisoners() - prisoners)

        for point in part:
            for colour in () if colours[point] else (BLACK, WHITE):
                if self._play(point, colour):
                    if self.goban.ko() >= 0:
                        kos.append((point, colour))
                    else:
                        options.append(Option(colour, point, after_move()))
                    self.goban.undo()
        for point, colour in kos:  # these come last, as a ko is worth what the other moves are
            self._play(point, colour)
            after = after_move()
            if (before := self.path.get(self._key(part, self.goban.stones()))) is not None:
                after = after._replace(guess=_retaken(colour, before, options) or after.guess)
            options.append(Option(colour, point, after))
            self.goban.undo()
        del self.path[key]
        return Solution(self._combined(part, colours, options), options)

    def _play(self, point: int, colour: int) -> bool:
        if self.goban.play(point, colour):
            return False
        self.moves_left -= 1
        if self.moves_left < 0 or time.monotonic() > self.deadline:
            raise Spent
        return True

    def _after(self, part: Part, depth: int) -> Bounds:
        """Return the value of a part after a move in it, without that move's prisoners."""
        colours = self.goban.stones()
        key = self._key(part, colours)
        if total := self.sums.get(key):
            return total
        if not all(colours[stone] for stone in self._outline(part).rim):
            return self._widest(part, colours)  # a safe chain's owner has filled its eyes
        is_safe = self.benson.is_pass_alive
        rest = self._split(tuple(p for p in part if not (colours[p] and is_safe(p))))
        total = reduce(Bounds.joined, [self._value(p, colours, depth - 1) for p in rest] or [ZERO])
        if total.is_exact:
            self.sums[key] = total
        return total

    def _prisoners(self) -> int:
        return self.goban.stones_lost(WHITE) - self.goban.stones_lost(BLACK)

    def _split(self, points: Part) -> list[Part]:
        if points not in self.splits:
            self.splits[points] = list(components(points, self.links))
        return self.splits[points]

    def _settled(self, part: Part, colours: bytes) -> int | None:
        """Count a part that has walls of one colour, if the other has no room for two eyes."""
        outline = self._outline(part)
        owners = {colours[point] for point in outline.rim}
        if len(owners) != 1 or not outline.is_cramped:
            return None
        owner = owners.pop()
        if any(colours[point] == owner for point in part):
            return None
        return SIGN[owner] * sum(2 if colours[point] else 1 for point in part)

    def _widest(self, part: Part, colours: bytes) -> Bounds:
        """The guess gives each empty point to the colour that is next to it, if only one is."""
        stones = [colours[point] for point in part]
        near = [{colours[q] for q in self.links[p]} for p in part if not colours[p]]
        lead = sum((BLACK in around) - (WHITE in around) for around in near)
        return widest(stones, Value(lead))

    def _combined(self, part: Part, colours: bytes, options: list[Option]) -> Bounds:
        blacks, whites = ([o.after for o in options if o.colour == c] for c in (BLACK, WHITE))
        low = self._game(part, colours, [b.low for b in blacks], [w.low for w in whites], min)
        if not low.is_number and all(option.after.is_exact for option in options):
            return exactly(low)
        high = self._game(part, colours, [b.high for b in blacks], [w.high for w in whites], max)
        if low == high:
            return exactly(low)
        limits = self._widest(part, colours)
        return Bounds(
            low if low >= limits.low else limits.low,
            _guess([b.guess for b in blacks], [w.guess for w in whites]),
            high if high <= limits.high else limits.high,
        )

    def _game(
        self, part: Part, colours: bytes, blacks: list[Value], whites: list[Value], bound: Bound
    ) -> Value:
        """Return a bound, by `min` or `max`, that allows for the passes of real Go.

        A side that can move at a loss of one point, as by filling territory, needs no pass. If
        neither can it is a seki, which rule sets count differently, so it is never exact.
        """
        game = Value.of(blacks, whites)
        if not game.is_number:
            return game
        count = game.left_stop
        black_waits = not any(option >= count - 1 for option in blacks)
        white_waits = not any(option <= count + 1 for option in whites)
        counts: list[Number] = [math.floor(count), math.ceil(count)]
        if black_waits if bound is min else white_waits:
            counts.append(self._as_it_stands(part, colours))
        if black_waits and white_waits:
            counts += [count - 1, count + 1]
        return Value(bound(counts))

    def _as_it_stands(self, part: Part, colours: bytes) -> int:
        count = 0
        for hollow in self._split(tuple(point for point in part if not colours[point])):
            around = {colours[other] for point in hollow for other in self.links[point]}
            count += len(hollow) * ((BLACK in around) - (WHITE in around))
        return count


def _guess(blacks: list[Value], whites: list[Value]) -> Value:
    """Keep each side's best move, as in Chen's binary game trees."""
    sides = ((blacks, 1), (whites, -1))
    return Value.of(*([best_option(options, sign)] if options else [] for options, sign in sides))


def _retaken(taker: int, before: list[Option], here: list[Option]) -> Value | None:
    """Three moves lie between the two ends of a ko, and taking it back is one of them."""
    sign = SIGN[taker]
    won, lost = (
        [sign * option.after.guess.mean for option in options if option.colour == colour]
        for options, colour in ((before, taker), (here, BLACK + WHITE - taker))
    )
    if not won or not lost:
        return None
    return Value(sign * Fraction(2 * (max(won) + 1) + min(lost), 3))
