"""Records as servers and editors leave them, and the folders that they come in."""

import json
import zipfile
from pathlib import Path

import pytest

import miai
from graphboard.board.rulesets import Repetition
from miai.cli import main

GIB = r"""\HS
\[GAMEWHITENAME=백호 (3D)\]
\[GAMEBLACKNAME=Crane (1K)\]
\[GAMEINFOMAIN=GBKIND:3,GRLT:1,ZIPSU:125,DUM:0,GONGJE:5,TCNT:3\]
\[GAMEDATE=2024- 3- 9- 1-20-05\]
\HE
\GS
2 1 0
4 0 &4
INI 0 1 3 &4
STO 0 2 2 16 15
SKI 0 3
STO 0 4 2 0 1
\GE
"""
NGF = """Friendly game
13
Heron      2D*
Crane      1K
www.example.org
0
0
6
20240309 [10:00]
5
White loses on time!
3
PMABBKDDK
PMACWAAAA
PMADBBCCB
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def last_moves(data):
    Path("games.sgf").write_bytes(data)
    rows = miai.find("last_move(P), stone(P, white)", "games.sgf", workers=1)
    return [row.get("error", "")[:6] or row["answers"][0]["P"] for row in rows]


@pytest.mark.parametrize("root", ["SZ[19]", "PB[x]GM[1]", "", "AB[ss]"])
@pytest.mark.parametrize("cut", [";W[bb]", ";W[b", ";W[bb]C[Good", "(;W[bb])(;W[cc]"])
def test_a_game_that_is_cut_short_hides_no_other(root, cut):
    start = f"(;{root};B[aa]" if root else "(;B[aa]"
    text = f"{start};W[ba])\n{start}{cut}\n{start}{cut}\n{start}(;W[ca])(;W[da]))\n{start};W[ea])"
    assert last_moves(text.encode()) == ["b19", "line 2", "line 3", "c19", "e19"]


def test_a_comment_may_quote_a_game():
    assert last_moves(rb"(;SZ[9];B[aa]C[As in (;SZ[9\];B[cc\])];W[ba])") == ["b9"]


def test_joined_games_each_have_their_own_encoding():
    kinds = [
        ("gb2312", "黑先"),
        ("Shift_JIS", "可能"),
        ("", "表"),
        ("Big5", "成功"),
        ("UTF-8", "é"),
    ]
    parts = [
        f"(;GM[1]PB[{name}]{f'CA[{said}]' * bool(said)};B[aa]C[{name}];W[bb])\n".encode(
            said.replace("UTF-8", "utf-8-sig") or "shift_jis"
        )
        for said, name in kinds
    ]
    Path("games.sgf").write_bytes(b"".join(parts))
    found = [(game.get("PB"), len(game)) for game in miai.games("games.sgf")]
    assert found == [(name, 2) for _, name in kinds]


@pytest.mark.parametrize(
    ("root", "komi"),
    [
        ("AP[GNU Go:3.8]AP[foxwq]KM[50]", 0.5),
        ("AP[foxwq]KM[-50]", -0.5),
        ("AP[foxwq]KM[150]", 1.5),
        ("AP[foxwq]KM[325]", 6.5),
        ("AP[foxwq]KM[6.5]", 6.5),
        ("AP[CGoban]KM[50]", 50),
    ],
)
def test_foxs_komi(root, komi):
    assert miai.read(f"(;{root})").komi == komi


def test_what_is_a_problem():
    assert len(miai.read("(;AB[]AW[ ];B[aa];W[bb])").position().moves) == 2
    assert miai.read("(;HA[2]AW[];W[aa])").position().black == ["d4", "q16"]
    assert miai.read("(;AB[dd](;W[aa])(;W[cc]C[correct]))").position().moves == []
    assert len(miai.read("(;AB[dd]AW[pp]RE[B+R];B[aa]C[不正解])").position().moves) == 1


@pytest.mark.parametrize(
    ("rest", "side"),
    [("PL[X]", "black"), ("PL[O]", "white"), ("PL[?];W[cc]", "white"), ("PL[白]", "white")],
)
def test_an_odd_player(rest, side):
    assert miai.read(f"(;AB[aa]AW[bb]{rest})").position().to_play == side


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("written", "name", "repetition", "compensation"),
    [
        ("ko", "japanese", Repetition.SIMPLE_KO, 0),
        ("Nihon Ki-in", "japanese", Repetition.SIMPLE_KO, 0),
        ("Chinese-OGS", "chinese", Repetition.POSITIONAL, 3),
        ("koSIMPLEscoreAREAtaxNONEsui0whbN-1", "chinese", Repetition.SIMPLE_KO, 2),
        ("koSITUATIONALscoreAREAtaxNONEsui1fpok1", "new-zealand", Repetition.SITUATIONAL, 0),
        ('{"ko": "POSITIONAL", "scoring": "TERRITORY"}', "japanese", Repetition.POSITIONAL, 0),
    ],
)
def test_names_of_rules(written, name, repetition, compensation):
    position = miai.read(f"(;RU[{written}]HA[3])").position()
    assert (position.ruleset, position.rules.repetition) == (name, repetition)
    assert position.compensation == compensation
    assert miai.read(miai.Position(5, ruleset=written).sgf()).rules == position.rules


@pytest.mark.parametrize("written", ["Martian", "stone_scoring", "koSIMPLEtaxNONEbutton1"])
def test_other_rules_are_named_and_not_counted(written, capsys):
    Path("game.sgf").write_text(f"(;SZ[3]RU[{written}];B[bb])")
    for command in (["show"], ["find", "true", "game.sgf", "--workers", "2"]):
        assert main([*command, "game.sgf"]) == 0
        assert f"game.sgf: RU[{written}]" in capsys.readouterr().err
    assert main(["score", "game.sgf"]) == 1 and "--ruleset" in capsys.readouterr().err
    assert main(["score", "game.sgf", "--ruleset", "nz"]) == 0


@pytest.mark.parametrize(("move", "cause"), [("ee", "e5: the point is occupied"), ("jj", "not a")])
def test_a_record_opens_up_to_an_illegal_move(move, cause, capsys):
    Path("game.sgf").write_text(f"(;SZ[9];B[ee];W[cc];B[{move}];W[gg])")
    with pytest.warns(miai.FileWarning, match=f"game.sgf: move 3: .*{cause}"):
        assert miai.load("game.sgf").last_move == "c7"
    with pytest.raises(miai.FileError, match=cause):
        miai.load("game.sgf", move=4)
    assert main(["query", "last_move(P)", "game.sgf"]) == 1
    said = capsys.readouterr()
    assert "P = c7" in said.out and cause in said.err
    *found, error = miai.find("last_move(_)", "game.sgf")
    assert [row["move_number"] for row in found] == [1, 2] and cause in error["error"]


@pytest.mark.parametrize(
    ("text", "stones"),
    [
        ("HA[4]AB[aa][ca][ea][ga]AW[ii]", 4),
        ("HA[12]AB[aa:fb]", 12),
        ("HA[2];B[aa];W[];B[ba];W[ii]", 2),
        ("AB[aa][cc];W[ii]", 2),
        ("HA[0]AB[aa][cc];W[ii]", 0),
        ("HA[3];B[aa];W[ii]", 0),
    ],
)
def test_the_handicap_is_what_the_record_says(text, stones):
    position = miai.read(f"(;SZ[9]RU[Chinese]{text})").position()
    assert (position.handicap, position.compensation) == (stones, stones)


def facts(game):
    return [game.get(name) for name in ("PB", "BR", "PW", "WR", "DT", "RE")]


def test_tygems_records():
    game = miai.read(GIB.replace("\n", "\r\n").encode())
    position = game.position()
    assert facts(game) == ["Crane", "1K", "백호", "3D", "2024-03-09", "W+12.5"]
    assert (position.black, position.komi, position.handicap) == (["d4", "d16", "q16"], 0.5, 3)
    assert position.moves == [("white", "r4"), ("black", "pass"), ("white", "a18")]
    with pytest.raises(miai.FileError, match="line 11: 'STO 0 2 2 16' is not a move"):
        miai.read(GIB.replace("16 15", "16"))


def test_wbaduks_records():
    game = miai.read(NGF)
    assert facts(game) == ["Crane", "1K", "Heron", "2D", "2024-03-09", "B+T"]
    expected = miai.Position(13, ruleset="japanese").play("k11 pass a12")
    assert game.position() == expected and game.position().moves == expected.moves
    with pytest.raises(miai.FileError, match="line 13: the move is off the board"):
        miai.read(NGF.replace("KDDK", "SDDS"))


def test_a_folder_is_read_whole_and_what_is_skipped_is_named(capsys):
    files = {"a.GIB": GIB, "b.ngf": NGF, "c.txt": "X O\n. .", "d.ugf": "", "e.txt": "So...\n...\n"}
    Path("book").mkdir()
    with zipfile.ZipFile("book.zip", "w") as archive:
        for name, text in files.items():
            Path("book", name).write_text(text, encoding="utf-8")
            archive.writestr(name, text)
    assert main(["find", "\\+ last_move(_)", "book", "book.zip", "--json"]) == 0
    said = capsys.readouterr()
    read = [json.loads(line)["file"] for line in said.out.splitlines()]
    assert read == [f"{top}/{name}" for top in ("book", "book.zip") for name in list(files)[:3]]
    assert said.err.count("d.ugf") == said.err.count("e.txt") == 2
    assert main(["find", "true", "book", "-o", "book/c.txt"]) == 1
    assert Path("book/c.txt").read_text() == files["c.txt"]


@pytest.mark.parametrize("path", ["empty", "empty.zip", "mistyped"])
def test_a_run_that_reads_nothing_is_an_error_and_replaces_nothing(path, capsys):
    Path("empty").mkdir()
    zipfile.ZipFile("empty.zip", "w").close()
    Path("out.csv").write_text("finished earlier")
    assert main(["solve", path, "-o", "out.csv"]) == 1 and path in capsys.readouterr().err
    assert [file.read_text() for file in Path().glob("out.*")] == ["finished earlier"]
