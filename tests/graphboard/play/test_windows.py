"""The strong network on a window, and its search."""

import pytest
from hypothesis import given, settings
from samples import problem
from strategies import positions, small_boards

import miai
from bridge.library.weights import strong_weights
from graphboard.board.families import cell_name
from graphboard.board.history import PASS
from graphboard.network.ownership import ownership
from graphboard.network.windows import unpack
from graphboard.play.windows import LocalPlay

STRAIGHT_THREE = miai.read(problem(root="PL[B]")).position()


@pytest.mark.parametrize("side", ["black", "white"])
def test_the_search_finds_the_vital_point_and_what_changes_hands(side):
    position = STRAIGHT_THREE.edit(to_play=side)
    play = LocalPlay(position, strong_weights(), [])
    play.run(200)
    best, stone = play.options()[0], position.board.number("b8")
    assert position.move_name(best.move) == "b9" and best.gain > 8
    assert play.owners()[stone] > 0.6 and play.owners(PASS)[stone] < -0.6


def test_the_network_sees_no_direction_and_no_colour():
    def turned(name):
        return cell_name(*divmod(STRAIGHT_THREE.board.number(name), 9)[::-1])

    twin = miai.Position(9, map(turned, STRAIGHT_THREE.white), map(turned, STRAIGHT_THREE.black))
    ours, theirs = (ownership(position, strong_weights()) for position in (STRAIGHT_THREE, twin))
    for point, name in enumerate(STRAIGHT_THREE.board.names):
        assert ours.black_first[point] == -theirs.white_first[twin.board.number(turned(name))]


@pytest.mark.parametrize("spec", ["19", "torus:15", "round:9", "hex:7", "1"])
def test_windows_cover_any_board(spec):
    board = miai.board(spec)
    stones = [name for number, name in enumerate(board.names[1:]) if number % 3]
    owners = ownership(miai.Position(board, black=stones), strong_weights())
    assert all(0.2 < owners.mean(board.number(stone)) <= 1 for stone in stones)
    assert len(owners.black_first) == len(board)


@settings(max_examples=40)
@given(positions(small_boards, ["chinese", "nz"]))
def test_the_search_offers_only_legal_moves_and_leaves_the_position_as_it_was(position):
    play, colours = LocalPlay(position, strong_weights(), [0]), position.colours
    play.run(30)
    moves = [position.move_name(option.move) for option in play.options()]
    assert set(moves) <= set(position.legal_moves()) and position.goban().stones() == colours
    assert all(abs(owner) <= 1.001 for owner in play.owners().values())


def test_other_weights_are_refused():
    with pytest.raises(miai.MiaiError, match="not weights from"):
        unpack(b"weights")


def test_a_search_in_slices_compares_many_moves_within_its_lines():
    position = miai.Position(9, black="c3 d4 e3", white="d3 c4 f4")
    play = LocalPlay(position, strong_weights(), [0])
    for _ in range(100):
        play.run(8)
    assert 400 < play.nodes <= 802
    assert len(play.options()) > 10 and play.options()[0].share < 0.4
