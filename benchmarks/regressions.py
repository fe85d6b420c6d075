"""Put GNU Go's regression cases to miai and to GNU Go, side by side.

Usage: python benchmarks/regressions.py CASES.jsonl...

A case has an `sgf`, a `before_move`, moves to `play`, a command to `ask`, and what to `expect`.
"""

import json
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import GNU_GO, MIAI, report

ENGINES = {
    "miai with a second": [*MIAI, "gtp", "--seconds", "1", "--no-library", "--workers", "1"],
    "miai by default": [*MIAI, "gtp", "--shipped-library", "--workers", "1"],
    "GNU Go": [GNU_GO, "--mode", "gtp"],
}


def agrees(pattern: str, reply: str, *, moves_count: bool) -> bool:
    if pattern.startswith("!"):
        return not re.fullmatch(pattern[1:], reply, re.I)
    if not moves_count:
        blur = re.compile(r"\b([A-T][0-9]+|PASS)\b", re.I)
        is_same = re.fullmatch(blur.sub("move", pattern), blur.sub("move", reply), re.I)
        return bool(is_same) or agrees(pattern, reply, moves_count=True)
    return bool(re.fullmatch(pattern, reply, re.I))


def measure(path: Path, command: list[str]) -> str:
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as child:

        def send(line: str) -> str:
            assert child.stdin and child.stdout
            print(line, file=child.stdin, flush=True)
            return " ".join("".join(iter(child.stdout.readline, "\n"))[1:].split())

        results = moves = proved = disputed = 0
        times = []
        for case in map(json.loads, path.read_text().splitlines()):
            send(f"loadsgf {path.parent / case['sgf']} {case['before_move'] or ''}")
            for move in case["play"]:
                send(f"play {move}")
            start = time.perf_counter()
            reply = send(case["ask"])
            times.append(time.perf_counter() - start)
            is_right = agrees(case["expect"], reply, moves_count=False)
            is_proved = send("miai-certainty") == "proved"
            results += is_right
            moves += agrees(case["expect"], reply, moves_count=True)
            proved += is_proved
            disputed += is_proved and not is_right
    figure = f"{results} of {len(times)} results, {moves} with a listed move"
    figure += f", median {statistics.median(times) * 1e3:.3g} ms, {sum(times):.2f} s in all"
    return figure + (f"; {proved} proved, {disputed} of them against the suite" if proved else "")


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        for name, command in ENGINES.items():
            report(f"`{path.stem}`, {name}", measure(path, command))
        with TemporaryDirectory() as folder:
            command = [*MIAI, "gtp", "--library", f"{folder}/library", "--workers", "1"]
            for name in ("learning", "asked again") if path.stem == "connection" else ():
                report(f"`{path.stem}`, miai {name}", measure(path, command))
