"""What a user does on the page."""

import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect
from sgfmill import sgf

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


def opened(context, address):
    page = context.new_page()
    page.goto(address)
    shows(page, "#status", "Move")
    return page


def shows(page, where, text):
    expect(page.locator(where)).to_contain_text(text)


def upload(page, data):
    data = data.encode() if isinstance(data, str) else data
    page.set_input_files("#file", {"name": "a.sgf", "mimeType": "text/plain", "buffer": data})


def enter(page, field, text):
    page.fill(field, text)
    page.press(field, "Enter")


def play(page, moves):
    for move in moves.split():
        enter(page, "#point", move)


def click(page, point):
    box = page.locator(f"#board circle[data-point={point}]").first.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def new_game(page, board, engine="", button="start"):
    page.click("#new")
    page.fill("[name=board]", board)
    page.fill("[name=level]", "2")
    page.select_option("[name=engine]", engine)
    with page.expect_response("**/view" if button == "start" else "**/graph"):
        page.click(f"[value={button}]")


def download(page):
    with page.expect_download() as saving:
        page.click("#download")
    return saving.value.path()


def read_by_sgfmill(page):
    """Return the game that is downloaded, and the moves of its main line."""
    game = sgf.Sgf_game.from_bytes(download(page).read_bytes())
    moves = [node.get_move() for node in game.get_main_sequence()]
    return game, [move for move in moves if move[0]]
