import pickle

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import RULESETS, positions, small_boards, tiny_boards

import miai

CLEAN = "(;GM[1]FF[4]SZ[9]KM[6.5]RU[Japanese];B[cc]C[{}];W[gg];B[gc])"
EXPECTED = miai.Position(9, ruleset="japanese").play("c7 g3 g7")


@pytest.mark.parametrize(
    "text",
    [
        "From: a friend :-) (see [1])\n\n" + CLEAN + "\nRegards",
        CLEAN.lower(),
        CLEAN.upper(),
        CLEAN.replace(";", "\r\n ; "),
        CLEAN.replace("6.5", "6,5"),
        CLEAN.replace("6.5", "650"),
        CLEAN.replace("6.5", "6目半"),
        CLEAN.replace("Japanese", "jp"),
        CLEAN.replace("[cc]", "[ cc ]"),
        "(;GaMe[1]SiZe[9]KoMi[6.5]RUles[Japanese];Black[cc];White[gg];Black[gc])",
        "(;;SZ[9]KM[6.5]RU[Japanese];B[cc](;W[gg];B[gc])(;W[aa]))",
        "(SZ[9]KO[黒6目半]RU[Japanese];B[cc];W[gg];B[gc])",
    ],
)
def test_a_game_as_people_type_it(text):
    assert miai.read(text).position() == EXPECTED


@pytest.mark.parametrize(
    ("encoding", "declared", "comment"),
    [
        ("shift_jis", "Shift_JIS", "成功する可能"),  # its second bytes are ] and \
        (
            "shift_jis",
            "",
            "この手で黒は生きることが可能です。白が先に打てば、この隅の黒を殺すことも可能",
        ),
        ("big5", "Big5", "成功"),
        ("gb2312", "gb2312", "黑先白死"),
        ("utf-16", "", "écart"),
        ("utf-16", "UTF-8", "écart"),
        ("utf-8-sig", "", "écart"),
        ("latin-1", "UTF-8", "un écart très décisif à côté"),
    ],
)
def test_encodings(tmp_path, encoding, declared, comment):
    text = CLEAN.format(comment).replace("FF[4]", f"CA[{declared}]" if declared else "")
    (tmp_path / "game.sgf").write_text(text, encoding=encoding)
    (game,) = miai.games(tmp_path / "game.sgf")
    assert game.position() == EXPECTED
    assert comment in miai.read(game.sgf().encode()).sgf()


@pytest.mark.parametrize(
    ("written", "komi"), [("375", 7.5), ("3.75", 7.5), ("-5.5", -5.5), ("", 0), ("0.50", 0.5)]
)
def test_komi(written, komi):
    assert miai.read(f"(;KM[{written}])").komi == komi


def test_setup_in_any_node():
    game = miai.read("(;SZ[5:3]AB[bb:aa];W[ec];AE[aa]AW[ca]PL[W];W[];B[tt])")
    assert game.position(0).black == ["a2", "a3", "b2", "b3"]
    assert game.position(1) == miai.diagram(
        "White to play\n. X O . .\nX X . . .\n. . . . O", komi=0
    )
    assert len(game) == 3


def test_large_grids_use_capitals_and_tt_is_a_point():
    assert miai.read("(;SZ[30];B[tt];W[Da])").position().moves == [
        ("black", "u11"),
        ("white", "ae30"),
    ]


@pytest.mark.parametrize(
    ("text", "black", "to_play"),
    [
        ("(;HA[2];W[aa])", ["d4", "q16"], "white"),
        ("(;HA[2]AB[aa][bb])", ["a19", "b18"], "white"),
        ("(;HA[2];B[aa];B[bb])", [], "black"),
        ("(;HA[1];B[aa])", [], "black"),
    ],
)
def test_handicap(text, black, to_play):
    start = miai.read(text).position(0)
    assert (start.black, start.to_play) == (black, to_play)


def test_a_problem_opens_at_its_start_and_a_game_at_its_end():
    assert miai.read("(;AB[aa]AW[bb];W[cc])").position().moves == []
    assert miai.read("(;AB[aa]AW[bb]RE[W+R];W[cc])").position().moves == [("white", "c17")]
    assert miai.read("(;HA[2]AB[aa][bb];W[cc])").position().moves == [("white", "c17")]


def test_variations():
    game = miai.read("(;SZ[3];B[aa](;W[bb])(;W[cc](;B[ab])(;B[ba])))")
    assert list(game.variations()) == [(0,), (1, 0), (1, 1)]
    assert game.position(variation=[1, 1]).black == ["a3", "b3"]
    with pytest.raises(miai.FileError, match="no variation 2"):
        game.position(variation=[2])


def test_collections_and_a_bad_game_among_them(tmp_path):
    path = tmp_path / "many.sgf"
    path.write_text("(;B[aa])\n(;B[aa]oops)\n(;SZ[9](;AB[aa]AW[bb])(;AB[cc]AW[dd]))")
    assert miai.load(path, index=3).black == ["c7"]
    with pytest.raises(miai.FileError, match=r"many.sgf, game 1: line 2: .*'oops\)'"):
        miai.load(path, index=1)
    with pytest.raises(miai.FileError, match="no game 4"):
        miai.load(path, index=4)


