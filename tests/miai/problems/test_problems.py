import csv
import json
import zipfile

import pytest
from samples import SWAPPED, problem

import miai
from miai.problems import solving
from miai.problems.problem import ProblemBudget


@pytest.fixture
def rows(tmp_path):
    def rows(job, *texts, **options):
        (tmp_path / "book.sgf").write_text("\n".join(texts), encoding="utf-8")
        return list(job(tmp_path / "book.sgf", workers=1, **options))

    return rows


@pytest.mark.parametrize(
    ("root", "to_play", "goal", "result"),
    [
        ("PL[B]", "black", "kill", "dead"),
        ("C[White to live]", "white", "live", "alive"),
        ("GN[黑先白死]", "black", "kill", "dead"),
        ("PL[W]MA[bb]", "white", "live", "alive"),
        (";W[ba]", "white", "live", "alive"),
    ],
)
def test_a_problem_is_read_as_a_person_would(rows, root, to_play, goal, result):
    (row,) = rows(miai.solve, problem(root=root))
    assert (row["to_play"], row["goal"], row["result"]) == (to_play, goal, result)
    assert (row["move"], row["certainty"], row["safe"]) == ("b9", "proved", ["a7"])


def test_with_no_side_both_are_solved_and_flags_override(rows):
    assert [row["goal"] for row in rows(miai.solve, problem())] == ["kill", "live"]
    (row,) = rows(miai.solve, problem(root="PL[W]"), to_play="b", goal="capture", target="A8")
    assert (row["goal"], row["target"], row["result"]) == ("capture", "a8", "captured")


def test_no_fight_and_a_wrong_target_are_errors(rows):
    assert "no fight" in rows(miai.solve, "(;SZ[9]PL[B])")[0]["error"]
    assert "no stone on j1" in rows(miai.solve, problem(root="PL[B]"), target="j1")[0]["error"]


def test_seki_and_ko_are_results_of_their_own(rows):
    seki = "(;SZ[9]PL[B]MA[ah]AW[ag:gg][gh][gi][bi][ci][di]AB[ah:fh][fi])"
    ko = "(;SZ[9]PL[B]MA[ac]AW[ea][db][eb][ac:dc]AB[fa][fb][ec][fc][ad:ed])"
    assert [row["result"] for row in rows(miai.solve, seki, ko)] == ["seki", "ko"]


def test_every_move_that_works(rows):
    square = "(;SZ[9]PL[B]MA[ac]AW[ca][cb][ac:cc]AB[da:dc][ad:dd])"
    (row,) = rows(miai.solve, square, every_move=True)
    assert {"a8", "a9", "b8", "b9"} <= set(row["moves"])
    assert rows(miai.solve, problem(root="PL[B]"), every_move=True)[0]["moves"] == ["b9"]


def test_an_answer_tree_passes_its_own_check(rows):
    (row,) = rows(miai.solve, problem(root="PL[B]"), tree=True)
    assert "RIGHT" in row["sgf"] and "WV[]" in row["sgf"]
    (checked,) = rows(miai.check, row["sgf"])
    assert (checked["findings"], checked["convention"]) == ([], "goproblems")


@pytest.mark.parametrize(
    ("answers", "convention"),
    [
        ("(;B[ba]C[RIGHT])(;B[aa];W[ba])", "goproblems"),
        ("(;B[aa]C[Almost correct];W[ba])(;B[ba]C[Correct];W[aa];B[ca])", "Go Game Guru"),
        ("(;B[ba]C[+])(;B[aa];W[ba])", "tsumego-hero"),
        ("(;B[ba]N[正解])(;B[aa];W[ba]C[失敗])", "正解"),
        ("(;B[ba]TE[1])(;B[aa]BM[1];W[ba])", "move annotations"),
        ("(;B[ba])(;B[aa]WV[];W[ba])", "GoGrinder"),
        ("(;B[ba]C[correct!])(;B[aa];W[ba]C[The correct move is b9])", "Go Game Guru"),
        ("(;B[ba]C[That's correct.])(;B[aa]C[Not correct])(;B[ca]C[incorrect])", "Go Game Guru"),
        ("(;B[ba]C[正确])(;B[aa];W[ba]C[不正确])", "正解"),
        ("(;B[ba]C[정답])(;B[aa]C[정답이 아닙니다])(;B[ca]C[오답])", "正解"),
        ("(;B[ba]C[正解。白の失敗])(;B[aa]C[正解ではない])(;B[ca]C[正解は真ん中])", "正解"),
        ("(;B[ba])(;B[aa];W[ba]C[失敗])", "正解"),
        ("(;B[ba]GB[1])(;B[aa];W[ba]GW[1])(;B[ca];W[ba]TE[2])", "move annotations"),
        ("(;B[ba];W[aa]BM[1];B[ca])(;B[aa]DO[];W[ba])(;B[ca];W[ba]GW[1])", "move annotations"),
        ("(;B[aa];W[ba]TE[1])", None),
        ("(;B[aa];W[ba])", None),
    ],
)
def test_sound_answers_have_no_fault(rows, answers, convention):
    (row,) = rows(miai.check, problem(answers))
    assert (row["findings"], row["convention"]) == ([], convention)


