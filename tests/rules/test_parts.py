"""The life of several chains at once."""

from random import Random

import networkx as nx
from arenas import SIDES, arena, sparse_graph
from exhaustive import BLACK, WHITE

import miai

ALL_LIVE = "miai_reading:wins_second(life([X, Y], black, [friend], [], all), black)"


def secure(position):
    result = position.query("secure_points(black, Points)", library=False)
    assert result.certainty == "proved"
    return set(result.answers[0]["Points"])


def test_links_that_need_the_same_point_are_read_together():
    position = miai.diagram(
        """
        . X . X . . . O .
        X X X X . X . O .
        O O O . X . . O .
        . . O . . . . O .
        . . O O O O O O .
        """
    )
    assert {"d5", "e3", "f4"} <= secure(position)


def test_two_links_that_one_move_threatens_are_not_both_secure():
    position = miai.diagram(
        """
        . X . X . X O .
        X X X X X X O .
        O O . X . O O .
        . O X . X O . .
        . O O O O O . .
        . . . . . . . .
        """
    )
    for stone in "c3", "e3":
        assert position.query("connected(d4, X)", X=stone, library=False)
    assert len({"c3", "e3"} & secure(position)) == 1


def test_chains_that_are_proved_to_live_together_do():
    random, proved, spoilt = Random(0), 0, 0
    for _ in range(80):
        graph = nx.relabel_nodes(sparse_graph(random, 8), "p{}".format)
        points = [[name] for name in graph]
        graph.add_edges_from(("friend", name) for (name,) in points[2:] if random.random() < 0.7)
        graph.add_edges_from([("friend", "eye1"), ("friend", "eye2")])
        setting = arena(random, "walled", miai.board(graph), points, {"friend": BLACK}, BLACK)
        solver = setting.solver
        stand = [solver.stones[BLACK] >> stone & 1 == 1 for stone in (0, 1)]
        live = [solver.pass_alive(stone, BLACK) for stone in (0, 1)]
        both = solver.reaches(BLACK, live[0] & live[1], WHITE, lost=~(stand[0] & stand[1]))
        each = [solver.reaches(BLACK, live[i], WHITE, lost=~stand[i]) for i in (0, 1)]
        for _ in range(20):
            colours = [BLACK, BLACK, *random.choices([0, *SIDES], [7, 1, 1], k=6)]
            if position := setting.position(colours, WHITE):
                state = solver.state(colours, WHITE)
                result = position.query(ALL_LIVE, X="p0", Y="p1", library=False)
                is_proved = bool(result) and result.certainty == "proved"
                assert both[state] or not is_proved
                proved += is_proved
                spoilt += each[0][state] and each[1][state] and not both[state]
    assert proved > 500 and spoilt > 2


def test_a_pair_of_miai_divides_two_spaces_that_each_hold_one_eye():
    position = miai.diagram(
        """
        X X X X X X X X X X
        X . . . X X . . . X
        X . . . . . . . . X
        X . . . X X . . . X
        X X X X X X X X X X
        """
    )
    goal = (
        "findall(_S, stone(_S, _), _Stones), miai_regions:point_set(_Stones, _Walls),"
        "findall(_P, empty(_P), _Points), sort(_Points, _Region), subtract(_Region, Free, _Used),"
        "miai_safety:is_sheltered(_Used, _Walls, _Region)"
    )
    assert position.query(goal, Free=["e3", "f3"], library=False)
    assert not position.query(goal, Free=["e3"], library=False)
