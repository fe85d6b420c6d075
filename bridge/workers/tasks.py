"""Running a function over many items, in order, whatever happens to the workers."""

from __future__ import annotations

import os
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import chain, islice
from typing import Any, NamedTuple, Protocol, TypeVar

from ..library.library import collecting, library_at
from ..library.readings import forget_readings

T = TypeVar("T")

WORTH_STARTING = 0.3  # seconds of work, after which the workers are started by default
BATCH_SECONDS = 0.05
MAX_BATCH = 256
BACKLOG = 512  # items for each worker that may wait for a slower one before them

Numbered = list[tuple[int, Any]]


class Failure(NamedTuple):
    """What stands for the result of an item that twice raised an exception or lost its worker."""

    item: Any
    reason: str


class Done(NamedTuple):
    value: Any
    seconds: float
    learnt: dict[str, list[Any]]  # rows for each library


class Lost(NamedTuple):
    reason: str
    is_suspect: bool  # or else it was only waiting behind the item that was running


class Executor(Protocol):
    size: int

    def has_room(self) -> bool: ...
    def send(self, function: Callable[[Any], Any], batch: Numbered, timeout: float) -> None: ...
    def wait(self) -> list[tuple[int, Done | Lost]]: ...
    def close(self) -> None: ...


def perform(function: Callable[[Any], Any], item: Any) -> Done:
    """Do one item. It starts from nothing, so its result doesn't depend on who does it."""
    start = time.perf_counter()
    forget_readings()
    with collecting() as learnt:
        value = function(item)
    return Done(value, time.perf_counter() - start, learnt)


def attempt(function: Callable[[Any], Any], item: Any) -> Done | Lost:
    """Do one item in a worker, which outlives an exception to say what it was."""
    try:
        return perform(function, item)
    except MemoryError:
        raise
    except Exception as error:
        return Lost(f"it raised {type(error).__name__}: {error}", True)


def take_in(done: Done) -> Any:
    for path, rows in done.learnt.items():
        library_at(path).keep(rows)
    return done.value


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def each(
    function: Callable[[Any], T],
    items: Iterable[Any],
    workers: int | None = None,
    scheduler: Any = None,
    timeout: float = 600,
) -> Iterator[T | Failure]:
    """Yield the function's value for each item. A worker that takes over `timeout` has hung."""
    items = iter(items)
    if scheduler is None:
        spent = 0.0
        ahead = deque(islice(items, 1))
        while ahead:
            ahead.extend(islice(items, 1))
            if len(ahead) > 1 and (workers or spent > WORTH_STARTING) and (workers or cores()) > 1:
                items = chain(ahead, items)
                break
            item = ahead.popleft()
            done = perform(function, item)
            spent += done.seconds
            yield take_in(done)
        else:
            return
    with closing(_executor(workers or cores(), scheduler)) as executor:
        yield from spread(executor, function, items, timeout)


def _executor(workers: int, scheduler: Any) -> Executor:
    if scheduler is None:
        from .pool import Pool

        return Pool(workers)
    from .cluster import Cluster

    return Cluster(scheduler)


def spread(
    executor: Executor,
    function: Callable[[Any], T],
    items: Iterator[Any],
    timeout: float,
    largest_batch: int = MAX_BATCH,
) -> Iterator[T | Failure]:
    numbered = enumerate(items)
    running: dict[int, Any] = {}
    again: deque[int] = deque()
    suspects: set[int] = set()
    results: dict[int, Any] = {}
    due, typical = 0, BATCH_SECONDS
    while True:
        while executor.has_room():
            if again:
                batch = [(number := again.popleft(), running[number])]
            elif len(results) < BACKLOG * executor.size:
                batch = list(
                    islice(numbered, max(1, min(largest_batch, int(BATCH_SECONDS / typical))))
                )
            else:
                break
            if not batch:
                break
            running.update(batch)
            executor.send(function, batch, timeout)
        if not running:
            return
        for number, event in executor.wait():
            if isinstance(event, Done):
                typical += 0.2 * (max(event.seconds, 1e-5) - typical)
                results[number] = take_in(event)
            elif event.is_suspect and number in suspects:
                results[number] = Failure(running[number], event.reason)
            else:
                suspects.update([number] * event.is_suspect)
                again.append(number)
                continue
            del running[number]
        while due in results:
            yield results.pop(due)
            due += 1
