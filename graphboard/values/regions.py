"""Regions of a real board: their values under its rules, and the best move among them all."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from ..board.history import BLACK, WHITE
from . import forest
from .games import Number, Value
from .local import SIGN, Bounds, Option, Solution, solve, widest
from .shapes import SWAP, Region, standard
from .sums import Sums, TooHard


class Move(NamedTuple):
    point: int
    after: Bounds
    gain: Fraction  # in the mean, for the mover, counting by territory
    is_sente: bool  # it leaves the region hotter than it was


def cut_out(
    adjacency: Sequence[Sequence[int]],
    colours: bytes,
    points: Sequence[int],
    walls: Mapping[int, int],
    suicide: bool,
) -> Region:
    """Return a region, given its points and the owner of each point round it."""
    place = {point: number for number, point in enumerate(points)}
    return Region(
        tuple(tuple(place[q] for q in adjacency[p] if q in place) for p in points),
        bytes(colours[point] for point in points),
        tuple(tuple(sorted({walls[q] for q in adjacency[p] if q in walls})) for p in points),
        suicide,
    )


def solved(region: Region, solver: Callable[[Region], Solution] = solve) -> Solution:
    """Solve a region in its usual form, and turn the solution back."""
    usual, order, is_swapped = standard(region)
    bounds, options = solver(usual)
    if is_swapped:
        bounds, options = -bounds, [Option(SWAP[c], point, -after) for c, point, after in options]
    options = [option._replace(point=order[option.point]) for option in options]
    return Solution(bounds, sorted(options, key=lambda option: option.point))


def urgent(colours: bytes, owner: int, saving: int, killing: int) -> Solution:
    """Return Chen's tree for a group that one move kills, or brings to life with two points."""
    sign = SIGN[owner]
    lost = colours.count(owner) + len(colours) - colours.count(SWAP[owner]) - 1
    ends = {owner: Value(2 * sign), SWAP[owner]: Value(-sign * lost)}
    moves = {owner: saving, SWAP[owner]: killing}
    options = [Option(side, moves[side], widest(colours, ends[side])) for side in ends]
    return Solution(widest(colours, Value.of([ends[BLACK]], [ends[WHITE]])), options)


class Local:
    """A solved region on its board. `colours` are those of its points."""

    def __init__(
        self, points: Sequence[int], colours: bytes, solution: Solution, *, by_area: bool
    ) -> None:
        self.points, self._colours, self._by_area = points, colours, by_area
        self._solution = solution
        self.bounds = self._counted(solution.bounds, 0)

    @property
    def value(self) -> Value:
        return self.bounds.guess

    @property
    def is_exact(self) -> bool:
        """Whether the value is, and so is what follows each side's best move."""
        best = [move for colour in (BLACK, WHITE) for move in self.best(colour)]
        return self.bounds.is_exact and all(move.after.is_exact for move in best)

    def best(self, colour: int) -> list[Move]:
        """Return a side's best move, or none in a region that nobody need play in."""
        return [] if self.value.is_number else self.moves(colour)[:1]

    def relied_on(self, after: Bounds, colour: int) -> Value:
        """In an exact region a move counts for what it is sure to get, and not for a guess."""
        if not self.bounds.is_exact:
            return after.guess
        return after.low if colour == BLACK else after.high

    def moves(self, colour: int) -> list[Move]:
        """Return a side's moves, the best first."""
        before, sign = self._solution.bounds.guess, SIGN[colour]

        def merit(option: Option) -> tuple[Number, ...]:
            after = self.relied_on(option.after, colour)
            answered = after.thermograph.right if sign > 0 else after.thermograph.left
            measures = answered.at(before.temperature), after.mean, answered.at(Fraction(0))
            return tuple(sign * measure for measure in measures)

        options = [option for option in self._solution.options if option.colour == colour]
        return [
            Move(
                self.points[point],
                self._counted(after, sign),
                sign * (after.guess.mean - before.mean),
                after.guess.temperature > before.temperature,
            )
            for _, point, after in sorted(options, key=merit, reverse=True)
        ]

    def is_worth_playing(self, move: Move, colour: int) -> bool:
        """By area it costs nothing to take dead stones off, and then nobody can dispute them."""
        has_prey = self._by_area and BLACK + WHITE - colour in self._colours
        return has_prey or move.gain >= 0 or not self.value.is_number

    def _counted(self, bounds: Bounds, stones_added: int) -> Bounds:
        """By area, the stones on the board count, and so each move is worth a point more."""
        if not self._by_area:
            return bounds
        stones = self._colours.count(BLACK) - self._colours.count(WHITE) + stones_added
        return bounds.map(lambda value: value.heated(1).plus(stones))


class Choice(NamedTuple):
    point: int | None  # None is a pass
    total: Number  # of the regions, after best play or, if that was too hard, their means
    is_exact: bool


def best_move(regions: Sequence[Local], colour: int, legal: set[int]) -> Choice:
    """Play the sum exactly if it can be searched, and otherwise by Chen's model."""
    sign, values = SIGN[colour], [region.value for region in regions]
    hottest = sorted(range(len(regions)), key=lambda place: -values[place].temperature)
    moves = [(i, m) for i in hottest for m in regions[i].moves(colour) if m.point in legal]
    is_exact = all(region.bounds.is_exact for region in regions)
    with suppress(TooHard):
        sums = Sums()
        total = sums.stop(values, sign)
        for place, move in moves:
            if not regions[place].is_worth_playing(move, colour):
                continue
            after = regions[place].relied_on(move.after, colour)
            if sums.reaches([*values[:place], after, *values[place + 1 :]], sign, total):
                return Choice(move.point, total, is_exact)
        if sums.reaches(values, sign, total):
            return Choice(None, total, is_exact)
    _, chosen = forest.search([forest.binary(value) for value in values], sign)
    moves.sort(key=lambda pair: pair[0] != chosen)
    point = next((move.point for _, move in moves if move.gain >= 0), None)
    return Choice(point, sum(value.mean for value in values), False)
