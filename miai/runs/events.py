"""A goal's answers through a game, gathered into events: each is a tactic that stood open for some
moves, and was then played or missed."""

import re
from collections.abc import Iterator
from typing import Any

from graphboard.errors import MiaiError

from ..games import Game
from ..position import Position
from ..problems.explaining import Diagram

OWNERS = re.compile(r"\b(escapes|lives|connects|wins_race|survives_race|ladder_breaker)\(")


def events(game: Game, goal: str, keywords: dict[str, Any], pictures: bool) -> list[dict[str, Any]]:
    """Answers are of one event while they differ only in their `Move`."""
    if not re.search(r"\bMove\b", goal):
        raise MiaiError("to find events, the goal must name its move `Move`")
    positions = list(game.positions())
    found: list[dict[str, Any]] = []
    latest: dict[str, dict[str, Any]] = {}
    for number, result in game.search(goal, **keywords):
        for answer in result.answers:
            rest = {name: value for name, value in answer.items() if name != "Move"}
            event = latest.get(repr(rest))
            if not event or event["until"] < number - 1 or event["event"] == "played":
                event = latest[repr(rest)] = _event(number, positions[number], goal, rest)
                event |= {"certainty": result.certainty}
                found.append(event)
            event["until"] = number
            event["answers"] += [answer] * (number == event["move_number"])
            played = positions[number + 1].moves[-1] if number + 1 < len(positions) else None
            if played and played[1] == answer["Move"] and event["colour"] in (None, played[0]):
                event["event"] = "played"
    for event in found if pictures else ():
        position = positions[event["move_number"]]
        position = position.edit(to_play=event["colour"])
        figure = Diagram(
            position, [event["answers"][0]["Move"]], "", list(_points(position, event))
        )
        event["figures"] = [{"svg": figure.svg(), "caption": f"after move {event['move_number']}"}]
    return found


def _event(number: int, position: Position, goal: str, rest: dict[str, Any]) -> dict[str, Any]:
    """The tactic is a colour's that the answer names, or else is against its first stone."""
    atoms = [value for value in rest.values() if isinstance(value, str)]
    colour = next((atom for atom in atoms if atom in ("black", "white")), None)
    owners = [position[atom] for atom in atoms if atom in position.board.numbers and position[atom]]
    if owners and not colour:
        colour = "black" if (owners[0] == "black") == bool(OWNERS.search(goal)) else "white"
    return {"move_number": number, "event": "missed", "colour": colour, "answers": []}


def _points(position: Position, event: dict[str, Any]) -> Iterator[str]:
    for value in event["answers"][0].values():
        if isinstance(value, str) and value in position.board.numbers:
            near = {position.board.numbers[value]}
            near |= position.board.rim(near)
            yield from (position.board.names[point] for point in near | position.board.rim(near))
