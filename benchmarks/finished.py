"""Dead stones and scores, by Japanese rules. Usage: python benchmarks/finished.py CASES.jsonl...

A case has an `sgf` and what to `expect`: a score, or the dead stones, with some to `ignore`.
"""

import json
import statistics
import sys
import time
from pathlib import Path

from measuring import report

import miai

if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        right, times = 0, []
        for case in map(json.loads, path.read_text().splitlines()):
            position = miai.load(path.parent / case["sgf"], ruleset="japanese")
            start = time.perf_counter()
            score = position.score(library=False)
            times.append(time.perf_counter() - start)
            if "ignore" in case:
                dead = {stone.upper() for stone in score.dead} - set(case["ignore"])
                right += dead == set(case["expect"].split())
            else:
                right += score.result == case["expect"].replace("\\", "")
        figure = f"{right} of {len(times)}, median {statistics.median(times) * 1e3:.0f} ms"
        report(f"`{path.stem}`", figure)
