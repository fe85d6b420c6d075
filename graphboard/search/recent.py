"""Readings that outlive a move.

A reading *stays* while the position still meets its lens, and *advances* when the position meets
the lens of a node a move or two down its proof. Otherwise it is read again when next asked.
"""

from collections import OrderedDict
from typing import NamedTuple

from ..proof.goals import Question
from ..proof.proofs import CONDITIONAL, Proof
from .effort import MUCH_MORE, Effort
from .reader import Reader, Reading
from .searches import REPETITION_WINDOW

PER_QUESTION = 6
MAX_SIZE = 8_000_000  # integers in all the proofs


class Entry(NamedTuple):
    reading: Reading
    budget: float  # the nodes that it was allowed
    facts: int  # the size of those that it keeps from being freed


class Recent:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._entries: OrderedDict[tuple[object, ...], list[Entry]] = OrderedDict()
        self._size = 0

    def recall(self, question: Question, effort: Effort) -> Reading | None:
        entries = self._entries.get(self._key(question, effort), ())
        for entry in entries:
            reading = entry.reading
            if reading.footprint and MUCH_MORE * entry.budget < effort.size:
                continue
            if reading.footprint and not self._reader.find(reading.footprint, question, 0):
                continue
            if reading.rival and not self._reader.find(reading.rival, question, 0):
                continue
            # Further down a proof about another stone of the chain, nothing ties the two together.
            # And one that counts moves has fewer left there.
            is_counted = question.formula and question.formula.moves is not None
            is_fixed = reading.footprint or reading.question[:2] != question[:2] or is_counted
            depth = 0 if is_fixed or reading.proof.flags & CONDITIONAL else 2
            proof = self._reader.find(reading.proof, question, depth)
            if proof and not may_repeat(self._reader, proof):
                asked = reading.question._replace(mover=question.mover)
                return reading._replace(question=asked, proof=proof, nodes=0)
        return None

    def keep(self, question: Question, effort: Effort, reading: Reading, size: float) -> None:
        key = self._key(question, effort)
        entries = self._entries.setdefault(key, [])
        self._entries.move_to_end(key)
        entries.insert(
            0, Entry(reading, size, len(question.formula.facts.data) if question.formula else 0)
        )
        self._size += _size(entries[0])
        if len(entries) > PER_QUESTION:
            self._size -= _size(entries.pop())
        while self._size > MAX_SIZE:
            self._size -= sum(map(_size, self._entries.popitem(last=False)[1]))

    def clear(self) -> None:
        self._entries.clear()
        self._reader.forget()
        self._size = 0

    def _key(self, question: Question, effort: Effort) -> tuple[object, ...]:
        return (
            *question[:3],
            question.life,
            question.formula,
            effort.scope.name,
            question.avoided,
            self._reader.goban.suicide,
        )


def may_repeat(reader: Reader, proof: Proof) -> bool:
    """Say whether a proof from elsewhere might have its winner repeat this game's position.

    That takes a recent capture, whose points are now in the lens.
    """
    goban = reader.goban
    if goban.plies_since_capture(REPETITION_WINDOW) == REPETITION_WINDOW:
        return False
    moves = goban.moves_since(max(0, goban.ply - REPETITION_WINDOW))
    return not {point for _, point in moves}.isdisjoint(proof.empties)


def _size(entry: Entry) -> int:
    reading = entry.reading
    proofs = reading.proof, reading.rival, reading.footprint
    return 300 + entry.facts + sum(len(proof.data) for proof in proofs if proof)
