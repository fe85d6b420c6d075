"""Run every benchmark, each in a process of its own, and say how much memory it took.

Usage: python benchmarks/everything.py SUITES [NAME...]

SUITES is the folder that docs/performance.md describes. Names choose among the benchmarks. All of
them take several hours.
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
        theirs = f"{ours} {rival}" if rival.startswith("--") else rival
        return [*MIAI, "match", ours, theirs, "--board", board, "--games", games]

    games, books = suites / "games.zip", sorted(suites.glob("books/*/*easy*.sgf"))
    gnu_go = f"{GNU_GO} --mode gtp --level 10 --chinese-rules --positional-superko"
    cases = ("capture", "connection", "life", "life-in-games", "semeai")
    limits = {
        "life-books": 1,
        "tesuji-books": 1,
        "enclosed": 10,
        "open-easy": 5,
        "open-intermediate": 5,
        "open-hard": 5,
        "dictionary": 30,
    }
    graphs = ("round:9", "torus:9", "hex:5")
    return {
        "interfaces": [script("interfaces")],
        "basics": [script("basics", games)],
        "reading": [script("regressions", *(suites / f"gnugo/{name}.jsonl" for name in cases))],
        "goals": [script("goals", games)],
        "problems": [
            script("problems", s, suites / f"problems/{n}.jsonl") for n, s in limits.items()
        ],
        "planted": [script("planted", 2, *books)],
        "books": [script("books", 2, *sorted(suites.glob("books/*/*.sgf")))],
        "reviews": [script("reviews", games)],
        "memory": [script("memory", games)],
        "workers": [script("parallel", games, *books[:30])],
        "counting": [
            script("finished", suites / "finished/dead-stones.jsonl", suites / "gnugo/score.jsonl"),
            script("finished", games),
            script("counting", *suites.glob("counting/test*.txt")),
            script("endgames", *suites.glob("finished/games/*.sgf")),
            script("last_moves", 19, 10),
        ],
        "playing": [script("playing")],
        "matches": [
            match("9", 100, 0.1, gnu_go),
            match("19", 30, 1, gnu_go),
            *(match(board, 100, 0.1, "--plain") for board in graphs),
            match("9", 100, 0.5, "--no-knowledge"),
        ],
        "soundness": [
            script("soundness", 1_000_000, 2),
            script("soundness", 200_000, 2, "--goals"),
        ],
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
