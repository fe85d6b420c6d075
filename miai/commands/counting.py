"""`miai score` and `miai endgame`."""

from __future__ import annotations

import argparse
import json
from typing import TYPE_CHECKING

from graphboard.drawing import terminal
from graphboard.errors import MiaiError
from graphboard.formats.text import write_text

from ..position import Position
from . import flags

if TYPE_CHECKING:
    from ..counting.endgame import Endgame
    from ..counting.score import Score


def register(commands: flags.Commands) -> None:
    score = commands.add_parser("score", help="count a finished game")
    score.add_argument("--dead", metavar="STONES", help="a stone of each dead chain, if you know")
    endgame = commands.add_parser("endgame", help="value each region, and find the best move")
    for parser, run in ((score, _score), (endgame, _endgame)):
        parser.add_argument("--json", action="store_true", help="print JSON")
        parser.add_argument("--show", action="store_true", help="draw the board first")
        parser.add_argument("-o", "--output", metavar="FILE.svg", help="save a picture")
        flags.add_position(parser)
        flags.add_reading(parser)
        parser.set_defaults(run=run)


def _score(options: argparse.Namespace) -> None:
    _report(_position(options).score(options.dead, **flags.reading(options)), options)


def _endgame(options: argparse.Namespace) -> None:
    _report(_position(options).endgame(**flags.reading(options)), options)


def _position(options: argparse.Namespace) -> Position:
    position, game = flags.position(options)
    if game is not None and game.rules_warning:
        raise MiaiError(f"{game.name}: give --ruleset, to say how it is to be counted")
    return position


def _report(analysis: Score | Endgame, options: argparse.Namespace) -> None:
    if options.output:
        if not options.output.lower().endswith(".svg"):
            options.parser.error("the output must be a .svg file")
        write_text(options.output, analysis.svg())
    if options.show and not options.json:
        print(terminal.text(analysis.position, analysis.overlay(), terminal.wants_colour()))
    print(json.dumps(analysis.json()) if options.json else analysis)
