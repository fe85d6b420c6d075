"""Workers on a Dask cluster. They need miai and SWI-Prolog, but no disk in common with us."""

import faulthandler
import logging
import sys
import threading
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from graphboard.errors import MiaiError

from .tasks import Done, Lost, Numbered, attempt

LOOK_SECONDS = 2  # between looks at whether there are any workers
WORKERLESS_SECONDS = 60

_one_at_a_time = threading.Lock()  # a worker may have threads, but it has one engine


class Cluster:
    """`scheduler` is an address, or a `distributed.Client`, which is left open."""

    def __init__(self, scheduler: Any) -> None:
        try:
            import distributed
        except ImportError:
            raise MiaiError("a cluster needs Dask: install miai with its `dask` extra") from None
        self._is_ours = isinstance(scheduler, str)
        try:
            self._client = distributed.Client(scheduler, timeout=10) if self._is_ours else scheduler
        except (OSError, ValueError) as error:
            raise MiaiError(f"{scheduler}: {error}") from None
        self._finished: SimpleQueue[Any] = SimpleQueue()
        self._death = distributed.KilledWorker
        self._name = "the Dask scheduler" + f" at {scheduler}" * self._is_ours
        self._numbers: dict[Any, list[int]] = {}
        self._sent = 0
        self.size = 1

    def has_room(self) -> bool:
        return len(self._numbers) < 3 * self.size  # so that no worker waits for a round trip

    def send(self, function: Callable[[Any], Any], batch: Numbered, timeout: float) -> None:
        if self._sent % (16 * self.size) == 0:  # workers come and go
            self.size = max(1, self._count_workers())
        self._sent += 1
        items = _Opaque([item for _, item in batch])
        future = self._client.submit(_perform_all, function, items, timeout, pure=False)
        self._numbers[future] = [number for number, _ in batch]
        future.add_done_callback(self._finished.put)

    def wait(self) -> list[tuple[int, Done | Lost]]:
        future = self._next_finished()
        numbers = self._numbers.pop(future)
        if future.status == "finished":
            return list(zip(numbers, future.result(), strict=True))
        self._count_workers()  # it may be the scheduler that has gone
        error = future.exception() if future.status == "error" else None
        reason = f"Dask raised {type(error).__name__}: {error}"
        if error is None or isinstance(error, self._death):
            reason = "its Dask worker died or hung"
        return [(number, Lost(reason, True)) for number in numbers]

    def _next_finished(self) -> Any:
        """A caller's own client is waited for without limit, as its cluster may grow on demand."""
        alone_since = None
        while True:
            with suppress(Empty):
                return self._finished.get(timeout=LOOK_SECONDS)
            if self._count_workers():
                alone_since = None
            elif alone_since is None:
                alone_since = time.monotonic()
                warnings.warn(f"{self._name} has no workers: waiting for one", stacklevel=2)
            elif self._is_ours and time.monotonic() - alone_since > WORKERLESS_SECONDS:
                raise MiaiError(f"{self._name} has had no workers for {WORKERLESS_SECONDS} seconds")

    def _count_workers(self) -> int:
        with suppress(OSError):
            if self._client.status == "running":
                return len(self._client.nthreads())
        raise MiaiError(f"the connection to {self._name} was lost")

    def close(self) -> None:
        self._client.cancel(list(self._numbers))
        if self._is_ours:
            if self._client.status != "running":  # Dask would log how it failed to connect again
                logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
            self._client.close()


class _Opaque:
    """Keeps Dask from searching the items for tasks of its own."""

    def __init__(self, items: list[Any]) -> None:
        self.items = items


def _perform_all(
    function: Callable[[Any], Any], batch: _Opaque, timeout: float
) -> list[Done | Lost]:
    results = []
    with _one_at_a_time:
        for item in batch.items:
            # Dask can't stop a running task, so one that hangs ends its process.
            faulthandler.dump_traceback_later(timeout, exit=True, file=sys.__stderr__ or 2)
            try:
                results.append(attempt(function, item))
            finally:
                faulthandler.cancel_dump_traceback_later()
    return results
