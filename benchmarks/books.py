"""Compare answer trees and difficulties with a graded book's.

Usage: python benchmarks/books.py SECONDS FILE.sgf...

The files' names have "easy" or "hard" in them, and their right lines are marked "Correct".
"""

import sys
from itertools import product
from pathlib import Path

from measuring import report
from planted import is_right
from sgfmill import sgf

import miai


def wrong_moves(data: bytes) -> set[object]:
    branches = sgf.Sgf_game.from_bytes(data).root
    return {branch.get_move() for branch in branches if not is_right(branch)}


if __name__ == "__main__":
    options = {"seconds": float(sys.argv[1]), "library": False}
    grades: dict[str, list[float]] = {"easy": [], "hard": []}
    shown = wanted = 0
    for row in miai.solve(sys.argv[2:], tree=True, **options):
        if "sgf" in row:
            ours = {branch.get_move() for branch in sgf.Sgf_game.from_string(row["sgf"]).root}
            theirs = wrong_moves(Path(row["file"]).read_bytes())
            shown, wanted = shown + len(ours & theirs), wanted + len(theirs)
            for grade, found in grades.items():
                found += [row["difficulty"]] * (grade in Path(row["file"]).name)
    report("The book's wrong first moves that our trees have", f"{shown} of {wanted}")
    pairs = [easy < hard for easy, hard in product(*grades.values())]
    report("Pairs in which the hard problem is the more difficult", f"{sum(pairs)} of {len(pairs)}")
