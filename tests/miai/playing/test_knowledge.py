"""What corrects the network."""

import threading

import miai
from bridge.library.weights import strong_weights
from graphboard.play.tree_search import Settings, TreeSearch
from miai.playing.knowledge import Knowledge


def search_of(position, **settings):
    search = TreeSearch(position.board, strong_weights(), Settings(nodes=10_000, **settings))
    search.turn_to(position)
    return search


def margin_after(search, move):
    search.confine([search.board.number(move)])
    search.run(60, 1, threading.Event())
    return search.lines()[0].margin


def test_stones_in_a_ladder_are_counted_as_captured():
    position = miai.Position(19, "d4 e4 e5 f5", "c4 d3 e3 d5 f4 e6 g5", to_play="black")
    alone, guided = search_of(position), search_of(position)
    Knowledge({}).guide(guided, position, 1)
    assert margin_after(guided, "q4") < margin_after(alone, "q4")


def test_a_threat_to_capture_is_answered_first():
    position = miai.Position(19, "k10 k11 k12", "j10 j11 j12 l12 l11 k13").play("l10", "white")
    alone, guided = search_of(position), search_of(position)
    Knowledge({}).guide(guided, position, 1)
    move = position.board.number("k9")
    before, after = (
        next(line.prior for line in search.lines() if line.moves[0] == move)
        for search in (alone, guided)
    )
    assert after > before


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
