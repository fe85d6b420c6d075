"""Workers for the page: one is kept ready, and a job is cancelled by ending its worker."""

from asyncio import to_thread
from collections.abc import Awaitable, Callable

from bridge.workers.pool import Pool
from bridge.workers.tasks import Done, take_in
from graphboard.errors import MiaiError

from ..position import Position
from .jobs import Job, Reply, perform

AT_ONCE = 4
TIMEOUT = 60  # seconds


class Workers:
    def __init__(self) -> None:
        self._idle: list[tuple[Pool, bool]] = [(self._started(), False)]  # and whether it is warm
        self._busy: set[Pool] = set()

    def _started(self) -> Pool:
        (pool := Pool(1)).send(perform, [(0, Job("warm_up", Position(1), None, {}))], TIMEOUT)
        return pool

    async def do(self, job: Job, is_cancelled: Callable[[], Awaitable[bool]]) -> Reply:
        if len(self._busy) >= AT_ONCE:
            raise MiaiError(f"the server is busy with {AT_ONCE} jobs already")
        pool, is_warm = self._idle.pop() if self._idle else (self._started(), False)
        self._busy.add(pool)
        is_kept = False
        try:
            if not is_warm:
                await _reply(pool, is_cancelled)
            pool.send(perform, [(0, job)], TIMEOUT)
            reply = await _reply(pool, is_cancelled)
            is_kept = job.name != "goal"  # a goal may have changed its worker's rules
            return reply
        finally:
            self._busy.remove(pool)
            if is_kept:
                self._idle.append((pool, True))
            else:
                pool.close()
            if not self._idle:
                self._idle.append((self._started(), False))

    def close(self) -> None:
        for pool in [*self._busy, *(pool for pool, _ in self._idle)]:
            pool.close()


async def _reply(pool: Pool, is_cancelled: Callable[[], Awaitable[bool]]) -> Reply:
    while not (events := await to_thread(pool.wait)):
        if await is_cancelled():
            raise MiaiError("cancelled")
    ((_, event),) = events
    if not isinstance(event, Done):
        raise MiaiError(f"the job was lost: {event.reason}")
    reply: Reply = take_in(event)
    return reply
