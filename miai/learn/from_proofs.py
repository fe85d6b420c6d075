"""Examples for the strong network from the proof search: the positions that it meets in a fight
for life, each with the move that wins and what becomes of the group."""

import math
from collections.abc import Iterator
from functools import lru_cache
from random import Random

import numpy as np

from bridge.library.weights import move_order
from graphboard.board.board import Board
from graphboard.board.history import BLACK, COLOURS, PASS, WHITE, Cursor
from graphboard.kernel import Search, Window
from graphboard.network.windows import window_on
from graphboard.proof.assumptions import FEWEST_THREATS
from graphboard.proof.goals import LifeGoal

from ..position import Position
from .examples import Example, labelled

NODES = (1_500, 1_500, 5_000, 15_000)  # one of which a search gets
NODES_TO_A_LINE = 16  # that is drawn from its tree
SHARE_OF_LINE = 0.35  # that is taken as examples
LEAST_UNSOLVED = 60  # nodes of work, for a belief to be worth learning
MOST_POINTS = 130
FRAME = "goal_fight(kill, [X], Out, life(_, _, Safe, Exits, _))"


class LifeFight:
    """A group's life, to be read with either side first."""

    def __init__(self, position: Position, stone: str, weights: bytes, random: Random) -> None:
        self.position, self.weights, self.random = position, weights, random
        self.target = position.board.number(stone)
        self.owner = COLOURS.index(position[stone] or "")
        (frame,) = position.query(FRAME, X=stone, Out=random.randint(3, 5), library=False).answers
        safe, exits = (tuple(map(position.board.number, frame[k])) for k in ("Safe", "Exits"))
        if random.random() < 0.6:  # so that the weaknesses of small chains count
            small = {s[0] for s, free in position.goban().chains() if len(s) + len(free) < 6}
            safe = tuple(stone for stone in safe if stone not in small) or safe
        self.goal = LifeGoal((self.target,), safe, exits)
        self.examples: list[Example] = []
        self.nodes = 0

    def chance(self, mover: int) -> float:
        """Read, add to the `examples`, and return the mover's chance."""
        cursor, search = _search_on(self.position.board)
        cursor.seek(self.position.step)
        search.set_life_goal(self.owner, *self.goal)
        search.pose(self.target, self.target, self.owner, mover)
        holder, start = self.random.choice([BLACK, WHITE]), search.nodes
        search.start(holder, FEWEST_THREATS, holder, 0, False)
        search.run(self.random.choice(NODES))
        self.nodes = max(self.nodes, search.nodes - start)
        seen: set[int] = set()
        position = self.position.edit(to_play=COLOURS[mover])
        window = window_on(position, self.weights)
        stones = [point for point, colour in enumerate(position.colours) if colour]
        points = window.surroundings(stones)
        if len(points) > MOST_POINTS:
            points = window.within(self._chain(window), self.random.randint(4, 6))[:MOST_POINTS]
        for _ in range(1 + (search.nodes - start) // NODES_TO_A_LINE):
            window.lay(points)
            ply = window.goban.ply
            self.examples += self._down_a_line(search, window, holder, seen)
            window.goban.rewind(ply)
        return search.opinion(search.root, mover)[0]

    def _down_a_line(
        self, search: Search, window: Window, holder: int, seen: set[int]
    ) -> Iterator[Example]:
        goban, node, retakes = window.goban, search.root, 0
        safe = [(stone, goban.colour_at(stone)) for stone in self.goal.safe]
        while goban.colour_at(self.target) == self.owner and retakes < 2:
            mover = goban.to_play()
            other = BLACK + WHITE - mover
            branches = [(*edge, *search.opinion(edge[1], other)) for edge in search.branches(node)]
            if node not in seen and (node == search.root or self.random.random() < SHARE_OF_LINE):
                seen.add(node)
                chance, work, is_solved = search.opinion(node, mover)
                if is_solved or work >= LEAST_UNSOLVED:
                    moves = _weights_of_moves(branches, chance, is_solved)
                    size = math.log(1 + work) / 2 + (not is_solved)
                    yield self._example(window, 1 if holder == mover else -1, moves, chance, size)
            if not (branches := [branch for branch in branches if branch[3]]):
                return
            ((move, node, *_),) = self.random.choices(branches, [b[3] ** 0.6 for b in branches])
            retakes += move == goban.ko() or goban.ply > self.position.step.ply + 60
            goban.push(move, mover)
            if move != PASS:
                window.widen(move)
            # The search lends a safe chain liberties, which the network isn't shown.
            if any(goban.colour_at(s) != c or goban.liberties_at(s) < 2 for s, c in safe):
                return

    def _example(
        self, window: Window, threats: int, moves: dict[int, float], chance: float, size: float
    ) -> Example:
        nodes = {point: node for node, point in enumerate(window.members())}
        table = window.table(threats, self.random.random() < 0.6)
        shares = {nodes[move]: moves[move] for move in moves if move in nodes}
        chance = chance**2 / (chance**2 + (1 - chance) ** 2)  # as a belief is too near a half
        survival = chance if window.goban.to_play() == self.owner else 1 - chance
        chain = np.full(len(nodes), np.nan)  # the winner has its points, and no others are known
        chain[[nodes[stone] for stone in self._chain(window) if stone in nodes]] = 1
        return labelled(table, shares, chance * chain, survival * chain, size * chain)

    def _chain(self, window: Window) -> list[int]:
        return window.goban.chain_at(self.target)


def _weights_of_moves(
    branches: list[tuple[int, int, float, float, bool]], chance: float, is_solved: bool
) -> dict[int, float]:
    """The move that wins, or else the likeliest to. If all lose, resistance counts for a little."""
    if is_solved and chance:
        wins = [move for move, _, theirs, _, is_known in branches if is_known and not theirs]
        return {wins[0]: 1} if wins else {}
    merits = {move: (work * (1.01 - theirs)) ** 2 for move, _, theirs, work, _ in branches}
    total = sum(merits.values()) + 9
    return {move: max(0.25, chance) * merit / total for move, merit in merits.items()}


@lru_cache(16)
def _search_on(board: Board) -> tuple[Cursor, Search]:
    cursor = Cursor(board)
    return cursor, Search(cursor.goban, move_order())
