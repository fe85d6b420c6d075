import threading
from fractions import Fraction

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import positions, small_boards, tiny_boards

import miai

POSITION = miai.Position(9, black="c3 d4", white="e5")


def test_yes_and_no():
    assert POSITION.query("stone(c3, black).").answers == [{}]
    assert POSITION.query("?- stone(c3, white)").answers == []
    assert POSITION.query("stone(_, C), _Hidden = 1").answers == [{"C": "black"}, {"C": "white"}]


def test_points_may_be_in_capitals():
    assert POSITION.query("after([white-'C4'], liberty('C3', 'D3'))")


def test_values_cross_exactly():
    goal = "A is 2**70, B is 1r3, C = [a, [0.5, \"s\"]], D = f(_, 'X y'), E = [a|_], F = true"
    assert POSITION.query(goal).answers == [
        {
            "A": 2**70,
            "B": "1/3",
            "C": ["a", [0.5, "s"]],
            "D": "f(_, 'X y')",
            "E": "[a|_]",
            "F": "true",
        }
    ]
    assert POSITION.query("Y is X + Z", X=Fraction(1, 2), Z=-(2**40)).answers == [
        {"Y": f"{1 - 2**41}/2"}
    ]


@given(st.text(st.characters(exclude_categories=["Cs"]), min_size=3))
def test_given_text_stays_text(text):
    assert POSITION.query("atom_codes(X, Codes)", X=text).answers == [
        {"Codes": list(map(ord, text))}
    ]


@pytest.mark.parametrize(
    ("goal", "complaint"),
    [
        ("stone(c3 black)", "syntax error in the goal, at .*operator expected"),
        ("true. fail", "text after the full stop"),
        ("", "empty"),
        ("conected(X, Y)", "unknown predicate conected/2; did you mean connected/2"),
        ("stone(c3)", "did you mean stone/2"),
        ("stone(z9, _)", "z9 is not a point of this board"),
        ("liberty(a1, 'Z9')", "'Z9' is not a point"),
        ("connected(a1, z9)", "z9 is not a point"),
        ("eye(black, [z9])", "z9 is not a point"),
        ("after([black-z9], true)", "z9 is not a point"),
        ("stone(c3, blue)", "blue is not a colour"),
        ("X is 1 / 0", "zero_divisor"),
        ("throw(ball)", "the goal threw ball"),
        ("X = " + "[" * 2000 + "]" * 2000, "nested deeper"),
    ],
    ids=lambda text: text[:24],
)
def test_bad_goals(goal, complaint):
    with pytest.raises(miai.QueryError, match=complaint):
        POSITION.query(goal)
    assert POSITION.query("atari(_)").answers == []


@pytest.mark.parametrize(
    ("goal", "seconds"),
    [
        ("repeat, fail", None),
        ("repeat, catch((repeat, fail), _, fail)", None),
        ("repeat, sleep(0.01), fail", 0.1),
        ("after([black-a1], (repeat, fail))", 0.1),
        ("length(L, 1000000000)", None),
    ],
)
def test_a_looping_goal_is_unknown(goal, seconds):
    result = POSITION.query(goal, seconds=seconds)
    assert (result.answers, result.certainty) == ([], "unknown")
    assert POSITION.query("empty(a1)")


def test_answers_before_the_budget_ends_are_kept():
    result = POSITION.query("X = 1 ; X = 2 ; repeat, fail", seconds=0.1)
    assert (result.answers, result.certainty) == ([{"X": 1}, {"X": 2}], "unknown")
    assert POSITION.query("length(L, _)").certainty == "unknown"


def test_halt_does_not_end_python():
    assert not POSITION.query("halt")


def test_certainty_is_the_weakest_also_on_failure():
    assert POSITION.query("liberties(c3, 4)").certainty == "proved"
    assert POSITION.query("moyo(_, _), fail").certainty == "estimated"


def test_any_goal_has_a_lens():
    assert POSITION.query("liberties(e5, _)").lens == ["d5", "e4", "e5", "e6", "f5"]
    assert len(POSITION.query("atari(_)").lens) == 81


