"""Alarms for time limits. Those of SWI-Prolog's library(time) never ring after a fork."""

import threading
from collections.abc import Callable
from itertools import count

AGAIN = 0.02  # seconds, in case the goal has caught the first ring


class Alarms:
    def __init__(self, ring: Callable[[int], None]) -> None:
        self._ring = ring
        self._numbers = count()
        self._cleared: dict[int, threading.Event] = {}

    def set(self, thread: str, seconds: str) -> int:
        """Ring a Prolog thread after some time, until the alarm is cleared. Return its number."""
        number = next(self._numbers)
        self._cleared[number] = cleared = threading.Event()
        arguments = cleared, int(thread), float(seconds)
        threading.Thread(target=self._wait, args=arguments, daemon=True).start()
        return number

    def clear(self, number: str) -> None:
        self._cleared.pop(int(number)).set()

    def _wait(self, cleared: threading.Event, thread: int, seconds: float) -> None:
        while not cleared.wait(seconds):
            self._ring(thread)
            seconds = AGAIN
