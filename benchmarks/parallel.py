"""What workers gain and cost. Usage: python benchmarks/parallel.py GAMES.zip PROBLEM.sgf..."""

import heapq
import os
import random
import statistics
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from distributed import Client
from measuring import EXAMPLE, forget, from_cold, records, report, seconds

import miai
from bridge.query.idle import NODES
from bridge.workers.ahead import FlyingCorps, Task
from graphboard.search.effort import TO_THE_END, Effort

EVERY_CAPTURE = "safe(Chain)"


def collection(files: list[str]) -> list[float]:
    """Return the time that each problem took."""
    rows: list[dict[str, Any]] = []

    def solve(**settings: Any) -> float:
        rows.clear()
        return seconds(lambda: rows.extend(miai.solve(files, library=False, **settings)))

    one = solve(workers=1)
    times = [row["seconds"] for row in rows if "seconds" in row]
    two = solve(workers=2)
    report(f"{len(files)} problems, 2 workers against 1", f"{one / two:.2f} times ({one:.0f} s)")
    with Client(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as client:
        report("The same on 2 Dask workers", f"{solve(scheduler=client) / two:.0%} of the time")
    return times


def model(times: list[float], manager: float) -> None:
    """Hand 100,000 such tasks out in order, from one manager, to whichever worker is free."""
    tasks = random.Random(0).choices(times, k=100_000)
    for size in (16, 256):
        free, clock = [0.0] * size, 0.0
        for task in tasks:
            clock = max(clock, free[0]) + manager
            heapq.heapreplace(free, clock + task)
        report(f"A model of {size} workers", f"{sum(tasks) / max(free):.1f} times")


def many_problems(folder: str) -> float:
    """Return the time that the manager spends on each."""
    figures = []
    for count in (1_000, 10_000):
        book = Path(folder, f"{count}.sgf")
        book.write_text("(;SZ[9]C[Black to kill]AW[ab:db][da]AB[ac:ec][eb][ea]MA[ab])\n" * count)
        figures.append(str(run := from_cold("solve", book, "--no-library", "--workers", 2)))
    manager = run.processor / count
    report("1,000 and 10,000 small problems", "; ".join(figures))
    report("The manager's time for each", f"{manager * 1e6:.0f} µs")
    return manager


def whole_board(positions: list[miai.Position]) -> None:
    def analyse(workers: int) -> None:
        for position in positions:
            forget(position)
            assert position.query(EVERY_CAPTURE, workers=workers, library=False)

    positions[0].query(EVERY_CAPTURE, workers=2, library=False)  # this starts them
    one, two = (seconds(partial(analyse, workers)) for workers in (1, 2))
    report("Every chain's status, 2 workers against 1", f"{one / two:.2f} times")


def flying_corps(position: miai.Position) -> None:
    def analyse() -> miai.Result:
        forget(position)
        return position.query(EVERY_CAPTURE, workers=1, library=False)

    effort = Effort(NODES, TO_THE_END)
    tasks = [Task(position, f.question, effort, None) for f in analyse().proofs]
    ratios = []
    for _ in range(5):
        alone = seconds(analyse, 5)
        (corps := FlyingCorps()).follow(position, tasks)
        time.sleep(0.5)
        ratios.append(seconds(analyse, 5) / alone)
        corps.close()
    report("Foreground time beside the flying corps", f"{statistics.median(ratios):.1%}")


def find(archive: str, folder: str) -> None:
    games = list(records(archive, 3000, 400))
    (book := Path(folder, "games.sgf")).write_bytes(b"".join(games))
    count = sum(len(miai.read(game)) + 1 for game in games)
    rows = miai.find("last_move(P), dif(P, pass), atari(P)", book, workers=1, library=False)
    report(
        "`find` for self-atari", f"{count / seconds(lambda: list(rows)):,.0f} positions a second"
    )


if __name__ == "__main__":
    archive, *problems = sys.argv[1:]
    report("Cores", str(os.cpu_count()))
    with TemporaryDirectory() as scratch:
        find(archive, scratch)
        whole_board([miai.read(game).position(120) for game in records(archive, 2000, 10)])
        flying_corps(miai.load(EXAMPLE, move=120))
        model(collection(problems), many_problems(scratch))
