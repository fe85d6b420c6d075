"""Records of this search that apply again to a new position.

A proof that has not been touched by the moves since is found by testing its lens. Records are
hashed by the chains that are fought over, and those that rest on a ko also by who has how many
threats.
"""

import cython

if not cython.compiled:
    from ..arrays import ints, longs
    from ..board.chains import AMPLE
    from ..board.goban import Goban
    from ..scalars import Bool, Int, Ints, Long, Longs
    from .goal import Goal
    from .records import (
        CUT,
        ESCAPE,
        FLAGS,
        KO_BAN,
        KO_RETAKE,
        LINK,
        MOVER,
        NO_RECORD,
        PRUNED,
        WAITS,
        WINNER,
        Proofs,
    )

RECORD_BUCKETS = cython.declare(cython.const[Int], 1 << 14)
KO_BUCKETS = cython.declare(cython.const[Int], 1 << 11)  # for each number of threats
BUCKET_DEPTH = cython.declare(cython.const[Int], 24)
ENDLESS_THREATS = cython.declare(cython.const[Int], 6)  # so many are never used up


@cython.final
@cython.cclass
class RecordTable:
    goban: Goban
    goal: Goal
    proofs: Proofs
    buckets: Ints  # the most recently useful record; the others follow by LINK
    stamps: Longs
    stamp: Long
    bounds_since: Int  # records from this offset on were made under the present bounds

    def __init__(self, goal: Goal) -> None:
        self.goban, self.goal, self.proofs = goal.goban, goal, goal.proofs
        count = RECORD_BUCKETS + (2 * ENDLESS_THREATS + 1) * KO_BUCKETS
        self.buckets, self.stamps = ints(count), longs(count)
        self.stamp = 0

    def clear(self) -> None:
        self.stamp += 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def file(self, record: Int, threats: Int) -> cython.void:
        """Keep a record of this position. `threats` are the mover's, or minus the other's."""
        is_ko: Bool = self.proofs.data[record + FLAGS] & (KO_BAN | KO_RETAKE) != 0
        self._put(record, self._bucket(self.goal.key() + self.goban.to_play(), is_ko, threats))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find(self, threats: Int) -> Int:
        if self.goal.awaits_recapture():
            return NO_RECORD
        key = self.goal.key() + self.goban.to_play()
        return self._find(self._bucket(key, False, 0)) or self._find(
            self._bucket(key, True, threats)
        )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _put(self, record: Int, bucket: Int) -> cython.void:
        self.proofs.data[record + LINK] = self.buckets[bucket]
        self.buckets[bucket] = record

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _find(self, bucket: Int) -> Int:
        before: Int = NO_RECORD
        record = self.buckets[bucket]
        for _ in range(BUCKET_DEPTH):
            if record == NO_RECORD:
                break
            if self._is_current(record) and self.goal.applies(self.proofs.data, record):
                if before != NO_RECORD:
                    self.proofs.data[before + LINK] = self.proofs.data[record + LINK]
                    self._put(record, bucket)
                return record
            before = record
            record = self.proofs.data[record + LINK]
        return NO_RECORD

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _bucket(self, key: Long, is_ko: Bool, threats: Int) -> Int:
        bucket: Int = key & (RECORD_BUCKETS - 1)
        if is_ko:
            bucket = (
                RECORD_BUCKETS + (ENDLESS_THREATS + threats) * KO_BUCKETS + (key & (KO_BUCKETS - 1))
            )
        stamp = self.stamp << 16 | self.goal.moves_left  # a record doesn't say how many it needs
        if self.stamps[bucket] != stamp:
            self.stamps[bucket] = stamp
            self.buckets[bucket] = NO_RECORD
        return bucket

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _is_current(self, record: Int) -> Bool:
        """Say whether a record's side to move, aim and bounds are those in force."""
        if self.proofs.data[record + MOVER] != self.goban.to_play():
            return False
        is_owners: Bool = self.proofs.data[record + WINNER] == self.goal.owner
        if self.proofs.data[record + FLAGS] & WAITS and is_owners == self.goal.must_live:
            return False
        is_rough: Bool = self.proofs.data[record + FLAGS] & (PRUNED | CUT) != 0
        return record >= self.bounds_since or not (
            is_rough or 0 < self.proofs.data[record + ESCAPE] < AMPLE
        )
