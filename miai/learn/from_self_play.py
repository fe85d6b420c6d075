"""Examples for the strong network from its own search: a fight played out, with the moves that the
search came to prefer, and the owners that it and the rest of the game came to expect."""

from random import Random
from typing import Any, NamedTuple

import numpy as np

from graphboard.board.history import BLACK, PASS, WHITE
from graphboard.board.position import Position
from graphboard.kernel import Window, WindowSearch
from graphboard.network.windows import window_on
from graphboard.play.windows import SCALE, search_in

from .examples import Example, labelled

MOST_POINTS, MOST_MOVES = 125, 24
LINES = (24, 24, 48, 160)  # that are added to the search for a move
LEAST_AT_STAKE, QUIET = 9, 4  # points between playing and passing: to start, and to go on
HINDSIGHT = 0.75  # the share of the next position's owners in a position's
CONFIDENCE = 6  # how much a difference of SCALE in value adds to a move's log odds


class Turn(NamedTuple):
    log: bytes
    shares: dict[int, float]  # of each node, as the move
    nodes: int
    mover: int
    owners: Any  # as the search expected them
    is_sound: bool  # the move that was played was about the best


def from_self_play(position: Position, weights: bytes, random: Random) -> list[Example]:
    window = window_on(position, weights)
    goban, ply = window.goban, window.goban.ply
    points = window.surroundings([point for point, colour in enumerate(position.colours) if colour])
    if not 0 < len(points) <= MOST_POINTS:
        return []
    holder = random.choice([BLACK, WHITE])
    search = search_in(window, position.board, points, holder)
    turns: list[Turn] = []
    is_worth_it = _at_stake(search, window) > LEAST_AT_STAKE * random.random() ** 0.25
    while is_worth_it:
        search.run(random.choice(LINES))
        node, mover = search.here(), goban.to_play()
        if not (edges := search.edges(node)):
            break
        moves, visits, values, priors, _ = map(np.array, zip(*edges, strict=True))
        trust = visits / (visits + 1)  # of a value. A move that was never tried is about average
        gains = trust * (values - search.worth(node)) / SCALE - 0.1 * (1 - trust)
        odds = priors ** (1 / search.flattening) * np.exp(CONFIDENCE * gains)
        nodes = {point: node for node, point in enumerate(window.members())}
        shares = {nodes[m]: s for m, s in zip(moves, odds / odds.sum(), strict=True) if m in nodes}
        threats = search.threats if mover == holder else -search.threats
        log = window.example(threats, bool(turns) and random.random() < 0.7)
        best = int(visits.argmax())
        chosen = (
            random.choices(range(len(moves)), list(visits))[0] if random.random() < 0.3 else best
        )
        is_sound = values[chosen] > values[best] - 1
        owners = np.array(search.ownership(node))
        turns.append(Turn(log, shares, len(nodes), mover, owners, is_sound))
        search.play(moves[chosen])
        is_worth_it = len(turns) < MOST_MOVES and (
            len(turns) % 2 or _at_stake(search, window) > QUIET
        )
    goban.rewind(ply)
    examples, later = [], None
    for log, shares, count, mover, owners, is_sound in reversed(turns):
        later = owners + HINDSIGHT * (later - owners) if is_sound and later is not None else owners
        chances = np.full(count, np.nan)
        chances[: len(points)] = (1 + (later if mover == BLACK else -later)) / 2
        examples.append(labelled(log, shares, chances))
    return examples


def _at_stake(search: WindowSearch, window: Window) -> float:
    playing = search.worth(search.here())
    search.play(PASS)
    passing = -search.worth(search.here())
    window.goban.undo()
    return playing - passing
