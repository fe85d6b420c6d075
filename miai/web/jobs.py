"""The page's long work, which a worker does. Each job replies with text, and often a picture."""

from collections.abc import Callable
from importlib.resources import files
from typing import Any, NamedTuple

from bridge.library.description import stored_in
from bridge.library.library import library_at
from bridge.prolog.engine import engine
from graphboard.errors import MiaiError

from ..games import Game
from ..playing.player import Player
from ..position import Position
from ..problems import solving
from ..problems.problem import ProblemBudget
from ..result import Result

Reply = dict[str, Any]
GOAL_SECONDS = 10
NEWEST_PATTERNS = 50
OVERLAYS = {
    "groups": "group(Colour, Chains), Chains = [_, _|_]",
    "paths": "linked(X, Y), X @< Y, at_a_glance(connection_path(X, Y, Path))",
    "eyes": "eye(Colour, Points)",
    "moyo": "moyo(Colour, Points)",
    "territory": "territory(Colour, Points)",
    "patterns": "pattern(Name, Points)",
}
# What is asked of a chain, in order, and what to say of the first that holds.
STATUSES = (
    ("pass_alive(X)", "lives, even if its owner never plays again"),
    ("liberties(X, _N), _N =< 4, captured(X)", "is captured, whoever plays first"),
    ("liberties(X, _N), _N =< 4, best(capturable(X, Move))", "can be captured, at {Move}"),
    ("elbow_room(X, _N), _N < 25, dead(X)", "is dead"),
    ("elbow_room(X, _N), _N < 25, best(kills(X, Move))", "can be killed, at {Move}"),
    ("elbow_room(X, _N), _N < 25, seki(X)", "lives in seki"),
    ("elbow_room(X, _N), _N < 25, status(X, ko(_, _))", "has a ko for its life"),
    ("liberties(X, _N), _N =< 4, with_ko(best(capturable(X, Move)))", "is in a ko, at {Move}"),
    ("safe(X)", "can't be captured just now"),
)


class Job(NamedTuple):
    name: str
    position: Position
    argument: Any
    options: dict[str, Any]  # for `Position.query`


def perform(job: Job) -> Reply:
    try:
        return JOBS[job.name](job)
    except MiaiError as error:
        return {"error": str(error)}


def _shown(result: Result, text: str | None = None) -> Reply:
    return {
        "svg": result.svg(caption=False),
        "text": text or result.lettered(),
        "certainty": result.certainty,
        "assumptions": [*result.assumptions, *filter(None, [result.stopped])],
        "proof": result.proofs[0].sgf() if result.proofs else None,
    }


def _goal(job: Job) -> Reply:
    with engine() as prolog:
        prolog.call("miai_crossing", "extend", str(files("bridge.query") / "sandbox.pl"))
    job.options["seconds"] = job.options.get("seconds") or GOAL_SECONDS
    return _shown(job.position.query(str(job.argument), **job.options))


def _overlay(job: Job) -> Reply:
    if job.argument == "endgame":
        endgame = job.position.endgame(**job.options)
        return {"svg": endgame.svg(), "text": str(endgame), "certainty": endgame.certainty}
    if job.argument not in OVERLAYS:
        raise MiaiError("there is no such overlay")
    return _shown(job.position.query(OVERLAYS[job.argument], **job.options))


def _chain(job: Job) -> Reply:
    (stone,) = job.position.named([job.argument])
    if not job.position[stone]:
        raise MiaiError(f"there is no stone on {stone}")
    options: dict[str, Any] = job.options | {"seconds": 0.5, "X": stone}
    for goal, words in STATUSES:
        if result := job.position.query(goal, **options):
            text = f"{stone} {words.format_map(result.answers[0])}."
            fact = goal.rpartition(" ")[2]
            if fact in ("captured(X)", "safe(X)"):
                threats = job.position.query(f"threat({fact}, Move, Answer)", **options)
                note = "" if threats.certainty == "proved" else " (estimated)"
                for threat in threats.answers:
                    text += f"\nThreat at {threat['Move']}, answered at {threat['Answer']}{note}"
            return _shown(result, text)
    return _shown(result, f"What becomes of {stone} is not clear.") | {"certainty": "unknown"}


def _score(job: Job) -> Reply:
    """The argument is the dead stones and one whose chain is to change, or None to judge them."""
    dead = None
    if job.argument:
        marked, clicked = job.argument
        chains = (set(chain.stones) for chain in job.position.chains if clicked in chain.stones)
        dead = sorted(set(marked) ^ next(chains, set()))
    score = job.position.score(dead, **job.options)
    text = str(score).rpartition("\n")[0]
    reply = {"svg": score.svg(), "text": text, "certainty": score.certainty, "dead": score.dead}
    return reply | {"result": score.result}


def _advice(job: Job) -> Reply:
    advice = Player(int(job.argument), **job.options).advise(job.position)
    return {"move": advice.move, "text": str(advice), "certainty": "estimated"}


def _refute(job: Job) -> Reply:
    """Judge the moves that have been tried in a problem, and answer the last."""
    start = job.position
    while start.moves:
        start = start.undo()
    side, options = job.position.moves[0][0], job.options | {"seconds": 2}
    game: Game = job.argument
    solution = solving.solve(game, side, solving.Given(), ProblemBudget(options), start=start)
    solution.problem.budget = ProblemBudget(options)
    outcome = solution.problem.outcome(job.position, 0.8)
    holds = outcome.grade >= max(1, solution.outcome.grade)
    text = "Right so far." if holds else "That fails."
    if outcome.result in ("ko", "seki"):
        text = f"That makes {outcome.result}{', which is the best' if holds else ' only'}."
    line = [move.partition("-")[2] for move in outcome.proof.line] if outcome.proof else []
    move = next((move for move in line[:1] if move in job.position.legal_moves()), None)
    text = f"{side.capitalize()} to {solution.problem.goal}. {text}"
    # The verdict compares two readings, so it is no surer than either.
    certainty = outcome.certainty if solution.outcome.is_proved else "estimated"
    return {"move": move, "text": text, "certainty": certainty}


def _library(job: Job) -> Reply:
    if not (choice := job.options["library"]):
        return {"text": "The library is turned off."}
    library = library_at(choice)
    newest = stored_in(library, library, "ORDER BY id DESC LIMIT ?", NEWEST_PATTERNS)
    lines = []
    for facts in (stored.facts() for stored in newest):
        lines.append(f"{facts['id']}: {facts['claim']} ({len(facts['points'])} points)")
        lines += [f"  threat {move}, answer {to}" for move, to in facts["threats"].items()]
    return {"text": "\n".join(lines) or "Nothing has been learnt yet."}


JOBS: dict[str, Callable[[Job], Reply]] = {
    "warm_up": lambda job: job.position.query("true", library=False).json(),
    "goal": _goal,
    "overlay": _overlay,
    "chain": _chain,
    "score": _score,
    "advice": _advice,
    "refute": _refute,
    "library": _library,
}
