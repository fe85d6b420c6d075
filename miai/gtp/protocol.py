"""The protocol itself: lines in, replies out, and the commands about commands."""

import inspect
import re
import threading
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain
from typing import BinaryIO, TextIO

from graphboard.errors import MiaiError

MAX_LINE = 2**20  # bytes

Command = Callable[..., object]  # takes its words, and returns its reply or None
Stream = Callable[[threading.Event], Iterator[str]]  # a reply that goes on until the next command


def serve(
    own: dict[str, Command],
    source: BinaryIO,
    sink: TextIO,
    heed: Callable[[str], None] = lambda _: None,
) -> None:
    """`heed` is told the name of each command before it is run."""
    commands: dict[str, Command] = {
        "protocol_version": lambda: 2,
        "name": lambda: "miai",
        "version": _version,
        "known_command": lambda name: str(name in commands).lower(),
        "list_commands": lambda: "\n".join(commands),
        "quit": lambda: None,
        **own,
    }
    end_stream: Callable[[], None] | None = None
    while line := source.readline(MAX_LINE):
        if end_stream:
            end_stream()
            end_stream = None
        words = re.sub(r"[\0-\10\12-\37\177\ufeff]|#.*", "", line.decode(errors="replace")).split()
        while len(line) == MAX_LINE and not line.endswith(b"\n"):
            line, words = source.readline(MAX_LINE), ["line too long"]
        if not words:
            continue
        number = words.pop(0) if words[0].isascii() and words[0].isdigit() else ""
        name, *arguments = words or [""]
        heed(name.lower())
        try:
            status, reply = "=", _run(commands.get(name.lower()), arguments)
        except MiaiError as error:
            status, reply = "?", str(error)
        if callable(reply):
            end_stream = _stream(reply, f"={number}", sink)
            continue
        # An empty line would end the reply.
        sink.write(f"{status}{number} {re.sub(r'(?m)^$', ' ', reply) if reply else ''}\n\n")
        sink.flush()
        if name.lower() == "quit":
            return
    if end_stream:
        end_stream()


def _stream(lines: Stream, heading: str, sink: TextIO) -> Callable[[], None]:
    """Write a reply in the background. Return the function that ends it."""
    stop = threading.Event()

    def write() -> None:
        for line in chain([heading], lines(stop), [""]):
            print(line, file=sink, flush=True)

    def end() -> None:
        stop.set()
        thread.join()

    (thread := threading.Thread(target=write, daemon=True)).start()
    return end


def _run(command: Command | None, arguments: list[str]) -> str | Stream:
    if command is None:
        raise MiaiError("unknown command")
    try:
        _signature(command).bind(*arguments)
    except TypeError:
        raise MiaiError("syntax error") from None
    reply = command(*arguments)
    return reply if callable(reply) else "" if reply is None else str(reply)


_signature = cache(inspect.signature)


def _version() -> str:
    from importlib.metadata import version

    return version("miai")


def whole_number(word: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", word):
        raise MiaiError("syntax error")
    return int(word)
