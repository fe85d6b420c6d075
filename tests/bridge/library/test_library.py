import json
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
from itertools import product

import networkx as nx
import pytest
from exhaustive import ENDLESS, Goal, Solver
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from samples import STORED
from strategies import positions, questions, small_boards, tiny_boards

import miai
from bridge.library import coding
from bridge.library import library as library_module
from bridge.library.library import LibraryWarning
from bridge.library.readings import WORTH_KEEPING, forget_readings, readings_on
from graphboard.kernel import Ground
from graphboard.search import effort
from graphboard.search.patterns import Pattern
from miai.cli import main

NET = ["--black", "c7 d7 b6 b5", "--white", "c6 f3"]
GOAL = "after([black-d5], captured(c6))"


pytestmark = pytest.mark.usefixtures("nothing_shipped")


def ask(position, goal, **options):
    readings_on.cache_clear()
    return position.query(goal, **options)


def net(spec="13", at=(0, 0), mirror=False, swap=False):
    """The same net, anywhere. Return the position and the goal."""

    def name(column, row):
        x, y = (row, column) if mirror else (column, row)
        return f"{'abcdefghjklmnopqrst'[x + at[0]]}{y + at[1] + 1}"

    attackers = [name(*cell) for cell in [(3, 6), (4, 6), (2, 5), (2, 4), (4, 4)]]
    sides = [attackers, [name(3, 5)]]
    return miai.Position(spec, *sides[:: -1 if swap else 1]), f"captured({name(3, 5)})"


def count(run):
    return json.loads(run("library", "stats", "--json").stdout)["patterns"]


@pytest.mark.parametrize(
    "elsewhere",
    [{}, {"mirror": True}, {"swap": True}, {"at": (3, 2)}, {"spec": "torus:11", "at": (1, 1)}],
    ids=str,
)
def test_a_pattern_matches_moved_mirrored_swapped_and_on_other_boards(elsewhere):
    learnt = ask(*net(at=(2, 2)))
    recalled = ask(*net(**{"at": (2, 2)} | elsewhere))
    assert learnt.nodes > 2 * WORTH_KEEPING >= recalled.nodes
    assert (recalled.answers, recalled.certainty) == ([{}], "proved")
    recalled.proofs[0].check()


def test_a_chain_is_a_unit_whatever_its_shape():
    def ask_about(*path):
        graph = nx.path_graph(path)
        graph.add_edges_from((path[0], end) for end in ("x", "y", "z"))
        graph.add_edges_from(("a", end) for end in ("x", "y", "z"))
        graph.add_edges_from((path[-1], f"free{i}") for i in range(30))
        return ask(miai.Position(graph, black=path, white="a"), "captured(a)")

    assert ask_about("w1", "w2").nodes > WORTH_KEEPING >= ask_about("w1", "w2", "w3", "w4").nodes


def test_an_extra_line_or_a_missing_liberty_spoils_the_match():
    position, goal = net(at=(2, 2))
    assert ask(position, goal)
    graph = position.board.graph.copy()
    graph.add_edges_from(("g8", far) for far in ("a1", "a13", "n1", "n13", "b2", "m12"))
    assert not ask(miai.Position(graph, position.black, position.white), goal)
    assert not ask(position.edit(white="h7 g6 f10 g10 h9 e9"), goal)


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    return tmp_path_factory.mktemp("shared") / "library.sqlite"


@settings(max_examples=200)
@given(questions(positions(st.one_of(tiny_boards, small_boards), ["chinese", "nz"])))
def test_the_library_changes_no_proved_answer(shared, question):
    position, goal, stones = question
    twin = miai.Position(position.board, position.white, position.black, ruleset=position.ruleset)
    alone = ask(position, goal, seconds=0.02, library=False, **stones)
    ask(twin, goal, seconds=0.02, library=shared, **stones)
    helped = ask(position, goal, seconds=0.02, library=shared, **stones)
    assume(alone.certainty == helped.certainty == "proved")
    assert helped.answers == alone.answers
    if helped.certainty == "proved" and helped.proofs[0].reading.proof.weight < 1000:
        helped.proofs[0].check()


