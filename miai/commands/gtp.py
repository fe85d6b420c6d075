"""`miai gtp`."""

import argparse
import sys

from bridge.prolog.engine import output_to_stderr

from ..gtp.analysis import Analysis
from ..gtp.playing import Playing
from ..gtp.protocol import serve
from ..gtp.table import Table
from . import flags, playing


def register(commands: flags.Commands) -> None:
    parser = commands.add_parser("gtp", help="speak the Go Text Protocol on standard input")
    flags.add_position(parser)
    flags.add_reading(parser)
    playing.add_player(parser)
    parser.add_argument("--ponder", action="store_true", help="think in the opponent's time")
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    output_to_stderr()
    has_komi = options.file is not None or options.komi is not None
    table = Table(flags.position(options)[0], options.ruleset, bool(options.board), has_komi)
    analysis = Analysis(table, flags.reading(options))
    moves = Playing(table, playing.player(options), options.ponder)
    try:
        commands = table.commands() | analysis.commands() | moves.commands()
        serve(commands, sys.stdin.buffer, sys.stdout, moves.heed)
    finally:
        moves.player.rest()
