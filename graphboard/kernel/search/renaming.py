"""Copying a proof, with other points in the place of its own."""

from collections.abc import Sequence
from itertools import accumulate

import cython

if not cython.compiled:
    from ..arrays import PointSet, doubled, ints, packed
    from ..board.chains import PASS, opponent
    from ..scalars import Bool, Int, Ints
    from .records import (
        BRANCHES_AT,
        CHAINS_AT,
        END_AT,
        HEADER,
        LINK,
        MOVER,
        NO_RECORD,
        WINNER,
        Proofs,
        reachable,
    )


@cython.final
@cython.cclass
class Renaming:
    """The image of point p is `points[starts[p]:starts[p + 1]]`: a point, a chain, or nothing."""

    starts: Ints
    points: Ints
    swaps: Bool  # the colours

    def __init__(self, starts: Ints, points: Ints, swaps: Bool) -> None:
        self.starts, self.points, self.swaps = starts, points, swaps

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def append(self, data: Ints, origin: Int, root: Int, proofs: Proofs) -> Int:
        """Add what `relabel` has copied out, which lies in `data` from an origin. Return the
        root."""
        record = origin + NO_RECORD + 1
        while record <= root:
            proofs.reserve(data[record + END_AT] + len(self.points))
            start = data[record + LINK] = proofs.end
            proofs.end = self.write(data, record, proofs.data, start)
            for at in range(start + proofs.data[start + BRANCHES_AT], proofs.end, 2):
                proofs.data[at + 1] = data[origin + proofs.data[at + 1] + LINK]
            record += data[record + END_AT]
        return data[root + LINK]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def write(self, data: Ints, record: Int, copy: Ints, start: Int) -> Int:
        """Write a record's image, with its branches' old offsets, and return where it ends."""
        for i in range(HEADER):
            copy[start + i] = data[record + i]
        copy[start + LINK] = NO_RECORD
        copy[start + WINNER] = self._colour(data[record + WINNER])
        copy[start + MOVER] = self._colour(data[record + MOVER])
        at = record + data[record + CHAINS_AT]
        end = self._list(data, record + HEADER, at, copy, start + HEADER)
        copy[start + CHAINS_AT] = end - start
        while at < record + data[record + BRANCHES_AT]:
            size = self._list(data, at + 3, at + 3 + data[at + 2], copy, end + 3) - end - 3
            if size:
                copy[end], copy[end + 1], copy[end + 2] = self._colour(data[at]), data[at + 1], size
                end += 3 + size
            at += 3 + data[at + 2]
        copy[start + BRANCHES_AT] = end - start
        while at < record + data[record + END_AT]:
            move = data[at]
            if move == PASS or self.starts[move] < self.starts[move + 1]:
                copy[end] = PASS if move == PASS else self.points[self.starts[move]]
                copy[end + 1] = data[at + 1]
                end += 2
            at += 2
        copy[start + END_AT] = end - start
        return end

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _list(self, data: Ints, first: Int, last: Int, copy: Ints, end: Int) -> Int:
        for i in range(first, last):
            for j in range(self.starts[data[i]], self.starts[data[i] + 1]):
                copy[end] = self.points[j]
                end += 1
        return end

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _colour(self, colour: Int) -> Int:
        return opponent(colour) if self.swaps else colour


def relabel(data: Ints, root: Int, images: Sequence[Sequence[int]] | None, swap: Bool) -> bytes:
    """Copy a record and all that it rests on to an array that starts with the record's offset.

    If there are `images`, each point is replaced by its own.
    """
    record: Int
    starts: Ints = packed("i", accumulate(map(len, images or ()), initial=0))
    points: Ints = packed("i", [*(point for image in images or () for point in image), 0])
    renaming: Renaming = Renaming(starts, points, swap)
    copy: Ints = ints(256)
    end: Int = NO_RECORD + 1
    moved: dict[int, int] = {}
    for record in sorted(reachable(data, root)):
        while end + data[record + END_AT] + len(points) > len(copy):
            copy = doubled(copy)
        start = end
        moved[record] = copy[0] = start
        if images is None:
            end += data[record + END_AT]
            for at in range(data[record + END_AT]):
                copy[start + at] = data[record + at]
            copy[start + LINK] = NO_RECORD
        else:
            end = renaming.write(data, record, copy, start)
        for at in range(start + copy[start + BRANCHES_AT], end, 2):
            copy[at + 1] = moved[copy[at + 1]]
    return bytes(memoryview(copy)[:end])


def is_well_formed(data: Ints, points: Int) -> bool:
    """Say whether an array is laid out as `relabel` leaves it, with no point that is not one of so
    many. Any other is unsafe to copy."""
    named: PointSet = PointSet(points)
    records: set[int] = set()
    record: Int = NO_RECORD + 1
    while record <= len(data) - HEADER:
        chains, branches, end = (
            data[record + CHAINS_AT],
            data[record + BRANCHES_AT],
            data[record + END_AT],
        )
        if not HEADER <= chains <= branches <= end <= len(data) - record or (end - branches) % 2:
            return False
        named.clear()
        is_good: Bool = _are_new(data, record + HEADER, record + chains, named)
        at: Int = record + chains
        while is_good and at < record + branches:
            is_good = at + 3 < record + branches and 0 < data[at + 2] <= record + branches - at - 3
            is_good = is_good and _are_new(data, at + 3, at + 3 + data[at + 2], named)
            at += 3 + data[at + 2] if is_good else 0
        for at in range(record + branches, record + end, 2):
            is_good = is_good and PASS <= data[at] < points and data[at + 1] in records
        if not is_good:
            return False
        records.add(record)
        record += end
    return record == len(data) and data[0] in records


@cython.cfunc
def _are_new(data: Ints, first: Int, last: Int, named: PointSet) -> Bool:
    for i in range(first, last):  # noqa: SIM110
        if not (0 <= data[i] < len(named.points) and named.add(data[i])):
            return False
    return True
