"""Counting, and the values of regions on real boards."""

import json
import random
import shutil
import sqlite3
import zlib
from contextlib import closing
from fractions import Fraction
from functools import cache

import networkx as nx
import pytest
from samples import STORED

import miai
from bridge.library import values
from bridge.library.library import LibraryWarning
from graphboard.board.rulesets import CHINESE, Repetition
from graphboard.values import forest, local, shapes, sums
from miai.cli import main

SIMPLE_KO = CHINESE._replace(repetition=Repetition.SIMPLE_KO)  # so that positions transpose


def walled(*regions, ruleset="japanese", to_play="black"):
    """Make a position of regions: each a row of stones, its lines, and the points by each wall."""
    graph, stones = nx.Graph(), {"X": ["bw"], "O": ["ww"], ".": []}
    graph.add_edges_from([("bw", "be1"), ("bw", "be2"), ("ww", "we1"), ("ww", "we2")])
    for letter, (row, lines, black, white) in zip("cdefghijklmnopqrstuvxy", regions, strict=False):
        names = [f"{letter}{number}" for number in range(len(row))]
        graph.add_nodes_from(names)
        graph.add_edges_from((names[a], names[b]) for a, b in lines)
        graph.add_edges_from(
            [*(("bw", names[p]) for p in black), *(("ww", names[p]) for p in white)]
        )
        for name, symbol in zip(names, row, strict=True):
            stones[symbol].append(name)
    return miai.Position(graph, stones["X"], stones["O"], ruleset=ruleset, komi=0, to_play=to_play)


def corridor(row, owner="black"):
    """Its mouth is the first point."""
    walls = range(len(row)), [0]
    lines = [(point, point + 1) for point in range(len(row) - 1)]
    return row, lines, *(walls if owner == "black" else walls[::-1])


def only_region(*region, **options):
    (found,) = walled(region, **options).endgame().regions
    return found


@pytest.mark.parametrize("length", range(1, 9))
def test_corridors(length):
    region, rest = only_region(*corridor("." * length)), Fraction(2) ** (1 - length)
    assert (region.mean, region.temperature) == (length - 2 + rest, 1 - rest)
    assert region.certainty == "proved"
    assert only_region(*corridor("." * length), ruleset="chinese").temperature == 2 - rest


@pytest.mark.parametrize(
    ("row", "value", "white"),
    [
        (".OOO", "{6 | 0}", "gote"),
        ("..O", "{3 || 2 | 0}", "gote"),
        ("..OOO", "{7 || 6 | 0}", "sente"),
    ],
)
def test_stones_at_the_end_of_a_corridor(row, value, white):
    region = only_region(*corridor(row))
    assert region.value == miai.Value.parse(value)
    assert region.moves == {"black": ("c0", "gote"), "white": ("c0", white)}


def test_a_ko_is_worth_a_third_and_is_not_proved():
    region = only_region("O.", [(0, 1)], [0], [1])
    assert (region.mean, region.temperature) == (Fraction(1, 3), Fraction(1, 3))
    assert region.certainty == "estimated" and region.low.mean <= 0 and region.high.mean >= 1


def test_a_sum_of_corridors_needs_the_right_one():
    position = walled(*(corridor("." * length, "white") for length in range(2, 7)))
    endgame = position.endgame()
    assert sum(region.mean for region in endgame.regions) == Fraction(-351, 32)
    assert (endgame.move, endgame.certainty) == ("g0", "proved")


def random_region(chance):
    size = chance.randint(1, 4)
    lines = {(chance.randrange(point), point) for point in range(1, size) for _ in range(2)}
    black, white = ([p for p in range(size) if chance.random() < 0.45] for _ in range(2))
    return "".join(chance.choices("....XO", k=size)), sorted(lines), black or [0], white


def by_exhaustion(position):
    """Return the area score of best play after each first move. Nobody fills the walls' eyes."""
    points = [name for name in position.board.names if name[0] not in "bw"]
    known = {}

    def best(here, has_passed, depth):
        key = here.colours, here.to_play, here.ko, has_passed, depth
        if key not in known:
            choose = max if here.to_play == "black" else min
            known[key] = choose(outcomes(here, has_passed, depth).values())
        return known[key]

    def outcomes(here, has_passed, depth):
        if not depth or has_passed:
            found = {"pass": area(here.colours)}
        else:
            found = {"pass": best(here.play("pass"), True, depth - 1)}
        for move in set(points).intersection(here.legal_moves() if depth else ()):
            found[move] = best(here.play(move), False, depth - 1)
        return found

    @cache
    def area(colours):
        graph = nx.Graph(list(position.board.lines()))
        lead = colours.count(1) - colours.count(2)
        for part in nx.connected_components(graph.subgraph(p for p in graph if not colours[p])):
            around = {colours[point] for point in nx.node_boundary(graph, part)}
            lead += len(part) * ((1 in around) - (2 in around))
        return lead

    return outcomes(position, False, 3 * len(points) + 4)


