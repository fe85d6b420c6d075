"""The last 30 moves of GNU Go's own games, played out against it from both sides.

Usage: python benchmarks/last_moves.py SIZE GAMES [SECONDS]

miai plays `endgame`'s move and then, if it is given SECONDS, the player's.
Its gain is the mean, over its two sides, of its lead. So the state of the game cancels out.
"""

import statistics
import sys
from collections.abc import Callable
from contextlib import closing

from measuring import GNU_GO, report

import miai
from miai.playing.matches import Engine, set_up

Chooser = Callable[[miai.Position], str]


def finish(position: miai.Position, gnu_go: Engine, own: dict[str, Chooser]) -> miai.Position:
    set_up(gnu_go, position)
    while [move for _, move in position.moves[-2:]] != ["pass", "pass"]:
        side = position.to_play
        if side in own:
            gnu_go.send(f"play {side} {(move := own[side](position))}")
        else:
            move = gnu_go.send(f"genmove {side}").lower()
        position = position.play([move])
    return position


def lead(end: miai.Position, gnu_go: Engine) -> float:
    """Both sides' results are counted with GNU Go's dead stones."""
    return end.score(gnu_go.send("final_status_list dead").split(), library=False).score


def measure(size: int, games: int, seconds: float | None = None) -> None:
    player = miai.Player(seconds=seconds, library=False)

    def play(position: miai.Position) -> str:
        advice = player.advise(position)
        return advice.variations[0].line[0] if advice.move == "resign" else advice.move

    ways: dict[str, Chooser] = {"`endgame`": lambda p: p.endgame(library=False).move}
    ways |= {"the player": play} if seconds else {}
    gains: dict[str, list[float]] = {name: [] for name in ways}
    for seed in range(1, games + 1):
        command = f"{GNU_GO} --mode gtp --chinese-rules --positional-superko --never-resign"
        with closing(Engine(f"{command} --seed {seed}")) as gnu_go:
            start = finish(miai.Position(size), gnu_go, {})
            for _ in range(32):
                start = start.undo()
            for name, way in ways.items():
                black, white = (
                    lead(finish(start, gnu_go, {side: way}), gnu_go) for side in ("black", "white")
                )
                gains[name].append((black - white) / 2)
                print(f"game {seed}, {name}: {gains[name][-1]:+g}", file=sys.stderr)
    for name, points in gains.items():
        spread = statistics.stdev(points) / len(points) ** 0.5
        mean, median = statistics.mean(points), statistics.median(points)
        figure = f"{mean:+.1f} ± {spread:.1f} points, median {median:+g}"
        report(f"The last 30 moves of {games} games on {size}×{size}, by {name}", figure)


if __name__ == "__main__":
    measure(int(sys.argv[1]), int(sys.argv[2]), *map(float, sys.argv[3:]))
