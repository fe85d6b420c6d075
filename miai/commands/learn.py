"""`miai learn`: making the knowledge in kb/ again."""

import argparse
import random
import sys
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from bridge.library.weights import built_in_weights, move_order, strong_weights
from graphboard.errors import FileError, MiaiError
from graphboard.formats.text import check_output, write_bytes, write_text
from graphboard.network.windows import pack

from ..games import Game, make_game
from ..position import Position
from ..runs.sources import pieces
from . import flags


def register(commands: flags.Commands) -> None:
    parser = commands.add_parser(
        "learn", help="make shapes, corners, the library or a network again"
    )
    parser.add_argument("subject", choices=["shapes", "corners", "library", *NETWORKS])
    parser.add_argument("paths", nargs="*", metavar="PATH", help="games to learn from")
    parser.add_argument("-o", "--output", required=True, metavar="FILE")
    parser.add_argument("--rounds", type=flags.positive, default=30, metavar="N")
    parser.add_argument("--seconds", type=flags.seconds, default=90, help="of reading in a round")
    parser.add_argument(
        "--afresh", action="store_true", help="don't start from the built-in weights"
    )
    parser.set_defaults(run=_run, parser=parser)


def _run(options: argparse.Namespace) -> None:
    from ..learn import corners, eye_shapes, library  # networkx is slow to import

    check_output(options.output)
    if options.subject in NETWORKS and not find_spec("torch"):
        raise MiaiError("this needs PyTorch. Install it with: pip install 'miai[learn]'")
    if options.subject == "shapes":
        write_text(options.output, eye_shapes.table())
        return
    games = _games(options.paths)
    if options.subject == "corners":
        write_text(options.output, corners.table(filter(None, map(_end, games))))
        return
    if options.subject == "library":
        write_bytes(options.output, library.build(games))
        return
    for weights, progress in NETWORKS[options.subject](options, games):
        write_bytes(options.output, weights)
        print(progress, file=sys.stderr)


def _games(paths: list[str]) -> list[Game]:
    records = ((piece.file, record) for piece in pieces(paths) for _, record in piece.records())
    games = [make_game(r, name, {}) for name, r in records if not isinstance(r, FileError)]
    if not games:
        raise MiaiError("there are no games to learn from")
    return games


def _fights(options: argparse.Namespace, games: list[Game]) -> Iterator[tuple[bytes, str]]:
    from ..learn.fights import train

    start, folder = b"" if options.afresh else strong_weights(), Path(f"{options.output}.training")
    games.clear()  # the process that gathers reads its own
    read = partial(_games, options.paths)
    for weights, progress in train(read, start, folder, options.rounds, options.seconds):
        yield pack(weights), progress


def _order(options: argparse.Namespace, games: list[Game]) -> Iterator[tuple[bytes, str]]:
    from ..learn.move_order import train

    start = bytes(len(move_order())) if options.afresh else move_order()
    for done, weights in enumerate(train(games, start, options.rounds, options.seconds), 1):
        yield weights, f"round {done} of {options.rounds} is saved"


def _priors(options: argparse.Namespace, games: list[Game]) -> Iterator[tuple[bytes, str]]:
    from ..learn.priors import learn

    start = built_in_weights().blank() if options.afresh else built_in_weights()
    ends = [partial(_end, game) for game in random.Random(0).sample(games, len(games))]
    for weights, foreseen in learn(ends, start):
        yield weights.pack(), f"{foreseen:.1%} of the latest moves were foreseen"


NETWORKS = {"fights": _fights, "order": _order, "priors": _priors}


def _end(game: Game) -> Position | None:
    try:
        return game.position()
    except FileError:
        return None
