"""`miai serve`, in Chromium and by bare requests."""

import http.client
import json
import shutil
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright
from samples import EXAMPLES

import miai

NET = "(;SZ[9]PB[<img src=x>]C[<script>alert(1)</script>]AB[cc][dc][bd][be]AW[cd][fg]PL[B])"
expect.set_options(timeout=20_000)


@contextmanager
def serving(*flags):
    command = [sys.executable, "-m", "miai", "serve", "--no-library", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def address():
    with serving("--port", "0") as url:
        yield url


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--no-proxy-server"]
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


@pytest.fixture
def page(browser, address):
    with browser.new_context() as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(address)
        expect(page.locator("#status")).to_contain_text("Move 0")
        yield page
        assert not errors


def upload(page, data):
    page.set_input_files("#file", {"name": "a.sgf", "mimeType": "text/plain", "buffer": data})


def enter(page, field, text):
    page.fill(field, text)
    page.press(field, "Enter")


def click(page, point):
    box = page.locator(f"circle[data-point={point}]").first.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def post(address, path, body, **headers):
    connection = http.client.HTTPConnection(urlsplit(address).netloc)
    connection.request("POST", path, json.dumps(body), headers)
    response = connection.getresponse()
    return response.status, response.read().decode()


def new_game(page, board, engine):
    page.click("#new")
    page.fill("[name=board]", board)
    page.fill("[name=level]", "2")
    page.select_option("[name=engine]", engine)
    page.click("[value=start]")


def test_a_game_of_round_go_to_its_count(page):
    new_game(page, "round:9", "white")
    expect(page.locator("circle[data-point=a5]")).to_be_visible()
    click(page, "a5")
    expect(page.locator("#status")).to_contain_text("Move 2, black")
    expect(page.locator("#answer")).to_contain_text("white wins")
    page.click("#undo")
    expect(page.locator("#status")).to_contain_text("Move 0")

    new_game(page, "round:9", "")
    expect(page.locator("#forward")).to_be_disabled()
    for move in ("a5", "e5", "pass", "pass"):
        enter(page, "#point", move)
    expect(page.locator("#answer")).to_contain_text("+")
    before = page.inner_text("#answer")
    page.wait_for_function(
        "result => localStorage.miai.includes(`RE[${result}]`)", arg=before.split()[0]
    )
    click(page, "e5")
    expect(page.locator("#answer")).not_to_have_text(before)


def test_a_game_is_downloaded_with_its_players_and_its_result(page):
    page.click("#resign")
    expect(page.locator("#answer")).to_have_text("black resigns.")
    with page.expect_download() as download:
        page.click("#download")
    (game,) = miai.games(download.value.path())
    assert [game.get(name) for name in ("PB", "PW", "RE")] == ["Human", "miai level 10", "W+R"]
    upload(page, b"(;SZ[9];B[aa];W[aa])")
    expect(page.locator("#answer")).to_contain_text("move 2: white can't play a9")
    expect(page.locator("#status")).to_contain_text("Move 1")


def test_asking_about_a_file_and_walking_the_proof(page):
    upload(page, NET.encode("utf-16"))
    expect(page.locator("#comment")).to_have_text("<script>alert(1)</script>")
    assert page.locator("img").count() == 0
    page.select_option("#mode", "ask")
    click(page, "c6")
    expect(page.locator("#answer")).to_contain_text("c6 can be captured, at")
    expect(page.locator("#certainty")).to_have_class("proved")
    page.click("#proof")
    expect(page.locator("#comment")).to_contain_text("Proved: ")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#status")).to_contain_text("Move 1, white")
    page.click("#leave")
    expect(page.locator("#status")).to_contain_text("Move 0")
    page.click("#restore")
    expect(page.locator("#comment")).to_be_empty()
    page.click("#library")
    expect(page.locator("#answer")).to_have_text("The library is turned off.")


def test_overlays_variations_and_the_download(page):
    upload(page, (EXAMPLES / "game.sgf").read_bytes())
    expect(page.locator("#status")).to_contain_text("Move 155")
    for overlay in ("groups", "paths", "eyes", "moyo", "territory", "patterns", "endgame"):
        with page.expect_response("**/job") as response:
            page.click(f"[value={overlay}]")
        assert "<svg" in response.value.json()["svg"]
    expect(page.locator(".thermograph").first).to_be_visible()
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    enter(page, "#point", "k10")
    page.click("#back")
    expect(page.locator("#branches button")).to_have_count(2)
    with page.expect_download() as download:
        page.click("#download")
    (game,) = miai.games(download.value.path())
    assert len(game) == 155 and game.position(variation=[1]).last_move == "k10"


def test_a_wrong_move_in_a_problem_is_refuted(page):
    upload(page, (EXAMPLES / "problems.sgf").read_bytes())
    expect(page.locator("#which")).to_have_text("1 of 2")
    expect(page.locator("#mode")).to_have_value("try")
    enter(page, "#point", "a9")
    expect(page.locator("#answer")).to_have_text("Black to kill. That fails.")
    expect(page.locator("circle.last")).to_have_attribute("data-point", "b9")
    page.click("#first")
    enter(page, "#point", "b9")
    expect(page.locator("#answer")).to_have_text("Black to kill. Right so far.")


def test_a_looping_goal_is_cancelled(page):
    enter(page, "#goal", "repeat, fail")
    page.click("#cancel")
    expect(page.locator("#working")).to_be_hidden()
    enter(page, "#goal", "adjacent(a1, P)")
    expect(page.locator("#answer")).to_contain_text("P = a2")


def test_a_bad_file_loses_nothing_and_a_restart_no_game(browser):
    with browser.new_context(viewport={"width": 375, "height": 700}) as context:
        page = context.new_page()
        with serving("--port", "0", "--board", "torus:7", "--play", "c3") as url:
            page.goto(url)
            expect(page.locator("#status")).to_contain_text("Move 1")
            enter(page, "#point", "d4")
            upload(page, b"(;SZ[9]AB[zz])")
            expect(page.locator("#answer")).to_contain_text("[zz] is not a point")
        with serving("--port", str(urlsplit(url).port)):
            page.reload()
            expect(page.locator("#status")).to_contain_text("Move 2")
        assert page.evaluate("document.documentElement.scrollWidth") <= 375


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
