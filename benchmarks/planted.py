"""Plant faults in a book of problems, and count those that `check` finds.

Usage: python benchmarks/planted.py SECONDS FILE.sgf...

The files must mark their right lines with "Correct".
"""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import report
from sgfmill import sgf

import miai


def below(node: sgf.Tree_node) -> Iterator[sgf.Tree_node]:
    yield node
    for child in node:
        yield from below(child)


def is_right(branch: sgf.Tree_node) -> bool:
    return any("correct" in n.get("C").lower() for n in below(branch) if n.has_property("C"))


def start(kind: str, data: bytes) -> bytes | None:
    """Return a file with a fault of one kind, if there is a place for it."""
    game = sgf.Sgf_game.from_bytes(data)
    right = [branch for branch in game.root if is_right(branch)]
    wrong = [branch for branch in game.root if not is_right(branch)]
    if not right or not wrong:
        return None
    if kind == "illegal_move":
        colour, _ = wrong[0].get_move()
        wrong[0].set_move(colour, min(game.root.get_setup_stones()[0]))
        return game.serialise()
    wrong[0].set("C", "Correct")
    if kind == "unlisted_solution":
        right[0].delete()
    elif kind == "wrong_line_works":
        for node in below(right[0]):
            node.set("C", "")
    return game.serialise()


def measure(seconds: float, files: list[Path]) -> None:
    rows = list(miai.check(files, seconds=seconds, library=False))
    proved = {row["file"] for row in rows if row.get("certainty") == "proved"}
    found = [
        f"{Path(row['file']).stem} {finding['kind']} {' '.join(finding['moves'])}"
        for row in rows
        for finding in row.get("findings", ())
    ]
    report(f"Findings in {len(files)} untouched files", "; ".join(found) or "none")
    verified = sum(row.get("verdict") == "verified" for row in rows)
    report("Files of which every line is verified", f"{verified} of {len(files)}")
    for kind in ("right_line", "wrong_line_works", "unlisted_solution", "illegal_move"):
        tally: Counter[str] = Counter()
        with TemporaryDirectory() as folder:
            originals = {}
            for file in files:
                if data := start(kind, file.read_bytes()):
                    Path(folder, file.name).write_bytes(data)
                    originals[file.name] = str(file)
            for row in miai.check(folder, seconds=seconds, library=False):
                is_found = any(f["kind"].startswith(kind) for f in row.get("findings", ()))
                is_proved = originals[Path(row["file"]).name] in proved
                tally.update(all=1, found=is_found, proved=is_proved, both=is_found and is_proved)
        figure = "{found} of {all} found; {both} of the {proved} in problems that are proved"
        report(f"Planted `{kind}`", figure.format_map(tally))


if __name__ == "__main__":
    measure(float(sys.argv[1]), [Path(name) for name in sys.argv[2:]])
