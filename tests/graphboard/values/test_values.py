"""The algebra of games."""

import pickle
from fractions import Fraction
from functools import reduce
from operator import add

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import miai
from graphboard.values.sums import Sums, TooHard
from miai import Value

games = st.recursive(
    st.integers(-4, 4).map(Value),
    lambda options: st.builds(
        Value.of,
        st.lists(options, min_size=1, max_size=2),
        st.lists(options, min_size=1, max_size=2),
    ),
    max_leaves=7,
)
quick = settings(max_examples=150, derandomize=True, deadline=None)


@pytest.mark.parametrize(
    ("text", "canonical", "mean", "temperature"),
    [
        ("{|}", "0", 0, 0),
        ("{2 |}", "3", 3, 0),
        ("{0 | 1}", "1/2", "1/2", 0),
        ("{-3 | 5}", "0", 0, 0),
        ("{↑ | ↓}", "*", 0, 0),
        ("{0 | *}", "^", 0, 0),
        ("{0, * | 0}", "^*", 0, 0),
        ("{1 | 1}", "1*", 1, 0),
        ("{2 | -2}", "+-2", 0, 2),
        ("{0 || 0 | -2}", "tiny(2)", 0, 0),
        ("{4 | 3 || 3}", "3+miny(1)", 3, 0),
        ("{3 ‖ 2 | 0}", "{3 | {2 | 0}}", 2, 1),
        ("{9 || 8 | 0}", "{9 | {8 | 0}}", 8, 1),
        ("{2, {6 | 1} | -1}", "{2, {6 | 1} | -1}", 1, 2),
    ],
)
def test_textbook_games(text, canonical, mean, temperature):
    game = Value.parse(text)
    assert (str(game), game.mean) == (canonical, Fraction(mean))
    assert game.temperature == Fraction(temperature)


def test_the_four_orders():
    star, up = Value.parse("*"), Value.parse("^")
    assert [up.compare(0), up.compare(star), (up + up).compare(star)] == [
        "greater",
        "fuzzy",
        "greater",
    ]
    assert (up.compare(Fraction(1, 1024)), (star + star).compare(0)) == ("less", "equal")


def test_cooling():
    game = Value.parse("{5 || 4 | 0}")
    assert [str(game.cooled(tax)) for tax in (0, 1, 2)] == [str(game), "4+tiny(2)", "4"]


@pytest.mark.parametrize("text", ["", "{1 | 2 | 3}", "{1", "up", "1/0", "{" * 50 + "|}" * 50])
def test_what_is_not_a_game(text):
    with pytest.raises(miai.MiaiError, match="is not a game"):
        Value.parse(text)


@quick
@given(games)
def test_a_game_less_itself_is_zero_and_it_survives_text_and_pickling(game):
    assert game - game == 0
    assert Value.parse(str(game)) == game == pickle.loads(pickle.dumps(game))
    assert game.left_stop >= game.mean >= game.right_stop


@quick
@given(games, games)
def test_means_add_and_a_sum_is_no_hotter_than_its_parts(one, other):
    total = one + other
    assert total.mean == one.mean + other.mean
    assert total.temperature <= max(one.temperature, other.temperature)
    assert total - other == one and (one - other).compare(0) == one.compare(other)


@quick
@given(st.lists(games, max_size=4))
def test_searching_a_sum_gives_its_stops(parts):
    total = reduce(add, parts, Value())
    assert (Sums().stop(parts, 1), Sums().stop(parts, -1)) == (total.left_stop, total.right_stop)


def test_a_sum_gives_up_at_its_budget():
    with pytest.raises(TooHard):
        Sums(3).stop([Value.parse(f"{{{3 * n} || {n} | 0}}") for n in range(1, 12)], 1)
