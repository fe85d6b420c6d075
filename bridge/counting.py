"""What the counting and values levels ask of Python. Games cross as text, and numbers as such."""

from fractions import Fraction
from functools import partial, reduce
from operator import add

from graphboard.history import BLACK, COLOURS, WHITE
from graphboard.kernel import Goban, Playouts, port
from graphboard.position import Position
from graphboard.rulesets import ruleset_named
from graphboard.values.games import Value
from graphboard.values.local import solve
from graphboard.values.regions import Local, cut_out, solved, urgent

from .library.library import Library
from .library.values import solve_with
from .terms import compound

PLAYOUTS = 500
PLAYOUT_POINTS = 400_000  # a large board gets fewer playouts


def local(
    position: Position, goban: Goban, library: Library | None, deadline: float, *names: list[str]
) -> Local:
    """Return a region, given its points, the black and the white points round it, and a verdict.

    That is nothing for a calm region. For an urgent one it is a stone of the group, the move that
    saves it, and the one that kills it.
    """
    points, black, white, verdict = ([position.board.numbers[n] for n in some] for some in names)
    walls = dict.fromkeys(black, BLACK) | dict.fromkeys(white, WHITE)
    colours = goban.stones()
    region = cut_out(position.board.adjacency, colours, points, walls, goban.suicide)
    if verdict:
        stone, saving, killing = verdict
        moves = points.index(saving), points.index(killing)
        solution = urgent(region.colours, colours[stone], *moves)
    else:
        solver = partial(solve_with, library) if library else solve
        solution = solved(region, partial(solver, deadline=deadline))
    by_area = not ruleset_named(position.ruleset).counts_prisoners
    return Local(points, region.colours, solution, by_area=by_area)


class Counting:
    """The goban holds the position, with any moves that the rules have supposed."""

    def __init__(
        self, position: Position, goban: Goban, library: Library | None, deadline: float
    ) -> None:
        self._deadline = deadline
        self._position, self._goban, self._library = position, goban, library

    def prisoners(self, colour: str) -> int:
        port.evidence.see_all()
        return self._goban.stones_lost(BLACK + WHITE - COLOURS.index(colour))

    def compensation(self) -> int:
        return self._position.compensation

    def ownership(self) -> dict[str, float]:
        port.evidence.see_all()
        games = max(10, min(PLAYOUTS, PLAYOUT_POINTS // self._goban.points))
        leads = Playouts(self._goban).ownership(games)
        return {n: lead / games for n, lead in zip(self._position.board.names, leads, strict=True)}

    def region(self, *words: str) -> object:
        """Give the value, whether it is exact, and each side's best move with its kind."""
        names = (some.split() for some in " ".join(words).split("/"))
        region = local(self._position, self._goban, self._library, self._deadline, *names)
        moves = [
            compound(
                "sente" if move.is_sente else "gote",
                COLOURS[colour],
                self._position.move_name(move.point),
            )
            for colour in (BLACK, WHITE)
            for move in region.best(colour)
        ]
        return [_crossing(region.value), region.is_exact, moves]

    def measures(self, game: str) -> list[Fraction]:
        value = _game(game)
        return [value.mean, value.temperature]

    def sum(self, *games: str) -> object:
        return _crossing(reduce(add, map(_game, games), Value()))

    def negative(self, game: str) -> object:
        return _crossing(-_game(game))

    def cooled(self, game: str, tax: str) -> object:
        return _crossing(_game(game).cooled(Fraction(tax.replace("r", "/"))))

    def compare(self, one: str, other: str) -> str:
        return _game(one).compare(_game(other))


def _game(text: str) -> Value:
    return Value.parse(text.replace("r", "/"))  # Prolog writes 1/2 as 1r2


def _crossing(value: Value) -> object:
    return value.left_stop if value.is_number else str(value)
