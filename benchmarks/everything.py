"""Run every benchmark, each in a process of its own, and say how much memory it took.

Usage: python benchmarks/everything.py SUITES [NAME...]

SUITES is the folder that docs/performance.md describes. Names choose among the benchmarks. Most
use one core, and run side by side. The suites of problems are measured on their odd cases, and
the slowest on only some of those. That page says what was tuned on each.
"""

import os
import shlex
import subprocess
import sys
import time
from multiprocessing.pool import ThreadPool
from pathlib import Path

from measuring import GNU_GO, MIAI

ALONE = ("basics", "playing", "workers")  # these need an idle machine


def benchmarks(suites: Path) -> dict[str, list[list[object]]]:
    def script(name: str, *arguments: object) -> list[object]:
        return [sys.executable, Path(__file__).with_name(f"{name}.py"), *arguments]

    def match(board: str, games: int, seconds: float, rival: str) -> list[object]:
        ours = shlex.join(
            [*MIAI, "gtp", "--board", board, "--seconds", str(seconds), "--no-library"]
        )
        return [*MIAI, "match", ours, rival, "--board", board, "--games", games]

    games, books = suites / "games.zip", sorted(suites.glob("books/*/*easy*.sgf"))
    gnu_go = f"{GNU_GO} --mode gtp --level 10 --chinese-rules --positional-superko"
    cases = ("capture", "connection", "life", "life-in-games", "semeai")
    limits = {  # seconds for each, and the step between cases
        "life-books": (1, 2),
        "tesuji-books": (1, 2),
        "enclosed": (10, 1),
        "open-easy": (5, 2),
        "open-intermediate": (5, 2),
        "open-hard": (5, 2),
        "dictionary": (30, 6),
    }
    graded = [*books[1::4], *sorted(suites.glob("books/*/*hard*.sgf"))[1::4]]
    return {  # the longest first
        "knowledge": [
            script("knowledge", "games", games, 1000),
            script("knowledge", "suites", *(suites / f"gnugo/{name}.jsonl" for name in cases)),
            script("knowledge", "suites", *sorted(suites.glob("problems/open-*.jsonl"))),
        ],
        "memory": [script("memory", games)],
        "matches": [match("9", 40, 0.1, gnu_go), script("levels", 40)],
        "problems": [
            script("problems", seconds, suites / f"problems/{name}.jsonl", step)
            for name, (seconds, step) in limits.items()
        ],
        "reading": [script("regressions", suites / f"gnugo/{name}.jsonl") for name in cases],
        "books": [script("books", 2, *graded), script("planted", 3, *books[1::6])],
        "reviews": [script("reviews", games, 8)],
        "counting": [
            script("finished", suites / "finished/dead-stones.jsonl", suites / "gnugo/score.jsonl"),
            script("finished", games),
            script("weak_games", 9, 100),
            script("counting", *suites.glob("counting/test*.txt")),
            script("endgames", *sorted(suites.glob("finished/games/*.sgf"))[1::2]),
            script("last_moves", games, 20, 0.3),
        ],
        "playing": [script("playing")],
        "basics": [script("basics", games)],
        "interfaces": [script("interfaces")],
        "goals": [script("goals", games)],
        "workers": [script("parallel", games, *books[:10])],
        "soundness": [script("soundness", 20_000, 1), script("soundness", 5_000, 1, "--goals")],
    }


def run(name: str, command: list[object]) -> bool:
    """Print what a benchmark says once it has ended, and say whether it ended well."""
    start = time.perf_counter()
    child = subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True)
    assert child.stdout
    said = child.stdout.read()
    _, child.returncode, usage = os.wait4(child.pid, 0)
    cost = f"{time.perf_counter() - start:.0f} s, {usage.ru_maxrss / 1024:.0f} MB"
    print(f"## {name} ({cost})\n\n{said}", flush=True)
    return not child.returncode


if __name__ == "__main__":
    everything, ended_well = benchmarks(Path(sys.argv[1])), []
    for is_alone in (True, False):
        names = [name for name in sys.argv[2:] or everything if (name in ALONE) == is_alone]
        with ThreadPool(1 if is_alone else os.cpu_count()) as pool:
            jobs = [(name, command) for name in names for command in everything[name]]
            ended_well += pool.starmap(run, jobs, chunksize=1)
    sys.exit(not all(ended_well))
