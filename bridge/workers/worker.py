"""The program that a local worker runs."""

import os
import resource
import sys
import threading
import warnings
from contextlib import suppress
from multiprocessing.connection import Connection

from ..library.library import LibraryWarning
from .tasks import attempt
from .wire import Wire

MAX_MEMORY = 4 * 2**30


def main(descriptor: int, niceness: int) -> None:
    lifeline = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # a goal that reads finds nothing
    threading.Thread(target=lambda: (os.read(lifeline, 1), os._exit(0)), daemon=True).start()
    warnings.simplefilter("ignore", LibraryWarning)  # the parent says it, once
    with suppress(ValueError, OSError):  # the limit may be lower already
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    if niceness:
        os.nice(niceness)
        with suppress(AttributeError, OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    wire = Wire(Connection(descriptor))
    with suppress(EOFError, ConnectionError):
        while True:
            function, items = wire.receive()
            for item in items:
                try:
                    wire.send(attempt(function, item))
                except MemoryError:
                    os._exit(1)


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]))
