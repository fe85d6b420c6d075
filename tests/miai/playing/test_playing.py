"""The player, through the API, GTP, the terminal and matches."""

import io
import subprocess
import sys
from random import Random

import pytest

import miai
from bridge.library.weights import built_in_weights
from graphboard.kernel import Playouts
from graphboard.play import tree_search as thinking
from miai.cli import main
from miai.learn import corners
from miai.learn import positions as exercises
from miai.playing.clock import Clock
from miai.playing.knowledge import Knowledge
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


def test_it_repeats_and_keeps_its_tree():
    position, one = miai.Position(9), player(6, knowledge=False)
    first = one.advise(position)
    assert first.variations == player(6, knowledge=False).advise(position).variations
    assert one.advise(position.play([first.move])).playouts > 1.05 * first.playouts


def test_a_full_tree_stops_growing(monkeypatch):
    monkeypatch.setattr(thinking, "NODES", 1000)
    assert player(7, knowledge=False).advise(miai.Position(9)).playouts >= 3**7


def test_priors_do_not_depend_on_how_a_board_is_turned():
    def priors(black, white):
        position = miai.Position(9, black, white)
        variations = player(1, knowledge=False).advise(position).variations
        return {variation.line[0]: variation.prior for variation in variations}

    one, other = priors("c3 d5", "c4"), priors("g7 e6", "f7")
    assert one["d4"] == pytest.approx(other["f6"]) and one["d4"] > 10 * one["j9"]


def test_candidates_have_reasons():
    position = miai.Position(9, black="e4 d5 e6", white="e5")
    result = position.query("candidate(black, f5, Value, capture(Chain))")
    assert [answer["Chain"] for answer in result.answers] == ["e5"]
    assert result.certainty == "estimated"


def test_learning_makes_a_games_moves_likelier(tmp_path):
    pytest.importorskip("torch")
    start = miai.Position("hex:3")
    move = player(1, knowledge=False).advise(start).variations[-2]
    (games := tmp_path / "games.sgf").write_text(start.play(move.line).sgf() * 30)
    assert main(["learn", "priors", str(games), "-o", str(tmp_path / "own.bin")]) == 0
    after = player(1, knowledge=False, priors=tmp_path / "own.bin").advise(start).variations
    assert next(v.prior for v in after if v.line == move.line) > 2 * move.prior
    with pytest.raises(miai.MiaiError, match="not weights"):
        miai.Player(priors=games)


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
    engines = [f"{' '.join(MIAI)} gtp --no-knowledge --level {level}" for level in (6, 1)]
    assert main(["match", *engines, "--board", "7", "--games", "6", "-o", f"{tmp_path}/m"]) == 0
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


def test_playouts_answer_as_proofs_do():
    def share(position, stone, proof, followed):
        playouts = Playouts(position.goban())
        playouts.guides = thinking.guides(position.board, followed)
        return playouts.ownership(50)[position.board.number(stone)] * (3 - 2 * proof.winner)

    chance, gain = Random(5), 0
    for position, stone in filter(None, (exercises.made_up_problem(chance) for _ in range(200))):
        for finding in position.query("dead(X) ; alive(X)", X=stone, nodes=400).proofs[:2]:
            proof = finding.reading.proof
            if finding.certainty == "proved" and proof.mover != proof.winner and not proof.flags:
                gain += share(position, stone, proof, [proof]) - share(position, stone, proof, [])
    assert gain > 0


def test_the_player_asks_for_the_proofs_of_settled_fights():
    position = miai.Position(9, black="c6 c5", white="c7 d7 b6 b5 c4 d4 e5")
    assert [(proof.mover, proof.winner) for proof in Knowledge({}).proofs(position, 5)] == [(1, 2)]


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


def test_level_1_plays_the_weightiest_candidate():
    position = miai.Position(9, black="e4 d5 e6 f4 f6", white="e5 f5")
    totals = position.query("aggregate(sum(_V), _R^candidate(black, Point, _V, _R), Sum)").answers
    assert player(1).advise(position).move == max(totals, key=lambda a: a["Sum"])["Point"]


def test_a_file_of_patterns_alone_gets_the_built_in_network(tmp_path):
    (path := tmp_path / "own.bin").write_bytes(built_in_weights()._replace(network=b"").pack())
    advice = [player(1, knowledge=False, priors=p).advise(miai.Position(9)) for p in (path, None)]
    assert advice[0].variations == advice[1].variations
