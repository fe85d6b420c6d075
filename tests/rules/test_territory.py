"""Which groups, eyes and territories are proved."""

import miai

# Black has two eyes in the corner, a stone that is linked to it, and a loose framework above.
POSITION = miai.diagram(
    """
    . . . . . . . . .
    . . . . . . . . .
    . . X . . X . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . O .
    . . . . . X . . .
    X X X X X . . O .
    . X . . X . . . .
    """
)


def ask(goal, position=POSITION):
    return position.query(goal, library=False)


def test_each_region_says_how_certain_it_is():
    for concept in "eye", "territory":
        result = ask(f"{concept}(black, Points, proved)")
        assert sorted(answer["Points"] for answer in result.answers) == [["a1"], ["c1", "d1"]]
        assert result.certainty == "estimated"  # that there are no more


def test_a_region_that_is_given_is_proved_or_estimated():
    for goal in "eye(black, [d1, c1])", "territory(black, [a1])", "group(black, [a2, f3])":
        result = ask(goal)
        assert result and result.certainty == "proved"
    for goal in "eye(black, [c1])", "territory(white, [a1])", "group(black, [a2])":
        result = ask(goal)
        assert not result and result.certainty == "estimated"


def test_links_that_need_the_same_point_are_no_proved_group():
    """Each stone can be connected to the next, but White's move between them cuts one off."""
    position = miai.Position(9, black="d4 e5 f4")
    assert ask("connected(d4, e5), connected(e5, f4)", position)
    assert ask("group(black, [d4, e5, f4], C)", position).answers == [{"C": "estimated"}]


def test_an_eye_whose_walls_can_be_joined_outside_it():
    position = miai.Position(9, black="d5 f5 e4 e6 d4 f6")
    result = ask("eye(black, [e5])", position)
    assert result and result.certainty == "proved"


def test_miai_shelter_the_inside_of_a_territory():
    position = miai.diagram(
        """
        . X . X . X X .
        X X X X X X X .
        X . . . X X X .
        X . . . X . . .
        X . . . X . . .
        X . . . X . O .
        X X X X X . . .
        . . . . . . . .
        """
    )
    assert not ask("pass_secure(black, c4)", position)
    result = ask("secure(black, c4)", position)
    assert result and result.certainty == "proved"
