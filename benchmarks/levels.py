"""How far apart the levels are, and what the rules' knowledge adds to the search.

Usage: python benchmarks/levels.py GAMES
"""

import math
import sys

from measuring import report

import miai


def won(board: int, games: int, first: miai.Player, second: miai.Player) -> float:
    points = 0.0
    for number in range(games):
        position, passes = miai.Position(board, komi=7), 0
        players = dict(zip(("black", "white"), (first, second)[:: (-1) ** number], strict=True))
        while passes < 2 and len(position.moves) < 2 * len(position.board):
            if (move := players[position.to_play].advise(position).move) == "resign":
                lead = math.inf if position.to_play == "white" else -math.inf
                break
            position, passes = position.play([move]), (passes + 1) * (move == "pass")
        else:
            lead = position.score(library=False).score
        points += 0.5 if not lead else (lead > 0) == (number % 2 == 0)
    return points


def player(level: int, seed: int, *, knowledge: bool = True) -> miai.Player:
    return miai.Player(level, 60, seed=seed, knowledge=knowledge, library=False)


if __name__ == "__main__":
    games = int(sys.argv[1])
    steps = [won(9, games, player(level + 1, 1), player(level, 2)) for level in range(1, 9)]
    report(f"Of {games} games on 9×9, levels 2 to 9 win from the level below", str(steps)[1:-1])
    wins = won(13, 5 * games, player(5, 1), player(5, 2, knowledge=False))
    report("Level 5 on 13×13, against `--no-knowledge`", f"{wins:g} of {5 * games}")
