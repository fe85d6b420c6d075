import json
import os
import shlex
import signal
import subprocess
import sys

import pexpect
import pytest

import miai

GAME = "(;SZ[9]RU[Japanese];B[cc];W[gg];B[dd])"


@pytest.fixture(autouse=True)
def game(tmp_path):
    (tmp_path / "game.sgf").write_text(GAME)


def test_query_as_json(run):
    done = run("query", "--json", "stone(P, black), writeln(noise)", "--move", "2", "game.sgf")
    result = json.loads(done.stdout)
    assert result.keys() == {"answers", "certainty", "assumptions", "lens", "line"}
    assert (result["answers"], result["certainty"], done.stderr) == (
        [{"P": "c7"}],
        "proved",
        "noise\n",
    )


def test_a_position_from_flags_and_standard_input(run):
    flags = ["--white", "a1", "--to-play", "black", "--play", "E5 pass", "--komi", "0,5"]
    goal = "stone(a1, white), stone(e5, black), last_move(pass), komi(0.5), ruleset(R)"
    assert run("query", goal, "-", *flags, stdin=GAME).stdout == "R = japanese\n% proved\n"


def test_no_answer_is_not_a_failure(run):
    done = run("query", "atari(_)", "--board", "round:9")
    assert (done.returncode, done.stdout) == (0, "no\n% proved\n")


@pytest.mark.parametrize(
    ("arguments", "status", "complaint"),
    [
        (["query", "atari("], 1, "syntax error"),
        (["query", "true", "missing.sgf"], 1, "missing.sgf: No such file"),
        (["query", "true", "."], 1, "Is a directory"),
        (["query", "true", "--play", "a1 a1"], 1, "white can't play a1: the point is occupied"),
        (["query", "true", "game.sgf", "--move", "9"], 1, "no move 9: the last is 3"),
        (["query", "true", "--rules", "missing.pl"], 1, "missing.pl: No such file"),
        (["show", "game.sgf", "-o", "game.sgf"], 1, "never overwritten"),
        (["show", "-o", "no/such/folder.svg"], 1, "No such file"),
        (["query", "true", "--move", "1"], 2, "need a FILE"),
        (["query", "true", "--seconds", "nan"], 2, "not a positive number"),
        (["query", "true", "--ruleset", "martian"], 2, "not chinese"),
        ([], 2, "COMMAND"),
    ],
    ids=str,
)
def test_bad_input(run, arguments, status, complaint):
    done = run(*arguments)
    assert (done.returncode, done.stdout) == (status, "")
    assert complaint in done.stderr and "Traceback" not in done.stderr


def test_missing_prolog_says_how_to_install_it(run):
    missing = {"LIBSWIPL_PATH": "/no/libswipl.so", "SWI_HOME_DIR": "/no"}
    done = run("query", "true", **missing)
    assert done.returncode == 1 and "apt install swi-prolog" in done.stderr
    assert run("show", **missing).returncode == 0


def test_show_saves_pictures_and_games(run, tmp_path):
    assert miai.diagram(run("show", "game.sgf").stdout).black == ["c7", "d6"]
    assert "\x1b[" in run("show", FORCE_COLOR="1").stdout
    run("show", "--board", "hex:3", "--play", "c3", "-o", "hex.sgf")
    run("show", "hex.sgf", "-q", "liberty(c3, P)", "-o", "hex.svg")
    assert (tmp_path / "hex.svg").read_text().count('class="mark"') == 3


def test_a_proof_is_saved(run, tmp_path):
    run("query", "capturable(a1, _)", "--black", "a2", "--white", "a1", "--proof", "proof.sgf")
    assert miai.load(tmp_path / "proof.sgf", move=1)["a1"] is None


@pytest.mark.parametrize(
    "goal",
    [
        r"capturable(a1, M), \+ pass_alive(_)",
        "forces(black, (atari(a1), call(empty(b1))), M)",
        "after([b2, a2, b3], best_play(_, M))",
    ],
)
def test_the_kernel_also_runs_uncompiled(run, goal):
    arguments = ["query", goal, "--board", "2x3", "--white", "a1"]
    compiled, plain = (run(*arguments, "--no-library", MIAI_PLAIN_KERNEL=on) for on in ("", "1"))
    assert compiled.stdout == plain.stdout and "M = " in plain.stdout


def spawn(tmp_path, *arguments):
    environment = os.environ | {"HOME": str(tmp_path), "TERM": "dumb"}
    command = ["-m", "miai", *arguments]
    return pexpect.spawn(sys.executable, command, cwd=tmp_path, env=environment, encoding="utf-8")


def test_ctrl_c_stops_a_query(tmp_path):
    child = spawn(tmp_path, "query", "writeln(go), flush_output, repeat, fail", "--seconds", "99")
    child.expect("go")
    child.kill(signal.SIGINT)
    child.expect("miai: interrupted")
    assert child.wait() == 130


