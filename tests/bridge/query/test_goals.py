"""Goals that rules state. test_soundness.py compares their answers with the exhaustive solver."""

import pickle
from collections import Counter
from random import Random

import pytest
from sgfmill import sgf

import miai
from graphboard.proof.formulas import TestKind as Kind
from miai.cli import main

NET = miai.Position(9, black="c7 d7 b6 b5", white="c6 f3 g3")
FORK = miai.Position(9, black="d5 e4 f3", white="d4 e3")
EITHER = r"(\+ stone(d4, white) ; \+ stone(e3, white))"


@pytest.fixture
def rules(tmp_path):
    def write(text):
        (path := tmp_path / "rules.pl").write_text(text)
        return path

    return write


def ask(position, goal, **options):
    return position.query(goal, library=False, **options)


def verdict(position, goal, **options):
    result = ask(position, goal, **options)
    return [answer.get("M", True) for answer in result.answers], result.certainty


def is_called_back(result):
    return Kind.CALLED in result.proofs[0].question.formula.tests[::4]


def test_a_double_attack_that_no_part_answers_alone():
    assert not ask(FORK, r"within(2, forces(black, \+ stone(d4, white), _))")
    assert not ask(FORK, r"within(2, forces(black, \+ stone(e3, white), _))")
    result = ask(FORK, f"within(2, forces(black, {EITHER}, M))")
    assert result.answers == [{"M": "d3"}]
    assert result.certainty == "proved" and not result.assumptions
    assert {"d4", "e3"} <= set(result.lens) and "j9" not in result.lens
    assert len(result.line) == 3


def test_no_move_is_needed_where_the_goal_holds_or_is_assured():
    assert verdict(NET, "forces(black, stone(c7, black), M)") == (["pass"], "proved")
    assert verdict(NET, "forces(black, (stone(a1, black) ; stone(j9, black)), M)")[0] == ["pass"]
    assert verdict(NET, "forces(black, stone(c7, black), c6)")[0] == []


def test_a_limit_on_the_moves_proves_a_no():
    for moves, answers in (2, []), (3, ["d5"]):
        goal = rf"within({moves}, forces(black, \+ stone(c6, white), M))"
        assert verdict(NET, goal) == (answers, "proved")
    assert verdict(NET, "within(2, keeps(white, stone(c6, white)))") == ([True], "proved")
    assert verdict(NET, "within(3, keeps(white, stone(c6, white)))") == ([], "proved")


def test_a_proof_with_fewer_moves_left_is_not_used_again():
    """The records for different limits once shared their buckets."""
    goal = "member(M, [c4, e6, b4]), within(7, forces(black, taken(c6, white), M))"
    assert not ask(NET, goal, nodes=250_000)


def test_an_escape_must_be_well_above_the_liberties_that_the_goal_asks_for():
    position = miai.Position(9, white="e5 e4")
    result = ask(position, "within(2, forces(black, (liberties(e5, _N), _N =< 5), _))")
    assert result and result.certainty == "proved"
    result = ask(position, r"keeps(white, \+ atari(e5))")
    assert result.assumptions == ["6 liberties count as escape"]


def test_users_clauses_are_compiled_unless_they_recurse_or_cut(rules):
    path = rules(
        r"""
        gone(Points) :- member(Point, Points), \+ stone(Point, white).
        any_gone([Point|_]) :- \+ stone(Point, white).
        any_gone([_|Points]) :- any_gone(Points).
        first_gone(Points) :- gone(Points), !.
        """
    )
    for name, is_called in ("gone", False), ("any_gone", True), ("first_gone", True):
        result = ask(FORK, f"forces(black, {name}([d4, e3]), d3)", rules=path)
        assert result and result.certainty == "proved"
        assert is_called_back(result) == is_called
        result.proofs[0].check()


def test_an_override_is_followed(rules):
    assert ask(NET, "within(1, forces(black, atari(c6), _))")
    for text in "atari(Chain) :- liberties(Chain, 0).", "liberties(Chain, 9) :- chain(Chain, _).":
        assert not ask(NET, "within(1, forces(black, atari(c6), _))", rules=rules(text))


def test_a_cut_in_a_goal_keeps_its_meaning():
    assert not ask(NET, "within(1, forces(black, ((!, fail) ; captured(c6)), _))")


def test_the_new_names_are_free_for_rules_that_had_them(rules):
    path = rules("within(_, _) :- fail.  taken(_, _) :- fail.  forces(_, _, _) :- fail.")
    assert ask(NET, "net(c6, d5)", rules=path)


def test_a_goal_follows_the_clauses_that_the_query_has_changed(rules):
    path = rules(":- dynamic aim/1.")
    for test in "aim(_P), atari(_P)", "call((aim(_P), atari(_P)))":
        reading = f"within(1, forces(black, ({test}), _))"
        goal = rf"assertz(aim(c6)), \+ \+ {reading}, retract(aim(c6)), \+ {reading}"
        assert ask(NET, goal, rules=path)


