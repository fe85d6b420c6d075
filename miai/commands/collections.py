"""`miai solve`, `miai check` and `miai find`."""

import argparse
import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from graphboard.errors import MiaiError
from graphboard.formats.text import check_output, located, replacing, write_text

from ..problems.problem import GOALS
from ..runs import output, running
from ..runs.jobs import Row
from ..runs.journal import journalled
from ..runs.sources import ANSWER_SUFFIX, pieces
from . import flags


def register(commands: flags.Commands) -> None:
    solve = commands.add_parser("solve", help="solve problems")
    solve.add_argument("--all", action="store_true", help="list every move that works")
    solve.add_argument("--trees", metavar="FOLDER", help="write an SGF answer tree for each")
    check = commands.add_parser("check", help="compare problems' answers with the truth")
    find = commands.add_parser("find", help="ask a goal of every position of every game")
    find.add_argument("goal", metavar="GOAL")
    for parser in (solve, check):
        parser.add_argument("--goal", choices=GOALS, type=str.lower)
        parser.add_argument("--target", default="", metavar="STONES", help="such as 'c3'")
        parser.add_argument("--to-play", type=flags.colour, metavar="COLOUR")
    for parser, run in ((solve, _solve), (check, _check), (find, _find)):
        add = parser.add_argument
        add("paths", nargs="+", metavar="PATH", help="files, folders and zip archives")
        add("--json", action="store_true", help="print JSON lines")
        add("--csv", action="store_true", help="print CSV")
        add("-o", "--output", metavar="FILE", help=".jsonl, .csv, .html or .txt; this run resumes")
        add("--board", metavar="SPEC", help="in place of each file's")
        add("--ruleset", type=flags.ruleset, metavar="NAME")
        add("--scheduler", metavar="ADDRESS", help="run on a Dask cluster")
        flags.add_reading(parser)
        parser.set_defaults(run=run, parser=parser)


def _settings(options: argparse.Namespace) -> dict[str, Any]:
    names = ("board", "ruleset", "scheduler")
    return flags.reading(options) | {name: getattr(options, name) for name in names}


def _given(options: argparse.Namespace) -> dict[str, Any]:
    return {"goal": options.goal, "target": options.target, "to_play": options.to_play}


def _solve(options: argparse.Namespace) -> int:
    wanted = {"every_move": options.all, "tree": bool(options.trees)}
    return _write(
        running.solve(options.paths, **wanted | _given(options) | _settings(options)), options
    )


def _check(options: argparse.Namespace) -> int:
    pictures = (options.output or "").lower().endswith(".html")
    return _write(
        running.check(options.paths, pictures=pictures, **_given(options) | _settings(options)),
        options,
    )


def _find(options: argparse.Namespace) -> int:
    return _write(running.find(options.goal, options.paths, **_settings(options)), options)


def _write(run: running.Run, options: argparse.Namespace) -> int:
    counts: Counter[str] = Counter()
    names: Counter[str] = Counter()

    def rows(by_piece: Iterable[list[Row]]) -> Iterator[Row]:
        for piece in _with_progress(by_piece, is_printing=not options.output):
            for row in run.finished(piece):
                counts["faults"] += bool("error" in row or row.get("findings"))
                if "sgf" in row:
                    row["tree"] = _save_tree(row, options.trees, names)
                yield row

    if options.output:
        suffix = os.path.splitext(options.output)[1].lower()
        if suffix not in output.WRITERS:
            options.parser.error(f"the output must end in {', '.join(output.WRITERS)}")
        todo = pieces(run.paths)
        check_output(options.output)
        if not any(path == "-" or os.path.exists(path) for path in run.paths):
            raise MiaiError(f"{run.paths[0]}: No such file or directory")
        with journalled(run, todo, options.output) as by_piece, replacing(options.output) as file:
            output.WRITERS[suffix](rows(by_piece), file)
    else:
        suffix = ".json" if options.json else ".csv" if options.csv else ".txt"
        output.WRITERS[suffix](rows(run.by_piece(pieces(run.paths))), sys.stdout)
    return bool(counts["faults"])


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


def _save_tree(row: Row, folder: str, names: Counter[str]) -> str:
    """`names` counts those that the run has given, as two files' paths may end alike."""
    source = Path(row["file"])
    parts = [part for part in source.with_suffix("").parts[-3:] if part not in ("/", "..")]
    name = f"{'-'.join(parts)}-{row['index']}-{row['to_play']}"
    names[name] += 1
    path = Path(folder, name + (f"-{names[name]}" if names[name] > 1 else "") + ANSWER_SUFFIX)
    with located(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and b"AP[miai" not in path.read_bytes():
            raise MiaiError("this file is not miai's, so it is not overwritten")
    write_text(path, row.pop("sgf"))
    return str(path)
