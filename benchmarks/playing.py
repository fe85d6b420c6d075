"""The player's speed, and the page's. Usage: python benchmarks/playing.py"""

import json
import subprocess
import sys
import time
from functools import partial
from http.client import HTTPConnection
from urllib.parse import urlsplit

from measuring import EXAMPLE, report, seconds

import miai


def playouts(size: int) -> None:
    players = (miai.Player(seconds=1, threads=threads, knowledge=False) for threads in (1, 2))
    one, two = (player.advise(miai.Position(size)).playouts for player in players)
    report(f"Playouts a second, {size}×{size}", f"{one:,}; {two / one:.2f} times on two threads")


def page() -> None:
    state = {"sgf": EXAMPLE.read_text(), "path": [0] * 120}
    command = [sys.executable, "-m", "miai", "serve", "--port", "0", "--no-library"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        connection = HTTPConnection(urlsplit(server.stdout.readline()).netloc)

        def post(path: str, **request: str) -> None:
            connection.request("POST", path, json.dumps(state | request))
            assert "svg" in json.load(connection.getresponse())

        time.sleep(2)  # for the first worker to start
        report(
            "A move on the page", f"{seconds(partial(post, '/view', play='k1'), 9) * 1e3:.0f} ms"
        )
        for name in ("groups", "paths", "eyes", "moyo", "territory"):
            taken = seconds(partial(post, "/job", job="overlay", argument=name), 3)
            report(f"The overlay of {name}", f"{taken * 1e3:.0f} ms")
        server.terminate()


if __name__ == "__main__":
    playouts(9)
    playouts(19)
    page()
