"""Check a collection of problems, and list what is wrong with its answers."""

import sys
from pathlib import Path

import miai

paths = sys.argv[1:] or [Path(__file__).parent / "problems.sgf"]
for row in miai.check(paths, seconds=2):
    place = f"{Path(row['file']).name}, problem {row['index']}"
    if "error" in row:
        print(f"{place}: {row['error']}")
        continue
    print(f"{place}: {row['to_play']} to {row['goal']} plays {row['move']}")
    for finding in row["findings"]:
        print(f"    {' '.join(finding['moves'])}: {finding['message']}")
