"""The protocol itself: lines in, replies out, and the commands about commands."""

import inspect
import re
from collections.abc import Callable
from functools import cache
from typing import BinaryIO, TextIO

from graphboard.errors import MiaiError

MAX_LINE = 2**20  # bytes

Command = Callable[..., object]  # takes its words, and returns its reply or None


def serve(own: dict[str, Command], source: BinaryIO, sink: TextIO) -> None:
    commands: dict[str, Command] = {
        "protocol_version": lambda: 2,
        "name": lambda: "miai",
        "version": _version,
        "known_command": lambda name: str(name in commands).lower(),
        "list_commands": lambda: "\n".join(commands),
        "quit": lambda: None,
        **own,
    }
    while line := source.readline(MAX_LINE):
        words = re.sub(r"[\0-\10\12-\37\177\ufeff]|#.*", "", line.decode(errors="replace")).split()
        while len(line) == MAX_LINE and not line.endswith(b"\n"):
            line, words = source.readline(MAX_LINE), ["line too long"]
        if not words:
            continue
        number = words.pop(0) if words[0].isascii() and words[0].isdigit() else ""
        name, *arguments = words or [""]
        try:
            status, reply = "=", _run(commands.get(name.lower()), arguments)
        except MiaiError as error:
            status, reply = "?", str(error)
        # An empty line would end the reply.
        sink.write(f"{status}{number} {re.sub(r'(?m)^$', ' ', reply) if reply else ''}\n\n")
        sink.flush()
        if name.lower() == "quit":
            return


def _run(command: Command | None, arguments: list[str]) -> str:
    if command is None:
        raise MiaiError("unknown command")
    try:
        _signature(command).bind(*arguments)
    except TypeError:
        raise MiaiError("syntax error") from None
    reply = command(*arguments)
    return "" if reply is None else str(reply)


_signature = cache(inspect.signature)


def _version() -> str:
    from importlib.metadata import version

    return version("miai")


def whole_number(word: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", word):
        raise MiaiError("syntax error")
    return int(word)
