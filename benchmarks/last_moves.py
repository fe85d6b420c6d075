"""The last 30 moves of counted 19×19 games, played out against GNU Go from both sides.

Usage: python benchmarks/last_moves.py GAMES.zip GAMES [SECONDS]

miai plays `endgame`'s move or, if it is given SECONDS, the player's.
Its gain is the mean, over its two sides, of its lead. So the state of the game cancels out.
"""

import statistics
import sys
from contextlib import closing
from itertools import islice

from measuring import GNU_GO, Chooser, moves_of, play_out, records, report

import miai
from miai.playing.matches import Engine

COMMAND = f"{GNU_GO} --mode gtp --chinese-rules --positional-superko --never-resign --seed 1"
LAST_MOVES = 30


def lead(position: miai.Position, own_side: str, choose: Chooser) -> float:
    """Play to the end, and count with GNU Go's dead stones."""
    with closing(Engine(COMMAND)) as gnu_go:
        position = play_out(position, own_side, choose, moves_of(gnu_go, position))
        return position.score(gnu_go.send("final_status_list dead").split(), library=False).score


def measure(archive: str, count: int, seconds: float | None) -> None:
    player = miai.Player(seconds=seconds, library=False)

    def choose(position: miai.Position) -> str:
        if not seconds:
            return position.endgame(library=False).move
        advice = player.advise(position)
        return advice.variations[0].line[0] if advice.move == "resign" else advice.move

    games = (miai.read(text, ruleset="chinese") for text in records(archive, 4000, -1))
    gains = []
    for game in islice((g for g in games if (g.get("RE") or "").endswith(".5")), count):
        start = game.position(len(game) - LAST_MOVES)
        gains.append((lead(start, "black", choose) - lead(start, "white", choose)) / 2)
        print(f"{gains[-1]:+g}", end=" ", file=sys.stderr, flush=True)
    spread = statistics.stdev(gains) / count**0.5
    figure = f"{statistics.mean(gains):+.1f} ± {spread:.1f}, median {statistics.median(gains):+g}"
    name = "the player" if seconds else "`endgame`"
    report(f"Points gained in the last {LAST_MOVES} moves of {count} games, by {name}", figure)


if __name__ == "__main__":
    measure(sys.argv[1], int(sys.argv[2]), float(sys.argv[3]) if sys.argv[3:] else None)