def test_learnt_patterns_are_enumerated():
    position, goal = net(at=(2, 2))
    assert not ask(position, "pattern(learnt(_, _, _), _)")
    ask(position, goal)
    found = ask(position, "pattern(learnt(Id, Claim, ToPlay), _)").answers
    assert found == [{"Id": 1, "Claim": "captured(f8)", "ToPlay": "white"}]


def test_users_patterns_add_to_ours_and_may_use_them(tmp_path):
    (rules := tmp_path / "mine.pl").write_text(
        'pattern(hane, [P]) :- diagram(["O a", "X ?"], black, [P]).\n'
        "pattern(mine(Name), Points) :- Name == diagonal, pattern(Name, Points).\n"
    )
    position = miai.Position(5, black="a1 b2", white="c2")
    assert position.query("pattern(mine(diagonal), [a1, b2|_])", rules=rules)
    assert position.query("pattern(hane, [c3])", rules=rules)
    with pytest.raises(miai.QueryError, match="unknown pattern hane"):
        position.query("pattern(hane, _)")


def test_overriding_rules_do_not_leak(tmp_path):
    (rules := tmp_path / "odd.pl").write_text("captured(X) :- \\+ builtin(captured(X)).")
    assert not ask(*net(), rules=rules)
    assert ask(*net())


def test_no_library_leaves_no_file(run, library):
    assert run("query", GOAL, *NET, "--no-library").stdout.startswith("yes")
    assert count(run) == 0 and not library.exists()


def test_export_import_show_and_verify(run, tmp_path):
    run("query", GOAL, *NET)
    assert run("library", "export", "out.jsonl").returncode == 0
    other = ["--library", tmp_path / "other.sqlite", "--json"]
    for added in (1, 0):
        report = json.loads(run("library", "import", "out.jsonl", *other).stdout)
        assert report == {"added": added, "known": 1 - added, "refused": 0}
    assert json.loads(run("library", "verify", *other).stdout) == {"patterns": 1, "faults": 0}
    shown = json.loads(run("library", "show", "1", *other).stdout)
    assert shown["claim"] == "with black to play, p0 is captured" and shown["threats"]
    position = miai.Position(19, NET[1], NET[3])
    assert ask(position, GOAL, library=other[1]).nodes <= WORTH_KEEPING


def test_an_imported_pattern_is_checked(run, tmp_path):
    run("query", GOAL, *NET)
    heading, line = run("library", "export").stdout.splitlines()
    opened = json.loads(line)
    opened["shape"][0][2] = False  # the captured stone may now have liberties outside
    forgeries = [json.dumps(opened), line[:-40], '{"shape": 1}', line.replace("tactics", "x")]
    (tmp_path / "bad.jsonl").write_text("\n".join([heading, *forgeries]))
    done = run("library", "import", "bad.jsonl", "--library", "new.sqlite", "--json")
    assert (done.returncode, json.loads(done.stdout)["refused"]) == (1, 4)
    assert "bad.jsonl: line 2: the pattern's proof fails" in done.stderr


def test_verify_finds_damage(run, library):
    run("query", GOAL, *NET)
    with sqlite3.connect(library) as connection:
        connection.execute("UPDATE patterns SET proof = substr(proof, 1, 50)")
    assert run("library", "verify").returncode == 1
    done = run("query", GOAL, *NET)
    assert done.stdout.startswith("yes") and "damaged" in done.stderr


@pytest.mark.parametrize(
    ("statement", "complaint"),
    [
        (None, "not a database"),
        ("CREATE TABLE accounts (name)", "not a miai library"),
        ("PRAGMA application_id = 1835622761; PRAGMA user_version = 99", "newer miai"),
    ],
)
def test_a_file_that_cannot_be_used_is_reported_and_left(run, library, statement, complaint):
    if statement:
        sqlite3.connect(library).executescript(statement).connection.close()
    else:
        library.write_text("a shopping list\n" * 100)
    before = library.read_bytes()
    done = run("query", GOAL, *NET)
    assert (done.returncode, done.stdout[:3]) == (0, "yes") and complaint in done.stderr
    assert run("library", "stats").returncode == 1
    assert library.read_bytes() == before


