"""Matches between two sets of weights, so that new ones are kept only if they win."""

import math
import threading
from random import Random

from graphboard.board.board import Board
from graphboard.board.history import PASS
from graphboard.kernel import Playouts
from graphboard.play.tree_search import Settings, TreeSearch

from ..position import Position

VISITS, OPENING_MOVES, PLAYOUTS = 24, 4, 20


def share_won(board: Board, new: bytes, old: bytes, pairs: int, random: Random) -> float:
    """Each opening is played with both colours, and the larger lead wins. So no komi is needed."""
    searches = [
        TreeSearch(board, w, Settings(score_weight=1, nodes=20_000, mix=0)) for w in (new, old)
    ]
    won = 0.0
    for _ in range(pairs):
        opening = Position(board, komi=0)
        for _ in range(OPENING_MOVES):
            searches[1].turn_to(opening)
            lines = searches[1].lines()
            (line,) = random.choices(lines, [line.prior for line in lines])
            opening = opening.play([opening.move_name(line.moves[0])])
        gain = _lead(opening, *searches) - _lead(opening, *reversed(searches))
        won += 1 if gain > 0 else 0.5 if gain == 0 else 0
    return won / pairs


def _lead(position: Position, black: TreeSearch, white: TreeSearch) -> int:
    passes = 0
    while passes < 2 and position.step.ply < 1.2 * len(position.board):
        search = black if position.to_play == "black" else white
        search.turn_to(position)
        search.run(math.inf, VISITS, threading.Event())
        move = search.lines()[0].moves[0]
        position, passes = position.play([position.move_name(move)]), (passes + 1) * (move == PASS)
    return sum(round(lead / PLAYOUTS) for lead in Playouts(position.goban()).ownership(PLAYOUTS))
