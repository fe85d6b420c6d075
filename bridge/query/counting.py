"""What the counting and values levels ask of Python."""

from fractions import Fraction
from functools import lru_cache, reduce
from operator import add

from graphboard.board.history import BLACK, COLOURS, WHITE
from graphboard.errors import MiaiError
from graphboard.kernel import Area, Playouts, Window, is_lifeless, port
from graphboard.network.ownership import overall
from graphboard.proof.area import MOST_POINTS
from graphboard.values.games import Value

from ..library.weights import strong_weights
from ..prolog.requests import Colour, CountingRequests, Game, Points, Region
from ..prolog.terms import compound
from .query import Query

PLAYOUTS = 200
PLAYOUT_POINTS = 150_000  # a large board gets fewer playouts

_window = lru_cache(maxsize=2)(Window)


class Counting(CountingRequests):
    """The goban holds the position, with any moves that the rules have supposed."""

    def __init__(self, query: Query) -> None:
        self._query, self._position, self._goban = query, query.position, query.goban

    def komi(self) -> float:
        return self._position.komi

    def ruleset(self) -> str:
        return self._position.ruleset

    def prisoners(self, colour: Colour) -> int:
        port.evidence.see_history()
        return self._goban.stones_lost(BLACK + WHITE - COLOURS.index(colour))

    def compensation(self) -> int:
        return self._position.compensation

    def pass_secure(self, colour: Colour) -> list[str]:
        port.evidence.see_all()
        points = Area(self._goban).secure_points(COLOURS.index(colour))
        return sorted(self._position.board.names[point] for point in points)

    def is_lifeless(self, inner: Points) -> bool:
        return is_lifeless(self._goban, list(map(self._position.board.number, inner)))

    def best_play(self) -> list[object]:
        """Give Black's lead before komi, and the move."""
        if len(self._position.board) > MOST_POINTS:
            raise MiaiError(f"best_play/2 is for boards of at most {MOST_POINTS} points")
        solution = self._query.solve()
        return [solution.lead, self._position.move_name(solution.move)]

    def ownership(self) -> dict[str, float]:
        """The network and playouts make different mistakes, and their mean makes fewer. But the
        network overrates large groups without eyes, so it never raises a stone's chances."""
        port.evidence.see_all()
        games = max(10, min(PLAYOUTS, PLAYOUT_POINTS // self._goban.points))
        played = Playouts(self._goban).ownership(games)
        seen = overall(_window(self._goban, strong_weights()))
        leads = {}
        for point, colour in enumerate(self._goban.stones()):
            lead, second = played[point] / games, seen.mean(point)
            is_flattering = colour == (BLACK if second > lead else WHITE)
            leads[self._position.board.names[point]] = (
                lead if is_flattering else (lead + second) / 2
            )
        return leads

    def value(self, region: Region) -> list[object]:
        """Give the value, whether it is exact, and each side's best move with its kind."""
        from .regions import local  # which most queries start faster without

        found = local(
            self._position, self._goban, self._query.library, self._query.deadline, region
        )
        moves = [
            compound(
                "sente" if move.is_sente else "gote",
                COLOURS[colour],
                self._position.move_name(move.point),
            )
            for colour in (BLACK, WHITE)
            for move in found.best(colour)
        ]
        return [_crossing(found.value), found.is_exact, moves]

    def measures(self, game: Game) -> list[Fraction]:
        value = _game(game)
        return [value.mean, value.temperature]

    def sum(self, games: tuple[Game, ...]) -> Game:
        return _crossing(reduce(add, map(_game, games), Value()))

    def negative(self, game: Game) -> Game:
        return _crossing(-_game(game))

    def cooled(self, game: Game, tax: int | Fraction) -> Game:
        return _crossing(_game(game).cooled(Fraction(tax)))

    def order(self, game: Game, other: Game) -> str:
        return _game(game).compare(_game(other))


def _game(game: Game) -> Value:
    return Value.parse(str(game).replace("r", "/"))  # Prolog's way to write 1/2 is 1r2


def _crossing(value: Value) -> Game:
    return value.left_stop if value.is_number else str(value)
