"""Compare answer trees, difficulties and the page's verdicts with a graded book's.

Usage: python benchmarks/books.py SECONDS FILE.sgf...

The files' names have "easy" or "hard" in them, and their right lines are marked "Correct".
"""

import sys
from collections import Counter
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from measuring import report
from planted import is_right
from sgfmill import sgf

import miai
from graphboard.board.families import cell_name
from miai.web.trying import Attempt, task_of


def wrong_moves(data: bytes) -> set[object]:
    branches = sgf.Sgf_game.from_bytes(data).root
    return {branch.get_move() for branch in branches if not is_right(branch)}


def verdicts(path: str) -> Iterator[str]:
    """Try each of a book's first moves as the page does."""
    (game,), options = miai.games(path), {"library": False}
    task = task_of(game, options)
    for branch in sgf.Sgf_game.from_bytes(Path(path).read_bytes()).root:
        if point := branch.get_move()[1]:
            verdict = Attempt(game, task, [cell_name(*point[::-1])]).judge(options)
            if any(part.get("certainty") == "proved" for part in verdict["parts"]):
                yield "with a proved objection"
            else:
                is_the_books = verdict["kind"] == ("right" if is_right(branch) else "wrong")
                yield "as the book" if is_the_books else "otherwise"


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
    found = Counter(verdict for path in sys.argv[2:] for verdict in verdicts(path))
    report("First moves on the page", ", ".join(f"{n} {how}" for how, n in found.most_common()))
