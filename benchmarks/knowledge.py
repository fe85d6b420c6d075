"""What a library saves on positions that it has never seen.

Usage: python benchmarks/knowledge.py games GAMES.zip [GAMES]
       python benchmarks/knowledge.py suites CASES.jsonl...

With GAMES, it also learns leaf patterns from up to so many, and measures on the way. Cases are GNU
Go's or problems, of which it takes the odd ones. All budgets are the default.
"""

import json
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import regressions
from measuring import MIAI, forget, records, report

import miai
from bridge.library.library import Library, library_at
from miai.learn.leaves import Selection
from miai.learn.library import add_leaves

STATUS = "safe(X) -> S = safe ; captured(X) -> S = captured ; S = unsettled"
UNSEEN = 3_100  # where in the archive the games are that nothing has learnt from


class Status(NamedTuple):
    nodes: int
    seconds: float
    is_proved: bool


def statuses(positions: list[miai.Position], library: Path | bool) -> list[Status]:
    found = []
    for position in positions:
        forget(position)
        for chain in position.chains:
            start = time.process_time()
            result = position.query(STATUS, X=chain.stones[0], library=library, workers=1)
            is_proved = result.certainty == "proved"
            found.append(Status(result.nodes, time.process_time() - start, is_proved))
    return found


def compare(name: str, alone: list[Status], helped: list[Status]) -> None:
    def shares(pairs: list[tuple[Status, Status]]) -> str:
        nodes, taken = (sum(h[i] for _, h in pairs) / sum(a[i] for a, _ in pairs) for i in (0, 1))
        return f"{nodes:.0%} of the nodes and {taken:.0%} of the time"

    pairs = list(zip(alone, helped, strict=True))
    unproved = [sum(not status.is_proved for status in side) for side in (helped, alone)]
    lost = sum(a.is_proved and not h.is_proved for a, h in pairs)
    both = [(a, h) for a, h in pairs if a.is_proved and h.is_proved]
    figure = f"{shares(pairs)}; where both prove it, {shares(both)}; of {len(pairs):,} chains,"
    report(name, f"{figure} {unproved[0]} are unproved against {unproved[1]}, {lost} of them newly")


def unseen_positions(archive: str) -> list[miai.Position]:
    games = map(miai.read, records(archive, UNSEEN, 20))
    return [game.position(move) for game in games for move in (50, 100, 150)]


def frozen(selection: Selection, path: Path) -> Path:
    """Write a library that has nothing else, and that learns no more."""
    add_leaves(library := Library(path), selection.best())
    library.check_all()
    library_at(path).beneath, library_at(path).can_learn = None, False
    return path


def games(archive: str, most: str = "0") -> None:
    positions, selection = unseen_positions(archive), Selection()
    alone = statuses(positions, False)
    compare("The shipped library", alone, statuses(positions, miai.SHIPPED_LIBRARY))
    with TemporaryDirectory() as folder:
        for text in records(archive, 0, int(most)) if int(most) else ():
            selection.read(miai.read(text))
            if selection.games in (10, 100, 1000):
                path = frozen(selection, Path(folder, str(selection.games)))
                compare(f"After {selection.games} games", alone, statuses(positions, path))


def solved(cases: list[dict[str, str]], library: Path | bool) -> str:
    with TemporaryDirectory() as folder:
        files = [Path(folder, f"{number}.sgf") for number in range(len(cases))]
        for file, case in zip(files, cases, strict=True):
            file.write_text(case["sgf"])
        rows = list(miai.solve(files, workers=1, library=library))
    right = sum(
        str(r.get("move")).upper() in cases[int(Path(r["file"]).stem)]["right"] for r in rows
    )
    proved = sum(row.get("certainty") == "proved" for row in rows)
    taken = sum(row.get("seconds", 0) for row in rows)
    return f"{right} of {len(cases)} right, {proved} proved; {taken:.0f} s in all"


def suites(*names: str) -> None:
    for path in map(Path, names):
        cases = list(map(json.loads, path.read_text().splitlines()))
        for flag, library in (("--no-library", False), ("--shipped-library", miai.SHIPPED_LIBRARY)):
            if "ask" in cases[0]:
                figure = regressions.measure(path, [*MIAI, "gtp", flag, "--workers", "1"])
            else:
                figure = solved(cases[1::2], library)
            report(f"`{path.stem}`, {flag}", figure)


if __name__ == "__main__":
    (games if sys.argv[1] == "games" else suites)(*sys.argv[2:])
