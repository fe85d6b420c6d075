"""`miai learn`: making the knowledge in kb/ again, or weights of one's own."""

import argparse
import random
import sys
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from bridge.library.weights import move_order, strong_weights
from graphboard.errors import FileError, MiaiError
from graphboard.formats import graphs
from graphboard.formats.text import (
    check_output,
    keeping_inputs,
    located,
    read_bytes,
    write_bytes,
    write_text,
)
from graphboard.network.windows import pack, unpack

from ..games import Game, make_game
from ..position import Position
from ..runs.sources import pieces
from . import flags

ROUNDS_TO_A_MATCH = 5


def register(commands: flags.Commands) -> None:
    parser = commands.add_parser("learn", help="make shapes, corners, the library or a network")
    parser.add_argument("subject", choices=["shapes", "corners", "library", *NETWORKS])
    parser.add_argument("paths", nargs="*", metavar="PATH", help="games to learn from")
    parser.add_argument("-o", "--output", required=True, metavar="FILE")
    parser.add_argument(
        "--board", default="9", metavar="SPEC", help="for `play` to learn by self-play"
    )
    parser.add_argument("--rounds", type=flags.positive, default=30, metavar="N")
    parser.add_argument("--seconds", type=flags.seconds, default=90, help="of a round")
    parser.add_argument(
        "--afresh", action="store_true", help="don't start from the built-in weights"
    )
    parser.set_defaults(run=_run, parser=parser)


def _run(options: argparse.Namespace) -> None:
    from ..learn import corners, eye_shapes, library  # networkx is slow to import

    check_output(options.output)
    if options.subject in NETWORKS and not find_spec("torch"):
        raise MiaiError("this needs PyTorch. In miai's folder, run: pip install '.[learn]'")
    if options.subject == "shapes":
        write_text(options.output, eye_shapes.table())
        return
    games = [] if options.subject == "play" else _games(options.paths)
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


def _strong(options: argparse.Namespace, games: list[Game]) -> Iterator[tuple[bytes, str]]:
    from ..learn import strong

    is_whole = options.subject == "network"
    sources = strong.EVERYTHING if is_whole else strong.GAMES_ALONE
    rate = strong.RATE if is_whole or options.afresh else strong.GENTLE_RATE
    games.clear()  # the process that gathers reads its own
    course = strong.Course(sources, rate, partial(_games, options.paths))
    for _, weights, progress in strong.train(course, *_run_of(options)):
        yield pack(weights), progress


def _play(options: argparse.Namespace, _: list[Game]) -> Iterator[tuple[bytes, str]]:
    """The output always holds the best weights so far, which new ones must beat."""
    from ..learn import gating, strong

    board, is_resumed = graphs.board(options.board), Path(f"{options.output}.training").exists()
    best = strong_weights()
    if is_resumed and Path(options.output).exists():
        with located(options.output), keeping_inputs():  # so that it may be replaced later
            best = unpack(read_bytes(options.output))
    course = strong.Course(strong.SELF_PLAY_ALONE, strong.GENTLE_RATE, board=board)
    for done, weights, progress in strong.train(course, *_run_of(options)):
        if done % ROUNDS_TO_A_MATCH == 0 or done == options.rounds:
            pairs = max(2, min(50, int(25 * options.seconds / len(board))))
            share = gating.share_won(board, weights, best, pairs, random.Random(done))
            best, verdict = (weights, "kept") if share > 0.5 else (best, "not kept")
            progress += f"\nthe new weights won {share:.0%} of {pairs} pairs of games: {verdict}"
        yield pack(best), progress


def _run_of(options: argparse.Namespace) -> tuple[bytes, Path, int, float]:
    start = b"" if options.afresh else strong_weights()
    return start, Path(f"{options.output}.training"), options.rounds, options.seconds


def _order(options: argparse.Namespace, games: list[Game]) -> Iterator[tuple[bytes, str]]:
    from ..learn.move_order import train

    start = bytes(len(move_order())) if options.afresh else move_order()
    for done, weights in enumerate(train(games, start, options.rounds, options.seconds), 1):
        yield weights, f"round {done} of {options.rounds} is saved"


NETWORKS = {"network": _strong, "priors": _strong, "play": _play, "order": _order}


def _end(game: Game) -> Position | None:
    try:
        return game.position()
    except FileError:
        return None
