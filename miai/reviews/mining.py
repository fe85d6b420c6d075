"""Problems from a game: fights with one right move that isn't obvious.

Each is cut down to the stones that matter, proved again as a problem on its own, and kept only if
`check` then verifies every line of its answer tree.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from graphboard.errors import MiaiError

from ..games import Game, read
from ..position import Position
from ..problems import solving
from ..problems.checking import fingerprint
from ..problems.coverage import checked_file
from ..problems.problem import Problem, ProblemBudget
from ..problems.solving import Given, Solution
from ..problems.survey import natural_moves
from ..problems.trees import answer_sgf
from .chances import Turn, fights, turns
from .reading import Chance, chance_in

LEAST_STAKE = 5  # points
OBVIOUS = 0.7  # the network's chance for a move
LEAST_PROOF = 6  # positions
MARGINS = 2  # the most steps round the lens, within which stones are kept
NODES = 40_000


class Wanted(NamedTuple):
    themes: Collection[str] = ()  # goals
    difficulty: tuple[float, float] = (0, 1000)


def mine(game: Game, wanted: Wanted, options: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """A fight is looked at for either side, whenever it is new or a move is played in it."""
    seen: set[object] = set()
    for turn in turns(list(game.positions())):
        last = turn.before.goban().last_move()
        for fight in fights(turn.before, turn.owners):
            if fight.stake < LEAST_STAKE or last not in fight.points:
                continue
            for side in dict.fromkeys([turn.before.to_play, turn.after.to_play]):
                position = turn.before.edit(to_play=side)
                chance = chance_in(position, fight, "pass", options, proved_only=True)
                if not chance or (key := (side, chance.taken.move)) in seen:
                    continue
                seen.add(key)
                if _is_promising(chance, wanted) and (
                    row := _problem(turn, chance, wanted, options)
                ):
                    yield row


def _is_promising(chance: Chance, wanted: Wanted) -> bool:
    problem, best = chance.problem, chance.taken
    if (wanted.themes and problem.goal not in wanted.themes) or best.result != "success":
        return False
    natural = natural_moves(problem.position, problem.targets)
    is_deep = best.proof and best.proof.reading.proof.weight >= LEAST_PROOF
    return bool(is_deep and natural.get(str(best.move), 0) < OBVIOUS)


def _problem(
    turn: Turn, chance: Chance, wanted: Wanted, options: dict[str, Any]
) -> dict[str, Any] | None:
    problem = chance.problem
    for position in _cut_down(chance):
        with suppress(MiaiError):
            budget = ProblemBudget(options, nodes=NODES)
            smaller = Problem(position, problem.goal, problem.targets, budget)
            best = smaller.outcome(position, 0.5)
            if not (best.is_proved and best.result == "success"):
                continue
            solution = Solution(smaller, best, True, True)
            row = solution.row()
            is_wanted = wanted.difficulty[0] <= row["difficulty"] <= wanted.difficulty[1]
            is_his = problem.side == turn.before.to_play and turn.played in position.legal_moves()
            played = [turn.played] if is_his and _is_in_the_picture(turn, position) else []
            sgf = _answers(solution, played, options) if is_wanted else None
            names = ("to_play", "goal", "target", "move", "difficulty", "rank")
            place = {"move_number": turn.number - 1, "fingerprint": fingerprint(position)}
            return place | {name: row[name] for name in names} | {"sgf": sgf} if sgf else None
    return None


def _cut_down(chance: Chance) -> Iterator[Position]:
    position, board = chance.problem.position, chance.problem.position.board
    proofs = (outcome.proof for outcome in (chance.taken, chance.missed))
    near = {board.number(point) for proof in proofs if proof for point in proof.lens}
    for _ in range(MARGINS):
        near |= board.rim(near)
        kept = [c for c in position.chains if not near.isdisjoint(map(board.number, c.stones))]
        stones = (
            [s for c in kept if c.colour == side for s in c.stones] for side in ("black", "white")
        )
        yield Position(board, *stones, to_play=position.to_play, ruleset=position.ruleset)


def _is_in_the_picture(turn: Turn, position: Position) -> bool:
    near = position.board.rim({turn.point})
    return any(position.colours[point] for point in near | position.board.rim(near))


def _answers(solution: Solution, played: list[str], options: dict[str, Any]) -> str | None:
    """Return the answer tree, if only one move works and all of it can be verified."""
    solution.problem.budget = ProblemBudget(options, nodes=2 * NODES)
    tried = solving.working_moves(solution, played, most_working=1)
    if [move for move, outcome in tried.items() if outcome.grade] != [solution.outcome.move]:
        return None
    proved = {move: outcome for move, outcome in tried.items() if outcome.is_proved}
    solution.problem.budget = ProblemBudget(options, nodes=4 * NODES)
    sgf = answer_sgf(solution, proved, played)
    row, _ = checked_file(read(sgf), Given(), ProblemBudget(options, 0.5, 2 * NODES))
    return sgf if row["verdict"] == "verified" else None
