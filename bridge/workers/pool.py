"""Workers on this machine.

They are plain child processes and not multiprocessing's, which would import the user's script
again. Each has a session of its own, so that Ctrl-C reaches only the parent, and ends as soon as
its standard input does, so that it never outlives the parent.
"""

import os
import socket
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any

from .tasks import Done, Lost, Numbered
from .wire import Wire


class Worker:
    def __init__(self, niceness: int) -> None:
        ours, theirs = socket.socketpair()
        with theirs:
            self.process = subprocess.Popen(
                [
                    sys.executable,
                    "-P",
                    "-m",
                    "bridge.workers.worker",
                    str(theirs.fileno()),
                    str(niceness),
                ],
                stdin=subprocess.PIPE,
                stdout=sys.__stderr__,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            )
        self.wire = Wire(Connection(ours.detach()))
        self.waiting: deque[int] = deque()
        self.timeout = self.deadline = 0.0

    def stop(self) -> None:
        self.process.kill()
        self.process.communicate()
        self.wire.connection.close()


class Pool:
    def __init__(self, size: int, niceness: int = 0) -> None:
        self.size, self._niceness = size, niceness
        self._workers: list[Worker] = []
        self.poll: Callable[[], None] | None = None

    def has_room(self) -> bool:
        return len(self._workers) < self.size or not all(w.waiting for w in self._workers)

    def send(self, function: Callable[[Any], Any], batch: Numbered, timeout: float) -> None:
        worker = next((worker for worker in self._workers if not worker.waiting), None)
        startup = 5 if worker is None else 0
        if worker is None:
            self._workers.append(worker := Worker(self._niceness))
        worker.waiting.extend(number for number, _ in batch)
        worker.timeout, worker.deadline = timeout, time.monotonic() + timeout + startup
        with suppress(OSError):  # `wait` will find it dead
            worker.wire.send((function, [item for _, item in batch]))

    def wait(self) -> list[tuple[int, Done | Lost]]:
        """Return what has happened, which after a moment may be nothing."""
        busy = [worker for worker in self._workers if worker.waiting]
        ready = wait([worker.wire.connection for worker in busy], 0.1)
        if self.poll:
            self.poll()
        events: list[tuple[int, Done | Lost]] = []
        for worker in busy:
            if worker.wire.connection in ready:
                try:
                    done = worker.wire.receive()
                except (EOFError, OSError):
                    events += self._lose(worker, "its worker died")
                    continue
                events.append((worker.waiting.popleft(), done))
                worker.deadline = time.monotonic() + worker.timeout
            elif time.monotonic() > worker.deadline:
                events += self._lose(worker, "its worker hung")
        return events

    def close(self) -> None:
        while self._workers:
            self._workers.pop().stop()

    def disown(self) -> None:
        """After a fork, leave the workers to the parent."""
        self._workers = []

    def _lose(self, worker: Worker, reason: str) -> list[tuple[int, Done | Lost]]:
        self._workers.remove(worker)
        worker.stop()
        return [(number, Lost(reason, i == 0)) for i, number in enumerate(worker.waiting)]