def test_nowhere_to_write_costs_only_the_learning(tmp_path):
    (tmp_path / "file").touch()
    with pytest.warns(LibraryWarning, match="nothing new is remembered"):
        assert ask(*net(), library=tmp_path / "file" / "library.sqlite")


LEARNER = """
import miai, random, resource, signal, sys
from bridge.library.library import library_at
if len(sys.argv) > 2:  # a full disk
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (90_000, 90_000))
random.seed(int(sys.argv[1]))
for _ in range(25):
    position = miai.Position(7)
    for _ in range(25):
        position = position.play(random.choice(position.legal_moves()))
    position.query("capturable(_Chain, _), fail", seconds=0.02)
    print(library_at().store.value("SELECT count(*) FROM patterns") or 0, flush=True)
"""


def learner(*arguments):
    command = [sys.executable, "-c", LEARNER, *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_many_writers_and_a_kill_lose_nothing(run):
    victim, *others = (learner(seed) for seed in range(4))
    committed = [int(victim.stdout.readline()) for _ in range(8)][-1]
    os.kill(victim.pid, signal.SIGKILL)
    victim.communicate()
    for process in others:
        output, errors = process.communicate()
        assert (process.returncode, errors) == (0, "")
        committed = max(committed, int(output.split()[-1]))
    assert count(run) >= committed > 20
    assert run("library", "verify").returncode == 0


def test_a_full_disk_costs_only_the_learning(run):
    process = learner(0, "full")
    output, errors = process.communicate()
    assert (process.returncode, len(output.split())) == (0, 25)
    assert "nothing new is remembered" in errors
    assert run("library", "verify").returncode == 0


def test_what_format_1_stored_still_opens(tmp_path):
    """These files were written once, and must never be written again."""
    stored = STORED
    library = shutil.copy(stored / "library-1.sqlite", tmp_path)
    position, goal = net()
    assert ask(position, goal, library=library).nodes < ask(position, goal, library=False).nodes / 2
    assert main(["library", "verify", "--library", library]) == 0
    game = miai.load(stored / "round-1.sgf")
    assert game == miai.Position("round:9").play("a5 b5 pass c4") and len(game.moves) == 4


def siege_with_a_friend(eyes):
    """A chain with two half eyes and a miai to a friend, whose eyes lie beyond any lens."""
    graph = nx.Graph([("b", "b2"), ("w", "w1"), ("w", "w2"), ("b", "w")])
    graph.add_edges_from(product(["m1", "m2"], ["b", "friend", "w"]))
    graph.add_edges_from(("friend", f"eye{i}") for i in range(eyes))
    for eye, near, far in (["e0", "a0", "c0"], ["e1", "a1", "c1"]):
        nx.add_path(graph, ["b", eye, near, far, "w"])
        graph.add_edges_from([(near, "b"), (far, "b")])
    graph.add_edge("a1", "w")
    return miai.Position(graph, "b b2 friend", "w")


def test_a_death_is_stored_with_its_whole_room():
    position = siege_with_a_friend(0)
    (finding,) = position.query("kills(b, _)", library=False).proofs
    ground = Ground(position.board.adjacency, position.colours)
    pattern, _ = Pattern.cut(ground, finding.question, finding.reading.proof, 2, False)
    pattern.replay()
    assert not any(node.colour == 1 and not node.is_closed for node in pattern.shape.nodes)


def matches_of_itself(number):
    library = library_module.library_at()
    (row,) = library.store.select("SELECT nodes, shape, proof FROM patterns WHERE id = ?", number)
    pattern, scope, *_ = coding.unpack(*row)
    found = list(library.matches(pattern.ground, pattern.question, scope, pattern.suicide))
    library.flush()
    return found


def test_what_format_2_stored_still_opens_and_its_open_room_is_set_aside(library, capsys):
    """The file was written once, and must never be written again."""
    shutil.copy(STORED / "library-2.sqlite", library)
    assert main(["library", "verify", "--json"]) == 1
    assert json.loads(capsys.readouterr().out) == {"patterns": 2, "faults": 1}
    assert main(["library", "stats"]) == 0 and "regions: 1" in capsys.readouterr().out
    assert main(["library", "show", "2"]) == 0
    assert {"p0 dies", "are safe"} <= set(re.findall("p0 dies|are safe", capsys.readouterr().out))
    position, goal = net()
    assert ask(position, goal).nodes < ask(position, goal, library=False).nodes / 2
    with pytest.warns(LibraryWarning, match="pattern 2 is set aside"):
        assert matches_of_itself(2) == []
    assert main(["library", "stats", "--json"]) == 0
    stats = json.loads(capsys.readouterr().out)
    assert stats["set_aside"] == 1 and main(["library", "show", "2"]) == 0


def test_what_format_3_stored_still_opens(library, capsys):
    """The file was written once, and must never be written again."""
    shutil.copy(STORED / "library-3.sqlite", library)
    assert main(["library", "stats", "--json"]) == 0
    stats = json.loads(capsys.readouterr().out)
    assert (stats["patterns"], stats["regions"], stats["set_aside"]) == (2, 1, 1)
    position, goal = net()
    assert ask(position, goal).nodes < ask(position, goal, library=False).nodes / 2


def test_a_stored_pattern_is_checked_once(run, monkeypatch):
    run("query", GOAL, *NET)
    checks, verify = [], coding.verify
    monkeypatch.setattr(coding, "verify", lambda entry: checks.append(verify(entry)))
    for _ in range(2):
        library_module._library.cache_clear()  # as in a new process
        assert ask(miai.Position(19, NET[1], NET[3]), GOAL).nodes <= WORTH_KEEPING
    assert len(checks) == 1


def test_a_pattern_about_one_stone_is_not_taken_for_its_former_neighbour(library):
    """A pattern may name any stone of a chain. Elsewhere, the two may be apart."""
    board, wrong = miai.board("2x3"), []
    solver = Solver(board.adjacency)
    for colours in [c for c in product((0, 1, 2), repeat=6) if c[3] == 1] * 2:
        if (state := solver.state(colours, 1)) is not None:
            stones = (
                [n for n, c in zip(board.names, colours, strict=True) if c == s] for s in (1, 2)
            )
            result = miai.Position(board, *stones).query("escapes(X, _)", X=board.names[3])
            escapes = solver.owner_wins(Goal("join", 1, (3, 3)), state, 2, ENDLESS)
            wrong += [colours] * (result.certainty == "proved" and bool(result) != escapes)
    assert wrong == [] and library.exists()


def test_a_search_uses_the_library_below_its_root(monkeypatch):
    position = miai.diagram("""
        . . . . . . . . . . .
        . . . . . . . . . . .
        . . . . . . . . . . .
        O O O O O O O O O . .
        O X X X X X X X O . .
        O X . . . . . X O . .
        O X . . . . . X O . .
    """)
    monkeypatch.setattr(effort, "FIRST_LOOK", 0)
    monkeypatch.setattr(effort, "SLICE", 16)
    alone = position.query("kills(b2, _)", library=False)
    forget_readings()
    for move in (f"{column}{row}" for column in "cdefg" for row in (1, 2)):
        position.play(move, "white").query("lives(b2, _)")
    forget_readings()
    helped = position.query("kills(b2, _)")
    assert (bool(helped), helped.certainty) == (bool(alone), "proved")
    assert helped.nodes < alone.nodes
    helped.proofs[0].check()


def test_a_group_of_two_chains_is_remembered():
    position = miai.diagram("""
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        O O O O O O O O .
        X X X . X X X O .
        . . . . . . . O .
    """)
    swapped = miai.Position(position.board, position.white, position.black)
    first, again = (p.query("kills([a2, e2], _)") for p in (position, swapped))
    assert bool(first) == bool(again) and again.nodes <= 16 < first.nodes
    again.proofs[0].check()


def test_patterns_are_given_as_labelled_graphs():
    position = miai.Position(9, black="c7 d7 b6 b5", white="c6 f3")
    assert position.query("best(capturable(c6, _))")
    (graph,) = miai.patterns()
    assert graph.graph["claim"] == "with white to play, p0 is captured"
    colours = sorted(graph.nodes[node]["colour"] for node in graph["p0"])
    assert (graph.nodes["p0"]["colour"], colours) == ("black", ["empty"] * 2 + ["white"] * 2)
