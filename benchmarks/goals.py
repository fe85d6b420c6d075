"""Goals that rules state, in fights from 19×19 games; and whole small boards.

Usage: python benchmarks/goals.py GAMES.zip [FIRST_GAME]

The fights are at moves 80, 120 and 150. "Captures A or B" is asked of two chains of three liberties
or fewer that touch one enemy chain or share a liberty. "Connects or lives" is asked of a chain with
little room, and a friend that is near it.
"""

import statistics
import sys
import time
from collections.abc import Iterator
from random import Random

from measuring import forget, records, report

import miai
from bridge.query import query

GAMES = 25
WEAK_PAIR = """liberties(A, _M), _M =< 3, stone(A, Own), opponent(Own, Foe),
    (touches(A, _E), touches(_E, B) ; liberty(A, _P), liberty(B, _P), stone(B, Own)),
    A @< B, liberties(B, _N), _N =< 3"""
SHUT_IN = """chain(A, Own), liberties(A, _N), _N =< 5, elbow_room(A, _R), _R =< 25,
    near(A, B), liberties(B, _M), _M > _N"""
EITHER = "\\+ stone(A, Own) ; \\+ stone(B, Own)"
KINDS = {
    "Captures A or B": (WEAK_PAIR, f"forces(Foe, ({EITHER}), _)"),
    "The same, called back": (WEAK_PAIR, f"forces(Foe, call(({EITHER})), _)"),
    "Connects or lives": (SHUT_IN, "forces(Own, (connected(A, B) ; alive(A)), _)"),
}


def fights(archive: str, start: int, choice: str) -> Iterator[tuple[miai.Position, dict[str, str]]]:
    random = Random(start)
    for game in map(miai.read, records(archive, start, GAMES)):
        for position in map(game.position, (80, 120, 150)):
            if found := position.query(choice, library=False).answers:
                yield position, random.choice(found)


def measure(archive: str, start: int, kind: str) -> None:
    choice, goal = KINDS[kind]
    times, results = [], []
    for position, given in fights(archive, start, choice):
        forget(position)
        begun = time.perf_counter()
        results.append(position.query(goal, library=False, workers=1, **given))
        times.append(time.perf_counter() - begun)
    proved = [bool(result) for result in results if result.certainty == "proved"]
    report(
        f"{kind}, {len(results)}",
        f"median {statistics.median(times) * 1e3:.1f} ms; {len(proved)} proved, {sum(proved)} of"
        f" them yes; {sum(result.nodes for result in results) / sum(times):,.0f} nodes a second",
    )


def empty_boards() -> None:
    for board in "3", "3x4", "4", "5":
        start = time.perf_counter()
        result = miai.Position(board, komi=0).query("best_play(Lead, _)", seconds=60)
        lead, taken = result.answers[0]["Lead"], time.perf_counter() - start
        report(f"The empty board {board}", f"{lead:g}, {result.certainty}, in {taken:.2f} s")


if __name__ == "__main__":
    query.CALL_COST = 0  # so that only real nodes are counted
    for kind in KINDS:
        measure(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 3000, kind)
    empty_boards()
