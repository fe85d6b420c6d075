"""Studying records and trying problems on the page, in Chromium."""

from browsing import NET, click, download, enter, play, shows, upload
from playwright.sync_api import expect
from samples import EXAMPLES

import miai

THREE = "SZ[9]AW[ab][bb][cb][db][da]AB[ac][bc][cc][dc][ec][eb][ea]PL[B]"


def test_a_stone_is_asked_about_and_the_proof_is_played_against(page):
    upload(page, NET.encode("utf-16"))
    shows(page, "#status", "Problem 1")
    page.click("#to-study")
    expect(page.locator("#comment")).to_have_text("<script>alert(1)</script>")
    assert page.locator("img").count() == 0
    upload(page, f"(;{THREE}RE[B+R];B[gg];W[gh];B[hg];W[fg])")
    shows(page, "#status", "Move 4 of 4")
    click(page, "b8")
    shows(page, "#message", "The group at b8 is unsettled")
    shows(page, "#answer", "b9")
    page.get_by_text("Try it out").first.click()
    shows(page, "#status", "Black to kill.")
    play(page, "a9")
    shows(page, "#message", "Wrong.")
    page.get_by_text("Back to the game").click()
    shows(page, "#status", "Move 4 of 4")


def test_overlays_variations_and_the_download(page):
    upload(page, (EXAMPLES / "game.sgf").read_bytes())
    shows(page, "#status", "Move 155")
    for overlay in ("groups", "eyes", "territory"):
        with page.expect_response("**/job"):
            page.click(f"[value={overlay}]")
        shows(page, "#answer", "Proved")
        expect(page.locator(".region").first).to_be_attached()
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    play(page, "k10")
    expect(page.locator("#variations button")).to_have_count(2)
    (game,) = miai.games(download(page))
    assert len(game) == 155 and game.position(variation=[1]).last_move == "k10"


def test_marks_and_a_long_comment_leave_the_controls_in_view(page):
    upload(page, f"(;SZ[9]EV[Club night];B[cc];W[dd];B[ee]LB[aa:Q]TR[cc]C[{'word ' * 3000}])")
    shows(page, "#board", "△")
    shows(page, "#board", "Q")
    shows(page, "#about", "Club night")
    expect(page.locator("#slider")).to_be_in_viewport()
    enter(page, "#number", "1")
    shows(page, "#status", "Move 1 of 3")


def test_a_mistake_of_a_review_is_tried_as_a_problem(page):
    upload(page, (EXAMPLES / "lesson.sgf").read_bytes())
    shows(page, "#status", " of ")
    page.click("#review")
    page.locator("#mistakes button", has_text="missed the kill").click()
    expect(page.locator("#graph svg")).to_be_visible()
    better = page.locator(".ring").first.get_attribute("data-ring")
    page.get_by_text("Try it as a problem").click()
    shows(page, "#status", " to ")
    play(page, better)
    expect(page.locator("#message")).to_have_class("right")


def test_a_book_is_followed_and_progress_is_kept(page):
    book = f"(;{THREE}(;B[ba]C[Correct])(;B[aa];W[ba]C[White lives]))"
    upload(page, book * 2)
    shows(page, "#status", "Problem 1 of 2. Black to kill.")
    play(page, "a9")
    shows(page, "#message", "Wrong.")
    shows(page, "#answer", "White lives")
    page.click("#take-back")
    play(page, "c9")  # which the book lacks
    shows(page, "#message", "Wrong.")
    expect(page.locator("circle.last")).to_have_attribute("data-point", "b9")
    page.click("#again")
    page.click("#clue")
    expect(page.locator("[data-ring=b9]")).to_be_attached()
    assert page.locator(".ring").count() > 1
    play(page, "b9")
    shows(page, "#message", "Solved.")
    page.reload()
    shows(page, "#progress", "1 of 2 solved.")


def test_a_book_that_is_proved_wrong_is_said_to_be(page):
    upload(page, f"(;{THREE}C[Black to kill]MA[bb](;B[aa]C[Correct]))")
    shows(page, "#status", "Black to kill.")
    play(page, "a9")
    shows(page, "#answer", "miai proves otherwise")


def test_a_looping_goal_is_cancelled(page):
    page.click("#to-study")
    page.click("#expert summary")
    enter(page, "#goal", "repeat, fail")
    page.click("#cancel")
    expect(page.locator("#working")).to_be_hidden()
    enter(page, "#goal", "adjacent(a1, P)")
    shows(page, "#answer", "P = a2")
    page.get_by_text("Look up").click()
    shows(page, "#message", "The library is turned off.")
