"""The tree search of whole games."""

import threading

import miai
from bridge.library.weights import strong_weights
from graphboard.play.tree_search import Settings, TreeSearch


def search_of(position, **settings):
    search = TreeSearch(position.board, strong_weights(), Settings(nodes=10_000, **settings))
    search.turn_to(position)
    return search


def margin_after(search, move):
    search.confine([search.board.number(move)])
    search.run(60, 1, threading.Event())
    return search.lines()[0].margin


def test_playouts_join_in_only_once_most_points_are_settled():
    late = miai.diagram("""
        . X . X O . O . O
        X X X X O O O O O
        . X . X O . O X X
        X X X X O O O X .
        . X . X O . O X X
        X X X X O O O X X
        . X . X O . O X X
        X X X X O O O . .
        . X . X O . O O O
    """)
    for position, differs in ((miai.Position(9, "e5"), False), (late, True)):
        mixed, alone = (search_of(position, mix=mix) for mix in (0.7, 0))
        assert (margin_after(mixed, "h2") != margin_after(alone, "h2")) == differs
