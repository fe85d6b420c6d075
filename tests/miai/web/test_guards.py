"""What the server refuses."""

import http.client
import json
from urllib.parse import urlsplit

import pytest
from browsing import NET


def post(address, path, body, **headers):
    connection = http.client.HTTPConnection(urlsplit(address).netloc)
    connection.request("POST", path, json.dumps(body), headers)
    response = connection.getresponse()
    return response.status, response.read().decode()


def test_other_sites_and_large_uploads_are_refused(address, tmp_path):
    assert post(address, "/start", {})[0] == 200
    assert post(address, "/start", {}, Host="example.org")[0] == 400
    assert post(address, "/start", {}, Origin="http://example.org")[0] == 403
    assert post(address, "/open", {}, **{"Content-Length": str(2**30)})[0] == 413
    assert post(address, "/view", [1])[0] == 400
    (board := tmp_path / "board.txt").write_text("a b\nb c\n")
    wish = {"board": str(board), "ruleset": "aga", "komi": "", "handicap": 0}
    assert post(address, "/new", wish)[0] == 422


def ask(address, goal):
    return post(address, "/job", {"sgf": NET, "job": "goal", "argument": goal})


@pytest.mark.parametrize(
    "goal",
    [
        "shell('touch PATH')",
        "open('PATH', write, _)",
        "after([], open('PATH', write, _))",
        "with_ko(open('PATH', write, _))",
        "best(open('PATH', write, _))",
        "lens(open('PATH', write, _), _)",
        "within(1, keeps(black, tell('PATH')))",
        "forces(black, tell('PATH'), _)",
        "threat(open('PATH', write, _), _, _)",
        "double_threat(open('PATH', write, _), safe(c6), _)",
        "G = open('PATH', write, _), at_a_glance(G)",
        "miai_evidence:as_hint(open('PATH', write, _))",
    ],
)
def test_goals_reach_no_files(address, tmp_path, goal):
    status, _ = ask(address, goal.replace("PATH", str(tmp_path / "made")))
    assert status == 422 and not (tmp_path / "made").exists()


def test_goals_change_nothing_for_later_ones(address):
    assert ask(address, "after([black-d5], best(capturable(c6, _)))")[0] == 200
    ask(address, "assertz(remembered_fact(1))")
    assert "unknown predicate remembered_fact/1" in ask(address, "remembered_fact(X)")[1]
