"""`miai review`, `miai mine` and `miai sheet`."""

import argparse
from collections.abc import Iterable
from typing import Any, TextIO

from ..problems.problem import GOALS
from ..runs import pages, running
from ..runs.jobs import Row
from . import flags, runs

span = flags.checked(
    lambda text: tuple(
        float(end or default) for end, default in zip(text.split("-"), (0, 1000), strict=True)
    ),
    lambda ends: ends[0] <= ends[1],
    "a range, such as 20-50 or 40-",
)


def register(commands: flags.Commands) -> None:
    review = commands.add_parser("review", help="find the mistakes in games")
    runs.add_flags(review, _review, ".html, .sgf, .jsonl, .csv or .txt")
    mine = commands.add_parser("mine", help="make problems from games")
    mine.add_argument("--into", required=True, metavar="FOLDER", help="where to write them")
    mine.add_argument("--theme", action="append", choices=GOALS, type=str.lower, default=[])
    mine.add_argument("--difficulty", type=span, default=(0, 1000), metavar="MIN-MAX")
    runs.add_flags(mine, _mine)
    sheet = commands.add_parser("sheet", help="write a worksheet of problems, to print")
    sheet.add_argument("--title", default="Go problems")
    runs.add_task(sheet)
    runs.add_flags(sheet, _sheet, ".html")


def _review(options: argparse.Namespace) -> int:
    suffix = runs.suffix(options)
    wanted: dict[str, Any] = {
        "overview": suffix in (".txt", ".html"),
        "pictures": suffix == ".html",
        "record": suffix == ".sgf",
    }
    run = running.review(options.paths, **wanted | runs.settings(options))
    return runs.write(run, options, writers=runs.WRITERS | {".sgf": _write_records})


def _write_records(rows: Iterable[Row], file: TextIO) -> None:
    file.writelines(row["record"] for row in runs.without_errors(rows) if "record" in row)


def _mine(options: argparse.Namespace) -> int:
    folder, wanted = (
        runs.Folder(options.into),
        {"themes": options.theme, "difficulty": options.difficulty},
    )

    def save(row: Row) -> Row:
        if "sgf" in row:
            row["problem"] = folder.save(row, f"{row['move_number']}-{row['to_play']}", ".sgf")
        return row

    return runs.write(running.mine(options.paths, **wanted | runs.settings(options)), options, save)


def _sheet(options: argparse.Namespace) -> int:
    if runs.suffix(options) != ".html":
        options.parser.error("name the worksheet with -o FILE.html")

    def write(rows: Iterable[Row], file: TextIO) -> None:
        pages.write_sheet(runs.without_errors(rows), file, options.title)

    run = running.sheet(options.paths, **runs.task(options) | runs.settings(options))
    return runs.write(run, options, writers={".html": write})
