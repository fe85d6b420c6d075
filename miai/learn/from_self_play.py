"""Examples for the strong network from its own search: a fight or a game played out, with the moves
that the search came to prefer, and the owners that it and the rest of the game came to expect."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import Any, NamedTuple

import numpy as np

from graphboard.board.board import Board
from graphboard.board.history import BLACK, PASS, WHITE
from graphboard.kernel import Playouts, Window, WindowSearch
from graphboard.play.windows import SCALE, search_in

from .examples import Example, labelled, nodes_in

MOST_MOVES, WHIM = 16, 0.3
LEAST_VISITS, SURE_VISITS = 12, 150  # of a position, for it to be an example at all, and always
# A move's search goes on to so many lines, with a chance that is higher if it is in doubt.
STAGES = ((20, 1, 1), (64, 0.2, 1), (200, 0.1, 0.6), (600, 0.05, 0.25))
DOUBT, BLUNDER = 2, 4  # points, by which the search differs from the first look
LEAST_AT_STAKE, QUIET = 8, 4  # points between playing and passing: to start, and to go on
GAME_LINES, GAME_SCALE = (6, 6, 6, 12, 20, 48), 8.0  # for a move of a whole game, and its SCALE
GAME_HORIZON = 0.35  # a game's owners reach back this many moves for each point of the board
PLAYOUTS = 16  # that say who has each point of a finished game
CONFIDENCE = 6  # how much a difference of SCALE in value adds to a move's log odds
MEMORY = 0.93  # the power of the network's own odds in the next. At 1 no move would ever recover


class Turn(NamedTuple):
    table: bytes
    shares: dict[int, float]  # of each node, as the move
    mover: int
    owners: Any  # as the search expected them, from 1 for Black to -1

    def example(self, owners: Any) -> Example:
        chances = np.full(nodes_in(self.table), np.nan)
        chances[: len(owners)] = (1 + (owners if self.mover == BLACK else -owners)) / 2
        return labelled(self.table, self.shares, chances)


class Tesuji(NamedTuple):
    """A position whose best move the network overlooks at first."""

    colours: bytes
    mover: int
    move: int


class LocalFight:
    """The one fight that a position has."""

    def __init__(self, board: Board, window: Window, points: list[int], random: Random) -> None:
        self.window, self.random = window, random
        self.holder = random.choice([BLACK, WHITE])
        self.search = search_in(window, board, points, self.holder)
        self.tesujis: list[Tesuji] = []
        self._taken: set[int] = set()

    def is_unsettled(self) -> bool:
        return _at_stake(self.search, self.window) > LEAST_AT_STAKE

    def black_has(self, point: int) -> bool:
        owners = self.search.ownership(self.search.here())
        return owners[self.window.members().index(point)] > 0

    def play_out(self, moves: int = MOST_MOVES) -> Iterator[Example]:
        """The examples are taken on the way back, when the search knows how the fight went on."""
        search = self.search
        self._think()
        if not search.edges(search.here()):
            return
        move, _ = _choose(search, self.random, WHIM)
        with self._after(move):
            if moves and (moves % 2 == 0 or _at_stake(search, self.window) > QUIET):
                yield from self.play_out(moves - 1)
        yield from self._from_tree(search.here())

    def _from_tree(self, node: int) -> Iterator[Example]:
        """Every position that was searched enough has something to teach, side lines too."""
        search, window, random = self.search, self.window, self.random
        edges = search.edges(node)
        visits = sum(edge[1] for edge in edges)
        if visits < LEAST_VISITS or node in self._taken:
            return
        self._taken.add(node)
        if random.random() < (visits / SURE_VISITS) ** 0.5:
            threats = search.threats if window.goban.to_play() == self.holder else -search.threats
            turn = _turn(search, window, threats, random.random() < 0.6)
            yield turn.example(turn.owners)
        for move, visits, _, _, child in edges:
            if visits > LEAST_VISITS:
                with self._after(move):
                    yield from self._from_tree(child)

    @contextmanager
    def _after(self, move: int) -> Iterator[None]:
        threats, points = self.search.threats, self.window.members()
        self.search.play(move)
        yield
        self.window.goban.undo()
        self.window.lay(points)
        self.search.threats = threats

    def _think(self) -> None:
        search, goban = self.search, self.window.goban
        node, regret = search.here(), 0.0
        for lines, if_plain, if_in_doubt in STAGES:
            is_in_doubt = max(regret, search.surprise(node) / 2) > DOUBT
            if not (edges := search.edges(node)):
                return
            if self.random.random() > (if_in_doubt if is_in_doubt else if_plain):
                break
            search.run(lines - sum(visits for _, visits, *_ in edges))
            edges = search.edges(node)
            natural = max(edges, key=lambda edge: edge[3])
            best = max(edges, key=lambda edge: (edge[1] > 2, edge[2]))
            regret = best[2] - natural[2]
        if regret > BLUNDER and best[3] < 0.2 and best[0] not in (PASS, goban.ko()):
            self.tesujis.append(Tesuji(goban.stones(), goban.to_play(), best[0]))


def from_whole_game(window: Window, random: Random) -> list[Example]:
    """Play for the most points by area. Playouts give the last owners, and reach far back:
    a network that learns mostly from its own opinions keeps its delusions."""
    goban, size = window.goban, window.goban.points
    window.lay(range(size))
    search = WindowSearch(window, [1] * size, BLACK, 0, 0, GAME_SCALE)
    turns: list[tuple[Turn, bool]] = []
    quiet, patience = 0, random.choice([3, 3, 8, 16])
    while quiet < patience and (age := goban.ply / size) < 1.5 and search.edges(search.here()):
        search.run(random.choice(GAME_LINES))
        move, is_sound = _choose(search, random, max(0.02, 0.9 - 3 * age))
        turns.append((_turn(search, window, 0, random.random() < 0.8), is_sound))
        search.play(move)
        if age > 0.55:
            quiet += _at_stake(search, window) < 1
    later, examples = np.array(Playouts(goban).ownership(PLAYOUTS)) / PLAYOUTS, []
    hindsight = max(0, 1 - 1 / (GAME_HORIZON * size))
    for turn, is_sound in reversed(turns):
        later = turn.owners + hindsight * is_sound * (later - turn.owners)
        examples.append(turn.example(later))
    return examples


def _turn(search: WindowSearch, window: Window, threats: int, recalls: bool) -> Turn:
    nodes = {point: node for node, point in enumerate(window.members())}
    shares = {nodes[move]: share for move, share in _policy(search).items() if move in nodes}
    owners = np.array(search.ownership(search.here()))
    return Turn(window.table(threats, recalls), shares, window.goban.to_play(), owners)


def _policy(search: WindowSearch) -> dict[int, float]:
    """Return the network's odds, as the values that the search found revise them."""
    node, odds = search.here(), {}
    worth, power = search.worth(node), MEMORY / search.flattening
    for move, visits, value, prior, _ in search.edges(node):
        trust = visits / (visits + 1)  # of a value. A move that was never tried is about average
        gain = trust * (value - worth) / SCALE - 0.1 * (1 - trust)
        odds[move] = prior**power * math.exp(CONFIDENCE * gain)
    total = sum(odds.values())
    return {move: each / total for move, each in odds.items()}


def _choose(search: WindowSearch, random: Random, whim: float) -> tuple[int, bool]:
    """Return the most searched move, or with a chance of `whim` any, as often as it was searched.
    Say too whether it is about the best."""
    edges, policy = search.edges(search.here()), _policy(search)
    chosen = best = max(edges, key=lambda edge: edge[1] + policy[edge[0]])
    if random.random() < whim:
        (chosen,) = random.choices(edges, [visits + prior for _, visits, _, prior, _ in edges])
    return chosen[0], chosen[2] > best[2] - 1


def _at_stake(search: WindowSearch, window: Window) -> float:
    playing = search.worth(search.here())
    search.play(PASS)
    passing = -search.worth(search.here())
    window.goban.undo()
    return playing - passing
