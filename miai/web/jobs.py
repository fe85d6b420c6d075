"""The page's long work, which a worker does."""

from collections.abc import Callable
from typing import Any, NamedTuple

from graphboard.drawing.scores import move_places, score_graph
from graphboard.errors import MiaiError

from ..games import Game
from ..playing.player import Player
from ..position import Position
from ..reviews.reviewing import headline, review
from . import asking
from .trying import Attempt, task_of, trial

Reply = dict[str, Any]


class Job(NamedTuple):
    name: str
    subject: Any  # a position, or for the jobs in OF_GAMES a game
    argument: Any
    options: dict[str, Any]  # for `Position.query`


def perform(job: Job) -> Reply:
    try:
        return (OF_POSITIONS | OF_GAMES)[job.name](*job[1:])
    except MiaiError as error:
        return {"error": str(error)}


def _advice(position: Position, level: Any, options: dict[str, Any]) -> Reply:
    advice = Player(int(level), **options).advise(position)
    reasons = f" ({', '.join(advice.reasons).replace('_', ' ')})" if advice.reasons else ""
    move = advice.move if advice.move in ("pass", "resign") else f"play {advice.move}"
    return {"move": advice.move, "sentence": f"miai would {move}{reasons}."}


def _review(game: Game, _: Any, options: dict[str, Any]) -> Reply:
    found, mistakes = review(game, options), []
    for mistake in found.mistakes:
        told = {"headline": headline(mistake.row()), "figures": mistake.explanation.figures()}
        mistakes.append(
            mistake.row() | told | {"trial": mistake.chance and trial(*mistake.chance[:2])}
        )
    return {
        "graph": score_graph(found.scores, [mistake.move_number for mistake in found.mistakes]),
        "scale": move_places(found.scores),
        "mistakes": mistakes,
        "sentence": f"miai found {len(mistakes) or 'no'} mistake{'s' * (len(mistakes) != 1)}.",
    }


def _attempt(method: Callable[[Attempt, dict[str, Any]], Reply]) -> Callable[..., Reply]:
    return lambda game, asked, options: method(
        Attempt(game, asked["task"], asked["moves"]), options
    )


OF_POSITIONS: dict[str, Callable[..., Reply]] = {
    "warm_up": lambda position, *_: position.query("true", library=False).json(),
    "advice": _advice,
    "goal": asking.goal,
    "library": asking.library,
    "overlay": asking.overlay,
    "score": asking.score,
    "status": asking.status,
}
OF_GAMES: dict[str, Callable[..., Reply]] = {
    "review": _review,
    "task": lambda game, _, options: task_of(game, options),
    "judge": _attempt(Attempt.judge),
    "clue": _attempt(Attempt.clue),
    "solution": _attempt(Attempt.solution),
}
