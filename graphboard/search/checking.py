"""Handing a reading to the checker."""

import warnings
from collections.abc import Collection

from ..board.board import Board
from ..board.history import EMPTY
from ..kernel import Goban
from ..proof.goals import Question
from ..proof.theorems import Conclusion, Inconclusive, Lens, Refuted, Theorem, conclude
from .reader import Reading


class RejectedProof(RuntimeWarning):
    """The search is at fault. Its answer is given as an estimate."""

    @classmethod
    def of(cls, error: Refuted) -> "RejectedProof":
        return cls(f"the checker rejected a proof, as {error}; the answer is only an estimate")


def lens_on(board: Board, goban: Goban, question: Question, points: Collection[int]) -> Lens:
    """Return what some points hold, and what the rules of repetition forbid among them."""
    stones = goban.stones()
    # What is next to a stone that has just been taken shows whether it can be taken back.
    lifted = (target for target in question.targets if stones[target] == EMPTY)
    known = {*points, *(point for target in lifted for point in board.adjacency[target])}
    ko = goban.ko() if goban.to_play() == question.mover and goban.ko() in known else None
    colours = {point: stones[point] for point in known}
    return Lens(board, colours, goban.suicide, ko, goban.earlier_positions(known))


def checked(question: Question, reading: Reading, lens: Lens) -> Conclusion | None:
    """Return what a reading's proofs show of a question, if they settle it."""
    if not reading.is_read_out:
        return None
    try:
        theorems = [Theorem(proof, reading.question, lens) for proof in reading.proofs]
    except Inconclusive:
        return None
    except Refuted as error:
        warnings.warn(RejectedProof.of(error), stacklevel=2)
        return None
    return conclude(question, theorems)
