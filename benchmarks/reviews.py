"""Reviewing and mining professional games, on one core with no library.

Usage: python benchmarks/reviews.py GAMES.zip [GAMES]

A mistake is planted where a game's move saved or took at least five stones, as reading finds: the
game is cut off there, with a quiet move elsewhere and one more by the opponent.
"""

import statistics
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import records, report

import miai
from miai.problems.problem import Problem, ProblemBudget
from miai.reviews import reading
from miai.reviews.chances import turns
from miai.reviews.mistakes import Mistake, mistakes
from miai.reviews.reviewing import review

OPTIONS = {"library": False, "workers": 1}
LEAST_STONES = 5
NEEDED = """
    to_play(_Side), distinct(X, ( adjacent(Move, _P), ( liberty(X, _P) ; chain_stone(X, _P) ) )),
    aggregate_all(count, chain_stone(X, _), _Size), _Size >= Least,
    (   liberties(X, _N), _N < 4,
        ( stone(X, _Side) -> best(capturable(X, _)), escapes(X, Move)
        ; best(escapes(X, _)), capturable(X, Move) )
    ;   elbow_room(X, _Room), _Room < 20, main_stones(X, _Group),
        ( stone(X, _Side) -> best(kills(_Group, _)), lives(_Group, Move)
        ; best(lives(_Group, _)), kills(_Group, Move) )
    )"""


def holds(mistake: Mistake) -> bool:
    """Say whether a finding stands at ten times the budget."""
    if not mistake.chance:
        return mistake.certainty == "proved"
    first = mistake.chance.problem
    budget = ProblemBudget(OPTIONS, nodes=10 * reading.NODES)
    problem = Problem(first.position, first.goal, first.targets, budget, fight=first.fight)
    return bool(reading.chance_of(problem, mistake.played))


def planted(game: miai.Game) -> Iterator[list[miai.Position]]:
    positions = list(game.positions())
    for number in range(40, len(positions) - 1):
        position, move = positions[number], positions[number + 1].last_move
        given = {"Move": move, "Least": LEAST_STONES, **OPTIONS}
        looks = (position.query(f"once(({NEEDED}))", nodes=n, **given) for n in (2_000, 50_000))
        if move != "pass" and all(looks):
            board, near = position.board, {position.board.number(move)}
            for _ in range(8):
                near |= board.rim(near)
            quiet = [
                name
                for point, name in enumerate(board.names)
                if point not in near and len(board.adjacency[point]) < 4
                if not any(position.colours[p] for p in (point, *board.adjacency[point]))
            ]
            if len(quiet) > 8:
                wrong = position.play([quiet[0]])
                yield [*positions[number - 10 : number + 1], wrong, wrong.play([quiet[-1]])]


if __name__ == "__main__":
    texts = list(records(sys.argv[1], 5000, 200))[: int(sys.argv[2]) if sys.argv[2:] else 10]
    games, found, times = [miai.read(text) for text in texts], [], []
    for game in games:
        start = time.perf_counter()
        found += review(game, OPTIONS).mistakes
        times.append((time.perf_counter() - start) * 250 / len(game))
    report(
        "A review, for 250 moves",
        f"median {statistics.median(times):.1f} s, most {max(times):.1f} s",
    )
    proved = sum(mistake.certainty == "proved" for mistake in found)
    figure = f"{len(found)}, of which {proved} proved; {sum(map(holds, found))} hold"
    report(f"Findings in {len(games)} games, and at ten times the budget", figure)
    cuts = [cut for game in games for cut in planted(game)]
    hits = sum(any(m.move_number == 11 for m in mistakes(list(turns(c)), OPTIONS)) for c in cuts)
    report("Planted mistakes that are found at the right move", f"{hits} of {len(cuts)}")
    with TemporaryDirectory() as folder:
        for number, text in enumerate(texts):
            Path(folder, f"{number}.sgf").write_bytes(text)
        start = time.perf_counter()
        mined = [row["sgf"] for row in miai.mine(folder, **OPTIONS) if "sgf" in row]
        taken = time.perf_counter() - start
        Path(folder, "mined.sgf").write_text("".join(mined))
        verified = sum(
            r["verdict"] == "verified" for r in miai.check(Path(folder, "mined.sgf"), **OPTIONS)
        )
    report(
        f"Problems mined from {len(games)} games",
        f"{len(mined)} in {taken:.0f} s; {verified} verified",
    )
