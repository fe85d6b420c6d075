"""`miai play` and `miai match`."""

import argparse
import os

from graphboard.board.handicap import HANDICAP_KOMI
from graphboard.errors import MiaiError
from graphboard.formats.text import located

from ..games import Game
from ..playing import matches
from ..playing.facts import game_facts
from ..playing.player import STRONGEST, Player
from ..playing.terminal import Session
from . import flags


def register(commands: flags.Commands) -> None:
    play = commands.add_parser("play", help="play against miai at the terminal")
    play.add_argument("--as", dest="side", type=flags.colour, metavar="COLOUR", help="your side")
    play.add_argument("--handicap", type=flags.count, metavar="N", help="stones for Black")
    play.add_argument("-o", "--output", metavar="FILE.sgf", help="save after every move")
    flags.add_position(play)
    flags.add_reading(play)
    add_player(play)
    play.set_defaults(run=_play)

    match = commands.add_parser("match", help="play two GTP engines against each other")
    match.add_argument("engines", nargs=2, metavar="ENGINE", help="a command, such as 'miai gtp'")
    match.add_argument("--games", type=flags.positive, default=10, metavar="N")
    match.add_argument("--seed", type=flags.count, default=0, help="for the openings")
    match.add_argument("-o", "--output", metavar="FOLDER", help="save the games")
    flags.add_position(match)
    match.set_defaults(run=_match)


def add_player(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("playing").add_argument
    levels = range(1, STRONGEST + 1)
    add(
        "--level",
        type=int,
        choices=levels,
        default=STRONGEST,
        metavar="1-10",
        help="10 is strongest",
    )
    add("--threads", type=flags.positive, default=1, metavar="N")
    add("--priors", metavar="FILE", help="weights from `miai learn priors` or `play`")
    add("--no-knowledge", action="store_true", help="don't ask the rules about ladders or endgames")
    add("--plain", action="store_true", help="search with no priors and no rules")


def player(options: argparse.Namespace) -> Player:
    return Player(
        options.level,
        threads=options.threads,
        priors=options.priors,
        knowledge=not options.no_knowledge,
        plain=options.plain,
        **flags.reading(options),
    )


def _play(options: argparse.Namespace) -> None:
    position, opponent = flags.position(options)[0], player(options)
    side = options.side or position.to_play
    if options.handicap:  # of 1, Black only plays first
        if options.handicap > 1:
            position = opponent.with_handicap(position, options.handicap)
        position = position.under(komi=HANDICAP_KOMI if options.komi is None else options.komi)
    if options.output and os.path.exists(options.output):
        raise MiaiError(f"{options.output}: this file exists, and a game is never overwritten")
    Session(position, opponent, side, options.output).run()


def _match(options: argparse.Namespace) -> None:
    start, points = flags.position(options)[0], 0.0
    if options.output:
        with located(options.output):
            os.makedirs(options.output)  # a new one, so that no game is overwritten
    endings = matches.match(options.engines, start, options.games, options.seed)
    for number, ending in enumerate(endings, 1):
        points += ending.points
        black, white = options.engines[:: 1 if ending.first_is_black else -1]
        side = "black" if ending.first_is_black else "white"
        print(f"game {number}: {ending.result}, with the first engine as {side}", flush=True)
        if options.output:
            game = Game.of(ending.position)
            game.set(game_facts(black, white, ending.result))
            game.save(os.path.join(options.output, f"{number:03}.sgf"))
    low, high = matches.interval(points, options.games)
    print(
        f"the first engine won {points:g} of {options.games}: {points / options.games:.0%}"
        f" (95% interval {low:.0%} to {high:.0%})"
    )
