"""Diagrams as people type them: their headings, their edges, and several in one file."""

import pytest

import miai
from graphboard.board.families import grid_size
from miai.problems.marks import side_to_play

ONE, OTHER = "X O .\nX . .\n. . .\n", ". . O\n. X .\n. . .\n"


@pytest.fixture
def opened(tmp_path):
    def opened(text):
        (tmp_path / "book.txt").write_text(text, encoding="utf-8")
        return list(miai.games(tmp_path / "book.txt"))

    return opened


@pytest.mark.parametrize(
    ("heading", "side"),
    [
        *(
            (h, "white")
            for h in ("白先黑死", "白番", "백선", "轮到白棋", "W to play", "White’s move")
        ),
        ("Problem 3: WHITE FIRST", "white"),
        ("To play: white", "white"),
        ("Black plays at the top. White to play", "white"),
        ("How can White live?", "white"),
        ("黒先白死", "black"),
        ("Black to kill, even if White moves first", "black"),
        ("Black or white to play", None),
        ("A corner", None),
        ("", None),
    ],
)
def test_a_heading_names_the_side(heading, side):
    for text in (f"{heading}\n{ONE}", f"$$ {heading}\n$$ X O .", f"(;AB[aa]AW[bb]C[{heading}])"):
        game = miai.read(text)
        assert (side_to_play(game), game.position().to_play) == (side, side or "black")


def sensei(rows):
    return "".join(f"$$ {line}\n" for line in framed(rows).splitlines())


def framed(rows):
    return "+-------+\n" + "".join(f"| {row} |\n" for row in rows.splitlines()) + "+-------+\n"


@pytest.mark.parametrize(
    ("text", "sides"),
    [
        (f"{ONE}\n{OTHER}", [None, None]),
        (f"White to play\n{ONE}Black to play\n{OTHER}", ["white", "black"]),
        (f"1.\n{ONE}\n* * *\n\n#2\nWhite first\n\n{OTHER}\n....\n", [None, "white"]),
        (f"{ONE}White to play\n\n{OTHER}Black to play", ["white", "black"]),
        (f"{miai.diagram(ONE).edit(to_play='w')}\n{miai.diagram(OTHER)}", ["white", "black"]),
        (f"No. 1\n-----\n{ONE}-----\n{OTHER}", [None, None]),
        (f"```\n{ONE}```\n白先\n```\n{OTHER}```", [None, "white"]),
        (f"{ONE}\n{OTHER}".replace("\n", "\n\n"), [None, None]),
        (framed(ONE) + framed(OTHER), [None, None]),
        (f"$$W\n{sensei(ONE)}$$B The next\n{sensei(OTHER)}", ["white", "black"]),
        (f"{sensei(ONE)}\nWhite to play:\n\n{sensei(OTHER)}", [None, "white"]),
    ],
)
def test_two_diagrams_are_two_problems(opened, text, sides):
    games = opened(text)
    assert list(map(side_to_play, games)) == sides
    assert [(g.board, g.position().colours) for g in games] == [
        (miai.board(3), miai.diagram(rows).colours) for rows in (ONE, OTHER)
    ]


@pytest.mark.parametrize(
    "text",
    [
        "X O .\n\nX . .\n. . .",
        "X O .\n\nX . .\n\n. . .",
        "3 X O .\n2 X . .\n\n1 . . .",
        "| X O . |\n| X . . |\n| . . . |",
        "●○┐\n●┼┤\n└┴┘",
        "┌───────┐\n│ Ｘ Ｏ ． │\n│ X . . │\n│ . . . │\n└───────┘",
    ],
)
def test_one_whole_board(opened, text):
    assert [game.position() for game in opened(text)] == [miai.diagram(ONE)]


def test_a_bad_diagram_spoils_no_other(tmp_path):
    (path := tmp_path / "book.txt").write_text(f"X O .\nwhat\n. . .\n\n{OTHER}")
    first, second = miai.find("stone(P, black)", path)
    assert (first["error"][:7], second["index"], second["answers"]) == ("line 2:", 1, [{"P": "b2"}])


@pytest.mark.parametrize(
    ("text", "size", "black"),
    [
        ("+------\n| . X .\n| . . O", 19, "b19"),
        (". X . |\n. . O |\n------+", 19, "s2"),
        (". X .\n. . O\n-----", 19, "k2"),
        ("| . X . . . |\n| . . O . . |\n+-----------+", 5, "b2"),
        ("┌●┬┬\n├┼○┼", 19, "b19"),
        ("   k l m n\n13 . X . .\n12 . . O .", 13, "l13"),
        ("  +------\n9 | . X .\n8 | . . O", 9, "b9"),
        ("  G H J\n2 . X . |\n1 . . O |\n  ------+", 9, "h2"),
        ("$$ " + "\n$$ ".join(["X" + "." * 18] + ["." * 19] * 18), 19, "a19"),
    ],
)
def test_an_edge_that_is_not_drawn_is_open(text, size, black):
    position = miai.diagram(text)
    assert (grid_size(position.board), position.black) == ((size, size), [black])