def test_a_suicide_shows_the_rules_unless_the_record_names_others():
    moves = "SZ[3];B[aa];W[ab];B[];W[bb];B[];W[ca];B[ba])"
    assert miai.read(f"(;{moves}").position().ruleset == "new-zealand"
    with pytest.warns(miai.FileWarning, match="move 7: black can't play b3: it is suicide"):
        miai.read(f"(;RU[Japanese]{moves}").position()


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("(;GM[11])", r"GM\[11\] is not a game of Go"),
        ("(;GM[miai-2])", "newer miai"),
        ("(;SZ[53])", "not a board size"),
        ("(;KM[lots])", r"KM\[lots\] is not a number"),
        ("(;AB[aa]AW[aa])", "set-up: a19 is both black and white"),
        ("(;AB[aa]AW[ab][ba])", "a19 has no liberties"),
        ("(;B[aa]\n;W[bb", "line 2: can't read the SGF"),
        ("(;B[aa]);W[bb])", "moves follow the bracket"),
        ("(" + ";" * 1_000_001 + ")", "limit of 1,000,000 nodes"),
        ("", "neither an SGF game nor a diagram"),
        ("X . .\n. O\n", "line 2: the row has 2 points"),
        ("X . .\n. O .\n. Q .", "line 3: 'Q' is not X, O or a dot"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_records(text, complaint):
    with pytest.raises(miai.FileError, match=complaint):
        miai.read(text).position()


def test_a_tree_may_be_nested_to_any_depth():
    game = miai.read("(;SZ[9]" + "(;B[](;W[]" * 50_000 + "(;B[ee]" + ")" * 100_002)
    assert pickle.loads(pickle.dumps(game)).position().black == ["e5"]


def test_a_q5go_torus():
    assert miai.read("(;GM[q5go-1]SZ[5]TO[3])").board == miai.board("torus:5")
    assert miai.read("(;GM[q5go-1]SZ[5]TO[1])").board == miai.board("cylinder:5")


@given(positions(st.one_of(tiny_boards, small_boards), RULESETS, fresh=False))
def test_a_saved_game_opens_whole(position):
    position = position.edit(empty=position.black[:1]).play("pass")
    opened = miai.read(position.sgf()).position()
    assert opened == position and opened.moves == position.moves
    assert opened.board.seams == position.board.seams
    assert list(opened.board.coordinates) == list(position.board.coordinates)


def test_a_game_on_a_grid_is_ordinary_sgf():
    from sgfmill import sgf

    game = sgf.Sgf_game.from_string(miai.Position(9, white="a1").play("c7").sgf())
    assert (game.get_size(), game.get_komi()) == (9, 7.5)
    assert game.get_main_sequence()[1].get_move() == ("b", (6, 2))


def test_awkward_names_survive_saving(tmp_path):
    position = miai.Position(nx.path_graph(["tt", "été", "a]b"])).play("tt").play(["a]b"])
    position.save(tmp_path / "game.sgf")
    assert miai.load(tmp_path / "game.sgf") == position


@pytest.mark.parametrize(
    "text",
    [
        "X . .\n. O .",
        "x..\r\n.o.\r\n",
        "A corner\n  A B C\n2 X . . 2\n1 . O + 1\n  A B C",
        "+-------+\n| X . . |\n| .(O). |\n+-------+",
        "$$ A corner\n$$ -------\n$$ | B . a |\n$$ | , Q . |\n$$ -------",
        "$$ +-------+\n$$ | X . . |\n$$ | . O . |\n$$ +-------+",
    ],
)
def test_diagrams(text):
    assert miai.diagram(text) == miai.Position("3x2", black="a2", white="b1")


def test_a_partial_sensei_diagram_lies_at_its_edges_and_plays_its_moves():
    position = miai.diagram("$$W9 White first\n$$ . 2 X |\n$$ . 1 . |\n$$ ------+")
    assert (len(position.board), position.moves) == (81, [("white", "h1"), ("black", "h2")])
    assert position.black == ["h2", "j2"]


@given(positions(st.sampled_from(["5", "13x11", "27x3"]).map(miai.board)))
def test_a_printed_grid_reads_back(position):
    assert miai.diagram(str(position)) == position


@given(st.text("(;)[]BWAESZ:ab19\\$ XO.|-\n", max_size=40))
def test_nothing_but_a_file_error_comes_of_junk(text):
    try:
        assert isinstance(miai.read(text).position(), miai.Position)
    except miai.FileError as error:
        assert str(error).startswith("text: ")


def test_a_diagram_has_the_usual_komi_of_its_rules():
    komis = [miai.diagram("X .\n. O", ruleset=rules).komi for rules in (None, "japanese")]
    assert komis == [7.5, 6.5]


def test_a_saved_round_board_is_still_drawn_with_rings():
    position = miai.Position("round:7", "a3")
    assert miai.read(position.sgf()).position().svg() == position.svg()