@pytest.mark.parametrize(
    ("text", "faults"),
    [
        (problem("(;B[aa]C[RIGHT])"), {"right_line_fails": ["a9"], "unlisted_solution": ["b9"]}),
        (
            problem("(;B[aa]C[RIGHT])(;B[ba])"),
            {"right_line_fails": ["a9"], "wrong_line_works": ["b9"]},
        ),
        (
            f"(;{SWAPPED}(;W[aa]GW[1])(;W[ba]GB[1]))",
            {"right_line_fails": ["a9"], "wrong_line_works": ["b9"]},
        ),
        (
            problem("(;B[ca])(;B[ba]BM[1])"),
            {"right_line_fails": ["c9"], "wrong_line_works": ["b9"]},
        ),
        (problem("(;B[ba]C[RIGHT])(;B[aa];W[aa])"), {"illegal_move": ["a9", "a9"]}),
        (problem("(;B[ii]C[RIGHT])", "AW[ba]MA[bb]"), {"no_solution": []}),
        (problem("(;B[aa]C[RIGHT])", "AB[ba]MA[bb]"), {"no_move_needed": []}),
        (
            "(;SZ[9]AB[ab:eb]AW[ac:fc][fb][fa];B[ea];W[ii];B[]C[RIGHT])",
            {"missing_defence": ["e9", "b9"]},
        ),
    ],
)
def test_faults(rows, text, faults):
    (row,) = rows(miai.check, text)
    found = {finding["kind"]: finding["moves"] for finding in row["findings"]}
    assert found.keys() == faults.keys()
    assert all(found[kind][:1] == moves[:1] for kind, moves in faults.items())


def test_duplicates_up_to_symmetry_and_colour(rows):
    turned = "(;SZ[9]PL[W]AB[ba:bd][ad]AW[ca:ce][be][ae])"
    first, second = rows(miai.check, problem(root="PL[B]"), turned)
    assert (first["findings"], second["findings"][0]["kind"]) == ([], "duplicate")
    assert second["findings"][0]["of"]["index"] == 0


@pytest.fixture
def collection(tmp_path):
    (folder := tmp_path / "problems" / "inner").mkdir(parents=True)
    (folder / "=a<b>.SGF").write_text(problem("(;B[aa]C[RIGHT])"))
    (folder / "broken.sgf").write_text("(;B[")
    (folder / "notes.txt").write_text("not a problem")
    with zipfile.ZipFile(folder.parent / "more.zip", "w") as archive:
        archive.writestr("two.sgf", f"(;{SWAPPED}PL[B])(;GM[2])")
    return "problems"


def test_folders_archives_and_bad_files(run, collection):
    done = run("solve", collection, "missing.sgf", "--json")
    found = [
        (r["file"], r["index"], r.get("move")) for r in map(json.loads, done.stdout.splitlines())
    ]
    assert done.returncode == 1
    assert found == [
        ("problems/inner/=a<b>.SGF", 0, "b9"),
        ("problems/inner/broken.sgf", 0, None),
        ("problems/more.zip/two.sgf", 0, "b9"),
        ("problems/more.zip/two.sgf", 1, None),
        ("missing.sgf", 0, None),
    ]


def test_reports(run, collection, tmp_path):
    assert run("check", collection, "-o", "report.html").returncode == 1
    page = (tmp_path / "report.html").read_text()
    assert "=a&lt;b&gt;.SGF" in page and "right_line_fails a9" in page and "<svg" in page
    (tmp_path / "=sum.sgf").write_text(problem(root="PL[B]"))
    assert run("solve", "=sum.sgf", "-o", "out.csv", "--trees", "trees").returncode == 0
    (row,) = csv.DictReader((tmp_path / "out.csv").read_text().splitlines())
    assert (row["file"], row["move"]) == ("'=sum.sgf", "b9")
    assert len(list((tmp_path / "trees").glob("*.answer.sgf"))) == 1
    assert not list(tmp_path.glob("*.journal"))


def test_an_input_is_never_overwritten(run, tmp_path):
    (tmp_path / "corner.txt").write_text("X . O")
    assert "never overwritten" in run("solve", "corner.txt", "-o", "corner.txt").stderr
    assert (tmp_path / "corner.txt").read_text() == "X . O"


def test_answer_trees_of_files_whose_paths_end_alike_are_all_kept(run, tmp_path):
    for bucket in ("old", "new"):
        (book := tmp_path / bucket / "books" / "easy").mkdir(parents=True)
        (book / "1.sgf").write_text("(;SZ[9]C[Black to kill]AW[ab:db][da]AB[ac:ec][eb][ea]MA[ab])")
    assert run("solve", "old", "new", "--trees", "trees", "--workers", 1).returncode == 0
    assert len(list((tmp_path / "trees").iterdir())) == 2


def test_a_doubtful_guess_at_a_skirmish_is_not_called_proved():
    game = miai.read("(;SZ[9]PL[B]AB[bc][cb][dc]AW[cc])")
    budget = ProblemBudget({"library": False})
    given = solving.solve(game, "black", solving.Given("capture", ["c7"]), budget)
    guessed = given._replace(is_stated=False, is_clear=False)
    assert (given.row()["certainty"], guessed.row()["certainty"]) == ("proved", "estimated")
