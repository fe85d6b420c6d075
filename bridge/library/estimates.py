"""Long readings that gave no pattern, kept for the very same position.

They come back only as estimates, and only where the new budget is not much larger than theirs was.
"""

import hashlib
import json
import zlib
from functools import cache, lru_cache
from itertools import chain

from graphboard.board.board import Board
from graphboard.board.history import BLACK, PASS, WHITE
from graphboard.kernel import Goban
from graphboard.proof.goals import Question
from graphboard.search.effort import MUCH_MORE, Effort
from graphboard.search.reader import Reader, Reading

from .weights import move_order

WORTH_KEEPING = 1_000  # nodes


def digest(board: Board, goban: Goban, question: Question, effort: Effort) -> bytes:
    asked = question, effort.scope.name, goban.suicide, goban.ko(), goban.to_play(), _version()
    data = _lines(board) + goban.stones() + repr(asked).encode()
    return hashlib.blake2b(data, digest_size=16).digest()


def pack(reader: Reader, reading: Reading, size: float) -> str:
    claims = [
        [p.winner, PASS if p.move is None else p.move, p.flags, p.escape] for p in reading.proofs
    ]
    lens = sorted(reader.lens(reading))
    return json.dumps(
        [bool(reading.footprint), size, claims, lens, reading.likeliest, reading.chance]
    )


def unpack(text: str, reader: Reader, question: Question, effort: Effort) -> Reading | None:
    """Return None if the reading was too short for this effort, or is damaged."""
    points = range(reader.goban.points)
    try:
        is_unfinished, size, claims, lens, likeliest, chance = json.loads(text)
        moves = [likeliest, *(move for _, move, _, _ in claims)]
        if not (
            all(type(n) is int and abs(n) < 2**31 for n in [likeliest, *lens, *chain(*claims)])
            and all(move == PASS or move in points for move in moves)
            and all(point in points for point in lens)
            and [claim[0] for claim in claims] in ([BLACK], [WHITE], [BLACK, WHITE], [WHITE, BLACK])
        ) or (is_unfinished and MUCH_MORE * size < effort.size):
            return None
        chance = chance and float(chance)
    except (ValueError, TypeError):
        return None
    proof, *rivals = (reader.guess(question, lens, *claim) for claim in claims)
    footprint = proof if is_unfinished else None
    return Reading(
        question, proof, False, 0, footprint, next(iter(rivals), None), likeliest, chance
    )


@cache
def _version() -> int:
    """Other weights would give other estimates."""
    return zlib.crc32(move_order())


@lru_cache(maxsize=4)
def _lines(board: Board) -> bytes:
    return hashlib.blake2b(repr(board.adjacency).encode(), digest_size=16).digest()
