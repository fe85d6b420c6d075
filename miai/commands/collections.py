"""`miai solve`, `miai check` and `miai find`."""

import argparse
import sys
from collections import Counter

from ..runs import running
from ..runs.jobs import Row
from ..runs.output import tally
from ..runs.sources import ANSWER_SUFFIX
from . import flags, runs


def register(commands: flags.Commands) -> None:
    solve = commands.add_parser("solve", help="solve problems")
    solve.add_argument("--all", action="store_true", help="list every move that works")
    solve.add_argument("--explain", action="store_true", help="give the reason in words")
    solve.add_argument("--trees", metavar="FOLDER", help="write an SGF answer tree for each")
    check = commands.add_parser("check", help="compare problems' answers with the truth")
    find = commands.add_parser("find", help="ask a goal of every position of every game")
    find.add_argument("goal", metavar="GOAL")
    find.add_argument("--events", action="store_true", help="say when Move was played or missed")
    runs.add_task(solve)
    runs.add_task(check)
    for parser, run in ((solve, _solve), (check, _check), (find, _find)):
        runs.add_flags(parser, run)


def _solve(options: argparse.Namespace) -> int:
    folder = runs.Folder(options.trees)
    run = running.solve(
        options.paths,
        every_move=options.all,
        tree=bool(options.trees),
        explain=options.explain,
        pictures=runs.suffix(options) == ".html",
        **runs.task(options) | runs.settings(options),
    )

    def save_tree(row: Row) -> Row:
        if "sgf" in row:
            row["tree"] = folder.save(row, row["to_play"], ANSWER_SUFFIX)
        return row

    return runs.write(run, options, save_tree)


def _check(options: argparse.Namespace) -> int:
    pictures, verdicts = runs.suffix(options) == ".html", Counter[str]()
    given = runs.task(options) | runs.settings(options)

    def count(row: Row) -> Row:
        verdicts[row.get("verdict", "not_judged")] += 1
        return row

    status = runs.write(running.check(options.paths, pictures=pictures, **given), options, count)
    if options.output or runs.suffix(options) == ".txt":
        print(f"miai: {tally(verdicts, 'problem')}", file=sys.stderr)
    return status


def _find(options: argparse.Namespace) -> int:
    wanted = {"events": options.events, "pictures": runs.suffix(options) == ".html"}
    return runs.write(
        running.find(options.goal, options.paths, **wanted | runs.settings(options)), options
    )
