"""`miai gtp`."""

import argparse
import sys

from ..gtp.analysis import Analysis
from ..gtp.protocol import serve
from ..gtp.table import Table
from . import flags


def register(commands: flags.Commands) -> None:
    parser = commands.add_parser("gtp", help="speak the Go Text Protocol on standard input")
    flags.add_position(parser)
    flags.add_reading(parser)
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    table = Table(flags.position(options)[0], options.ruleset, keeps_board=bool(options.board))
    analysis = Analysis(table, flags.reading(options))
    serve(table.commands() | analysis.commands(), sys.stdin.buffer, sys.stdout)
