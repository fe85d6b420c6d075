import json
import pickle
from collections import Counter

import networkx as nx
import pytest

import miai


def degrees(board):
    return dict(Counter(map(len, board.adjacency)))


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        ("19", {2: 4, 3: 68, 4: 289}),
        ("9x13", {2: 4, 3: 36, 4: 77}),
        ("torus:11", {4: 121}),
        ("cylinder:9x9", {3: 18, 4: 63}),
        ("klein:9", {4: 81}),
        ("hex:5", {2: 30, 3: 120}),
        ("triangular:7", {2: 3, 4: 15, 6: 10}),
        ("cube:5", {3: 8, 4: 90}),
        ("round:9", {4: 81}),
        (" Round:5X12 ", {4: 60}),
    ],
)
def test_specs(spec, expected):
    board = miai.board(spec)
    assert degrees(board) == expected
    assert nx.is_connected(board.graph)
    assert len(set(board.coordinates)) == len(board)
    assert pickle.loads(pickle.dumps(board)) == board


def test_round_go():
    graph = miai.board("round:9").graph
    assert (len(graph), graph.number_of_edges()) == (81, 162)
    assert sum(nx.triangles(graph).values()) == 3 * 18
    assert len(list(nx.vf2pp_all_isomorphisms(graph, graph))) == 36
    assert set(graph["j2"]) == {"j1", "a1", "j3", "h3"}


def test_a_klein_bottle_is_a_torus_with_a_twist():
    assert miai.board("torus:5").graph.has_edge("a1", "a5")
    assert miai.board("klein:5").graph.has_edge("a1", "e5")


def test_wide_boards_have_two_letters():
    assert miai.board("27x1").names[-4:] == ("y1", "z1", "aa1", "ab1")


def test_names_are_kept_where_prolog_can_read_them():
    graph = nx.path_graph(["home", "A1", 7, (2, 3), "it's", "pass", "p7"])
    board = miai.board(graph)
    assert board.names == ("home", "a1", "p2", "p2_3", "it_s", "ppass", "p7")
    position = miai.Position(board, black=[(2, 3)], white=[7])
    assert position.query("stone(P, C)").answers == [
        {"P": "p2", "C": "white"},
        {"P": "p2_3", "C": "black"},
    ]


@pytest.mark.parametrize(
    "graph",
    [nx.petersen_graph(), nx.star_graph(64), nx.empty_graph(5), nx.balanced_tree(3, 5)],
    ids=["petersen", "star", "no lines", "large tree"],
)
def test_a_layout_keeps_points_apart(graph):
    places = miai.board(graph).coordinates
    nearest = min(abs(complex(*a) - complex(*b)) for i, a in enumerate(places) for b in places[:i])
    assert nearest >= 0.49


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        (nx.DiGraph([(0, 1)]), "directed"),
        (nx.Graph([("a", "a")]), "a is joined to itself"),
        (nx.Graph(), "at least one point"),
        (nx.star_graph(129), "limit is 128"),
        ("999999x999999", "limit is 30,000"),
        ("torus:2", "3 points across"),
        ("moebius:9", "neither a board spec nor a file"),
    ],
)
def test_refusals(source, complaint):
    with pytest.raises(miai.BoardError, match=complaint):
        miai.board(source)


TRIANGLE = nx.cycle_graph(["a", "b", "c"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        json.dumps(nx.node_link_data(TRIANGLE, edges="edges")),
        json.dumps(nx.node_link_data(TRIANGLE, edges="links")),
        "\n".join(nx.generate_graphml(TRIANGLE)),
        "\n".join(nx.generate_edgelist(TRIANGLE)),
        "# a triangle\r\nsource,target\r\nA,B\r\nB,C\r\n\r\nC,A\r\n",
        'My board\nsep=;\nTarget;Source;Note\nb;a;x\n;;\nc;b;"y; z"\na;c;\n',
        "// exported today\n" + json.dumps(nx.node_link_data(TRIANGLE, edges="edges")),
    ],
    ids=["edges", "links", "graphml", "edge list", "csv", "spreadsheet", "remark"],
)
def test_board_files(tmp_path, text, encoding):
    (tmp_path / "board").write_text(text, encoding=encoding, newline="")
    assert miai.board(tmp_path / "board") == miai.board(TRIANGLE)


KITE = "01 02 12 23"


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        ("Vertex A;Vertex B\n0;1\n0;2\n1;2\n2;3", KITE),
        ("My board\nid,node1,node2,note\n1,0.0,1,x\n2,0,2,y\n3,1,2,\n4,2,3,z", KITE),
        ("von nach\n0 1\n0 2\n1 2\n2 3", KITE),
        ("i,j,cost\n0,1,.5\n0,2,2\n1,2,1\n2,3,1", KITE),
        ("0;1;0,5\n0;2;2,5\n1;2;1,5\n2;3;1", KITE),
        ("0 1 2\n0 2 1\n1 2 3\n2 3 1", KITE),
        ("0 1 2\n1 0 2\n2 0 1 3\n3 2", KITE),
        ("0,1,2,\n1,0,2,\n2,0,1,3\n3,2,,", KITE),
        ("node neighbours\n0 1 2\n1 0 2\n2 0 1 3\n3 2", KITE),
        ("0: 1, 2\n1: 2\n2: 3", KITE),
        ("\n".join(nx.generate_adjlist(nx.Graph(KITE.split()))), KITE),
        ("0 1 2\n1 2 0\n2 0 1", "01 02 12"),
        ("0 1 1\n1 2 1\n2 0 1", "01 02 12"),
        ("0 1\n2 3\n4 5", "01 23 45"),
        ("node1,node2\nnode2,node3", "12 23"),
    ],
)
def test_tables_with_headings_weights_or_neighbours(tmp_path, text, edges):
    (tmp_path / "board").write_text(text)
    graph = miai.board(tmp_path / "board").graph
    assert sorted("".join(sorted(a[-1] + b[-1])) for a, b in graph.edges) == edges.split()
    assert len(graph) == len(set(edges) - {" "})


def test_govariants_boards_keep_their_drawing(tmp_path):
    board = {"type": "custom", "coordinates": [[0, 0], [2, 1]], "adjacencyList": [[1], [0]]}
    (tmp_path / "board.json").write_text(json.dumps(board))
    assert miai.board(tmp_path / "board.json").coordinates == [(0, 0), (2, -1)]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('{"nodes": [\n,]', "line 2: not valid JSON"),
        ('{"nodes": ["a"]}', "lacks the key 'edges'"),
        ('{"nodes": ["a"], "edges": [["a", "b"]]}', "'b', which is not among the nodes"),
        ('{"adjacencyList": [[1], []]}', "directed"),
        ('{"adjacencyList": [[5]]}', "5, which is not a point"),
        ('{"a":' * 100_000, "nested too deeply"),
        ("<graphml><graph>", "not valid GraphML"),
        ("My board\na,b\nb,c", "line 1: expected two points"),
        ("a b\nc\n", "line 2: expected two points"),
        ("x y\na b\nb c\n", "line 1: 'x y' may be a heading or an edge"),
        ("0 1 2\n1 2 3\n2 3 0\n3 0 1\n", "line 1: '0 1 2' may end in a weight or in a neighbour"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_board_files(tmp_path, text, complaint):
    (tmp_path / "bad").write_text(text)
    with pytest.raises(miai.FileError, match=f"bad: .*{complaint}"):
        miai.board(tmp_path / "bad")
