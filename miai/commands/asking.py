"""`miai query`, `miai show` and `miai shell`."""

import argparse
import json
import os
import sys

from bridge.prolog.engine import output_to_stderr
from graphboard.drawing import terminal
from graphboard.errors import MiaiError
from graphboard.formats.text import write_text

from ..position import Position
from ..problems.explaining import explain
from ..result import Result
from . import flags


def register(commands: flags.Commands) -> None:
    query = commands.add_parser("query", help="answer a Prolog goal about a position")
    query.add_argument("goal", metavar="GOAL", help="such as 'eye(black, Points)'")
    query.add_argument("--proof", metavar="FILE.sgf", help="save the first answer's proof")
    query.add_argument("--explain", action="store_true", help="say why, in words and diagrams")
    show = commands.add_parser("show", help="draw a position, or save it")
    show.add_argument("-q", "--query", dest="goal", metavar="GOAL", help="mark this goal's answers")
    show.add_argument("-o", "--output", metavar="FILE", help="write FILE.svg or FILE.sgf")
    shell = commands.add_parser("shell", help="question a position at the Prolog prompt")
    for parser, run in ((query, _query), (show, _show), (shell, _shell)):
        flags.add_position(parser)
        flags.add_reading(parser)
        parser.set_defaults(run=run)
    for parser in (query, show):
        parser.add_argument("--json", action="store_true", help="print JSON")


def _ask(position: Position, options: argparse.Namespace) -> Result:
    if options.json:  # what a goal prints must not spoil the JSON
        output_to_stderr()
    result = position.query(options.goal, **flags.reading(options))
    if result.stopped:
        print(f"miai: the goal was stopped: {result.stopped}", file=sys.stderr)
    return result


def _query(options: argparse.Namespace) -> None:
    result = _ask(flags.position(options)[0], options)
    explanation = explain(result) if options.explain else None
    if options.json:
        print(
            json.dumps(result.json() | ({"explanation": explanation.text} if explanation else {}))
        )
    else:
        print(result, *filter(None, [explanation]), sep="\n\n")
    if options.proof:
        if not result.proofs:
            raise MiaiError(f"{options.proof}: the goal needed no search, so it has no proof tree")
        _write(options.proof, result.proofs[0].sgf())


def _show(options: argparse.Namespace) -> None:
    position = flags.position(options)[0]
    result = _ask(position, options) if options.goal else None
    if options.output:
        suffix = os.path.splitext(options.output)[1].lower()
        if suffix not in (".svg", ".sgf") and options.output != "-":
            options.parser.error("the output must be a .svg or .sgf file, or - for SVG")
        drawn = position if result is None else result
        _write(options.output, position.sgf() if suffix == ".sgf" else drawn.svg())
    elif options.json:
        fields = ("black", "white", "to_play", "ko", "komi", "ruleset", "prisoners")
        state = {name: getattr(position, name) for name in fields}
        print(json.dumps(state | ({} if result is None else result.json())))
    elif result is None:
        print(terminal.text(position, colour=terminal.wants_colour()))
    else:
        print(result.drawing(terminal.wants_colour()))


def _write(path: str, text: str) -> None:
    if path == "-":
        sys.stdout.write(text)
    else:
        write_text(path, text)


def _shell(options: argparse.Namespace) -> None:
    from ..shell.shell import Shell  # which a query starts faster without

    Shell(*flags.position(options), **flags.reading(options)).run()
