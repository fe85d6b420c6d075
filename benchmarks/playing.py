"""The player's speed, and the page's. Usage: python benchmarks/playing.py"""

import time
from functools import partial

from measuring import EXAMPLE, page, report, resident, seconds

import miai


def playouts(size: int) -> None:
    players = (miai.Player(seconds=1, threads=threads, knowledge=False) for threads in (1, 2))
    one, two = (player.advise(miai.Position(size)).playouts for player in players)
    report(f"Lines a second, {size}×{size}", f"{one:,}; {two / one:.2f} times on two threads")


def pondering() -> None:
    """The tree is full within half a minute, and then grows no more."""
    player, position, sizes = miai.Player(knowledge=False), miai.Position(7), []
    player.ponder(position)
    for _ in range(3):
        time.sleep(12)
        games = sum(variation.visits for variation in player.variations(position))
        sizes.append(f"{resident():.0f} MB at {games:,} lines")
    player.rest()
    report("Pondering", "; ".join(sizes))


def requests() -> None:
    state = {"sgf": EXAMPLE.read_text(), "path": [0] * 120}
    with page() as post:
        taken = seconds(partial(post, "/view", state, play="k1"), 9)
        report("A move on the page", f"{taken * 1e3:.0f} ms")
        for name in ("groups", "eyes", "moyo", "territory"):
            taken = seconds(partial(post, "/job", state, job="overlay", argument=name), 3)
            report(f"The overlay of {name}", f"{taken * 1e3:.0f} ms")


if __name__ == "__main__":
    playouts(9)
    playouts(19)
    requests()
    pondering()
