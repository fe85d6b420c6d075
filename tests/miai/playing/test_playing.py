"""The player, through the API, GTP, the terminal and matches."""

import io
import subprocess
import sys
import threading
import zlib

import pytest

import miai
from bridge.library.weights import strong_weights
from graphboard.play.tree_search import Settings, TreeSearch
from miai.cli import main
from miai.learn import corners
from miai.playing.clock import Clock
from miai.playing.matches import interval

MIAI = [sys.executable, "-m", "miai"]


def player(level=7, **options):
    return miai.Player(level, seconds=60, seed=1, library=False, **options)


def gtp(commands, *flags):
    done = subprocess.run([*MIAI, "gtp", *flags], input=commands, capture_output=True, text=True)
    assert not done.stderr
    return [reply.strip() for reply in done.stdout.split("\n\n")[:-1]]


@pytest.mark.parametrize("board", ["5", "round:5", "hex:2", "torus:4", "4x6"])
@pytest.mark.parametrize("ruleset", ["chinese", "japanese", "nz"])
def test_a_whole_game_is_legal_and_ends(board, ruleset):
    position, both = miai.Position(board, ruleset=ruleset), player(4, knowledge=False)
    while [move for _, move in position.moves[-2:]] != ["pass", "pass"]:
        if (move := both.advise(position).move) == "resign":
            break
        position = position.play([move])
        assert len(position.moves) < 12 * len(position.board)
    assert len(position.moves) > len(position.board) / 3


KILL = """
    . . . O X . .
    O O O O X . .
    X X X X X . .
    . . . X X X X
    X X X X O O O
    O O O O O . O
    . O . O . O .
"""


@pytest.mark.parametrize("threads", [1, 2])
def test_it_kills_a_group_and_says_why(threads):
    advice = player(threads=threads).advise(miai.diagram(KILL, komi=7.5))
    assert advice.move == "b7" and advice.win_rate > 0.8
    assert any(reason.startswith(("eye_space", "capture")) for reason in advice.reasons)


def test_it_resigns_a_lost_game_and_passes_a_finished_one():
    assert player().advise(miai.diagram(KILL, komi=60)).move == "resign"
    finished = miai.diagram(". X O .\nX X O O\n. X O .\nX X O O\n. X O .", komi=0.5)
    assert player().advise(finished).move == "pass"
    assert player().advise(finished.edit(empty="b3")).move != "pass"


def test_it_fills_the_dame_and_neither_its_territory_nor_the_opponents():
    position = miai.diagram("""
        . . X O . . .
        . . X O O . .
        . . X . O . .
        . . X O O . .
        . . X O . . .
        . . X O . . .
        . . X O . . .
    """)
    for level in (1, 7):
        assert player(level).advise(position.under(komi=-6.5)).move == "d5"
        assert player(level).advise(position.under(komi=6.5).play("d5")).move == "pass"


def test_it_takes_dead_stones_off_only_where_it_must():
    position = miai.diagram("""
        . X . X O . O
        X X X X O O O
        . O X O O . O
        X X X O . O O
        . X X O O O .
    """).under(komi=-20)
    assert player().advise(position).move == "pass"
    assert player().advise(position, cleans_up=True).move == "a3"


def test_it_does_not_run_in_a_long_ladder():
    position = miai.Position(19, black="d4", white="c4 d3 e3 d5")
    assert "e4" not in [variation.line[0] for variation in player(5).advise(position).variations]
    broken = position.edit(black="q16 r16 q17")
    assert "e4" in [variation.line[0] for variation in player(5).advise(broken).variations]


def test_it_repeats_and_keeps_its_tree():
    position, one = miai.Position(9).play("e5 c4 g4 e7"), player(8)
    first = one.advise(position)
    assert first.variations == player(8).advise(position).variations
    assert one.advise(position.play([first.move])).playouts > 1.05 * first.playouts


def test_a_full_tree_stops_growing():
    search = TreeSearch(miai.board(9), strong_weights(), Settings(nodes=300))
    search.turn_to(miai.Position(9))
    search.run(60, 500, threading.Event())
    assert sum(line.visits for line in search.lines()) == 500


def test_priors_do_not_depend_on_how_a_board_is_turned():
    def priors(black, white):
        position = miai.Position(9, black, white)
        variations = player(1, knowledge=False).advise(position).variations
        return {variation.line[0]: variation.prior for variation in variations}

    one, other = priors("c3 d5", "c4"), priors("g7 e6", "f7")
    assert one["d4"] == pytest.approx(other["f6"], rel=0.05) and one["d4"] > 10 * one["j9"]


def test_candidates_have_reasons():
    position = miai.Position(9, black="e4 d5 e6", white="e5")
    result = position.query("candidate(black, f5, Value, capture(Chain))")
    assert [answer["Chain"] for answer in result.answers] == ["e5"]
    assert result.certainty == "estimated"


def test_a_file_that_has_no_weights_is_refused(tmp_path):
    (path := tmp_path / "own.bin").write_bytes(zlib.compress(bytes(1000)))
    with pytest.raises(miai.MiaiError, match=r"own\.bin: these are not weights"):
        miai.Player(priors=path)


