"""What remembering results saves. Usage: python benchmarks/memory.py GAMES.zip [GAMES]"""

import pickle
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measuring import forget, records, report, seconds

import miai
from bridge.library.library import library_at
from bridge.library.readings import readings_on
from graphboard.board.families import cell_name
from graphboard.proof.goals import Question

STATUS = "chain(X, _), (safe(X) -> S = safe ; captured(X) -> S = captured ; S = unsettled)"
LEARNING_NODES = 3_000  # for each question that the library is filled from
AGAIN = """
import miai, pickle, sys, time
miai.Position(19, white="a1").query("capturable(a1, _)", library=sys.argv[1] + "-warm")
for position, stone in pickle.load(sys.stdin.buffer):
    start = time.perf_counter()
    position.query("capturable(X, _)", X=stone, library=sys.argv[2] == "on" and sys.argv[1])
    print(time.perf_counter() - start)
"""


def whole_game(game: miai.Game) -> None:
    """Starting afresh is slow, so that is done for only some of the moves."""

    def status(position: miai.Position) -> list[dict[str, str]]:
        return position.query(STATUS, library=False, workers=1).answers

    positions, start = list(game.positions()), time.perf_counter()
    kept = list(map(status, positions))
    following, start = (time.perf_counter() - start) / len(positions), time.perf_counter()
    pairs = []
    for position, answers in (some := list(zip(positions, kept, strict=True))[::5]):
        forget(position)
        pairs += zip(answers, status(position), strict=True)
    afresh = (time.perf_counter() - start) / len(some)
    report(
        "Status of every chain after each move",
        f"{afresh / following:.1f} times faster, at {following:.2f} s a move;"
        f" {sum(one != other for one, other in pairs)} of {len(pairs):,} answers differ",
    )


def weak_chains(texts: list[bytes]) -> list[tuple[miai.Position, str]]:
    positions = (miai.read(text).position(move) for text in texts for move in (50, 100, 150))
    return [(p, c.stones[0]) for p in positions for c in p.chains if len(c.liberties) <= 3]


def read_all(
    questions: list[tuple[miai.Position, str]], library: Path | bool, nodes: int | None = None
) -> list[miai.Result]:
    readings_on.cache_clear()
    goal = "capturable(X, _)"
    return [p.query(goal, X=stone, library=library, nodes=nodes) for p, stone in questions]


def disguised(position: miai.Position, stone: str) -> tuple[miai.Position, str]:
    def mirror(name: str) -> str:
        x, y = divmod(position.board.number(name), 19)
        return cell_name(18 - y, x)

    return miai.Position(19, map(mirror, position.white), map(mirror, position.black)), mirror(
        stone
    )


def asked_again(texts: list[bytes], library: Path) -> None:
    questions = weak_chains(texts)
    hard = [
        disguised(*question)
        for question, result in zip(questions, read_all(questions, library), strict=True)
        if result.nodes > 10_000 and result.certainty == "proved"
    ]
    totals = {}
    for switch in ("off", "on"):
        command = [sys.executable, "-c", AGAIN, str(library), switch]
        done = subprocess.run(command, input=pickle.dumps(hard), capture_output=True, check=True)
        totals[switch] = [float(line) for line in done.stdout.split()]
    ratios = [off / on for off, on in zip(totals["off"], totals["on"], strict=True)]
    report(
        f"{len(hard)} hard readings, turned and with colours swapped, in a new process",
        f"median {statistics.median(ratios):.0f} times faster;"
        f" {sum(totals['off']) / sum(totals['on']):.1f} times in all",
    )


def curve(known: list[bytes], fresh: list[bytes], path: Path) -> None:
    """Say too where the nodes go, as only a reading that is proved can become a pattern."""
    questions, learnt = weak_chains(fresh), 0
    results = read_all(questions, False)
    nodes = sum(result.nodes for result in results)
    unproved = sum(result.nodes for result in results if result.certainty != "proved")
    report("Nodes in unseen games that go to readings with no proof", f"{unproved / nodes:.0%}")
    for games in (0, 10, 100, 1000):
        if games <= len(known):
            read_all(weak_chains(known[learnt:games]), path, LEARNING_NODES)
            learnt, copy = games, path.with_name(f"after-{games}")
            if path.exists():
                shutil.copy(path, copy)
            helped = sum(result.nodes for result in read_all(questions, copy))
            report(
                f"With the shipped library, and {games} games learnt",
                f"{helped / nodes:.0%} of the nodes",
            )


def lookup(texts: list[bytes], path: Path) -> None:
    """Fill a library from games with random stones added, and time looking up other positions."""
    generator, library = random.Random(0), library_at(path)
    games = [miai.read(text) for text in texts]

    def some_position() -> miai.Position:
        position = generator.choice(games).position(generator.randrange(60, 150))
        for _ in range(30):
            position = position.play(generator.choice(position.legal_moves()))
        return position

    def look_up() -> None:
        for position, stone in probes:
            point = position.board.number(stone)
            owner = position.colours[point]
            readings = readings_on(position.board, position.goban())
            list(readings.remembered(Question(point, point, owner, 3 - owner), "tactics", library))

    probes, taken = weak_chains(texts[:10]), []
    for size in (1_000, 10_000):
        while (library.store.value("SELECT count(*) FROM patterns") or 0) < size:
            goal = "liberties(_X, _N), _N < 4, (safe(_X) ; captured(_X)), fail"
            some_position().query(goal, seconds=0.01, library=path)
        taken.append(seconds(look_up, 3) / len(probes) * 1e6)
    report("Lookup among 1,000 and 10,000 patterns", "{:.0f} µs and {:.0f} µs".format(*taken))


if __name__ == "__main__":
    texts = list(records(sys.argv[1], 3000, int(sys.argv[2]) + 20 if sys.argv[2:] else 120))
    with tempfile.TemporaryDirectory() as folder:
        whole_game(miai.read(texts[0]))
        asked_again(texts[:10], Path(folder, "again"))
        curve(texts[20:], texts[10:20], Path(folder, "unseen"))
        lookup(texts, Path(folder, "lookup"))