def test_a_table_is_not_shared_between_the_positions_of_a_search(rules):
    path = rules(":- table gone/1.\ngone(Point) :- empty(Point).")
    result = ask(NET, r"best(forces(black, gone(c6), M)), \+ assured(black, gone(c6))", rules=path)
    assert result.answers == [{"M": "d5"}]


@pytest.mark.parametrize(
    "inner", ["captured(c6)", r"assured(black, \+ stone(c6, white))", r"\+ escapes(c6, _)"]
)
def test_readings_nest(inner):
    assert verdict(NET, f"within(1, forces(black, call({inner}), d5))") == ([True], "proved")
    assert not ask(NET, f"within(1, forces(black, call({inner}), j9))")


def test_what_a_nested_reading_assumes_is_listed():
    position = miai.Position(9, black="d4 f4", white="e5")
    result = ask(position, "within(1, forces(black, (same_chain(d4, f4), safe(d4)), e4))")
    assert result and result.certainty == "proved"
    assert result.assumptions == ["5 liberties count as escape"]


@pytest.mark.parametrize("test", ["group(black, _)", "prisoners(black, 0)", r"\+ ko(_)"])
def test_a_judgement_or_the_history_makes_an_estimate(test):
    assert verdict(NET, f"best(forces(black, (atari(c6), {test}), c5))") == ([True], "estimated")


@pytest.mark.parametrize(
    ("test", "complaint"),
    [
        ("assertz(seen)", "can't use assertz/1"),
        ("noisy", "can't use writeln/1"),
        ("maplist(lucky, [1])", "can't use random/1"),
        ("throw(oops)", "threw oops"),
        ("no_such_rule", "unknown predicate no_such_rule/0"),
        ("stone(z9, black)", "z9 is not a point"),
        ("_", "not sufficiently instantiated"),
    ],
)
def test_a_goal_with_effects_or_errors_is_refused(rules, test, complaint):
    path = rules("noisy :- writeln(hello).\nlucky(N) :- N > random(3).")
    with pytest.raises(miai.QueryError, match=complaint):
        ask(NET, f"forces(black, (atari(c6), {test}), _)", rules=path)
    assert verdict(NET, "best(forces(black, call(atari(c6)), M))") == (["c5"], "proved")


@pytest.mark.parametrize("budget", [{}, {"seconds": 0.2}])
def test_a_goal_that_loops_is_unknown(rules, budget):
    path = rules("loop :- loop.")
    result = ask(NET, "forces(black, (atari(c6), loop), _)", rules=path, **budget)
    assert (result.answers, result.certainty) == ([], "unknown")
    assert ask(NET, "liberties(c6, 2)")


def test_avoiding_binds_the_owner_of_the_first_stone():
    position = miai.Position(9, black="d4 e5")
    goal = "within(1, forces(black, same_chain(d4, e5), M))"
    assert verdict(position, f"avoiding([d5], best({goal}))")[0] == ["e4"]


def test_the_library_learns_a_goal_and_finds_it_turned_and_in_the_other_colour(tmp_path):
    library, copy, export = (str(tmp_path / name) for name in ("one", "two", "three.jsonl"))
    goal = r"forces(Foe, (\+ stone(A, Own) ; \+ stone(B, Own)), _)"
    first = miai.Position(13, black="c7 d7 b6 b5", white="c6 c8")
    turned = miai.Position(19, white="g3 g4 f2 e2", black="f3 h3")
    learnt = first.query(goal, A="c6", B="c8", Own="white", Foe="black", library=library)
    assert main(["library", "export", export, "--library", library]) == 0
    assert main(["library", "import", export, "--library", copy]) == 0
    given = {"A": "f3", "B": "h3", "Own": "black", "Foe": "white"}
    recalled = turned.query(goal, library=copy, **given)
    assert recalled and recalled.certainty == "proved" and recalled.nodes < learnt.nodes / 2
    (pattern,) = miai.patterns(copy)
    assert pattern.graph["claim"].endswith(r"forces (\+ stone(p0, black) ; \+ stone(p1, black))")
    both = turned.query(goal.replace(";", ","), library=copy, nodes=2_000, **given)
    assert both.nodes > recalled.nodes


def test_a_proof_can_be_walked_saved_and_sent():
    result = pickle.loads(pickle.dumps(ask(FORK, f"forces(black, call({EITHER}), d3)")))
    (finding,) = result.proofs
    assert finding.claim.startswith("with white to play, black forces call(")
    tree = finding.tree
    assert (tree.winner, tree.to_play) == ("black", "white") and "pass" in tree.branches
    for node in tree.walk():
        assert node.is_leaf == (not node.branches)
        assert node.is_leaf or node.to_play == "white" or len(node.branches) == 1
        assert not node.is_leaf or {"d4", "e3"} & set(node.lens)
    assert len(sgf.Sgf_game.from_string(finding.sgf()).get_main_sequence()) > 2


