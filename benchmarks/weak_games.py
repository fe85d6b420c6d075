"""Counting games between weak players, which end in untidy positions.

Usage: python benchmarks/weak_games.py SIZE GAMES [SEED]

GNU Go at level 1 plays miai at levels 1 to 3, by Chinese rules. The true score is taken to be GNU
Go's, after it has played on for both sides until the dead stones are off.
"""

import sys
from contextlib import closing

from measuring import GNU_GO, moves_of, play_out, report

import miai
from miai.playing.matches import Engine, set_up

COMMAND = f"{GNU_GO} --mode gtp --chinese-rules --positional-superko --never-resign"


def weak_game(size: int, seed: int) -> miai.Position:
    position, player = miai.Position(size), miai.Player(1 + seed % 3, seed=seed, library=False)
    with closing(Engine(f"{COMMAND} --level 1 --seed {seed}")) as gnu_go:
        return play_out(
            position,
            ("black", "white")[seed % 2],
            lambda here: player.advise(here).move.replace("resign", "pass"),
            moves_of(gnu_go, position),
        )


def played_out(end: miai.Position) -> float:
    with closing(Engine(f"{COMMAND} --capture-all-dead --seed 1")) as gnu_go:
        set_up(gnu_go, end)
        sides, passes = [end.to_play, end.undo().to_play], 0
        while passes < 2:
            passes = (passes + 1) * (gnu_go.send(f"genmove {sides[0]}") == "PASS")
            sides.reverse()
        winner, _, points = gnu_go.send("final_score").partition("+")
    return float(points or 0) * (-1) ** (winner == "W")


if __name__ == "__main__":
    size, games, first = map(int, [*sys.argv[1:], "1"][:3])
    ends = [weak_game(size, seed) for seed in range(first, first + games)]
    errors = [abs(end.score(library=False).score - played_out(end)) for end in ends]
    counts = (sum(error <= most for error in errors) for most in (0, 1, 5))
    figure = "{} exact, {} within 1, {} within 5".format(*counts)
    report(f"{games} weak games on {size}×{size}", figure)
