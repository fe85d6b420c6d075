"""Working out what a problem asks, and answering it."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from graphboard.errors import MiaiError

from ..games import Game
from ..position import Position
from . import marks
from .choosing import choose
from .difficulty import difficulty, rank
from .goals import problems_about
from .problem import GOALS, OWN_GOALS, Outcome, Problem, ProblemBudget
from .survey import Survey, natural_moves

CANDIDATES = 9
# What becomes of the target, by goal: after failure and after success.
RESULTS = {
    "kill": ("alive", "dead"),
    "race": ("alive", "dead"),
    "live": ("dead", "alive"),
    "capture": ("escaped", "captured"),
    "escape": ("captured", "escaped"),
    "connect": ("cut", "connected"),
    "cut": ("connected", "cut"),
}


class Given(NamedTuple):
    """What the user says of a problem, in place of what its file does."""

    goal: str | None = None
    target: Sequence[str] = ()
    to_play: str | None = None


class Solution(NamedTuple):
    problem: Problem
    outcome: Outcome
    is_stated: bool  # the goal was given or marked, and not guessed
    is_clear: bool  # or at least the guess is a safe one
    is_seki: bool = False  # a kill fails, but the group gets no two eyes

    @property
    def certainty(self) -> str:
        """A guessed fight that is lost, or is a mere skirmish, is likely not the one meant."""
        is_weighty = self.is_clear and (self.is_stated or self.problem.goal != "escape")
        is_doubtful = not (is_weighty or (self.outcome.grade and self.problem.is_life))
        return "estimated" if is_doubtful and self.outcome.is_proved else self.outcome.certainty

    @property
    def heading(self) -> str:
        goal = self.problem.goal.replace("race", "win the capturing race")
        return f"{self.problem.side.capitalize()} to {goal}."

    def row(self) -> dict[str, Any]:
        problem, outcome = self.problem, self.outcome
        result = "seki" if self.is_seki else outcome.result
        if result in ("failure", "success"):
            result = RESULTS[problem.goal][result == "success"]
        hardness = difficulty(problem, outcome)
        return {
            "to_play": problem.side,
            "goal": problem.goal,
            "target": problem.targets[0],
            "targets": problem.targets,
            "safe": problem.safe_stones,
            "result": result,
            "move": outcome.move,
            "line": outcome.proof.line if outcome.proof else [],
            "certainty": self.certainty,
            "assumptions": outcome.assumptions,
            "difficulty": hardness,
            "rank": rank(hardness),
            "nodes": problem.budget.nodes,
            "seconds": round(problem.budget.elapsed, 4),
        }


def sides(game: Game, given: Given) -> list[str]:
    """Return who plays: both in turn, if nothing says."""
    side = given.to_play or marks.side_to_play(game)
    return [side] if side else ["black", "white"]


def solve(
    game: Game,
    side: str,
    given: Given,
    budget: ProblemBudget,
    hints: Sequence[str] = (),
    start: Position | None = None,
) -> Solution:
    """Solve a problem. `hints` are the file's own first moves, which may show what was meant."""
    position = (start or game.position()).edit(to_play=side)
    if given.goal and given.goal not in GOALS:
        raise MiaiError(f"{given.goal!r} is not a goal: choose from {', '.join(GOALS)}")
    stones = [position.board.names[position.board.number(stone)] for stone in given.target]
    if empty := [stone for stone in stones if not position[stone]]:
        raise MiaiError(f"there is no stone on {empty[0]}")
    stones = stones or marks.marked_stones(game)
    goal = given.goal or marks.stated_goal(game)
    readings = list(islice(_readings(position, goal, stones, budget), CANDIDATES))
    if not readings and not (given.goal or given.target):  # the file's words were misleading
        readings = list(islice(_readings(position, None, [], budget), CANDIDATES))
    fights = [Problem(position, *reading, budget) for reading in readings]
    survey = Survey(position, stones, budget)
    if not (fights or given.goal or given.target):
        fights = list(problems_about(position, survey.at_stake()[:3], budget))
    if not fights:
        raise MiaiError("no fight was found to solve: give --goal and --target")
    problem, outcome, is_clear = choose(fights, survey, hints, is_stated=bool(stones))
    is_stated = len(fights) == 1 and bool(stones or goal)
    outcome, is_seki = _with_a_good_move(problem, outcome), False
    if problem.is_life and problem.goal != "live" and not outcome.grade:
        theirs = problem.outcome(position, 0.5, position[problem.targets[0]])
        outcome, is_seki = outcome.resting_on(theirs), theirs.result == "seki"
    return Solution(problem, outcome, is_stated, is_clear or is_stated, is_seki)


