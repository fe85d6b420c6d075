"""The moves of a game that changed the status of some stones.

The network points to a fight that a move let slip for less than it was worth. It is a mistake if
the proof search finds a goal there that was won before the move and lost after it, and if the
network's own search agrees that this costs points.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from bridge.library.weights import strong_weights
from graphboard.board.history import PASS
from graphboard.play.windows import LocalPlay

from ..position import Position
from ..problems.explaining import Diagram, Explanation, explained
from ..problems.survey import natural_moves
from .chances import Fight, Turn, fights
from .reading import Chance, chance_in

LEAST_POINTS, VERY_MUCH = 5, 25
COMPENSATION = 0.7  # the share of a loss that a move must make up elsewhere, to be no mistake
KO_THREAT = 0.25  # and in a ko, whose threats the network underrates
LINES = 120  # of the network's search, for each move that is compared
LAPSE = 8  # moves without a sign of a chance, after which it counts as a new one
SACRIFICE = 15  # points, that one or two stones must be worth for their loss to be a mistake
NO_SACRIFICE = 7  # stones, whose proved loss is a mistake whatever the network says
MOST_BETTER = 3
LONG_LADDER = 7  # moves. To add a stone to a short one may be a sacrifice
KINDS = {
    "live": "left_to_die",
    "kill": "missed_kill",
    "escape": "left_to_be_captured",
    "capture": "missed_capture",
    "connect": "missed_connection",
    "cut": "missed_cut",
}
IN_VAIN = "atari(X), after([Move], (ladder(X, _Chase), length(_Chase, Length)))"
SETTLED = """
    to_play(_Side), liberty(X, Move), main_stones(X, _Chains), elbow_room(X, _Room), _Room < 25,
    ( stone(X, _Side) -> alive(_Chains), Status = alive ; dead(_Chains), Status = dead )"""


class Mistake(NamedTuple):
    move_number: int
    position: Position  # before it
    played: str
    better: list[str]
    kind: str
    target: str
    points: float
    certainty: str
    explanation: Explanation
    chance: Chance | None = None  # that was missed

    def row(self) -> dict[str, Any]:
        names = ("move_number", "played", "better", "kind", "target", "points", "certainty")
        facts = {name: getattr(self, name) for name in names}
        return facts | {"colour": self.position.to_play, "reason": self.explanation.text}


def mistakes(game: Sequence[Turn], options: dict[str, Any]) -> Iterator[Mistake]:
    """Yield them in the order of play. A chance counts once for a side, however long it is open."""
    last_seen: dict[tuple[str, str], int] = {}  # by side and stone, of the chances that counted
    cleared: set[object] = set()  # fights that reading found nothing in, as they stood
    for turn in game:
        side, found = turn.before.to_play, fights(turn.before, turn.stakes)
        for fight in found:
            if turn.loss(fight) < LEAST_POINTS:
                continue
            keys = [(side, stone) for stone in fight.targets]
            if any(turn.number - last_seen.get(key, -LAPSE) < LAPSE for key in keys):
                last_seen |= dict.fromkeys(keys, turn.number)
            elif not _is_excused(turn, game, fight) and _look(turn, fight) not in cleared:
                if mistake := _missed_chance(turn, fight, options):
                    last_seen |= dict.fromkeys(keys, turn.number)
                    yield mistake
                    break
                cleared.add(_look(turn, fight))
        else:
            for mistake in filter(None, [_idle_move(turn, game, found, options)]):
                key = side, mistake.target
                if turn.number - last_seen.get(key, -LAPSE) >= LAPSE:
                    yield mistake
                last_seen[key] = turn.number


def _look(turn: Turn, fight: Fight) -> object:
    """Return what a reading of a fight depends on, roughly."""
    board, position = turn.before.board, turn.after
    near = {s for t in fight.targets for s in turn.before.goban().chain_at(board.number(t))}
    for _ in range(3):
        near |= board.rim(near)
    return turn.before.to_play, tuple((point, position.colours[point]) for point in sorted(near))


def _is_excused(turn: Turn, game: Sequence[Turn], fight: Fight) -> bool:
    """A move is as large as the fight, or part of a ko, or a forcing move that was answered. To
    answer a move elsewhere is excused unless very much was at stake."""
    at, loss, worth = turn.number - 1, turn.loss(fight), turn.worth(fight.points)
    if worth > COMPENSATION * loss:
        return True
    if turn.point in fight.points:
        return False
    if worth > KO_THREAT * loss and any(other.after.ko for other in game[max(0, at - 2) : at + 1]):
        return True
    others = [*game[at + 1 : at + 2], *(game[max(0, at - 1) : at] if loss < VERY_MUCH else ())]
    return any(other.point not in fight.points and _are_close(turn, other) for other in others)


def _are_close(turn: Turn, other: Turn) -> bool:
    """Say whether two moves are within two steps, where a chain is one step."""
    if PASS in (turn.point, other.point):
        return False
    board, near = turn.before.board, {turn.point}
    for _ in range(2):
        goban = turn.after.goban()
        near |= board.rim(near)
        near.update(
            *(goban.chain_at(p) for p in near if goban.colour_at(p) and goban.liberties_at(p) < 4)
        )
    return other.point in near


def _missed_chance(turn: Turn, fight: Fight, options: dict[str, Any]) -> Mistake | None:
    position, board = turn.before, turn.before.board
    played = turn.played if turn.played in position.legal_moves() else "pass"
    if not (chance := chance_in(position, fight, played, options)):
        return None
    problem, best = chance.problem, chance.taken
    assert best.move
    stones = position.goban().chain_at(board.number(problem.targets[0]))
    is_proved = chance.certainty == "proved"
    if len(stones) < 3 and not (is_proved or problem.is_life):
        return None
    play = LocalPlay(position, strong_weights(), stones)
    here = turn.point if turn.point in play.points and played != "pass" else PASS
    better = board.numbers.get(best.move, PASS)
    for move in (better, here):
        play.run_after(move, LINES)
    points = play.gain(better) - play.gain(here)
    least = SACRIFICE if len(stones) < 3 else 1 if is_proved and problem.is_life else LEAST_POINTS
    if points < least and not (is_proved and len(stones) >= NO_SACRIFICE):
        return None
    points = max(points, turn.loss(fight))  # as the search counts empty points for less
    if here == PASS and _gain_elsewhere(turn) > COMPENSATION * points:
        return None
    problem.budget = problem.budget.renewed()
    explanation = explained(problem, best, [played] * (here != PASS))
    facts = KINDS[problem.goal], problem.targets[0], round(points, 1), chance.certainty
    return Mistake(turn.number, position, turn.played, _better(chance), *facts, explanation, chance)


def _gain_elsewhere(turn: Turn) -> float:
    if turn.point == PASS:
        return 0
    play = LocalPlay(turn.before, strong_weights(), [turn.point], alone=True)
    for move in (turn.point, PASS):
        play.run_after(move, LINES)
    return play.gain(turn.point)


def _better(chance: Chance) -> list[str]:
    problem, best = chance.problem, chance.taken
    natural = list(natural_moves(problem.position, problem.targets))[:MOST_BETTER]
    outcomes = {move: problem.after(move, 0.1) for move in natural if move != best.move}
    others = [
        m for m, o in outcomes.items() if o.grade >= best.grade and o.certainty == best.certainty
    ]
    sure = [move for move in others if outcomes[move].is_finished]
    return [str(best.move)] if best.move == "pass" else [str(best.move), *sure][:MOST_BETTER]


def _idle_move(
    turn: Turn, game: Sequence[Turn], found: list[Fight], options: dict[str, Any]
) -> Mistake | None:
    """Return a ladder that was run in vain, or a move that was spent on what was settled."""
    if turn.point == PASS:
        return None
    position, board, side = turn.before, turn.before.board, turn.before.to_play
    asked: dict[str, Any] = options | {"Move": turn.played, "nodes": 8_000, "seconds": None}
    goban = position.goban()
    for stone in board.adjacency[turn.point]:
        if position.colours[stone] == position.step.to_play and goban.liberties_at(stone) == 1:
            target = board.names[min(position.goban().chain_at(stone))]
            result = position.query(IN_VAIN, X=target, **asked)
            if result and result.answers[0]["Length"] >= LONG_LADDER and not position.ko:
                text = f"The chain at {target} is in a ladder, and to run loses more stones."
                return _in_vain(turn, found, "ladder_in_vain", target, result.certainty, text)
            goban = position.goban()
    sign, previous = 1 if side == "black" else -1, game[max(0, turn.number - 2)]
    near = [turn.point, *board.adjacency[turn.point]]
    is_own = all(sign * first[point] > 0.75 for first in turn.owners for point in near)
    if is_own and found and found[0].stake > LEAST_POINTS and not _are_close(previous, turn):
        for answer in (result := position.query(SETTLED, **asked)).answers[:1]:
            if result.certainty == "proved":
                stone, status = answer["X"], answer["Status"]
                text = f"The group at {stone} was already {status}, and needed no move."
                return _in_vain(turn, found, "wasted_move", stone, "proved", text)
    return None


def _in_vain(
    turn: Turn, found: list[Fight], kind: str, target: str, certainty: str, text: str
) -> Mistake:
    """The move is worth about what the largest elsewhere would have been."""
    position, points = turn.before, range(len(turn.before.board))
    elsewhere = [fight.points for fight in found if turn.point not in fight.points]
    hottest = max(elsewhere[0] if elsewhere else points, key=turn.owners.swing)
    play = LocalPlay(position, strong_weights(), [hottest])
    play.run(LINES)
    options = [option for option in play.options() if option.move != turn.point][:1]
    better = [position.move_name(option.move) for option in options]
    loss = max([1, *(option.gain for option in options)]) + 2 * (kind == "ladder_in_vain")
    diagram = Diagram(position, [turn.played], f"{position.to_play.capitalize()} 1 gains nothing.")
    facts = kind, target, round(loss, 1), certainty
    return Mistake(turn.number, position, turn.played, better, *facts, Explanation(text, [diagram]))