def random_sums(seed, count, regions=2):
    chance = random.Random(seed)
    while count:
        parts = [random_region(chance) for _ in range(regions)]
        try:
            side = chance.choice(["black", "white"])
            yield walled(*parts, ruleset=SIMPLE_KO, to_play=side)
            count -= 1
        except miai.IllegalMove:
            continue


def test_proved_play_is_that_of_exhaustive_search():
    proved = 0
    for position in random_sums(1, 25):
        endgame = position.endgame()
        if endgame.certainty == "proved":
            outcomes = by_exhaustion(position)
            best = (max if position.to_play == "black" else min)(outcomes.values())
            assert (endgame.score, outcomes[endgame.move]) == (best, best), position.sgf()
            proved += 1
    assert proved >= 15


def test_a_search_that_is_cut_short_gives_true_bounds():
    chance, narrowed = random.Random(2), 0
    for _ in range(30):
        size = chance.randint(4, 7)
        graph = nx.path_graph(size)
        graph.add_edge(*chance.sample(range(size), 2))
        walls = tuple(tuple(c for c in (1, 2) if chance.random() < 0.5) for _ in graph)
        region = local.Region(tuple(tuple(graph[p]) for p in graph), bytes(size), walls, False)
        whole, short = local.solve(region).bounds, local.solve(region, 60).bounds
        if whole.is_exact:
            assert short.low <= whole.low <= short.high
            narrowed += not short.is_exact
    assert narrowed >= 5


def test_values_in_prolog():
    position = walled(corridor("..OOO"), corridor(".."))
    goal = "value(c0, G), temperature(c1, T), mean(d0, M), findall(_C-_P, sente(_C, _P), S)"
    result = position.query(goal)
    assert result.answers == [{"G": "{7 | {6 | 0}}", "T": 1, "M": "1/2", "S": ["white-c0"]}]
    assert result.certainty == "proved"
    goal = "game_sum(['{2 | 0}', '{2 | 0}', 1r2], S), game_order(O, '*', 0)"
    goal += ", temperature(game('+-3'), T)"
    assert position.query(goal).answers == [{"S": "5/2", "O": "fuzzy", "T": 3}]


FINISHED = """
    . X . X O . O
    X X X X O O O
    . O X O O . O
    X X X O X O O
    . X O O . O .
"""


@pytest.mark.parametrize(("ruleset", "lead"), [("chinese", -3), ("japanese", 0), ("tt", -3)])
def test_a_secure_count_is_proved(ruleset, lead):
    score = miai.diagram(FINISHED, ruleset=ruleset, komi=0).score()
    assert (score.score, score.certainty) == (lead, "proved")
    assert score.dead == ([] if ruleset == "tt" else ["b3", "e2"])


def test_an_unsettled_group_is_in_doubt_with_the_score_each_way():
    text = """
        . . . X O . O
        X X X X O O O
        O O O O O . O
    """
    score = miai.diagram(text, komi=0).score()
    assert score.doubts == [(["a2", "b2", "c2", "d2", "d3"], -5, -21)] and score.score == -5


def test_seki_has_no_territory_by_japanese_rules():
    text = """
        . X . O . O X . .
        X X X O O O X . .
        O O O X X X X . .
        . . O O O O X . .
        . . . . . O X . .
    """
    japanese, chinese = (miai.diagram(text, ruleset=r, komi=0).score() for r in ("jp", "cn"))
    assert not japanese.dead and {"b5", "d5"} <= set(japanese.seki)
    assert (japanese.score, chinese.score) == (3, 2)
    assert "a5" in chinese.territory["black"] and "a5" not in japanese.territory["black"]


def test_a_false_eye_that_must_be_filled_is_no_territory():
    text = """
        . . X . X O . .
        . . X X O O . .
        . . X O O . . .
        . . X O . . . .
    """
    assert "d4" not in miai.diagram(text, ruleset="japanese").score().territory["black"]


def test_white_is_paid_for_handicap_stones_by_area():
    scores = [
        miai.Position(9, "c3 g7", to_play="white", ruleset=ruleset, komi=0)
        .play("e5")
        .score([])
        .score
        for ruleset in ("chinese", "aga", "nz")
    ]
    assert scores == [-1, 0, 1]


