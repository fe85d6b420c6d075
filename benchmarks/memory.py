"""What remembering results saves. Usage: python benchmarks/memory.py GAMES.zip"""

import pickle
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from measuring import MIAI, forget, records, report, seconds

import miai
from bridge.library.library import library_at
from bridge.library.readings import has_no_ko, readings_on
from graphboard.board.families import cell_name
from graphboard.proof.goals import Question
from graphboard.search.effort import Effort

STATUS = "chain(X, _), (safe(X) -> S = safe ; captured(X) -> S = captured ; S = unsettled)"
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


def read_all(questions: list[tuple[miai.Position, str]], library: Path) -> list[miai.Result]:
    readings_on.cache_clear()
    return [p.query("capturable(X, _)", X=stone, library=library) for p, stone in questions]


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


def lookup(texts: list[bytes], path: Path) -> None:
    """Fill a library from games with random stones added, and time looking up other positions."""
    generator, library = random.Random(0), library_at(path)
    games = [miai.read(text) for text in texts]

    def learn_a_position() -> None:
        """Every proof is kept, however short, as there must be so many."""
        position = generator.choice(games).position(generator.randrange(60, 150))
        for _ in range(60):
            with suppress(miai.IllegalMove):
                position = position.play(generator.choice(position.board.names))
        readings = readings_on(position.board, goban := position.goban())
        for (stone, *_), liberties in goban.chains():
            for mover in (1, 2) if len(liberties) < 5 else ():
                question = Question(stone, stone, position.colours[stone], mover)
                if has_no_ko(reading := readings.reader.read(question, Effort(40))):
                    readings.learn(question, reading, "tactics", library)
        library.flush()

    def look_up(probes: list[tuple[miai.Position, str]]) -> None:
        for position, stone in probes:
            point = position.board.number(stone)
            owner = position.colours[point]
            readings = readings_on(position.board, position.goban())
            list(readings.remembered(Question(point, point, owner, 3 - owner), "tactics", library))

    earlier, fresh, taken = weak_chains(texts[:10]), weak_chains(texts[10:20]), []
    for size in (1_000, 100_000):
        while (library.store.value("SELECT count(*) FROM patterns") or 0) < size:
            learn_a_position()
        look_up(earlier)
        taken.append(seconds(partial(look_up, fresh), 1) / len(fresh) * 1e6)
        library.flush(is_last=True)
    report("Lookup among 1,000 and 100,000 patterns", "{:.0f} µs and {:.0f} µs".format(*taken))


def start_up() -> None:
    query = [*MIAI, "query", "capturable(c6, _)", "--black", "c7 d7 b6 b5", "--white", "c6 f3"]
    shipped, none = (
        seconds(partial(subprocess.run, [*query, flag], capture_output=True, check=True), 15)
        for flag in ("--shipped-library", "--no-library")
    )
    report("A cold query with the shipped library", f"{(shipped - none) * 1e3:.0f} ms more")


if __name__ == "__main__":
    texts = list(records(sys.argv[1], 3000, 120))
    with tempfile.TemporaryDirectory() as folder:
        start_up()
        whole_game(miai.read(texts[0]))
        asked_again(texts[:10], Path(folder, "again"))
        lookup(texts, Path(folder, "lookup"))
