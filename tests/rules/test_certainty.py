"""What is called proved, and what a proved answer says."""

from random import Random

import networkx as nx
import pytest

import miai
from miai.shell.manual import entries

SEKI = miai.Position(9, "a2 b2 c2 d2 e2 f2 f1", "a3 b3 c3 d3 e3 f3 g3 g2 g1 b1 c1 d1")
BULKY_FIVE = miai.Position(19, "a3 b3 c3 d3 e3 c2 d2 e2 d1 e1", "a4 b4 c4 d4 e4 f4 f3 f2 f1")
OUTRIGHT = "member(Name, [alive, dead, seki, unsettled]), call(Name, X)"


def answers(position, goal, **options):
    result = position.query(goal, **options)
    assert result.certainty == "proved"
    return [list(answer.values()) for answer in result.answers]


@pytest.mark.parametrize(
    ("lines", "status", "black_first", "white_first"),
    [
        (". X X O/. . X X/O . . X", "ko(life, black)", "life", "ko(death, white)"),
        (". X X O/O X X X/X . . O", "ko(life, black)", "ko(life, black)", "death"),
        (". X X O/. . X X/O . . .", "ko(seki, black)", "life", "ko(seki, black)"),
        (". X X O/O . X X/O . . .", "ko(seki, black)", "ko(seki, black)", "death"),
    ],
)
def test_a_ko_is_named_and_is_no_outright_result(lines, status, black_first, white_first):
    rows = [". . . . . . . . ."] * 3 + [
        "O O . . . . . . .",
        "O O O . . . . . .",
        "X X O O . . . . .",
    ]
    rows += [f"{row} O {end} . . ." for row, end in zip(lines.split("/"), ".OO", strict=True)]
    position = miai.diagram("\n".join(rows))
    assert answers(position, "status(a4, S)") == [[status]]
    outcomes = answers(position, "life_outcome(a4, Mover, Outcome)")
    assert outcomes == [["black", black_first], ["white", white_first]]
    assert answers(position, OUTRIGHT, X="a4") == []
    assert answers(position, "with_ko((kills(a4, _), lives(a4, _)))") == [[]]


def test_each_chain_has_one_status():
    assert answers(SEKI, "status(a2, S)") == answers(SEKI, OUTRIGHT, X="a2") == [["seki"]]
    assert answers(BULKY_FIVE, "status(a3, S)") == [["unsettled"]]
    outcomes = answers(BULKY_FIVE, "life_outcome(a3, Mover, Outcome)")
    assert outcomes == [["black", "life"], ["white", "death"]]
    with pytest.raises(miai.QueryError, match="alive, dead"):
        SEKI.query("status(a2, living)")


def test_a_group_that_can_force_two_eyes_is_no_seki():
    assert answers(miai.Position(3, "b2 b3"), "status(b2, S)") == [["alive"]]


def test_a_stone_that_is_taken_only_into_a_snapback_is_in_no_ladder():
    position = miai.Position(9, "j7 h8 h7", "j9 j6 h6 g8 g7")
    assert answers(position, "ladder(j9, [black-h9|_])") == []


@pytest.mark.parametrize(
    "entry", [e for e in entries() if e.level.startswith("judged")], ids=lambda e: e.name
)
def test_a_judgement_is_estimated_also_when_it_fails(entry):
    given = {"Points": "[a1]", "Dead": "[]", "Goal": "kill", "Targets": "[a2]", "Distance": "3"}
    given |= {"Fight": "fight(a2, a2, black)", "Side": "white", "Chain": "a2"}
    modes = entry.modes.partition("(")[2].partition(")")[0].split(", ")
    goal = f"{entry.name}({', '.join(given[m[1:]] if m[0] == '+' else '_' for m in modes)})"
    assert SEKI.query(f"{goal}, fail").certainty == "estimated"


def test_a_users_exact_rule_in_place_of_a_judgement_is_proved(tmp_path):
    (rules := tmp_path / "rules.pl").write_text(
        "near(X, Y) :- miai_connected(X, Y).\nours(X, Y) :- builtin(near(X, Y)).\n"
    )
    position = miai.Position(9, "d4 e5")
    assert answers(position, "near(d4, Y)", rules=rules) == [["e5"]]
    assert position.query("ours(d4, Y)", rules=rules).certainty == "estimated"


def test_why_keeps_a_judgement_an_estimate(run):
    said = run("shell", "--board", "9", "--black", "d4 e5", stdin="why(near(d4, e5)).\n").stdout
    assert "% estimated" in said


