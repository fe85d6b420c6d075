"""Judgements at the end of a game: what is dead, what must be filled, and what must be answered."""

import miai
from miai.counting.searching import tried_out


def test_a_move_that_filling_the_dame_would_force_costs_a_point():
    position = miai.diagram(
        """
        . . . X O . . . .
        . . . X O . . . .
        . . . X O . . . .
        . . . X O O O . .
        . . . X X X O O .
        . . . . . . X O O
        . . . . . . X . O
        """,
        ruleset="japanese",
    )
    as_it_stands, filled = position.score([]), position.score()
    assert set(as_it_stands.territory["black"]) - set(filled.territory["black"]) == {"f2"}
    assert filled.score == as_it_stands.score - 1


def test_a_stone_inside_a_seki_is_not_dead():
    position = miai.diagram(
        """
        . . . . . O X . . . . .
        . . . . . O X . . . . .
        . . . . . O X . . . . .
        O O O O O O X X X X X X
        X X X X X X O O O O O O
        . O X X X . O O O O X .
        """,
        ruleset="japanese",
    )
    score = position.score()
    assert score.dead == [] and {"a2", "g2"} <= set(score.seki)


def test_a_move_is_overruled_only_if_the_search_finds_a_clear_gain():
    position = miai.diagram("""
        . . . X O . . . .
        . . . X O . . . .
        . . . X O O . . .
        . . X O X O . . .
        . . X O . O . . .
        . . X O X O . . .
        . . X O X O . . .
        . . X X X O . . .
        . . . . X O . . .
    """)
    assert position.endgame().certainty == "estimated"
    assert tried_out(position, "a1", [], 2, None) == "e5"
    assert tried_out(position, "a1", [], 1000, None) == "a1"
