"""One item of work, and what comes back from whoever does it."""

import os
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from ..library.library import collecting, library_at
from ..library.readings import forget_readings

Numbered = list[tuple[int, Any]]


class Done(NamedTuple):
    value: Any
    seconds: float
    learnt: dict[str, list[Any]]  # rows for each library


class Lost(NamedTuple):
    reason: str
    is_suspect: bool  # or else it was only waiting behind the item that was running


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
