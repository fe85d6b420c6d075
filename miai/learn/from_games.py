"""Examples for the strong network from games: the move that was played in a window, and who had
each of its points in the end."""

from collections.abc import Iterator
from random import Random

import numpy as np

from graphboard.board.history import BLACK, EMPTY, PASS
from graphboard.board.position import Position
from graphboard.kernel import Playouts, Window
from graphboard.network.windows import window_on

from .examples import Example, labelled

PLAYOUTS = 24  # that say who has each point
MOST_POINTS = 130
OPENING = 0.06  # the share of a board that is played on before there are fights to learn


def from_game(end: Position, weights: bytes, random: Random, *, whole: bool) -> Iterator[Example]:
    """Yield a window for each move, or the `whole` board for some."""
    black = (np.array(Playouts(end.goban()).ownership(PLAYOUTS)) / PLAYOUTS + 1) / 2
    is_played_out = end.step.ply > 0.5 * len(end.board)
    steps = end.steps()[1:]
    for step in steps[random.randrange(5) :: 5] if whole else steps[int(OPENING * len(black)) :]:
        assert step.previous
        if step.changes is not None or step.point == PASS or step.colour != step.previous.to_play:
            continue
        window = window_on(end.at(step.previous), weights)
        goban, ply = window.goban, window.goban.ply
        points = list(range(len(black))) if whole else _around(window, step.point, random)
        window.lay(points)
        if step.point in points:
            owners = black[points] if step.colour == BLACK else 1 - black[points]
            threats = 0 if whole or goban.ko() >= 0 else random.choice([-1, 0, 1])
            table = window.table(threats, random.random() < (0.9 if whole else 0.6))
            yield labelled(
                table, {points.index(step.point): 1}, owners if is_played_out else np.nan
            )
        goban.rewind(ply)


def _around(window: Window, move: int, random: Random) -> list[int]:
    """Return a window that may have a move anywhere in it. Half the time, clear the rest of the
    board, as a book of problems does."""
    goban, radius = window.goban, random.randint(4, 7)
    centre = random.choice(window.within([move], radius - 1))
    points = window.within([centre], radius)
    if random.random() < 0.5:
        near, colours, last = set(points), goban.stones(), goban.last_move()
        kept = [s for stones, _ in goban.chains() if not near.isdisjoint(stones) for s in stones]
        points = window.surroundings(kept)
        cleared = {point for point, colour in enumerate(colours) if colour}.difference(kept)
        mover = goban.to_play()
        if last in kept:  # which is played again, for the network to see that it was the last
            goban.edit([(point, EMPTY) for point in (*cleared, last)], colours[last])
            goban.push(last, colours[last])
        else:
            goban.edit([(point, EMPTY) for point in cleared], mover)
    return points if len(points) <= MOST_POINTS else []
