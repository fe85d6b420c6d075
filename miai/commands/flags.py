"""The flags that several commands share, and what they stand for."""

import argparse
import math
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from bridge.library.library import SHIPPED
from graphboard.board.position import colour_number
from graphboard.board.rulesets import ruleset_named

from ..games import Game, Overrides, open_game
from ..position import Position

T = TypeVar("T")
Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def checked(
    convert: Callable[[str], T], is_valid: Callable[[T], object], wanted: str
) -> Callable[[str], T]:
    """Return an argparse type that says what it wanted."""

    def parse(text: str) -> T:
        try:
            if is_valid(value := convert(text)):
                return value
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"{text!r} is not {wanted}")

    return parse


count = checked(int, lambda number: number >= 0, "a whole number, from 0")
positive = checked(int, lambda number: number > 0, "a whole number, from 1")
seconds = checked(float, lambda number: 0 < number < 1e9, "a positive number")
komi = checked(lambda text: float(text.replace(",", ".")), math.isfinite, "a number")
colour = checked(str, colour_number, "black or white")
ruleset = checked(str, ruleset_named, "chinese, japanese, aga, new-zealand or tromp-taylor")
branches = checked(
    lambda text: [int(word) for word in text.replace(",", " ").split()],
    lambda numbers: min(numbers) >= 0,
    "a list of numbers",
)


def add_position(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="a record or a diagram; - for stdin"
    )
    add = parser.add_argument_group("position").add_argument
    add("--index", type=count, metavar="I", help="the game in a collection, from 0")
    add("--move", type=count, metavar="N", help="after N moves (a game's end, a problem's start)")
    add("--variation", type=branches, metavar="'1 0'", help="the branch at each fork, from 0")
    add("--board", metavar="SPEC", help="19, 9x13, torus:11, round:9, hex:5, … or a graph file")
    add("--black", default="", metavar="POINTS", help="stones to add, such as 'd4 e5'")
    add("--white", default="", metavar="POINTS")
    add("--play", default="", metavar="MOVES", help="moves to play in turn, such as 'c3 pass'")
    add("--to-play", type=colour, metavar="COLOUR", help="whose turn it is, before --play")
    add("--ruleset", type=ruleset, metavar="NAME", help="chinese (default), japanese, aga, nz, tt")
    add("--komi", type=komi, metavar="K")
    parser.set_defaults(parser=parser)


def add_reading(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("reading").add_argument
    add("--seconds", type=seconds, metavar="S", help="a time for each answer, in place of nodes")
    add("--workers", type=positive, metavar="N", help="processes (by default, one for each core)")
    add("--rules", action="append", metavar="FILE.pl", help="add predicates, or override ours")
    add("--library", metavar="PATH", help="the pattern library (MIAI_LIBRARY, or your own)")
    add("--no-library", action="store_true", help="neither use nor add to any pattern library")
    shipped = "use only the library that comes with miai, and learn nothing"
    add("--shipped-library", dest="library", action="store_const", const=str(SHIPPED), help=shipped)


def reading(options: argparse.Namespace) -> dict[str, Any]:
    """Return the keywords for `Position.query`."""
    library = not options.no_library and (options.library or True)
    return {
        "rules": options.rules,
        "seconds": options.seconds,
        "library": library,
        "workers": options.workers,
    }


def position(options: argparse.Namespace) -> tuple[Position, Game | None]:
    game = None
    if options.file is not None:
        overrides = Overrides(board=options.board, ruleset=options.ruleset, komi=options.komi)
        game = open_game(options.file, options.index or 0, **overrides)
        start = game.position(options.move, options.variation or ())
        start = start.edit(options.black, options.white, to_play=options.to_play)
    elif any(getattr(options, name) is not None for name in ("index", "move", "variation")):
        options.parser.error("--index, --move and --variation need a FILE")
    else:
        start = Position(
            options.board or 19,
            options.black,
            options.white,
            to_play=options.to_play or "black",
            ruleset=options.ruleset or "chinese",
            komi=options.komi,
        )
    return start.play(options.play), game
