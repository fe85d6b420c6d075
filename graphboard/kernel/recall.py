"""Records of this search that apply again to a new position.

This is Kawano's simulation without the search: a proof that has not been touched by the moves
since is found by testing its lens. Records are shelved by the chains that are fought over.
"""

import cython

if not cython.compiled:
    from .arrays import ints, longs
    from .fight import Fight
    from .goban import NOWHERE, Goban
    from .proofs import (
        ESCAPE,
        FLAGS,
        KO_BAN,
        KO_RETAKE,
        LINK,
        MOVER,
        NO_RECORD,
        WAITS,
        Proofs,
        meets,
    )
    from .scalars import Bool, Int, Ints, Long, Longs

SHELVES = cython.declare(cython.const[Int], 1 << 14)
SHELF_DEPTH = cython.declare(cython.const[Int], 24)


@cython.final
@cython.cclass
class Recall:
    goban: Goban
    fight: Fight
    proofs: Proofs
    shelves: Ints  # the most recently useful record; the others follow by LINK
    stamps: Longs
    stamp: Long
    bounds_since: Int  # records from this offset on were made under the present bounds
    master_since: Int  # and from this one, under the present ko rule

    def __init__(self, fight: Fight) -> None:
        self.goban, self.fight, self.proofs = fight.goban, fight, fight.proofs
        self.shelves = ints(SHELVES)
        self.stamps = longs(SHELVES)
        self.stamp = 0

    def clear(self) -> None:
        self.stamp += 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def file(self, record: Int) -> cython.void:
        shelf = self._shelf()
        self.proofs.data[record + LINK] = self.shelves[shelf]
        self.shelves[shelf] = record

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find(self) -> Int:
        if self.fight.taken() != NOWHERE:
            return NO_RECORD
        before: Int = NO_RECORD
        record = self.shelves[self._shelf()]
        for _ in range(SHELF_DEPTH):
            if record == NO_RECORD:
                break
            if self._is_current(record) and meets(self.goban, self.proofs.data, record):
                if before != NO_RECORD:
                    self.proofs.data[before + LINK] = self.proofs.data[record + LINK]
                    self.file(record)
                return record
            before = record
            record = self.proofs.data[record + LINK]
        return NO_RECORD

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _shelf(self) -> Int:
        key: Long = self.goban.to_play()
        for i in range(2):
            stone = self.fight.stone(i)
            for _ in range(self.goban.size[self.goban.head[stone]]):
                key += self.goban.keys[3 * stone] >> 20
                stone = self.goban.next[stone]
        shelf: Int = key & (SHELVES - 1)
        if self.stamps[shelf] != self.stamp:
            self.stamps[shelf] = self.stamp
            self.shelves[shelf] = NO_RECORD
        return shelf

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _is_current(self, record: Int) -> Bool:
        """Say whether a record's side to move, bounds and ko rule are those in force."""
        flags = self.proofs.data[record + FLAGS]
        if self.proofs.data[record + MOVER] != self.goban.to_play():
            return False
        if flags & WAITS and self.fight.must_live:
            return False
        if flags & (KO_BAN | KO_RETAKE):
            return record >= self.master_since
        return record >= self.bounds_since or not (flags or self.proofs.data[record + ESCAPE])
