"""A proof, as the search writes it. Its flags are the search's own notes, and prove nothing."""

from __future__ import annotations

from collections.abc import Iterator
from enum import IntEnum
from typing import Any, NamedTuple

from ..board.history import PASS

HEADER = 11
AMPLE = 1 << 15  # the liberties that stand for being safe


class Kind(IntEnum):
    LEAF = 0  # the fight is over
    MOVE = 1  # the winner makes the one move
    DEFENCES = 2  # the loser moves; a PASS branch meets every move that leaves its lens alone
    WAIT = 3  # the loser moves; the winner ignores moves outside the lens
    SUM = 4  # the loser moves; the winner answers in whichever part of the room that is


class Flag:
    """These are plain numbers, as the operators of an IntFlag are slow."""

    KO_BAN = 1  # the loser may not retake a ko at once
    KO_RETAKE = 2  # the winner may
    CYCLE = 4  # a repetition was cut off
    PRUNED = 8  # legal moves were left out
    CUT = 16  # stones were judged to be cut, or a group to be out, by eye
    WAITS = 32  # a group in a fight for life may live only in seki
    PART = 64  # some leaves are about one part of a sum


NO_PROOF = Flag.CYCLE | Flag.PRUNED | Flag.CUT
RESTS_ON_KO = Flag.KO_BAN | Flag.KO_RETAKE
CONDITIONAL = NO_PROOF | RESTS_ON_KO


class Need(NamedTuple):
    """These stones stand in a lens, next to at least so many empty points."""

    colour: int
    liberties: int
    stones: tuple[int, ...]


class Proof(NamedTuple):
    """The claim that `winner` wins, with `mover` to play, wherever a lens is met; and why."""

    data: memoryview[int]
    at: int

    @classmethod
    def of(cls, packed: bytes) -> Proof:
        data = memoryview(bytearray(packed)).cast("i")
        return cls(data, data[0])

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (bytes(self.data), self.at)

    @property
    def kind(self) -> Kind:
        return Kind(self.data[self.at])

    @property
    def winner(self) -> int:
        return self.data[self.at + 1]

    @property
    def mover(self) -> int:
        return self.data[self.at + 2]

    @property
    def flags(self) -> int:
        return self.data[self.at + 3]

    @property
    def escape(self) -> int:
        """The fewest liberties that the proof counts as escape, or 0 if it counts none."""
        return self.data[self.at + 4]

    @property
    def banned(self) -> int | None:
        """The ko that the mover must be unable to retake."""
        point = self.data[self.at + 5]
        return point if point >= 0 else None

    @property
    def weight(self) -> int:
        return self.data[self.at + 6]

    @property
    def empties(self) -> list[int]:
        return self.data[self.at + HEADER : self.at + self.data[self.at + 8]].tolist()

    @property
    def pairs(self) -> list[tuple[int, int]]:
        """At a leaf: the miai, in which the winner answers either point with the other."""
        points = self.empties[: 2 * self.weight - 2] if self.kind == Kind.LEAF else []
        return list(zip(points[::2], points[1::2], strict=False))

    @property
    def needs(self) -> list[Need]:
        at, end = (self.at + self.data[self.at + field] for field in (8, 9))
        needs = []
        while at < end:
            colour, liberties, size = self.data[at : at + 3]
            needs.append(Need(colour, liberties, tuple(self.data[at + 3 : at + 3 + size])))
            at += 3 + max(size, 0)
        return needs

    @property
    def branches(self) -> list[tuple[int, Proof]]:
        """Those of a sum are its parts', with the first part's answer to a pass."""
        start, end = (self.at + self.data[self.at + field] for field in (9, 10))
        found = [(self.data[i], Proof(self.data, self.data[i + 1])) for i in range(start, end, 2)]
        if self.data[self.at] != Kind.SUM:
            return found
        tries: dict[int, Proof] = {}
        for _, part in reversed(found):
            tries.update(part.branches)
        return list(tries.items())

    @property
    def move(self) -> int | None:
        """The winner's move, if it is his turn and the fight is not over."""
        is_move = self.data[self.at] == Kind.MOVE
        return self.data[self.at + self.data[self.at + 9]] if is_move else None

    def noting(self, flags: int, escape: int) -> Proof:
        """Give a guess the flags and the escape of the verdict that it stands for, in place."""
        self.data[self.at + 3] |= flags
        self.data[self.at + 4] = escape
        return self

    def nodes(self) -> Iterator[Proof]:
        """Yield this proof and each that it rests on, once."""
        pending, seen = [self], {self.at}
        while pending:
            node = pending.pop()
            yield node
            for _, child in node.branches:
                if child.at not in seen:
                    seen.add(child.at)
                    pending.append(child)

    def main_nodes(self) -> Iterator[tuple[int, int, Proof]]:
        """Yield each colour and move of the line in which the loser resists the most, with the
        proof after it."""
        node = self
        while branches := node.branches:
            move, child = max(branches, key=lambda branch: (branch[0] != PASS, branch[1].weight))
            yield node.mover, move, child
            node = child

    def main_line(self) -> list[tuple[int, int]]:
        """Return those colours and moves, but for the passes at the end."""
        line = [(mover, move) for mover, move, _ in self.main_nodes()]
        while line and line[-1][1] == PASS:
            line.pop()
        return line


def _unpickle(packed: bytes, at: int) -> Proof:
    return Proof.of(packed)._replace(at=at)