def test_the_commands(tmp_path, capsys):
    walled(corridor("..OOO"), corridor("...")).save(game := tmp_path / "game.sgf")
    assert main(["endgame", str(game), "--json", "-o", str(tmp_path / "values.svg")]) == 0
    reply = json.loads(capsys.readouterr().out)
    assert [region["mean"] for region in reply["regions"]] == ["6", "5/4"]
    assert (tmp_path / "values.svg").read_text().count('class="thermograph"') == 2
    (board := tmp_path / "board.txt").write_text(FINISHED)
    assert main(["score", str(board), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["score"] == -10.5
    assert main(["score", str(board), "--dead", "a1"]) == 1
    assert main(["endgame", "--board", "25"]) == 1
    assert "no endgame yet" in capsys.readouterr().err


@pytest.mark.parametrize("goal", ["seki_stones([], _)", "scoring_points([], black, _)"])
def test_what_is_told_by_shape_is_not_proved(goal):
    assert miai.Position(9, "c3", "g7", ruleset="japanese").query(goal).certainty == "estimated"


def test_values_go_to_the_library_and_fit_the_other_colour(library, monkeypatch, capsys):
    first = walled(corridor("....OO")).endgame().regions[0]
    monkeypatch.setattr(values, "solve", lambda r, **_: len(r.colours) < 6 and local.solve(r))
    other = walled(corridor("....XX", "white"), to_play="white").endgame().regions[0]
    assert (other.value, other.certainty) == (-first.value, "proved")
    assert other.moves["white"] == first.moves["black"]
    monkeypatch.undo()
    copy, export = (str(library.with_name(name)) for name in ("copy.sqlite", "export.jsonl"))
    assert main(["library", "export", export, "--library", str(library)]) == 0
    for action in (["import", export], ["verify"], ["stats"]):
        assert main(["library", *action, "--library", copy]) == 0
    assert "regions: 1" in capsys.readouterr().out


def test_a_wrong_stored_value_is_found(library):
    walled(corridor("....")).endgame()
    with closing(sqlite3.connect(library)) as connection, connection:
        connection.execute("UPDATE regions SET solution = ?", [zlib.compress(b'[["7"]]')])
    assert main(["library", "verify"]) == 1
    with pytest.warns(LibraryWarning, match="a region is set aside: its value is wrong"):
        assert walled(corridor("....")).endgame().regions[0].mean == Fraction(17, 8)


def test_a_library_of_format_1_takes_values_and_keeps_its_patterns(library, capsys):
    shutil.copy(STORED / "library-1.sqlite", library)
    counts = []
    for _ in range(2):
        assert main(["library", "stats", "--json"]) == 0
        counts.append(json.loads(capsys.readouterr().out))
        walled(corridor("....")).endgame()
    assert [count["regions"] for count in counts] == [0, 1]
    assert counts[0]["patterns"] == counts[1]["patterns"] > 0 == main(["library", "verify"])


def test_a_region_has_one_form_however_it_is_numbered():
    chance = random.Random(3)
    for _ in range(50):
        graph = nx.gnm_random_graph(7, 9, chance.getrandbits(30))
        walls = tuple(tuple(c for c in (1, 2) if chance.random() < 0.4) for _ in graph)
        links = tuple(tuple(graph[point]) for point in graph)
        region = shapes.Region(links, bytes(chance.choices([0, 0, 1, 2], k=7)), walls, False)
        other = region.renumbered(chance.sample(range(7), 7)).swapped()
        assert shapes.standard(region)[0] == shapes.standard(other)[0]


def test_chens_measures_of_a_tree():
    tree = forest.binary(miai.Value.parse("{{12 | 4} | {1 | -3}}"))
    assert (tree.inner_swing, tree.outer_swing) == (3, 15)
    assert (tree.sente_value(1), tree.sente_value(-1)) == (8, 4)
    gote = forest.binary(miai.Value.parse("{6 | 0}"))
    assert forest.ordered([gote, tree], 1, "sente first") == [1, 0]
    assert forest.evaluate([gote, tree], 1) == 4 + 6


def test_a_sum_that_is_too_hard_is_played_by_chens_model(monkeypatch):
    position = walled(corridor("..OOO"), corridor(".OOOOO"), corridor("..."))
    exact = position.endgame()

    def give_up(*_):
        raise sums.TooHard

    monkeypatch.setattr(sums.Sums, "stop", give_up)
    rough = position.endgame()
    assert (rough.move, rough.certainty, exact.certainty) == (exact.move, "estimated", "proved")


def test_an_unsettled_group_is_an_urgent_subgame():
    position = miai.diagram("""
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . X . .
        . . . . . . . . .
        . . . . . . . . .
        O O O O O . . . .
        X X X X O . . . .
        . . . X O . . . .
    """)
    (answer,) = position.query("urgent_subgame(_, Saving, Killing)").answers
    assert answer == {"Saving": "b1", "Killing": "b1"}
    hottest = position.endgame().regions[0]
    assert (hottest.moves["black"].point, hottest.certainty) == ("b1", "estimated")


def test_search_secures_more_than_benson_does():
    position = miai.diagram("""
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . X . .
        X X X X X X . . .
        . . . . . X . . .
    """)
    result = position.query("secure_points(black, Points)")
    assert {"a2", "a1", "e1", "g3"} <= set(result.answers[0]["Points"])
    assert result.certainty == position.query("secure(black, g3)").certainty == "proved"
    unshown = position.query("secure(black, j7)")
    assert (unshown.answers, unshown.certainty) == ([], "estimated")
    assert not position.query("pass_secure(_, _)")


def test_a_group_that_could_not_live_has_no_territory():
    position = miai.diagram(
        """
        . . . . . . . . .
        . . . . . . . . .
        O O O O O O O . .
        X X X O X X X O .
        . . X . X . X O .
        . . X O X X . X O
    """,
        ruleset="japanese",
    )
    assert "a1" in position.score([]).territory["black"]
    assert "a1" not in position.edit(white="d2").score([]).territory["black"]
