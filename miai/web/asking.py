"""The page's questions about a position, answered in a player's words."""

from collections import Counter
from dataclasses import replace
from importlib.resources import files
from itertools import islice
from typing import Any

from bridge.library import browsing
from bridge.library.description import stored_in
from bridge.library.library import library_at
from bridge.prolog.engine import engine
from graphboard.drawing.svg import svg
from graphboard.errors import MiaiError

from ..counting.score import Score
from ..position import Position
from ..problems.explaining import explained
from ..problems.goals import LINKS, problems_about
from ..problems.problem import ProblemBudget
from .trying import trial

Reply = dict[str, Any]
Options = dict[str, Any]
SIDES = ("black", "white")
STATUS_NODES, MOST_PATTERNS = 25_000, 20
REGIONS = {
    "groups": "group(Colour, Chains, Certainty), "
    "findall(_S, (member(_C, Chains), chain_stone(_C, _S)), Points), aggregate_all(count, "
    "(eye(Colour, _Eye), once((member(_P, _Eye), member(_C, Chains), liberty(_C, _P)))), Eyes)",
    "eyes": "eye(Colour, Points, Certainty)",
    "territory": "territory(Colour, Points, Certainty)",
    "moyo": "moyo(Colour, Points), Certainty = estimated",
}
STATUSES = {  # by what the owner gets, moving second and moving first
    (True, True): ("is alive", "is safe from capture"),
    (False, True): ("is unsettled: it depends on who plays first", "can be captured, or saved"),
    (False, False): ("is dead", "can't escape"),
}


def goal(position: Position, text: object, options: Options) -> Reply:
    with engine() as prolog:
        prolog.call("miai_crossing", "extend", str(files("bridge.query") / "sandbox.pl"))
    result = position.query(str(text), **options)
    part = {
        "text": result.lettered(),
        "certainty": result.certainty,
        "assumptions": result.assumptions,
    }
    return {"svg": result.svg(caption=False), "parts": [part], "sentence": result.stopped}


def status(position: Position, point: object, options: Options) -> Reply:
    """Read a stone's group with either side first. Where it lives, the chain itself may not."""
    (stone,) = position.named([point])
    if not (owner := position[stone]):
        raise MiaiError(f"there is no stone on {stone}")
    sides = sorted(SIDES, key=owner.__eq__)
    found = [
        problems_about(position.edit(to_play=s), [stone], ProblemBudget(options)) for s in sides
    ]
    pairs = [pair for pair in zip(*found, strict=True) if pair[0].goal not in LINKS]
    replies = []
    for attack, defence in sorted(pairs, key=lambda pair: not pair[0].is_life):
        parts, results = [], []
        for problem in (attack, defence):
            problem.budget = ProblemBudget(options, 0.5, STATUS_NODES)
            outcome = problem.outcome(problem.position, 0.7)
            told = explained(problem, outcome)
            results.append(outcome.result)
            parts.append(
                {
                    "title": f"If {problem.side.capitalize()} plays first",
                    "certainty": outcome.certainty,
                    "assumptions": outcome.assumptions,
                    "text": told.text,
                    "figures": told.figures()[:2],
                    "trial": trial(problem, outcome),
                }
            )
        holds = results[0] == "failure", results[0] == "failure" or results[1] != "failure"
        verdict = "hangs on a ko" if "ko" in results else STATUSES[holds][not attack.is_life]
        doubt = (
            "" if all(part["certainty"] == "proved" for part in parts) else " This is an estimate."
        )
        sentence = f"The {'group' if attack.is_life else 'chain'} at {stone} {verdict}.{doubt}"
        replies.append({"sentence": sentence, "parts": parts})
        if not holds[0]:
            return replies[-1]
    roomy = {
        "sentence": f"The stones at {stone} have too much room to be in danger now.",
        "parts": [],
    }
    return replies[0] if replies else roomy


def overlay(position: Position, name: object, options: Options) -> Reply:
    if name == "endgame":
        return _endgame(position, options)
    if not isinstance(name, str) or name not in REGIONS:
        raise MiaiError("there is no such overlay")
    answers, totals = position.query(REGIONS[name], **options).answers, Counter[object]()
    regions = []
    for answer in answers:
        colour, size, is_proved = (
            answer["Colour"],
            len(answer["Points"]),
            answer["Certainty"] == "proved",
        )
        totals[colour, is_proved] += size
        label = f"{size}, {answer['Eyes']}◉" if answer.get("Eyes") else str(size)
        regions.append(
            {
                "points": answer["Points"],
                "colour": colour,
                "proved": is_proved,
                "label": label * (size > 1),
            }
        )
    table = [
        ["Stones" if name == "groups" else "Points", "Black", "White"],
        ["Proved", *(totals[side, True] for side in SIDES)],
        ["Estimated", *(totals[side, False] for side in SIDES)],
        ["In all", *(totals[side, True] + totals[side, False] for side in SIDES)],
    ]
    key = "What is proved has a green frame. A number is a size" + ", and ◉ counts eyes." * (
        name == "groups"
    )
    return {"regions": regions, "parts": [{"text": key.rstrip(".") + ".", "table": table}]}