def test_an_assumed_chain_that_a_quick_attack_captures_joins_the_fight():
    position = miai.Position(9, "a2 b2 c2 d2 d1", "a3 b3 c3 d3 e3 e2 e1")
    goal = "outcome(life([a2], black, [a3], [], survive), white, white, R, M)"
    assert answers(position, goal) == [["success", "b1"]]
    result = position.edit(black="a4 b4 c4 d4 e4 f3 f2").query(goal)
    assert (result.answers[0]["R"], result.certainty) == ("failure", "proved")


def test_a_lone_stone_on_a_tiny_board_is_not_assumed_safe():
    lines = {0: [5], 1: [2, 3, 5, 9], 2: [3, 4, 5], 3: [5, 7, 8, 9], 4: [7, 8, 10], 5: [8, 10]}
    graph = nx.relabel_nodes(nx.Graph(lines | {6: [8], 7: [8, 9, 10]}), "p{}".format)
    result = miai.Position(miai.board(graph), "p0", "p7").query("dead(p0)")
    assert (result.answers, result.certainty, result.assumptions) == ([{}], "proved", [])


def test_a_wall_that_loses_the_race_with_its_prey_is_not_assumed_safe():
    position = miai.diagram("""
        . . . . . . . . . . .
        . . . . . . . . . . .
        . . . . . . . . . . .
        X X X X X X . . . . .
        . . . X X X . . . . .
        O O O O O X . . . . .
        X X X X O X . . . . .
        . . . X O . . . . . .
    """)
    assert position.query("wins_race(a2, a3, _)")
    result = position.query("outcome(life([a2], black, [a3], [], survive), white, white, R, _)")
    assert result.answers == [{"R": "success"}]
    assert not any("a3" in assumption for assumption in result.assumptions)


def test_a_group_that_cannot_be_killed_is_not_called_alive_if_it_has_a_seki(tmp_path):
    SEKI.edit(to_play="white").save(tmp_path / "seki.sgf")
    (row,) = miai.solve(tmp_path / "seki.sgf", goal="kill", target=["a2"], to_play="white")
    assert (row["result"], row["certainty"]) == ("seki", "proved")


def test_gtp_gives_the_assumptions(run):
    stones = "--black", " ".join(BULKY_FIVE.black), "--white", " ".join(BULKY_FIVE.white)
    said = run("gtp", *stones, stdin="owl_attack A3\nmiai-certainty\nmiai-assumptions\n").stdout
    assert said.split("\n\n")[:3] == ["= 1 B1", "= proved", "= the outer stones at a4 are safe"]


# Ordinary Prolog

TABLES = """
:- table escape_routes/2, steps(_, _, min), doomed/1, looks_big/1, liar/0.
escape_routes(Chain, Count) :- liberties(Chain, Count).
steps(Point, Point, 0).
steps(From, To, N) :- steps(From, Near, Fewer), adjacent(Near, To), empty(To), N is Fewer + 1.
doomed(Chain) :- dead(Chain).
looks_big(Chain) :- elbow_room(Chain, _).
liar :- tnot(liar).
"""


@pytest.fixture
def tables(tmp_path):
    (rules := tmp_path / "tables.pl").write_text(TABLES)
    return rules


def test_tables_follow_the_position(tables):
    goal = "escape_routes(c3, A), after([white-c4], escape_routes(c3, B)), escape_routes(c3, C)"
    assert answers(miai.Position(5, "c3"), goal, rules=tables) == [[4, 3, 4]]
    assert answers(miai.Position(5, "c3", "b3"), goal, rules=tables) == [[3, 2, 3]]
    goal = "steps(a1, c1, A), after([black-b1], steps(a1, c1, B))"
    assert answers(miai.Position(5), goal, rules=tables) == [[2, 4]]


def test_tables_keep_certainty_assumptions_and_lens(tables):
    position = BULKY_FIVE.play("b1", "white")
    plain = position.query("dead(a3)")
    for _ in range(2):
        assert position.query("doomed(a3), doomed(a3)", rules=tables).json() == plain.json()
        assert position.query("looks_big(a3)", rules=tables).certainty == "estimated"
    assert position.query("liar", rules=tables).certainty == "estimated"


@pytest.mark.parametrize(
    "goal",
    [
        "aggregate_all(count, capturable(a9, MOVE), N)",
        "findall(x, escapes(a9, MOVE), N)",
        "call_nth(capturable(a9, MOVE), N)",
        "flag(seen, _, 0), (capturable(a9, MOVE), flag(seen, _S, _S + 1), fail ; flag(seen, N, N))",
        "setof(Chain, capturable(Chain, MOVE), N)",
    ],
)
def test_an_anonymous_move_changes_no_set_of_answers(goal):
    position = miai.Position(9, "b8 c9", "a9 j1").edit(black="h2 j3")
    found = [position.query(goal.replace("MOVE", move), nodes=3000).answers for move in ("_", "M")]
    anonymous, named = ({str(answer["N"]) for answer in some} for some in found)
    assert anonymous == named != set()