def test_the_shell(tmp_path):
    (tmp_path / "mine.pl").write_text("atari(X) :- white_chain(X).\ngreeting(hello).")
    child = spawn(tmp_path, "shell", "--board", "5")

    def say(line, *expected):
        child.expect(r"\n\?- ")
        child.sendline(line)
        for text in expected:
            child.expect_exact(text)

    say("load('game.sgf'), goto(2), last_move(M).", "M = g3")
    say("play(['D6', pass]), undo, to_play(C).", "C = white")
    say("black_chain(X).", "X = c7")
    child.send(";")
    child.expect("X = d6")
    child.send(".")
    say("why(connected(c7, d6)).", "stones at c7 and d6 are connected", "% proved, if 5 liberties")
    say("show(liberty(g3, P)).", "a: P = f3")
    say("help(eye).", "eye(?Colour, ?Points)")
    say("stone(z9, C).", "z9 is not a point")
    say("play(c7).", "the point is occupied")
    say("\\+ atari(_).", "true")
    say("rules('mine.pl').", "true")
    say("once(atari(X)), greeting(G).", "X = g3", "G = hello")
    say("rules([]).", "true")
    say("atari(_).", "false")
    say("greeting(G).", "unknown predicate greeting/1")
    say("repeat, fail.", "the answer is unknown")
    say("writeln(looping), repeat, sleep(0.01), fail.", "\nlooping")
    child.sendintr()
    child.expect("interrupted")
    say("abort.")
    say("trace, atari(c7).", "Call: ", "atari(c7)")
    child.send("n")
    say("save('out.sgf').", "true")
    (tmp_path / "notes.txt").write_text("kept")
    say("save('notes.txt').", "Replace it?")
    child.send("n")
    child.expect("has not been replaced")
    say("halt.")
    child.expect(pexpect.EOF)
    assert child.wait() == 0
    assert miai.load(tmp_path / "out.sgf").black == ["c7", "d6"]


def test_the_shell_reads_a_pipe(run):
    done = run("shell", "game.sgf", stdin="liberties(c7, N).\n")
    assert done.returncode == 0 and "N = 4" in done.stdout


def test_the_shell_ends_when_nobody_reads_its_answers():
    shell = shlex.join([sys.executable, "-m", "miai", "shell", "--board", "5"])
    command = f"echo 'repeat.' | {shell} | head -1"
    done = subprocess.run(command, shell=True, capture_output=True, text=True, timeout=30)
    assert (done.stdout, done.stderr) == ("true ;\n", "")


def converse(run, script, *flags):
    """Send the left of each line, and see that the reply is the right."""
    pairs = [line.split("->") for line in script.strip().splitlines()]
    done = run("gtp", *flags, stdin="\n".join(command for command, _ in pairs))
    assert [r.strip() for r in done.stdout.split("\n\n")[:-1]] == [r.strip() for _, r in pairs]


def test_gtp_position_commands(run):
    converse(
        run,
        """
        7 protocol_version  # a comment -> =7 2
        known_command attack    -> = true
        frobnicate              -> ? unknown command
        boardsize 0             -> ? unacceptable size
        boardsize 5             -> =
        komi x                  -> ? syntax error
        undo                    -> ? cannot undo
        play B c3               -> =
        play w C3               -> ? illegal move
        play w                  -> ? syntax error
        play white PASS         -> =
        undo                    -> =
        list_stones b           -> = C3
        loadsgf game.sgf 3      -> = black
        list_stones black       -> = C7
        clear_board             -> =
        attack c7               -> ? vertex must not be empty
        quit                    -> =
        """,
    )


def test_gtp_analysis(run):
    converse(
        run,
        """
        attack D3        -> = 2 E3
        miai-certainty   -> = proved
        defend D3        -> = 1 E3
        play b e3        -> =
        attack e3        -> = 3 D3
        disconnect d4 e4 -> ? vertices must have same color
        disconnect h8 g7 -> = 0
        play w h7        -> =
        connect h8 g7    -> = 1 G8
        """,
        *["--board", "9", "--black", "c3 d4 d2 h8 g7", "--white", "d3 e4 e2 f3 f8"],
    )


def test_gtp_life_and_death(run):
    converse(
        run,
        """
        dragon_status a2     -> = critical B1 B1
        owl_attack a2        -> = 1 B1
        miai-certainty       -> = proved
        analyze_semeai a3 a2 -> = 1 1 B1
        play b b1            -> =
        owl_attack a2        -> = 0
        dragon_status a2     -> = alive
        """,
        *["--board", "9", "--black", "a2 b2 c2 d2 d1", "--white", "a3 b3 c3 d3 e3 e2 e1"],
    )


def test_gtp_keeps_a_board_that_is_not_a_grid(run):
    converse(
        run,
        "boardsize 19 -> =\nis_legal b a9 -> = 1\nplay b a10 -> ? illegal move",
        "--board",
        "round:9",
    )
