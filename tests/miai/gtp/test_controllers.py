"""GTP as its controllers speak it: set-ups, handicaps, rules, analysis and the end of a game."""

import io
import threading

import pytest

import miai
from miai.gtp.analysis import Analysis
from miai.gtp.playing import Playing
from miai.gtp.protocol import serve
from miai.gtp.table import Table


class Engine:
    def __init__(self, board=9, ponders=False):
        self.table = Table(miai.Position(board), None, keeps_board=False, has_komi=False)
        self.playing = Playing(self.table, miai.Player(7, 60, seed=1, knowledge=False), ponders)

    def send(self, *lines):
        analysis = Analysis(self.table, {"seconds": None})
        commands = self.table.commands() | analysis.commands() | self.playing.commands()
        source, replies = io.BytesIO("\n".join(lines).encode()), io.StringIO()
        serve(commands, source, replies, self.playing.heed)
        return [reply.strip() for reply in replies.getvalue().split("\n\n")[:-1]]


def plays(colour, points):
    return [f"play {colour} {point}" for point in points.split()]


BLACK, WHITE = "c1 c2 c3 c4 c5", "d1 d2 d3 d4 d5"


@pytest.mark.parametrize("black", [plays("b", BLACK), [f"set_free_handicap {BLACK}"]])
def test_a_set_up_is_counted_as_it_stands(black):
    replies = Engine(5).send("komi 0.5", *black, *plays("w", WHITE), "final_score")
    assert replies[-1] == "= B+4.5"


@pytest.mark.parametrize(
    ("lines", "stones", "komi"),
    [
        (["fixed_handicap 3"], 3, 0.5),
        (["komi 4", "place_free_handicap 10", "play w pass", "play w pass"], 10, 4),
        (["set_free_handicap c3 c4", "play w g7", "play b g3"], 2, 0.5),
        ([*plays("b", "c3 g7 c7"), "play w g3", "play b e5"], 3, 0.5),
        ([*plays("b", "c3 g7 c7"), *plays("w", "g3 e5")], 0, 7.5),
        ([*plays("b", "c3 c4 c5"), "play w g3"], 0, 7.5),
        (["fixed_handicap 3", "clear_board"], 0, 7.5),
        (["kgs-rules japanese"], 0, 6.5),
    ],
)
def test_a_handicap_is_told_from_a_set_up(lines, stones, komi):
    engine = Engine()
    assert all(reply.startswith("=") for reply in engine.send(*lines))
    assert (engine.table.position.handicap, engine.table.position.komi) == (stones, komi)


def test_white_plays_on_against_a_large_handicap():
    assert Engine().send("fixed_handicap 9", "genmove w")[1][2:].lower() in miai.board(9).names


@pytest.mark.parametrize(
    ("rules", "reply"),
    [
        ("name", "="),
        ("kgs-rules japanese", "="),
        ("kata-set-rules chinese", "="),
        ('kata-set-rules {"ko": "SIMPLE", "scoring": "AREA", "suicide": false}', "="),
        ("kgs-rules chinese", "? illegal move"),
        ("kata-set-rules aga", "? illegal move"),
    ],
)
def test_a_triple_ko_is_legal_unless_the_rules_are_said_to_ban_it(rules, reply):
    position = miai.diagram("""
        . X O . . X O . . X O .
        X O . O X . X O X O . O
        . X O . . X O . . X O .
    """)
    engine = Engine(position.board)
    stones = plays("b", " ".join(position.black)) + plays("w", " ".join(position.white))
    cycle = [f"play {move}" for move in ("b c2", "w f2", "b l2", "w b2", "b g2", "w k2")]
    *earlier, last = engine.send(rules, "clear_board", *stones, *cycle)
    assert all(said.startswith("=") for said in earlier) and last == reply
    assert engine.send("undo", "play w f2")[1] == "? illegal move"


def test_rules_that_miai_lacks_are_refused():
    replies = Engine().send("kata-set-rules stone-scoring", "kgs-rules", "kgs-rules new_zealand")
    assert "group tax" in replies[0] and replies[1:] == ["? syntax error", "="]


@pytest.mark.parametrize(
    ("words", "moves"),
    [
        ("5 allow b A1,j9 1", {"A1", "J9"}),
        ("w interval 5 avoid w a1:j8,pass,resign 30 avoid w b9:h9 1 avoid b a9 1", {"A9", "J9"}),
    ],
)
def test_analysis_keeps_to_the_moves_that_it_is_given(words, moves):
    engine, stop = Engine(), threading.Event()
    stream = engine.playing.lz_analyze(*words.split(), "minmoves", "9")(stop)
    assert {info.split()[0] for info in next(stream).split("info move ")[1:]} == moves
    stop.set()
    assert not list(stream) and len(engine.playing.player.advise(miai.Position(9)).variations) > 9


@pytest.mark.parametrize("command", ["kgs-game_over", "final_score", "play w pass", "boardsize 7"])
def test_pondering_stops_when_the_game_may_be_over(command):
    engine, before = Engine(5, ponders=True), set(threading.enumerate())
    engine.send("genmove b", "time_left b 100 0")
    (pondering,) = set(threading.enumerate()) - before
    assert engine.send(command)[0].startswith("=") and not pondering.is_alive()
