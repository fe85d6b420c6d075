"""Running a function over many items, in order, whatever happens to the workers."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import chain, islice
from typing import Any, NamedTuple, Protocol, TypeVar

from .tasks import Done, Lost, Numbered, cores, perform, take_in

T = TypeVar("T")

WORTH_STARTING = 0.3  # seconds of work, after which the workers are started by default
BATCH_SECONDS = 0.05
MAX_BATCH = 256
BACKLOG = 512  # items for each worker that may wait for a slower one before them


class Failure(NamedTuple):
    """What stands for the result of an item that twice raised an exception or lost its worker."""

    item: Any
    reason: str


class Executor(Protocol):
    size: int

    def has_room(self) -> bool: ...
    def send(self, function: Callable[[Any], Any], batch: Numbered, timeout: float) -> None: ...
    def wait(self) -> list[tuple[int, Done | Lost]]: ...
    def close(self) -> None: ...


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
            # Dask blames a death on all that a worker held, so suspects are retried one at a time.
            is_trying_one = not suspects.issubset(again)
            if again and not (is_trying_one and again[0] in suspects):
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
            suspects.discard(number)
        while due in results:
            yield results.pop(due)
            due += 1
