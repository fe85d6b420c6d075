"""Examples for the strong network from its own search: a fight or a game played out, with the moves
that the search came to prefer, and the owners that it and the rest of the game came to expect."""

from random import Random
from typing import Any, NamedTuple

import numpy as np

from graphboard.board.history import BLACK, PASS, WHITE
from graphboard.board.position import Position
from graphboard.kernel import Playouts, Window, WindowSearch
from graphboard.network.windows import window_on
from graphboard.play.windows import SCALE, search_in

from .examples import Example, labelled

MOST_POINTS, MOST_MOVES = 125, 24
LINES = (24, 24, 48, 160)  # that are added to the search for a move
LEAST_AT_STAKE, QUIET = 9, 4  # points between playing and passing: to start, and to go on
GAME_LINES, GAME_SCALE = (4, 4, 4, 8, 40), 6.0  # the same for a whole game, and its SCALE
HINDSIGHT = 0.75  # the share of the next position's owners in a position's
GAME_HORIZON = 0.35  # a game's owners reach back this many moves for each point of the board
PLAYOUTS = 16  # that say who has each point of a finished game
CONFIDENCE = 6  # how much a difference of SCALE in value adds to a move's log odds


class Turn(NamedTuple):
    log: bytes
    shares: dict[int, float]  # of each node, as the move
    nodes: int
    mover: int
    owners: Any  # as the search expected them
    is_sound: bool  # the move that was played was about the best


def from_self_play(position: Position, weights: bytes, random: Random) -> list[Example]:
    """Play out the one fight that a position has."""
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
        threats = search.threats if goban.to_play() == holder else -search.threats
        log = window.example(threats, bool(turns) and random.random() < 0.7)
        if not (turn := _take_turn(search, window, log, random, 0.3)):
            break
        turns.append(turn)
        is_worth_it = len(turns) < MOST_MOVES and (
            len(turns) % 2 or _at_stake(search, window) > QUIET
        )
    goban.rewind(ply)
    return _examples(turns, None, HINDSIGHT)


def from_whole_game(start: Position, weights: bytes, random: Random) -> list[Example]:
    """Play for the most points by area. Playouts give the last owners, and reach far back:
    a network that learns mostly from its own opinions keeps its delusions."""
    window, size = window_on(start, weights), len(start.board)
    goban, ply = window.goban, window.goban.ply
    window.lay(range(size))
    search = WindowSearch(window, [1] * size, BLACK, 0, 0, GAME_SCALE)
    turns: list[Turn] = []
    quiet, patience = 0, random.choice([3, 3, 8, 16])
    while quiet < patience and len(turns) < 1.5 * size:
        search.run(random.choice(GAME_LINES))
        log = window.example(0, random.random() < 0.8)
        if not (
            turn := _take_turn(search, window, log, random, max(0.02, 0.9 - 3 * len(turns) / size))
        ):
            break
        turns.append(turn)
        if len(turns) > 0.55 * size:
            quiet += _at_stake(search, window) < 1
    last = np.array(Playouts(goban).ownership(PLAYOUTS)) / PLAYOUTS
    goban.rewind(ply)
    return _examples(turns, last, max(0, 1 - 1 / (GAME_HORIZON * size)))


def _take_turn(
    search: WindowSearch, window: Window, log: bytes, random: Random, whim: float
) -> Turn | None:
    """Play the most searched move, or with a chance of `whim` any, as often as it was searched."""
    node, mover = search.here(), window.goban.to_play()
    if not (edges := search.edges(node)):
        return None
    moves, visits, values, priors, _ = map(np.array, zip(*edges, strict=True))
    trust = visits / (visits + 1)  # of a value. A move that was never tried is about average
    gains = trust * (values - search.worth(node)) / SCALE - 0.1 * (1 - trust)
    odds = priors ** (1 / search.flattening) * np.exp(CONFIDENCE * gains)
    nodes = {point: node for node, point in enumerate(window.members())}
    shares = {nodes[m]: s for m, s in zip(moves, odds / odds.sum(), strict=True) if m in nodes}
    chosen = best = int((visits + odds / odds.sum()).argmax())
    if random.random() < whim:
        (chosen,) = random.choices(range(len(moves)), list(visits + priors))
    is_sound = values[chosen] > values[best] - 1
    owners = np.array(search.ownership(node))
    search.play(moves[chosen])
    return Turn(log, shares, len(nodes), mover, owners, is_sound)


def _examples(turns: list[Turn], later: Any, hindsight: float) -> list[Example]:
    examples = []
    for log, shares, count, mover, owners, is_sound in reversed(turns):
        later = owners + hindsight * (later - owners) if is_sound and later is not None else owners
        chances = np.full(count, np.nan)
        chances[: len(later)] = (1 + (later if mover == BLACK else -later)) / 2
        examples.append(labelled(log, shares, chances))
    return examples


def _at_stake(search: WindowSearch, window: Window) -> float:
    playing = search.worth(search.here())
    search.play(PASS)
    passing = -search.worth(search.here())
    window.goban.undo()
    return playing - passing
