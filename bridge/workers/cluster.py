"""Workers on a Dask cluster. They need miai and SWI-Prolog, but no disk in common with us."""

import faulthandler
import sys
import threading
from collections.abc import Callable
from typing import Any

from graphboard.errors import MiaiError

from .tasks import Done, Lost, Numbered, perform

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
        self._finished = distributed.as_completed(loop=self._client.loop)
        self._numbers: dict[Any, list[int]] = {}
        self._sent = 0
        self.size = 1

    def has_room(self) -> bool:
        return len(self._numbers) < 3 * self.size  # so that no worker waits for a round trip

    def send(self, function: Callable[[Any], Any], batch: Numbered, patience: float) -> None:
        if self._sent % (16 * self.size) == 0:  # workers come and go
            self.size = max(1, len(self._client.nthreads()))
        self._sent += 1
        items = _Opaque([item for _, item in batch])
        future = self._client.submit(_perform_all, function, items, patience, pure=False)
        self._numbers[future] = [number for number, _ in batch]
        self._finished.add(future)

    def wait(self) -> list[tuple[int, Done | Lost]]:
        future = next(self._finished)
        numbers = self._numbers.pop(future)
        if future.status == "finished":
            return list(zip(numbers, future.result(), strict=True))
        if self._client.status != "running":
            raise MiaiError("the connection to the Dask scheduler was lost")
        return [(number, Lost("its Dask worker died or hung", True)) for number in numbers]

    def close(self) -> None:
        self._client.cancel(list(self._numbers))
        if self._is_ours:
            self._client.close()


class _Opaque:
    """Keeps Dask from searching the items for tasks of its own."""

    def __init__(self, items: list[Any]) -> None:
        self.items = items


def _perform_all(function: Callable[[Any], Any], batch: _Opaque, patience: float) -> list[Done]:
    results = []
    with _one_at_a_time:
        for item in batch.items:
            # Dask can't stop a running task, so one that hangs ends its process.
            faulthandler.dump_traceback_later(patience, exit=True, file=sys.__stderr__ or 2)
            try:
                results.append(perform(function, item))
            finally:
                faulthandler.cancel_dump_traceback_later()
    return results
