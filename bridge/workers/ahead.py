"""Readings that are done elsewhere before they are asked for.

A query that goes over every chain gives its readings to the workers together. The flying corps
reads deeply in the background, at the lowest priority, and is never waited for.
"""

import atexit
import os
import threading
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from graphboard.board.position import Position
from graphboard.kernel import Ground
from graphboard.proof.goals import Question
from graphboard.search.effort import Effort
from graphboard.search.reader import Reading

from ..library.library import library_at
from ..library.readings import readings_on
from .pool import Pool
from .spreading import Failure, spread
from .tasks import Done, take_in

TIMEOUT = 120  # seconds
CORPS_REACH = 3  # steps from the stones in question: the area that a reading is taken to read


class Task(NamedTuple):
    position: Position
    question: Question
    effort: Effort
    library: str | None


def read(task: Task) -> tuple[Reading, list[tuple[Question, Effort, Reading]]]:
    """Return a reading, and the stages that it took, for another process to remember."""
    readings = readings_on(task.position.board, task.position.goban())
    library = library_at(task.library) if task.library else None
    readings.stages = []
    reading = readings.read(task.question, task.effort, library)
    stages, readings.stages = readings.stages, None
    if library:
        library.flush()
    return reading, stages


@cache
def _pool(size: int) -> Pool:
    atexit.register((pool := Pool(size)).close)
    os.register_at_fork(after_in_child=pool.disown)
    return pool


def read_together(
    tasks: Sequence[Task], workers: int, poll: Callable[[], None]
) -> list[Reading | None]:
    """`poll` is called while waiting, and may raise to cancel."""
    pool = _pool(workers)
    pool.poll = poll
    try:
        results = list(spread(pool, read, iter(tasks), TIMEOUT, largest_batch=1))
    except BaseException:
        pool.close()  # or its answers would come to the next caller
        raise
    return [None if isinstance(result, Failure) else result[0] for result in results]


class FlyingCorps:
    """One idle-time worker, fed by a thread. `follow` says what is worth reading now."""

    def __init__(self) -> None:
        self._wanted: list[Task] = []
        self._done: list[Done] = []
        self._position: Position | None = None
        self._changed = threading.Condition()
        self._is_closed = False
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def follow(self, position: Position, tasks: Sequence[Task]) -> None:
        assert position.colours  # worked out here, so that the thread needs no goban
        with self._changed:
            self._position, self._wanted = position, list(tasks)
            self._changed.notify()

    def deliver(self, position: Position) -> int:
        """Remember the readings that have ended, and return their number."""
        with self._changed:
            done, self._done = self._done, []
        readings = readings_on(position.board, position.goban())
        for result in done:
            (board, suicide), (_, stages) = result.value[0], take_in(result)[1]
            if (board, suicide) == (position.board, readings.goban.suicide):
                for question, effort, reading in stages:
                    readings.recent.keep(question, effort, reading, effort.nodes)
        return len(done)

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify()
        self._thread.join()

    def _serve(self) -> None:
        pool = Pool(1, niceness=19)
        started: list[Task] = []
        while task := self._next(started):
            started = [*started[-200:], task]
            pool.send(_read_in_setting, [(0, task)], 3600)
            while not (events := pool.wait()):
                if self._is_closed or not self._still_stands(task):
                    pool.close()
                    break
            with self._changed:
                self._done += [event for _, event in events if isinstance(event, Done)]
        pool.close()

    def _next(self, started: list[Task]) -> Task | None:
        with self._changed:
            while not self._is_closed:
                while self._wanted:
                    task = self._wanted.pop(0)
                    if not any(
                        t.question == task.question and self._still_stands(t) for t in started
                    ):
                        return task
                self._changed.wait()
        return None

    def _still_stands(self, task: Task) -> bool:
        """Say whether no move has landed in the area that a task reads."""
        now, then = self._position, task.position
        if now is None or now.board != then.board:
            return False
        ground = Ground(then.board.adjacency, then.colours)
        area = {point for stone in task.question[:2] for point in ground.unit(stone)}
        for _ in range(CORPS_REACH):
            area.update(ground.around(tuple(area)))
        return all(now.colours[point] == then.colours[point] for point in area)


def _read_in_setting(task: Task) -> tuple[object, object]:
    return (task.position.board, task.position.goban().suicide), read(task)