def test_an_unseen_move_is_looked_for_once():
    position = miai.Position(9, "c7 d7 b6 b5", "c6 f3")
    assert len(position.query("capturable(Chain, _Move), Chain = c6").proofs) == 1


@pytest.mark.parametrize("directive", ["use_module", "ensure_loaded", "reexport"])
def test_a_library_replaces_none_of_our_predicates(tmp_path, directive):
    (rules := tmp_path / "rules.pl").write_text(
        f":- {directive}(library(clpfd)).\nowner(C) :- chain(c3, C).\n"
        "twice(N) :- liberties(c3, L), N #= 2 * L."
    )
    goal = "owner(C), chain(X, black), twice(N)"
    assert answers(miai.Position(5, "c3"), goal, rules=rules) == [["black", "c3", 8]]


def test_a_file_of_rules_may_be_a_module(tmp_path):
    (rules := tmp_path / "rules.pl").write_text(
        ":- module(mine, [room/1]).\n:- table room/1.\nroom(N) :- liberties(c3, N)."
    )
    goal = "room(A), after([white-c4], room(B))"
    assert answers(miai.Position(5, "c3"), goal, rules=rules) == [[4, 3]]


def test_a_mistyped_pattern_is_an_error():
    with pytest.raises(miai.QueryError, match=r"unknown pattern bambo_joint; did you mean bamboo"):
        SEKI.query("\\+ pattern(bambo_joint, _)")


@pytest.mark.parametrize("goal", ["halt", "\\+ halt(2)", "G = catch(halt, _, true), G"])
def test_halt_is_no_answer(goal):
    result = SEKI.query(goal)
    assert (result.answers, result.certainty) == ([], "unknown")


def test_a_goal_that_swallows_the_end_of_its_budget_is_unknown():
    goal = "Catch = catch, call(Catch, (repeat, fail), _, fail)"
    assert SEKI.query(goal, seconds=0.01).certainty == "unknown"
    assert SEKI.query(goal).certainty == "unknown"


# Lenses


def test_a_lens_takes_in_the_move_that_would_capture_a_neighbour():
    assert "d5" in miai.Position(9, "e6 e4 f5 d7 f7", "e5 e7").query("stone(e5, white)").lens
    assert "h8" in miai.Position(9, "j9 g9", "h9").query("atari(j9)").lens


@pytest.mark.parametrize("goal", ["to_play(_)", "last_move(_)", "\\+ ko(_)", "after([a1], true)"])
def test_what_any_move_changes_has_the_whole_board_as_its_lens(goal):
    assert len(miai.Position(5).play("c3").query(goal).lens) == 25


@pytest.mark.parametrize(
    "goal", ["status(a3, _)", "alive(a3)", "kills(a3, Move)", "pass_alive(a3)"]
)
def test_a_corner_groups_lens_is_the_corner(goal):
    position = BULKY_FIVE.edit(black="q16 r4", white="d16 q3")
    result, random = position.query(goal), Random(0)
    assert result.certainty == "proved" and len(result.lens) < 40
    for move in random.sample(sorted(set(position.legal_moves()) - set(result.lens)), 10):
        assert position.play(move, random.choice("bw")).query(goal).answers == result.answers


def test_a_move_that_fills_a_pass_alive_chains_eye_does_not_keep_it_safe():
    lines = "0-1 0-3 0-6 0-7 0-8 1-2 1-6 1-7 2-7 2-8 4-9 5-8 5-9 9-10"
    graph = nx.Graph(tuple(f"p{end}" for end in line.split("-")) for line in lines.split())
    result = miai.Position(graph, "p0 p1", "p4 p5 p8 p9").query("kills(p8, Move)")
    assert sorted(answer["Move"] for answer in result.answers) == ["p2", "p7"]


def test_to_save_a_neighbour_may_prepare_a_snapback():
    position = miai.diagram("""
        O O
        . O
        O X
        O .
        . X
    """)
    assert position.query("ladder(b1, [_-Move|_])").answers == [{"Move": "b2"}]


def test_neither_half_of_a_ko_counts_liberties_where_there_is_nowhere_to_run():
    lines = "03 06 07 15 16 17 19 24 27 29 38 39 45 47 48 69 78 79 89"
    graph = nx.Graph((f"p{one}", f"p{other}") for one, other in lines.split())
    board = miai.board(nx.compose(nx.empty_graph(sorted(graph)), graph))
    position = miai.Position(board, "p0 p7 p8", "p3 p4 p9", to_play="white")
    result = position.query("capturable(p9, _)")
    assert (result.answers, result.certainty, result.assumptions) == ([{}], "proved", [])
