"""Messages to and from a worker. A position travels as the moves since the last one."""

import io
import pickle
from multiprocessing.connection import Connection
from typing import Any

from graphboard.board.history import Step
from graphboard.board.position import Position


class Wire:
    """One end of a connection, with the positions that were last sent and received."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._sent: Position | None = None
        self._received: Position | None = None

    def send(self, message: object) -> None:
        buffer = io.BytesIO()
        pickler = pickle.Pickler(buffer, pickle.HIGHEST_PROTOCOL)
        pickler.persistent_id = self._as_moves  # type: ignore[method-assign]
        pickler.dump(message)
        self.connection.send_bytes(buffer.getvalue())

    def receive(self) -> Any:
        unpickler = pickle.Unpickler(io.BytesIO(self.connection.recv_bytes()))
        unpickler.persistent_load = self._from_moves  # type: ignore[method-assign]
        return unpickler.load()

    def _as_moves(self, value: object) -> object:
        if not isinstance(value, Position):
            return None
        last, self._sent = self._sent, value
        if last is None or last.setting != value.setting:
            return pickle.dumps(value)
        old: Step | None = last.step
        new: Step | None = value.step
        added = []
        while new and new is not old:
            if old and old.ply >= new.ply:
                old = old.previous
            else:
                added.append((new.colour, new.point, new.changes))
                new = new.previous
        return pickle.dumps((new.ply if new else 0, added[::-1]))

    def _from_moves(self, data: bytes) -> Position:
        value = pickle.loads(data)
        if not isinstance(value, Position):
            assert self._received
            shared, added = value
            step: Step | None = self._received.step
            while step and step.ply > shared:
                step = step.previous
            for fields in added:
                step = Step(step, *fields)
            assert step
            value = self._received.at(step)
        self._received = value
        return value
