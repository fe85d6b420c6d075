from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

import miai
from bridge.prolog.engine import engine
from bridge.prolog.requests import Fight, Problem

values = st.recursive(
    st.text(st.characters(codec="utf-8"))
    | st.sampled_from(["[]", "{}", "-", "1r2", ",", "a'b", "f(", "\\", "|", "-1", "!", ";"])
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.fractions(),
    lambda inner: st.lists(inner, max_size=4).map(tuple),
)


def crossed(goal, **given):
    received = []
    with engine() as prolog:
        prolog.services["echo"] = received.append
        miai.Position(1).query(goal, **given)
    return received


@given(values)
def test_a_value_comes_back_from_prolog_as_it_went(value):
    assert crossed("goban:python(echo(X), _)", X=value) == [value]


def test_compound_terms_arrive_as_records():
    goal = 'goban:python(echo([problem(fight(a1, b1, black), white, full, []), "it""s", 1r2]), _)'
    problem = Problem(Fight("a1", "b1", "black"), "white", "full", ())
    ((first, *rest),) = crossed(goal)
    assert (first, type(first.fight), rest) == (problem, Fight, ['it"s', Fraction(1, 2)])