def test_one_goals_certainty_lens_and_main_line():
    goal = "certainty(group(black, _), A), certainty(capturable(c6, d5), B)"
    result = ask(NET, goal)
    assert (result.answers, result.certainty) == ([{"A": "estimated", "B": "proved"}], "estimated")
    alone = ask(NET, "best(capturable(c6, M))")
    (answer,) = ask(NET, "atari(f3) ; main_line(lens(capturable(c6, _), Lens), Line)").answers
    assert (answer["Lens"], answer["Line"]) == (sorted(alone.lens), alone.line)
    (later,) = ask(NET, "after([black-d5], main_line(captured(c6), Line))").answers
    assert later["Line"] == alone.line[1:]
    assert not ask(NET, "certainty(atari(c6), _)")


def test_why(rules):
    path = rules("forked(A, B) :- double_atari(A, B, _).")
    lines = ask(FORK, "forked(X, Y) % any", rules=path, X="d4").why().splitlines()
    assert lines[:2] == ["forked(d4, e3)", "  double_atari(d4, e3, d3)"]
    assert lines[-1].strip().startswith("forces(black, (taken(d4, white);taken(e3, white)), d3)")
    assert ask(FORK, "atari(d4)").why() == ""


def test_unless_ends_a_line_when_something_is_lost():
    assert verdict(FORK, f"unless(stone(d5, black), forces(black, {EITHER}, M))") == ([], "proved")
    goal = f"unless(taken(d5, black), within(2, forces(black, {EITHER}, M)))"
    assert verdict(FORK, goal) == (["d3"], "proved")


def test_a_move_may_bring_about_what_is_then_kept():
    position = miai.Position(9, black="c4 b3 d3", white="c3")
    goal = r"achieves(within(1, keeps(white, stone(c3, white))), M)"
    assert verdict(position, goal) == (["c2"], "proved")
    goal = r"achieves(within(0, keeps(white, \+ atari(c3))), M)"
    assert verdict(position, goal) == (["c2"], "proved")


def test_an_alternative_that_one_move_achieves_needs_no_search_of_the_whole():
    position = miai.Position(9, black="a2 b2 c2 d2 d1 h8", white="a3 b3 c3 d3 e3 e2 e1")
    result = ask(position, "best(forces(black, (connected(a2, h8) ; alive(a2)), M))")
    assert (result.answers, result.certainty) == ([{"M": "b1"}], "proved")
    assert not any(proof.question.formula for proof in result.proofs)


def test_a_stated_kill_takes_the_outer_stones_as_safe():
    position = miai.Position(9, black="a2 b2 c2 d2 d1", white="a3 b3 c3 d3 e3 e2 e1")
    result = ask(position, "forces(white, all_taken([a2], black), M)")
    assert (result.answers, result.certainty) == ([{"M": "b1"}], "proved")
    assert result.assumptions == ask(position, "kills(a2, M)").assumptions != []


@pytest.mark.parametrize(
    ("ours", "stated"),
    [
        ("captured(X)", "assured(white, taken(X, black))"),
        ("safe(X)", r"keeps(black, \+ taken(X, black))"),
        ("capturable(X, _)", "forces(white, taken(X, black), _)"),
        (
            "connected(X, Y)",
            "unless((taken(X, black) ; taken(Y, black)),"
            " assured(black, (same_chain(X, Y), safe(X))))",
        ),
        ("escapes(X, _)", r"achieves(keeps(black, \+ taken(X, black)), _)"),
        ("dead(X)", "assured(white, all_taken([X], black))"),
        ("alive(X)", "unless(all_taken([X], black), assured(black, any_pass_alive([X])))"),
    ],
)
def test_each_lemma_agrees_with_the_goal_that_it_stands_for(ours, stated):
    """`unless(fail, …)` keeps the kernel from using the concept's own fight."""
    random, verdicts = Random(0), Counter()
    for _ in range(40):
        position = miai.Position(random.choice(["2x3", "3x3", "2x4"]))
        for _ in range(random.randint(3, 7)):
            position = position.play([random.choice(position.legal_moves() or ["pass"])])
        if position.black and not position.ko:
            stones = {"X": position.black[0], "Y": position.black[-1]}
            given = {name: stone for name, stone in stones.items() if name in ours}
            one, other = (
                ask(position, goal, nodes=5_000, **given)
                for goal in (ours, f"unless(fail, {stated})")
            )
            if one.certainty == other.certainty == "proved" and not one.assumptions:
                verdicts[bool(one), bool(other)] += 1
    assert not verdicts[True, False] + verdicts[False, True] and verdicts.total() > 8
