"""Run every benchmark, each in a process of its own, and say how much memory it took.

Usage: python benchmarks/everything.py SUITES [NAME...]

SUITES is the folder that docs/performance.md describes. Names choose among the benchmarks. All of
them take over an hour on one core. The suites of problems are measured on their odd cases, and
the slowest on only some of those. That page says what was tuned on each.
"""

import os
import shlex
import subprocess
import sys
import time
from pathlib import Path

from measuring import GNU_GO, MIAI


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
    return {
        "problems": [
            script("problems", seconds, suites / f"problems/{name}.jsonl", step)
            for name, (seconds, step) in limits.items()
        ],
        "reading": [script("regressions", *(suites / f"gnugo/{name}.jsonl" for name in cases))],
        "books": [script("books", 2, *graded), script("planted", 3, *books[1::6])],
        "reviews": [script("reviews", games, 8)],
        "counting": [
            script("finished", suites / "finished/dead-stones.jsonl", suites / "gnugo/score.jsonl"),
            script("finished", games),
            script("weak_games", 9, 100),
            script("counting", *suites.glob("counting/test*.txt")),
            script("endgames", *sorted(suites.glob("finished/games/*.sgf"))[::2]),
            script("last_moves", games, 5, 0.3),
        ],
        "matches": [match("9", 40, 0.1, gnu_go), script("levels", 20)],
        "playing": [script("playing")],
        "basics": [script("basics", games)],
        "interfaces": [script("interfaces")],
        "goals": [script("goals", games)],
        "memory": [script("memory", games, 100)],
        "workers": [script("parallel", games, *books[:10])],
        "soundness": [script("soundness", 20_000, 1), script("soundness", 5_000, 1, "--goals")],
    }


if __name__ == "__main__":
    everything, failures = benchmarks(Path(sys.argv[1])), 0
    for name in sys.argv[2:] or everything:
        print(f"\n## {name}\n", flush=True)
        for command in everything[name]:
            start = time.perf_counter()
            child = subprocess.Popen(list(map(str, command)))
            _, child.returncode, usage = os.wait4(child.pid, 0)
            failures += bool(child.returncode)
            taken, peak = time.perf_counter() - start, usage.ru_maxrss / 1024
            print(f"({taken:.0f} s; the largest process took {peak:.0f} MB)", flush=True)
    sys.exit(bool(failures))
