from xml.etree import ElementTree

import networkx as nx
import pytest

import miai

SPECS = ["9", "9x13", "torus:7", "klein:5", "hex:3", "triangular:5", "cube:4", "round:9"]


def shapes(svg, kind):
    return [node for node in ElementTree.fromstring(svg) if node.get("class") == kind]


@pytest.mark.parametrize("source", [*SPECS, nx.petersen_graph()], ids=str)
def test_every_board_draws_its_stones(source):
    board = miai.board(source)
    position = miai.Position(board).play([board.names[0], board.names[-1]])
    for colour, name in (("black", board.names[0]), ("white", board.names[-1])):
        assert [s.get("data-point") for s in shapes(position._repr_svg_(), colour)] == [name]
    assert len(shapes(position.svg(), "seam")) == 2 * len(board.seams)
    assert (str(position).count("X"), str(position).count("O")) == (1, 1)


def test_points_off_a_lattice_show_their_names():
    position = miai.Position("round:9")
    assert set(position.board.names) <= set(str(position).replace("·", " ").split())
    assert set(position.board.names) <= {
        node.text for node in ElementTree.fromstring(position.svg())
    }


def test_answers_lens_and_line_are_marked():
    position = miai.diagram(". . . . .\n. . X . .\n. X O X .\n. . . . .\n. . . . .")
    result = position.query("best(capturable(c3, Move))")
    assert result.drawing().splitlines()[4] == "2 . . a . ."
    assert {node.get("data-point") for node in shapes(result.svg(), "lens")} == set(result.lens)
    assert "\x1b[" in result.drawing(colour=True)


def test_text_stays_text():
    svg = miai.Position(3).query("X = Y", Y="<script>&\x00").svg()
    assert "a: X = <script>& " in [node.text for node in ElementTree.fromstring(svg)]
