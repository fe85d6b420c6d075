"""Solve problems with known answers, on one core with no library.

Usage: python benchmarks/problems.py SECONDS CASES.jsonl [EVERY]

With EVERY, it takes the second case and every so many after it.
A case has an `id`, an `sgf` without answers, and the `right` first moves. On `enclosed.jsonl`,
the npm package tsumego.js runs too, if Node finds it: install it anywhere, and set NODE_PATH.
"""

import json
import math
import shutil
import statistics
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from measuring import report

import miai
from graphboard.board.families import cell_name
from miai.problems.problem import OWN_GOALS, Problem, ProblemBudget
from miai.problems.solving import Given, solve
from miai.problems.survey import natural_moves


def peer(seconds: float, files: list[Path], cases: list[dict[str, Any]]) -> None:
    command = ["node", Path(__file__).with_name("tsumego.js"), str(seconds), *files]
    done = shutil.which("node") and subprocess.run(command, capture_output=True, text=True)
    if not done or done.returncode:
        report("tsumego.js", "is not installed")
        return
    rows, right = list(map(json.loads, done.stdout.splitlines())), 0
    for row, case in zip(rows, cases, strict=True):
        size = math.isqrt(len(miai.read(case["sgf"]).board))
        point = row["point"] and cell_name(row["point"][0], size - 1 - row["point"][1])
        right += str(point).upper() in case["right"]
    report("tsumego.js", f"{right} right; {sum(row['seconds'] for row in rows):.0f} s in all")


def cause(row: dict[str, Any], case: dict[str, Any]) -> str:
    """Say why a problem was missed, by a second's look with the book's move as a hint."""
    if "error" in row:
        return "no fight"
    game, options = miai.read(case["sgf"]), {"library": False, "seconds": 1}
    position = game.position().edit(to_play=row["to_play"])
    if not (listed := [m.lower() for m in case["right"] if m.lower() in position.legal_moves()]):
        return "the listed move is illegal"
    if row["certainty"] == "proved":
        ours = Problem(position, row["goal"], row["targets"], ProblemBudget(options))
        if (after := ours.after(listed[0], 1)).is_finished:
            return "both moves win our fight" if after.grade else "the listed move loses our fight"
    meant = solve(game, row["to_play"], Given(), ProblemBudget(options), listed).problem
    is_same = (meant.goal in OWN_GOALS) == (row["goal"] in OWN_GOALS)
    if not is_same or set(meant.targets).isdisjoint(row["targets"]):
        return "wrong fight"
    if natural_moves(position, row["targets"]).keys().isdisjoint(listed):
        return "the network gives the move no chance"
    return "out of time"


def measure(seconds: float, path: Path, every: int = 1) -> None:
    cases = [json.loads(line) for line in path.read_text().splitlines()[every > 1 :: every]]
    with TemporaryDirectory() as folder:
        files = [Path(folder, f"{number}.sgf") for number in range(len(cases))]
        for file, case in zip(files, cases, strict=True):
            file.write_text(case["sgf"])
        rows = list(miai.solve(files, seconds=seconds, workers=1, library=False))
        if path.stem == "enclosed":
            peer(seconds, files, cases)
    right, proved, causes = set(), set(), Counter[str]()
    for row in rows:
        case = cases[int(Path(row["file"]).stem)]
        if str(row.get("move")).upper() in case["right"]:
            right.add(case["id"])
        else:
            causes[cause(row, case)] += 1
        if row.get("certainty") == "proved":
            proved.add(case["id"])
    times = [row["seconds"] for row in rows if "seconds" in row]
    rate = sum(row.get("nodes", 0) for row in rows) / sum(times)
    report(
        f"`{path.stem}`, {seconds:g} s each",
        f"{len(right)} of {len(cases)} right, {len(proved)} proved; {sum(times):.0f} s in all, "
        f"median {statistics.median(times) * 1e3:.0f} ms, {rate:,.0f} nodes a second",
    )
    report("Misses", "; ".join(f"{why} {count}" for why, count in causes.most_common()) or "none")
    report("Proved, with a move that is not listed", " ".join(sorted(proved - right)) or "none")


if __name__ == "__main__":
    measure(float(sys.argv[1]), Path(sys.argv[2]), *map(int, sys.argv[3:]))
