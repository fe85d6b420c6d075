"""Alarms for time limits. Those of SWI-Prolog's library(time) never ring after a fork."""

import signal
import threading
from collections.abc import Callable
from itertools import count

from .requests import AlarmRequests

AGAIN = 0.02  # seconds, in case the goal has caught the first ring


class Alarms(AlarmRequests):
    def __init__(self, ring: Callable[[int], None]) -> None:
        self._ring = ring
        self._numbers = count()
        self._cleared: dict[int, threading.Event] = {}
        self._ringing = threading.Lock()  # so that no thread is rung after it has ended

    def set_alarm(self, thread: int, seconds: float) -> int:
        """Ring this thread, by its id in Prolog, until the alarm is cleared. Return its number."""
        number = next(self._numbers)
        self._cleared[number] = cleared = threading.Event()
        arguments = cleared, thread, threading.get_ident(), seconds
        threading.Thread(target=self._wait, args=arguments, daemon=True).start()
        return number

    def clear_alarm(self, number: int) -> None:
        with self._ringing:
            self._cleared.pop(number).set()

    def _wait(self, cleared: threading.Event, thread: int, ident: int, seconds: float) -> None:
        while not cleared.wait(seconds):
            with self._ringing:
                if not cleared.is_set():
                    self._ring(thread)
                    signal.pthread_kill(ident, signal.SIGVTALRM)  # budget.pl has it end a sleep
            seconds = AGAIN
