"""The `miai` command."""

import argparse
import io
import os
import sys
import warnings
from collections.abc import Sequence

from graphboard.errors import IllegalMoveWarning, MiaiError
from graphboard.formats.text import keeping_inputs

from .commands import asking, collections, counting, gtp, learn, library, playing, serve, teaching

COMMANDS = (asking, counting, collections, teaching, library, playing, serve, gtp, learn)


def main(arguments: Sequence[str] | None = None) -> int:
    """Return 0 when done, 1 if some input failed, and 2 for wrong usage."""
    parser = argparse.ArgumentParser(
        prog="miai", description="Ask Prolog about a Go position on any graph."
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in COMMANDS:
        module.register(commands)

    words = list(sys.argv[1:] if arguments is None else arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # Subparsers can't take a FILE that follows a flag, so the command's own parser is asked.
    if words and words[0] in commands.choices:
        options = commands.choices[words[0]].parse_intermixed_args(words[1:])
    else:
        options = parser.parse_args(words)
    warned: set[type[Warning]] = set()

    def say(message: Warning | str, category: type[Warning], *_: object, **__: object) -> None:
        warned.add(category)
        print(f"miai: {message}", file=sys.stderr)

    try:
        with keeping_inputs(), warnings.catch_warnings():
            warnings.showwarning = say
            status: int = options.run(options) or 0
        sys.stdout.flush()
    except MiaiError as error:
        print(f"miai: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt as interrupt:
        print("miai: interrupted", *getattr(interrupt, "__notes__", ()), sep=". ", file=sys.stderr)
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exit would flush again
        return 0
    return int(status or IllegalMoveWarning in warned)


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object) -> None:
        from importlib.metadata import version  # slow to import, so not at every start

        print("miai", version("miai"))
        parser.exit()
