"""A record of a run's finished pieces, from which an interrupted run goes on."""

import hashlib
import json
import pickle
from collections.abc import Iterator
from pathlib import Path

from graphboard.formats.text import located

from .jobs import Row
from .running import Run
from .sources import Piece, pieces


class Journal:
    """Its first line stands for the job. Each other has a piece's digest and its rows."""

    def __init__(self, output: str, run: Run) -> None:
        self.path = Path(f"{output}.journal")
        self._run = run
        self._heading = _digest(run.job)

    def by_piece(self) -> Iterator[list[Row]]:
        """Yield the rows that are known, and then work out the rest."""
        inputs = pieces(self._run.paths)
        with located(self.path):
            self.path.touch()
            file = self.path.open("r+b")
        with file:
            done = kept = 0
            piece: Piece | None = None
            if file.readline() == f"{self._heading}\n".encode():
                kept = file.tell()
                while (line := file.readline()).endswith(b"\n") and (piece := next(inputs, None)):
                    digest, _, rows = line.partition(b" ")
                    if digest.decode() != _digest(piece):
                        break
                    done, kept, piece = done + 1, file.tell(), None
                    yield json.loads(rows)
            file.seek(kept)
            file.truncate()
            if not kept:
                file.write(f"{self._heading}\n".encode())
            for rows_of_piece in self._run.by_piece(done):
                line = f"{_digest(piece or next(inputs))} {json.dumps(rows_of_piece)}\n".encode()
                piece = None
                with located(self.path):
                    file.write(line)
                    file.flush()
                yield rows_of_piece


def _digest(value: object) -> str:
    return hashlib.blake2b(pickle.dumps(repr(value)), digest_size=8).hexdigest()
