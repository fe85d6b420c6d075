"""How far apart the levels are, and what the rules' knowledge adds to the search.

Usage: python benchmarks/levels.py GAMES
"""

import sys
from itertools import cycle, islice

from measuring import Chooser, has_ended, play_out, report

import miai

QUICK = 0.01  # seconds


def won(board: int, games: int, first: Chooser, second: Chooser) -> float:
    points = 0.0
    for side in islice(cycle(["black", "white"]), games):
        end = play_out(miai.Position(board, komi=7), side, first, second)
        if not has_ended(end):
            points += end.to_play != side
        else:
            lead = end.score(library=False).score
            points += (lead > 0) == (side == "black") if lead else 0.5
    return points


def player(level: int, seed: int, seconds: float = 60, *, knowledge: bool = True) -> Chooser:
    chosen = miai.Player(level, seconds, seed=seed, knowledge=knowledge, library=False)
    return lambda position: chosen.advise(position).move


if __name__ == "__main__":
    games = int(sys.argv[1])
    steps = [won(9, games, player(level + 1, 1), player(level, 2)) for level in range(1, 9)]
    report(f"Of {games} games on 9×9, levels 2 to 9 win from the level below", str(steps)[1:-1])
    wins = won(13, 5 * games, player(5, 1), player(5, 2, knowledge=False))
    report("Level 5 on 13×13, against `--no-knowledge`", f"{wins:g} of {5 * games}")
    wins = won(13, 5 * games, player(10, 1, QUICK), player(10, 2, QUICK, knowledge=False))
    report(f"On 13×13 at {QUICK} s a move, against `--no-knowledge`", f"{wins:g} of {5 * games}")
