"""Whole small boards, against known results and against plain minimax."""

from array import array
from random import Random

import arenas
import networkx as nx
import pytest
from exhaustive import BLACK, WHITE, members

import miai
from graphboard.kernel import Solver
from graphboard.proof.area import AreaTheorem, WholeBoard
from graphboard.proof.theorems import Refuted

# Black's lead with no komi, under positional superko.
PATHS = {3: 3, 4: 4, 5: 0, 6: 1, 7: 2}
GRIDS = {"2": 1, "2x3": 0, "2x4": 8, "3": 9, "3x4": 4}


@pytest.mark.parametrize(
    ("board", "lead"), [*((nx.path_graph(n), lead) for n, lead in PATHS.items()), *GRIDS.items()]
)
def test_empty_boards(board, lead):
    result = miai.Position(board, komi=0).query("best_play(Lead, _)")
    assert (result.answers, result.certainty) == ([{"Lead": lead}], "proved")
    assert result.assumptions == ["positional superko applies"]


def test_the_move_komi_and_the_side_to_play():
    position = miai.Position(3, komi=0.5)
    assert position.query("best_play(Lead, Move)").answers == [{"Lead": 8.5, "Move": "b2"}]
    assert not position.query("best_play(_, a1)")
    assert position.query("after([a1], best_play(-9.5, b2))")
    assert position.query("after([b2, pass], (best_play(_, pass), best_play(_, b1)))")


def test_a_board_that_is_too_hard_is_an_estimate_and_one_too_large_an_error():
    assert miai.Position(5).query("best_play(_, _)", nodes=20_000).certainty == "estimated"
    with pytest.raises(miai.QueryError, match="at most 62 points"):
        miai.Position(9).query("best_play(_, _)")


def final_lead(solver, state):
    def region(point, within):
        return int(solver._spread(1 << point, within))

    everything, lead = (1 << solver.size) - 1, 0
    for point in range(solver.size):
        owners = set()
        for side in (BLACK, WHITE):
            walls = sum(1 << p for p in range(solver.size) if solver.pass_alive(p, side)[state])
            inner = members(region(point, everything & ~walls) & ~solver.around[walls])
            is_cramped = len(inner) < 2 and all(
                len(members(solver.around[1 << p])) > 1 for p in inner
            )
            if walls >> point & 1 or (walls and is_cramped):
                owners.add(side)
        colours = solver.colours(state)
        beside = members(solver.around[region(point, int(solver.empty[state]) | 1 << point)])
        owners = owners or ({colours[point]} if colours[point] else {colours[p] for p in beside})
        lead += (BLACK in owners) - (WHITE in owners)
    return lead


def minimax(solver, state, seen, has_passed, alpha, beta, leads):
    """Return the mover's lead."""
    mover, board = solver.mover[state], int(solver.board[state])
    if board not in leads:
        leads[board] = final_lead(solver, state)
    passed = solver.moves[state, -1]
    if has_passed:
        best = leads[board] if mover == BLACK else -leads[board]
    else:
        best = -minimax(solver, passed, seen, True, -beta, -alpha, leads)
    for after in solver.options(state, mover).values():
        if best < beta and solver.board[after] not in seen:
            now = seen | {solver.board[after]}
            best = max(best, -minimax(solver, after, now, False, -beta, -max(alpha, best), leads))
    return best


@pytest.mark.parametrize("seed", range(12))
def test_random_graphs(seed):
    random = Random(seed)
    arena = arenas.tiny_graph(random, random.choice([3, 4, 4]))
    solver = arena.solver
    for state in random.sample(range(2 * solver.boards), 8):
        mover = solver.mover[state]
        position = arena.position(solver.colours(state), mover)
        result = position.query("best_play(_Lead, _), komi(_Komi), Lead is _Lead + _Komi")
        lead = minimax(solver, state, {solver.board[state]}, False, -solver.size, solver.size, {})
        assert result.answers == [{"Lead": lead if mover == BLACK else -lead}]
        assert result.certainty == "proved"


@pytest.fixture
def theorem():
    position = miai.Position(3)
    solver, depth = Solver(position.goban(), [], 0, 0, 9, 4096), 1
    while solver.run(depth, 10**6) != 30_000:
        depth += 1
    game = WholeBoard(position.board, bytes(9), [], BLACK, 0, False)
    return AreaTheorem(game, BLACK, array("q", solver.strategies.data), solver.strategy)


def test_the_checker_wants_every_defence(theorem):
    data = theorem.strategy
    reply = data[theorem.root + 3] >> 7
    assert theorem.lead == 9
    data[reply] -= 1
    with pytest.raises(Refuted, match="not answered"):
        AreaTheorem(theorem.game, BLACK, data, theorem.root)


def test_the_checker_lets_the_winner_repeat_no_position(theorem):
    first = (theorem.strategy[theorem.root + 3] & 127) - 1
    earlier = bytes(BLACK * (point == first) for point in range(9))
    game = WholeBoard(theorem.game.board, bytes(9), [earlier], BLACK, 0, False)
    with pytest.raises(Refuted, match="repeats a position"):
        AreaTheorem(game, BLACK, theorem.strategy, theorem.root)
