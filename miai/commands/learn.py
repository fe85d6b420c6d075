"""`miai learn`: making the knowledge in kb/ again."""

import argparse
import random
import sys
from functools import partial
from importlib.util import find_spec

from bridge.library.weights import built_in_weights, move_order
from graphboard.errors import FileError, MiaiError
from graphboard.formats.text import check_output, write_bytes, write_text

from ..games import Game, make_game
from ..position import Position
from ..runs.sources import pieces
from . import flags


def register(commands: flags.Commands) -> None:
    parser = commands.add_parser(
        "learn", help="work out eye shapes, the move order, priors or corners"
    )
    parser.add_argument("subject", choices=["shapes", "order", "priors", "corners"])
    parser.add_argument("paths", nargs="*", metavar="PATH", help="games to learn from")
    parser.add_argument("-o", "--output", required=True, metavar="FILE")
    parser.add_argument("--rounds", type=flags.positive, default=30, metavar="N")
    parser.add_argument("--seconds", type=flags.seconds, default=90, help="of reading in a round")
    parser.add_argument(
        "--afresh", action="store_true", help="don't start from the built-in weights"
    )
    parser.set_defaults(run=_run, parser=parser)


def _run(options: argparse.Namespace) -> None:
    from ..learn import corners, eye_shapes  # networkx is slow to import

    found = pieces(options.paths)
    check_output(options.output)
    if options.subject in ("order", "priors") and not find_spec("torch"):
        raise MiaiError("this needs PyTorch. Install it with: pip install 'miai[learn]'")
    if options.subject == "shapes":
        write_text(options.output, eye_shapes.table())
        return
    records = ((p.file, record) for p in found for _, record in p.records())
    games = [make_game(r, name, {}) for name, r in records if not isinstance(r, FileError)]
    if not games:
        raise MiaiError("there are no games to learn from")
    if options.subject == "corners":
        write_text(options.output, corners.table(filter(None, map(_end, games))))
        return
    from ..learn import move_order as training
    from ..learn import priors

    if options.subject == "priors":
        start = built_in_weights().blank() if options.afresh else built_in_weights()
        ends = [partial(_end, game) for game in random.Random(0).sample(games, len(games))]
        for weights, foreseen in priors.learn(ends, start):
            _save(
                options.output, weights.pack(), f"{foreseen:.1%} of the latest moves were foreseen"
            )
        return
    first = bytes(len(move_order())) if options.afresh else move_order()
    for done, order in enumerate(training.train(games, first, options.rounds, options.seconds), 1):
        _save(options.output, order, f"round {done} of {options.rounds} is saved")


def _save(path: str, data: bytes, progress: str) -> None:
    write_bytes(path, data)
    print(progress, file=sys.stderr)


def _end(game: Game) -> Position | None:
    try:
        return game.position()
    except FileError:
        return None
