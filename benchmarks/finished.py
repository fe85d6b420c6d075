"""Dead stones and scores, by Japanese rules.

Usage: python benchmarks/finished.py [CASES.jsonl | GAMES.zip]...

A case has an `sgf` and what to `expect`: a score, or the dead stones, with some to `ignore`. Games
are counted as their records end, often with the dame open, against the results that they give.
"""

import json
import re
import statistics
import sys
import time
from itertools import islice
from pathlib import Path

from measuring import records, report

import miai

GAMES = 200


def cases(path: Path) -> None:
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


def counted_games(path: Path) -> None:
    games = (miai.read(text, ruleset="japanese") for text in records(str(path), 4000, -1))
    results = ((game, re.fullmatch(r"([BW])\+([\d.]+)", game.get("RE") or "")) for game in games)
    errors = [
        abs(game.position().score(library=False).score - float(said[2]) * (-1) ** (said[1] == "W"))
        for game, said in islice(((game, said) for game, said in results if said), GAMES)
    ]
    counts = (sum(error <= most for error in errors) for most in (0, 1, 5))
    report(f"{len(errors)} counted games", "{} exact, {} within 1, {} within 5".format(*counts))


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        (counted_games if path.suffix == ".zip" else cases)(path)
