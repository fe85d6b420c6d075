"""Count boards whose dead stones are given. Usage: python benchmarks/counting.py BOARD.txt...

The files are goscorer's: under BOARD, `x` and `o` are stones and `b` and `w` dead ones; under
TERRITORY, `z` is Black's and `a` White's.
"""

import sys
from pathlib import Path

from measuring import report

import miai
from graphboard.board.families import cell_name


def marks(text: str, heading: str, letters: str) -> list[str]:
    rows = text.partition(f"{heading}:\n")[2].partition(":")[0].split("\n")[:-1]
    return [
        cell_name(x, y)
        for y, row in enumerate(reversed(rows))
        for x, letter in enumerate(row)
        if letter in letters
    ]


def is_right(text: str) -> bool:
    rows = text.partition("TERRITORY")[0].split()[1:]
    black, white, dead = (marks(text, "BOARD", letters) for letters in ("xb", "ow", "bw"))
    position = miai.Position(f"{len(rows[0])}x{len(rows)}", black, white, ruleset="japanese")
    territory = position.score(dead, library=False).territory
    return all(
        set(territory[side]) == set(marks(text, "TERRITORY", letter))
        for side, letter in (("black", "z"), ("white", "a"))
    )


if __name__ == "__main__":
    wrong = []
    for path in map(Path, sys.argv[1:]):
        try:
            wrong += [] if is_right(path.read_text()) else [path.stem]
        except miai.IllegalMove:
            wrong.append(f"{path.stem} (not a legal position)")
    count = len(sys.argv) - 1
    report("Territory, given the dead stones", f"{count - len(wrong)} of {count} boards")
    report("Wrong", ", ".join(wrong))