@pytest.mark.parametrize("times", [(30, 0, 0), (10, 5, 1), (0, 30, 10), (2, 20, 25)])
def test_the_clock_never_runs_out(times):
    main_time, period, stones = times
    clock, position, taken = Clock(*times), miai.Position(9), []
    for _ in range(150):
        taken.append(clock.budget(position) + 0.01)
        clock.spend("black", taken[-1])
        assert clock._left["black"][0] > 0
    assert sum(taken) > (main_time + (150 // stones * period if stones else 0)) / 3


def test_gtp_handicaps_and_moves():
    commands = "boardsize 9\nfixed_handicap 2\nfixed_handicap 2\ngenmove w\nlist_stones w\nundo\n"
    commands += "reg_genmove w\nlist_stones w\nclear_board\nset_free_handicap a1 a1\n"
    commands += "time_settings 60 0 0\ntime_left b 1 0\ngenmove b\ngenmove x\n"
    replies = gtp(commands, "--level", "3", "--ponder")
    assert replies[1:3] == ["= C3 G7", "? board not empty"] and replies[3] == replies[4]
    assert (replies[7], replies[9], replies[13]) == ("=", "? bad vertex list", "? syntax error")
    assert replies[12][2:].lower() in miai.board(9).names
    assert len(gtp("place_free_handicap 3\n", "--board", "round:9")[0].split()) == 4


def test_gtp_counts():
    commands = "boardsize 5\nkomi 0\n" + "".join(f"play b c{row}\n" for row in range(1, 6))
    commands += "play w a1\nfinal_status_list dead\nfinal_status_list seki\nfinal_score\n"
    assert gtp(commands, "--ruleset", "nz")[-3:] == ["= A1", "=", "= B+25"]


def test_lz_analyze_goes_on_until_the_next_command():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*MIAI, "gtp", "--board", "9"], **pipes) as engine:
        print("lz-analyze b interval 5", file=engine.stdin, flush=True)
        lines = [engine.stdout.readline() for _ in range(3)]
        rest = engine.communicate("name\n")[0]
    assert lines[0] == "=\n" and all(line.startswith("info move ") for line in lines[1:])
    assert f"\n{rest}".endswith("\n\n= miai\n\n")


def test_a_game_at_the_terminal_is_saved_and_resumed(tmp_path, monkeypatch, capsys):
    path = str(tmp_path / "game.sgf")
    monkeypatch.setattr("sys.stdin", io.StringIO("undo\nz99\nE5\nundo\nd4\n"))
    assert main(["play", "--board", "torus:7", "--level", "2", "-o", path]) == 0
    assert "nothing to undo" in capsys.readouterr().out
    moves = miai.load(path).moves
    assert len(moves) == 2 and moves[0] == ("black", "d4")
    monkeypatch.setattr("sys.stdin", io.StringIO(f"pass\nsave {path}\ny\n"))
    assert main(["play", path, "--level", "2"]) == 0 and len(miai.load(path).moves) == 4
    assert main(["play", "-o", path]) == 1


def test_a_higher_level_wins_a_match(tmp_path, capsys):
    engines = [f"{' '.join(MIAI)} gtp --no-knowledge --level {level}" for level in (8, 1)]
    assert main(["match", *engines, "--board", "9", "--games", "6", "-o", f"{tmp_path}/m"]) == 0
    assert float(capsys.readouterr().out.partition(" won ")[2].split()[0]) >= 4
    assert [game.get("PB") for game in miai.games(tmp_path / "m/002.sgf")] == engines[1:]
    assert main(["match", engines[0], "false", "--board", "5"]) == 1
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)


def kinds(position, point=None):
    goal = "to_play(_C), candidate(_C, Point, _, _Reason), functor(_Reason, Kind, _)"
    answers = position.query(goal).answers
    return {answer["Kind"] for answer in answers if point in (None, answer["Point"])}


def test_corners_and_edges_are_found_from_the_graph():
    approached = miai.Position(19).play("q16 r14")
    assert "corner_sequence" in kinds(approached, "o17")
    assert "corner_sequence" in kinds(miai.Position(19).play("d4 f3"), "c6")
    assert "extend_from" in kinds(miai.Position(19, "k3"), "n3")
    assert "invade_corner" in kinds(miai.Position(19, white="d4"), "c3")
    assert not {"corner_sequence", "extend_from"} & kinds(miai.Position("torus:13", "g3"))
    assert not miai.Position("cylinder:9x9").query("corner_grid(_)")


def test_a_move_between_groups_links_or_separates():
    position = miai.Position(19, "h10 m10").play("k13", "white")
    assert "link" in kinds(position, "k10")
    assert "separate" in kinds(miai.Position(19, white="h10 m10").play("k13", "white"), "k10")


def test_corner_sequences_are_mined_in_any_orientation():
    games = [miai.Position(19).play(moves) for moves in ("d4 f3", "q16 r14", "k10 d16 c14")]
    assert "corner_sequence([a-4/4, b-3/6], 3)." in corners.table(games)


def test_a_solved_endgame_is_played_exactly():
    position = miai.diagram("""
        . X . X X X X X O . O
        X X X X . . . . O O O
        . X X X X X X X O . O
        X X X O O O . . O O O
        X X X X X X X X O . O
    """)
    advice = miai.Player(seconds=1).advise(position)
    assert (advice.move, advice.reasons[0]) == (position.endgame().move, "solved_endgame")
