"""What the benchmarks share: a clock, a table, and games to measure on."""

import statistics
import time
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

import miai
from bridge.readings import readings_on

EXAMPLE = Path(__file__).parent.parent / "examples" / "game.sgf"


def seconds(job: Callable[[], object], times: int = 1) -> float:
    """Return the median time of a job."""
    taken = []
    for _ in range(times):
        start = time.perf_counter()
        job()
        taken.append(time.perf_counter() - start)
    return statistics.median(taken)


def report(measure: str, figure: str) -> None:
    print(f"| {measure} | {figure} |", flush=True)


def forget(position: miai.Position) -> None:
    """Drop the readings that this process remembers."""
    readings_on(position.board, position.goban()).recent.clear()


def records(archive: str, start: int, count: int) -> Iterator[bytes]:
    """Yield 19×19 games of at least 150 moves from a zip archive."""
    with zipfile.ZipFile(archive) as games:
        for name in games.namelist()[start:]:
            game = miai.read(data := games.read(name))
            if len(game.board) == 361 and len(game) >= 150 and not game.get("HA"):
                yield data
                if not (count := count - 1):
                    return
