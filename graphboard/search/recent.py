"""Readings that outlive a move.

A reading *stays* while the position still meets its lens, and *advances* when the position meets
the lens of a node a move or two down its proof. Otherwise it is read again when next asked. The
search then follows the old proof first. A fight that a whole default budget didn't settle is looked
at only briefly, while little has changed and the estimate stays the same.
"""

from collections import OrderedDict
from collections.abc import Callable
from typing import NamedTuple

from ..board.history import EMPTY
from ..kernel import relabel
from ..proof.goals import Question
from ..proof.proofs import CONDITIONAL, Proof
from .effort import MUCH_MORE, Effort
from .reader import Reader, Reading
from .searches import REPETITION_WINDOW

PER_QUESTION = 6
MOST_CHANGES = 4  # in its lens, for a reading to help with the next
BRIEF = 0.2  # of the budget
MAX_SIZE = 8_000_000  # integers in all the proofs

Read = Callable[[Effort], Reading]


class Entry(NamedTuple):
    reading: Reading
    budget: float  # the nodes that it was allowed
    facts: int  # the size of those that it keeps from being freed
    ply: int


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
            proof = self._reader.find(reading.proof, question, depth) or reading.footprint
            if proof and not may_repeat(self._reader, proof):
                asked = reading.question._replace(mover=question.mover)
                return reading._replace(question=asked, proof=proof, nodes=0)
        return None

    def read_again(self, question: Question, effort: Effort, read: Read) -> Reading:
        """Read a question whose earlier readings no longer apply, with the help of the latest."""
        entries = self._entries.get(self._key(question, effort), ())
        entries = [entry for entry in entries if entry.reading.question.mover == question.mover]
        if not entries or question.formula:
            return read(effort)
        earlier, size, _, ply = entries[0]
        if not self._is_near(earlier.footprint or earlier.proof):
            return read(effort)
        if earlier.is_read_out:
            proof = Proof.of(relabel(earlier.proof.data, earlier.proof.at, None, False))
            return read(effort._replace(model=proof))
        is_later = ply < self._reader.goban.ply  # and not another try in the same position
        if earlier.footprint and is_later and effort.stops_early and size >= effort.size:
            brief = read(effort._replace(nodes=int(BRIEF * effort.nodes)))
            if not brief.footprint or brief.outcome == earlier.outcome:
                return brief
            full = read(effort)
            return full._replace(nodes=brief.nodes + full.nodes)
        return read(effort)

    def _is_near(self, proof: Proof) -> bool:
        colours = self._reader.goban.stones()
        wanted = dict.fromkeys(proof.empties, EMPTY)
        wanted |= {stone: need.colour for need in proof.needs for stone in need.stones}
        return sum(colours[point] != colour for point, colour in wanted.items()) <= MOST_CHANGES

    def keep(self, question: Question, effort: Effort, reading: Reading, size: float) -> None:
        key = self._key(question, effort)
        entries = self._entries.setdefault(key, [])
        self._entries.move_to_end(key)
        facts = len(question.formula.facts.data) if question.formula else 0
        entries.insert(0, Entry(reading, size, facts, self._reader.goban.ply))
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
