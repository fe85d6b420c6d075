"""What the commands about collections share: their flags, and writing their rows as they come."""

import argparse
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from graphboard.errors import MiaiError
from graphboard.formats.text import check_output, located, replacing, write_text

from ..problems.problem import GOALS
from ..runs import output, pages
from ..runs.jobs import Row
from ..runs.journal import journalled
from ..runs.running import Run
from ..runs.sources import pieces
from . import flags

WRITERS: dict[str, output.Writer] = {
    ".txt": output.write_text,
    ".json": output.write_json,
    ".jsonl": output.write_json,
    ".csv": output.write_csv,
    ".html": pages.write_report,
}


def add_flags(
    parser: argparse.ArgumentParser,
    run: Callable[[argparse.Namespace], int],
    outputs: str = ".jsonl, .csv, .html or .txt",
) -> None:
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help="files, folders and zip archives")
    add("--json", action="store_true", help="print JSON lines")
    add("--csv", action="store_true", help="print CSV")
    add("-o", "--output", metavar="FILE", help=f"{outputs}; this run resumes")
    add("--board", metavar="SPEC", help="in place of each file's")
    add("--ruleset", type=flags.ruleset, metavar="NAME")
    add("--scheduler", metavar="ADDRESS", help="run on a Dask cluster")
    flags.add_reading(parser)
    parser.set_defaults(run=run, parser=parser)


def add_task(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--goal", choices=GOALS, type=str.lower)
    parser.add_argument("--target", default="", metavar="STONES", help="such as 'c3'")
    parser.add_argument("--to-play", type=flags.colour, metavar="COLOUR")


def settings(options: argparse.Namespace) -> dict[str, Any]:
    names = ("board", "ruleset", "scheduler")
    return flags.reading(options) | {name: getattr(options, name) for name in names}


def task(options: argparse.Namespace) -> dict[str, Any]:
    return {"goal": options.goal, "target": options.target, "to_play": options.to_play}


def suffix(options: argparse.Namespace) -> str:
    """Return that of the format to write."""
    if options.output:
        return str(os.path.splitext(options.output)[1].lower())
    return ".json" if options.json else ".csv" if options.csv else ".txt"


def write(
    run: Run,
    options: argparse.Namespace,
    each: Callable[[Row], Row] = lambda row: row,
    writers: Mapping[str, output.Writer] = WRITERS,
) -> int:
    """Write the rows, after `each` has seen to them. Return the exit status."""
    faults = 0

    def rows(by_piece: Iterable[list[Row]]) -> Iterator[Row]:
        nonlocal faults
        for piece in _with_progress(by_piece, is_printing=not options.output):
            for row in run.finished(piece):
                faults += bool("error" in row or row.get("findings"))
                yield each(row)

    if suffix(options) not in writers:
        options.parser.error(f"the output must end in {', '.join(writers)}")
    writer, todo = writers[suffix(options)], pieces(run.paths)
    if options.output:
        check_output(options.output)
        if not any(path == "-" or os.path.exists(path) for path in run.paths):
            raise MiaiError(f"{run.paths[0]}: No such file or directory")
        with journalled(run, todo, options.output) as by_piece, replacing(options.output) as file:
            writer(rows(by_piece), file)
    else:
        writer(rows(run.by_piece(todo)), sys.stdout)
    return bool(faults)


def without_errors(rows: Iterable[Row]) -> Iterator[Row]:
    """Say them, for a format that has no place for them."""
    for row in rows:
        if "error" in row:
            print(f"miai: {output.place_of(row)}: {row['error']}", file=sys.stderr)
        else:
            yield row


class Folder:
    """Where a run writes a file for each row. Two sources' paths may end alike."""

    def __init__(self, path: str) -> None:
        self._path, self._names = path, Counter[str]()

    def save(self, row: Row, label: str, suffix: str) -> str:
        """Write a row's `sgf`, and take it out of the row."""
        source = Path(row["file"])
        parts = [part for part in source.with_suffix("").parts[-3:] if part not in ("/", "..")]
        name = f"{'-'.join(parts)}-{row['index']}-{label}"
        self._names[name] += 1
        count = self._names[name]
        path = Path(self._path, name + (f"-{count}" if count > 1 else "") + suffix)
        with located(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.exists() and b"AP[miai" not in path.read_bytes():
                raise MiaiError("this file is not miai's, so it is not overwritten")
        write_text(path, row.pop("sgf"))
        return str(path)


def _with_progress(by_piece: Iterable[list[Row]], is_printing: bool) -> Iterator[list[Row]]:
    if not sys.stderr.isatty():
        yield from by_piece
        return
    from tqdm import tqdm

    with tqdm(unit=" games", leave=False) as bar:
        for rows in by_piece:
            if rows and is_printing:
                bar.clear()
            yield rows
            bar.update()
