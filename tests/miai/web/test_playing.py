"""Playing on the page, in Chromium."""

import json
from urllib.parse import urlsplit

from browsing import (
    click,
    download,
    enter,
    new_game,
    opened,
    play,
    read_by_sgfmill,
    serving,
    shows,
    upload,
)
from playwright.sync_api import expect

import miai

WALLS = "c1 d1 c2 d2 c3 d3 c4 d4 c5 d5 pass a3 pass pass"


def test_miai_answers_on_round_go_and_undo_takes_back_both_moves(page):
    new_game(page, "round:9", "white")
    click(page, "a5")
    shows(page, "#status", "Move 2")
    shows(page, "#status", "Your turn")
    page.click("#undo")
    shows(page, "#status", "Move 0")
    assert len(next(iter(miai.games(download(page))))) == 0


def test_moves_that_were_taken_back_are_not_downloaded(page):
    new_game(page, "9")
    play(page, "c3 d4")
    page.click("#undo")
    play(page, "e5 f6")
    shows(page, "#status", "Move 3, f6")
    assert read_by_sgfmill(page)[1] == [("b", (2, 2)), ("w", (4, 4)), ("b", (5, 5))]


def test_a_count_is_corrected_and_the_correction_is_kept(page):
    new_game(page, "5")
    play(page, WALLS)
    shows(page, "#message", "White wins by 2.5 points. Click")
    expect(page.locator("#board .dead")).to_have_attribute("data-point", "a3")
    expect(page.locator("#answer tr").last).to_have_text("Total1517.5")
    click(page, "a3")
    shows(page, "#message", "White wins by 13.5 points. Click")
    assert read_by_sgfmill(page)[0].get_root().get("RE") == "W+13.5"
    page.reload()
    shows(page, "#message", "White wins by 13.5")


def test_a_resignation_is_kept_with_the_players(page):
    page.click("#resign")
    shows(page, "#message", "Black resigns. White wins.")
    page.reload()
    shows(page, "#status", "The game is over")
    root = read_by_sgfmill(page)[0].get_root()
    assert [root.get(name) for name in ("PB", "PW", "RE")] == ["Human", "miai level 10", "W+R"]


def test_nothing_stops_a_slow_engine_or_plays_its_colour(page):
    new_game(page, "9", "white")
    held = []

    def hold(route):
        is_engine = not held and route.request.post_data_json["job"] == "advice"
        return held.append(route) if is_engine else route.continue_()

    page.route("**/job", hold)
    play(page, "e5")
    shows(page, "#status", "miai is thinking")
    page.click("#count")
    shows(page, "#message", "If the game ended now")
    page.keyboard.press("ArrowLeft")
    click(page, "c3")
    shows(page, "#message", "It is miai's turn.")
    held[0].continue_()
    shows(page, "#status", "Move 2")
    shows(page, "#status", "Your turn")


def test_a_double_click_passes_once(page):
    new_game(page, "9")
    page.dblclick("#pass")
    play(page, "e5")
    shows(page, "#status", "Move 2, e5")


def test_two_tabs_keep_a_game_each(page, address):
    new_game(page, "9")
    play(page, "c3")
    shows(page, "#status", "Move 1")
    other = opened(page.context, address)
    play(other, "d4 e5")
    shows(other, "#status", "Move 3, e5")
    play(page, "g7")
    shows(page, "#status", "Move 2, g7")
    for tab, status in ((other, "Move 3, e5"), (page, "Move 2, g7")):
        tab.reload()
        shows(tab, "#status", status)
    page.click("#games")
    page.get_by_text("3 moves").click()
    shows(page, "#status", "Move 3, e5")


def test_the_games_that_version_0_3_kept_are_listed(page):
    kept = {"games": ["(;SZ[9];B[cc];W[dd])"], "index": 0, "path": [0, 0], "engine": "", "level": 3}
    kept["before"] = kept | {"games": ["(;SZ[13];B[cc])"], "path": [0]}
    page.evaluate("kept => localStorage.miai = kept", json.dumps(kept))
    page.reload()
    shows(page, "#status", "Move 2 of 2, d6")
    page.click("#games")
    expect(page.locator("#list li")).to_have_count(3)


def test_a_record_is_played_on_against_miai(page):
    upload(page, "(;SZ[9]RE[B+R];B[cc];W[gg];B[cg])")
    shows(page, "#status", "Move 3 of 3")
    page.click("#back")
    page.click("#continue")
    shows(page, "#status", "Move 2, g3. Your turn")
    play(page, "e5")
    shows(page, "#status", "Move 4")
    assert read_by_sgfmill(page)[1][2] == ("b", (4, 4))


def test_a_board_is_edited_and_does_not_stick(page):
    new_game(page, "3", button="edit")
    for names in ("b2", "a1 c3", "Top a3"):
        enter(page, "#names", names)
    page.click("#play-on-it")
    expect(page.locator("#board circle[data-point=top]")).to_be_attached()
    play(page, "top")
    shows(page, "#status", "Move 1")
    (game,) = miai.games(download(page))
    assert game.position().query("adjacent(a1, c3), \\+ point(b2)").answers == [{}]
    new_game(page, "3")
    play(page, "b2")
    shows(page, "#status", "Move 1, b2")


def test_a_phone_loses_nothing_to_a_bad_file_or_a_restart(browser):
    with browser.new_context(viewport={"width": 375, "height": 700}) as context:
        with serving("--port", "0", "--board", "torus:7", "--play", "c3") as url:
            page = opened(context, url)
            play(page, "d4")
            upload(page, "(;SZ[9]AB[zz])")
            shows(page, "#message", "[zz] is not a point")
            expect(page.locator("#message")).to_be_in_viewport()
        with serving("--port", str(urlsplit(url).port)):
            page.reload()
            shows(page, "#status", "Move 2")
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