def _endgame(position: Position, options: Options) -> Reply:
    """Players count a move in gote as the whole difference that it makes."""
    endgame, side = position.endgame(**options), position.to_play
    regions, lines = [], []
    for region in (region for region in endgame.regions if side in region.moves):
        move = region.moves[side]
        size = f"{float(region.temperature * (2 if move.kind == 'gote' else 1)):.2g}"
        is_proved = region.certainty == "proved"
        worth = f"{'' if is_proved else 'about '}{size} point{'s' * (size != '1')}"
        lines.append(f"{move.point}: {worth}, {move.kind}")
        regions.append({"points": [move.point], "colour": side, "proved": is_proved, "label": size})
    part = {"text": "\n".join(lines), "certainty": endgame.certainty}
    return {
        "regions": regions,
        "parts": [part],
        "sentence": f"{side.capitalize()}'s best is {endgame.move}.",
    }


def score(position: Position, marks: Any, options: Options) -> Reply:
    """`marks` are the dead stones and one whose chain is to change, or None to judge them."""
    dead = None
    if marks:
        chains = (set(chain.stones) for chain in position.chains if marks[1] in chain.stones)
        dead = sorted(set(marks[0]) ^ next(chains, set()))
    counted = position.score(dead, **options)
    is_over = [move for _, move in position.moves[-2:]] == ["pass", "pass"]
    leader = "Black" if counted.score > 0 else "White"
    margin = f"{abs(counted.score):g} point{'s' * (abs(counted.score) != 1)}"
    sentence = (
        f"{leader} wins by {margin}."
        if is_over
        else f"If the game ended now, {leader} would win by {margin}."
    )
    return {
        "sentence": sentence if counted.score else "It is a draw.",
        "text": "\n".join(map(str, counted.doubts)),
        "table": _sum(counted),
        "certainty": counted.certainty,
        "dead": counted.dead,
        "regions": [
            {"points": points, "colour": side}
            for side, points in counted.territory.items()
            if points
        ],
        "count": [counted.result, _held(counted)],
    }


def _held(counted: Score) -> dict[str, list[str]]:
    """Return each side's territory, with every dead stone of the other's."""
    stones = counted.position
    return {
        side: sorted({*counted.territory[side], *(s for s in counted.dead if stones[s] != side)})
        for side in SIDES
    }


def _sum(counted: Score) -> list[list[str]]:
    """What the rows above it don't explain, as points in a seki, has a row of its own."""
    position = counted.position
    dead = [sum(position[stone] == side for stone in counted.dead) for side in SIDES]
    rows: dict[str, list[float]] = {"Territory": [len(counted.territory[side]) for side in SIDES]}
    if position.rules.counts_prisoners:
        rows["Prisoners"] = [position.prisoners[s] + dead[1 - i] for i, s in enumerate(SIDES)]
    else:
        rows["Living stones"] = [len(getattr(position, s)) - dead[i] for i, s in enumerate(SIDES)]
    rows["Komi"] = [0, position.komi + position.compensation]
    if rest := counted.score - sum(black - white for black, white in rows.values()):
        rows["Other points, by the rules"] = [max(rest, 0), max(-rest, 0)]
    rows["Total"] = [sum(column) for column in zip(*rows.values(), strict=True)]
    body = [[name, *(f"{n:g}" for n in row)] for name, row in rows.items()]
    return [["", "Black", "White"], *body]


def library(position: Position, name: object, options: Options) -> Reply:
    """Draw the patterns that have a name, or with none the newest that have been learnt."""
    if not options["library"]:
        return {"sentence": "The library is turned off.", "parts": []}
    own = library_at(options["library"])
    found = browsing.search(own, str(name)) if name else stored_in(own, own, "ORDER BY id DESC")
    figures = []
    for place, marks in (stored.picture() for stored in islice(found, MOST_PATTERNS)):
        drawing = svg(place.position, replace(marks, caption=()), marks.lens)
        figures.append({"svg": drawing, "caption": "\n".join(marks.caption)})
    return {"sentence": "" if figures else "No pattern was found.", "parts": [{"figures": figures}]}