def _readings(
    position: Position, goal: str | None, stones: list[str], budget: ProblemBudget
) -> Iterator[tuple[str, list[str]]]:
    """Yield the goals and targets that fit what is known, the likeliest first."""
    own, theirs = (
        [stone for stone in stones if (position[stone] == position.to_play) == is_own]
        for is_own in (True, False)
    )
    chain_of = {stone: chain for chain in position.chains for stone in chain.stones}
    own, theirs = (
        list(
            {
                chain_of[s]: s for s in sorted(marked, key=lambda s: -len(chain_of[s].stones))
            }.values()
        )
        for marked in (own, theirs)
    )
    if own and theirs and goal in (None, "race"):
        yield "race", [theirs[0], *own]
    elif goal in ("connect", "cut") and len(ends := own if goal == "connect" else theirs) >= 2:
        yield goal, ends[:2]
    elif stones and goal != "race":
        wanted = goal if goal not in ("connect", "cut") else None
        targets = own if wanted in OWN_GOALS or (not wanted and own) else theirs
        if targets:
            yield wanted or ("live" if targets is own else "kill"), targets
    else:
        # Words such as "capture" or "connect" are loose, but they do say whose stones are meant.
        for answer in budget.look(position, "to_play(_Side), problem(_Side, G, T)"):
            if goal in (None, "race") or (answer["G"] in OWN_GOALS) == (goal in OWN_GOALS):
                yield answer["G"], answer["T"]


def _with_a_good_move(problem: Problem, outcome: Outcome) -> Outcome:
    """Prefer the real move to a forcing one before it, and to a pass. Resist if all is lost."""
    line = [move.split("-")[1] for move in outcome.proof.line] if outcome.proof else []
    legal = problem.position.legal_moves()
    if outcome.move is None and outcome.likeliest:
        return outcome._replace(move=outcome.likeliest, proof=None)
    if outcome.move is None:
        moves = [move for move in line[:1] if move in legal] or problem.tempting(
            problem.position, 0.1
        )
        return outcome._replace(move=next(iter(moves), "pass"))
    if outcome.move == "pass":
        for move in problem.tempting(problem.position, 0.1)[:8]:
            if (other := problem.after(move, 0.3)).grade >= outcome.grade:
                return other.resting_on(outcome).led_by(move)
    elif outcome.proof and len(line) > 2 and line[2] in legal and line[0] == outcome.move:
        share = min(0.8, 0.02 + 1 - problem.budget.left)
        other = problem.after(line[2], share)
        is_shorter = (
            other.proof and other.proof.reading.proof.weight < outcome.proof.reading.proof.weight
        )
        if other.grade >= outcome.grade and other.certainty == outcome.certainty and is_shorter:
            return other.resting_on(outcome).led_by(line[2])
    return outcome


def working_moves(
    solution: Solution, played: Sequence[str] = (), most_working: float = math.inf
) -> dict[str, Outcome]:
    """Return the outcome of each move that is worth a look, the most natural first. It stops once
    more than so many work."""
    problem, best = solution.problem, solution.outcome.move
    natural = list(natural_moves(problem.position, problem.targets))
    near = problem.tempting(problem.position, 0.2)
    likely = [move for move in natural if move in near or move in natural[:3]]
    moves = list(dict.fromkeys([*filter(None, [best]), *played, *likely, *near]))
    tried: dict[str, Outcome] = {}
    for number, move in enumerate(moves):
        tried[move] = problem.after(move, min(0.5, 2 / (len(moves) - number)))
        if sum(bool(outcome.grade) for outcome in tried.values()) > most_working:
            break
    return tried


def is_only_forcing(solution: Solution, move: str) -> bool:
    """Say whether a move works only as a forcing move, after which the real one still does."""
    problem, best = solution.problem, solution.outcome
    position = problem.position.play([move])
    for reply in list(natural_moves(position, problem.targets))[:4]:
        answered = position.play([reply])
        if best.move and best.move in answered.legal_moves():
            idle, real = (problem.outcome(answered.play([m]), 0.03) for m in ("pass", best.move))
            if idle.grade < best.grade <= real.grade:
                return True
    return False