def test_queries_from_other_threads():
    results = {}

    def ask(size):
        results[size] = {
            miai.Position(size).query("aggregate_all(count, point(_), N)").answers[0]["N"]
            for _ in range(50)
        }

    threads = [threading.Thread(target=ask, args=[size]) for size in (3, 4, 5)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert results == {3: {9}, 4: {16}, 5: {25}}


def test_a_fault_in_a_service_is_not_taken_for_success(monkeypatch):
    monkeypatch.setattr(miai.Position, "komi", property(lambda _: 1 / 0))
    with pytest.raises(ZeroDivisionError):
        POSITION.query("catch(komi(_), _, true)")


DRAGON = miai.diagram("""
    . X X X X X X
    X O O O O O X
    X O . O . O X
    X O O O O O X
    X X X X X X .
""")


def test_rules_add_predicates_and_an_edit_shows(tmp_path):
    rules = tmp_path / "it's mine.pl"
    for count in (4, 3):
        rules.write_text(f"roomy(X) :- liberties(X, {count}).", encoding="utf-16")
        assert len(POSITION.query("roomy(X)", rules=rules).answers) == (3 if count == 4 else 0)
    with pytest.raises(miai.QueryError, match="unknown predicate"):
        POSITION.query("roomy(X)")


def test_everything_above_an_overridden_predicate_follows_it(tmp_path):
    (rules := tmp_path / "rules.pl").write_text("connected(_, _) :- fail.")
    for goal in ("eye(black, P)", "territory(black, P)"):
        ours, theirs = DRAGON.query(goal), DRAGON.query(goal, rules=rules)
        assert (len(ours.answers), theirs.answers) == (2, [])
        assert ours.svg().count('"mark"') == 2 and '"mark"' not in theirs.svg()
        assert DRAGON.query(goal) == ours


def test_an_override_can_use_the_rule_that_it_replaces(tmp_path):
    (rules := tmp_path / "rules.pl").write_text("atari(X) :- builtin(atari(X)) ; white_chain(X).")
    assert POSITION.query("atari(X)", rules=rules).answers == [{"X": "e5"}]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [("ok.\nbad(X :- 1.\n", "line 2: Syntax error"), ("\n\n:- nonsense.", "line 3: unknown")],
)
def test_bad_rules(tmp_path, text, complaint):
    (rules := tmp_path / "rules.pl").write_text(text)
    with pytest.raises(miai.QueryError, match=f"rules.pl: {complaint}"):
        POSITION.query("true", rules=rules)


BINARY = ["adjacent", "liberty", "touches", "chain_stone", "miai_connected", "near", "capturable"]


@settings(max_examples=20)
@given(positions(tiny_boards), st.sampled_from([*BINARY, "escapes", "net", "snapback"]))
def test_every_mode_gives_the_same_answers_once(position, name):
    def pairs(goal):
        found = position.query(f"findall([X, Y], ({goal}, Y \\== pass), L)", library=False)
        return sorted(map(tuple, found.answers[0]["L"]))

    free = pairs(f"{name}(X, Y)")
    assert len(set(free)) == len(free)
    domain = "chain({0}, _)" if name != "adjacent" else "point({0})"
    second = domain if name in ("touches", "miai_connected", "near") else "point({0})"
    for bound in (
        domain.format("X"),
        second.format("Y"),
        f"{domain.format('X')}, {second.format('Y')}",
    ):
        assert pairs(f"{bound}, {name}(X, Y)") == free


def stones_of(position, value):
    """Name a chain by all its stones, since its first depends on the order of the points."""
    chain = next((chain for chain in position.chains if value in chain.stones), None)
    return frozenset(chain.stones) if chain else frozenset([value])


@settings(max_examples=30)
@given(positions(st.one_of(tiny_boards, small_boards)), st.randoms(use_true_random=True))
def test_renaming_points_and_swapping_colours_changes_no_answer(position, random):
    names = list(position.board.names)
    shuffled = random.sample(names, len(names))
    new = {old: f"q{i}" for i, old in enumerate(shuffled)}
    graph = nx.Graph()
    graph.add_nodes_from(new.values())
    graph.add_edges_from((new[a], new[b]) for a, b in position.board.graph.edges)
    twin = miai.Position(graph, [new[p] for p in position.white], [new[p] for p in position.black])
    goals = ["liberty(X, Y)", "miai_connected(X, Y)", "pass_alive(X)", "ladder(X, _)", "near(X, Y)"]
    if len(names) < 10:
        goals += ["safe(X)", "connected(X, Y)", "secure(_, X)", "alive(X)"]
    for goal in goals:
        ours, theirs = position.query(goal, library=False), twin.query(goal, library=False)
        if "estimated" in (ours.certainty, theirs.certainty):  # it may follow the order of moves
            continue
        renamed = {
            tuple(frozenset(new[p] for p in stones_of(position, value)) for value in a.values())
            for a in ours.answers
        }
        assert renamed == {tuple(stones_of(twin, v) for v in a.values()) for a in theirs.answers}


def test_a_finished_estimate_outlasts_a_move_that_only_the_failed_proof_looked_at():
    position = miai.Position(13, black="e3 f3", white="d3 e4 f4")
    first = position.query("safe(e3)", library=False)
    assert (bool(first), first.certainty) == (True, "estimated") and "h9" not in first.lens
    outside, inside = (
        position.play([move], "white").query("safe(e3)", library=False) for move in ("h9", "j3")
    )
    assert (bool(outside), outside.nodes) == (True, 0) and inside.nodes > 0
