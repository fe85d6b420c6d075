"""A seeded slice of what benchmarks/soundness.py runs by the million."""

import re
from random import Random

import networkx as nx
import pytest
import truths
from exhaustive import BLACK, ENDLESS, WHITE, Goal, Solver
from goal_sweeping import GoalSweep
from samples import ROOT
from sweeping import TOPICS, Sweep

import miai
from miai.shell.manual import entries

# Exact predicates that the sweep doesn't ask by name, and the tests that judge them.
JUDGED_ELSEWHERE = {
    "exact/board": "test_positions.py, against sgfmill and the exhaustive solver",
    "exact/chains": "test_queries.py, against the modes that the sweep asks",
    "exact/goals": "this file, in a sweep of their own",
    "exact/edges": "this file",
    "exact/subgames": "test_endgame.py, against exhaustive play",
    "exact/values": "test_endgame.py and test_values.py, against exhaustive play",
    "exact/shapes": "test_teaching.py: they are shapes too",
    "exact/patterns": "test_library.py and patterns.plt: they are shapes, true by definition",
}


@pytest.mark.parametrize("seed", [1, 2])
def test_proved_answers_agree_with_the_exhaustive_solver(seed, library):
    sweep = Sweep(Random(seed), library, sizes=(5, 6, 7, 8), positions=90)
    for _ in range(12):
        sweep.round()
    assert sweep.faults == []
    assert sweep.counts["proved"] > 0.85 * sweep.counts["positions"] > 2_000


def test_proved_goals_agree_with_the_exhaustive_solver(library):
    sweep = GoalSweep(Random(3), library)
    for _ in range(12):
        sweep.round()
    assert sweep.faults == []
    assert sweep.counts["proved"] > 0.8 * sweep.counts["positions"] > 1_000


def test_every_exact_predicate_is_judged():
    asked = set(re.findall(r"\w+", " ".join(goal for goals in TOPICS.values() for goal in goals)))
    exact = [entry for entry in entries() if entry.level.startswith("exact")]
    unasked = {entry.name for entry in exact if entry.level not in JUDGED_ELSEWHERE} - asked
    assert unasked == {"prisoners", "best_play"}  # a fact of the board, and see test_solving.py


@pytest.mark.parametrize("spec", ["9", "7x11", "hex:4", "torus:5", "round:9"])
def test_edge_lines_are_distances(spec):
    graph = miai.board(spec).graph
    full = max(degree for _, degree in graph.degree)
    edge = [point for point, degree in graph.degree if degree < full]
    lines = list(nx.bfs_layers(graph, edge))[:4] if edge else []
    answers = miai.Position(spec).query("edge_line(Point, Line)").answers
    expected = {(point, line) for line, points in enumerate(lines, 1) for point in points}
    assert {(answer["Point"], answer["Line"]) for answer in answers} == expected


def test_the_solver_knows_that_a_ko_takes_threats():
    """White's stone on 1 is taken at 2. It takes back, and then connects to a wall at 0."""
    solver = Solver([[1], [0, 2], [1, 3], [2]], walls={BLACK: [0], WHITE: [3]})
    state, goal = solver.state([BLACK, WHITE, 0, WHITE], BLACK), Goal("join", WHITE, (1, 1))
    assert not solver.owner_wins(goal, state, WHITE, 0)
    assert solver.owner_wins(goal, state, WHITE, 1) and solver.owner_wins(
        goal, state, WHITE, ENDLESS
    )


@pytest.mark.parametrize(("length", "status"), [(2, "dead"), (3, "unsettled"), (4, "alive")])
def test_the_solver_knows_the_straight_eye_spaces(length, status):
    graph = nx.path_graph(range(1, length + 1))
    graph.add_edges_from((0, point) for point in range(1, length + 1))
    solver = Solver([list(graph[point]) for point in range(length + 1)], heavy=[0])
    state = solver.state([BLACK] + [0] * length, BLACK)
    assert truths.Truth(solver, state, 0, 0, 0).status() == status


def test_each_fault_can_still_be_put_back(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    from mutants import MUTANTS

    assert all(change.new in change.made() for fault in MUTANTS.values() for change in fault)
