"""`miai learn`: making the knowledge in kb/ again."""

import argparse
import random
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from bridge.readings import move_order
from graphboard import thinking
from graphboard.errors import FileError, MiaiError
from graphboard.formats.text import located, write_text

from ..games import Game, make_game
from ..playing.player import built_in_weights
from ..position import Position
from ..runs.sources import pieces
from . import flags


def register(commands: flags.Commands) -> None:
    parser = commands.add_parser("learn", help="work out eye shapes, the move order, or priors")
    parser.add_argument("subject", choices=["shapes", "order", "priors"])
    parser.add_argument("paths", nargs="*", metavar="PATH", help="games to learn from")
    parser.add_argument("-o", "--output", required=True, metavar="FILE")
    parser.add_argument("--rounds", type=flags.positive, default=30, metavar="N")
    parser.add_argument("--seconds", type=flags.seconds, default=90, help="of reading in a round")
    parser.set_defaults(run=_run, parser=parser)


def _run(options: argparse.Namespace) -> None:
    from .. import shapes, training  # networkx and scipy are slow to import

    flags.refuse_to_overwrite(options.output, options.paths)
    if options.subject == "shapes":
        write_text(options.output, shapes.table())
        return
    records = ((p.file, record) for p in pieces(options.paths) for _, record in p.records())
    games = [make_game(r, name, {}) for name, r in records if not isinstance(r, FileError)]
    if not games:
        raise MiaiError("there are no games to learn from")
    if options.subject == "priors":
        weights, foreseen = thinking.learn(_ends(games), built_in_weights()[:])
        with located(options.output):
            Path(options.output).write_bytes(weights)
        print(f"{foreseen:.1%} of the moves were foreseen", file=sys.stderr)
        return
    rounds = training.train(games, move_order(), options.rounds, options.seconds)
    for number, weights in enumerate(rounds, 1):
        with located(options.output):
            Path(options.output).write_bytes(weights)
        print(f"round {number} of {options.rounds} is saved", file=sys.stderr)


def _ends(games: list[Game]) -> Iterator[Position]:
    """Yield the last position of each game that can be replayed, in a fixed but mixed order."""
    for game in random.Random(0).sample(games, len(games)):
        with suppress(FileError):
            yield game.position()
