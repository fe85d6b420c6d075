"""Proofs, as records in a flat array. `graphboard.proof.proofs` reads the same layout.

A record says that one side wins in any position that meets its lens. After the header come the
lens's empty points; its chains, each a colour, a need, a size and the stones; and the branches,
each a move and the offset of an earlier record. So a proof has no cycles.

A leaf may rest on `Pairs`. They are its first empty points, and each adds one to its weight.
"""

import cython

if not cython.compiled:
    from ..arrays import PointSet, doubled, ints
    from ..board.chains import EMPTY, NOWHERE, PASS
    from ..board.goban import Goban
    from ..scalars import Bool, Int, Ints
    from .lens import Lens

# The header
KIND = cython.declare(cython.const[Int], 0)
WINNER = cython.declare(cython.const[Int], 1)
MOVER = cython.declare(cython.const[Int], 2)
FLAGS = cython.declare(cython.const[Int], 3)
ESCAPE = cython.declare(cython.const[Int], 4)  # the fewest liberties that count as escape, or 0
BANNED = cython.declare(cython.const[Int], 5)  # the ko that the mover must be unable to retake
WEIGHT = cython.declare(cython.const[Int], 6)  # the size of the proof as a tree, up to a cap
LINK = cython.declare(cython.const[Int], 7)  # scratch
CHAINS_AT = cython.declare(cython.const[Int], 8)  # these three are relative to the record
BRANCHES_AT = cython.declare(cython.const[Int], 9)
END_AT = cython.declare(cython.const[Int], 10)
HEADER = cython.declare(cython.const[Int], 11)

# Kinds
LEAF = cython.declare(cython.const[Int], 0)  # the fight is over
MOVE = cython.declare(cython.const[Int], 1)  # the winner moves
DEFENCES = cython.declare(cython.const[Int], 2)  # the loser moves; a PASS branch meets many moves
WAIT = cython.declare(cython.const[Int], 3)  # the loser moves; the winner ignores outside moves
SUM = cython.declare(cython.const[Int], 4)  # the loser moves; each branch is a part of his room

# Flags, which a record inherits from its branches
KO_BAN = cython.declare(cython.const[Int], 1)  # the loser was kept from retaking a ko
KO_RETAKE = cython.declare(cython.const[Int], 2)  # the winner retook a ko at once
CYCLE = cython.declare(cython.const[Int], 4)  # a repetition was cut off, so this is no proof
PRUNED = cython.declare(cython.const[Int], 8)  # legal moves were left out, so this is no proof
CUT = cython.declare(cython.const[Int], 16)  # stones were judged cut, or out: likewise
WAITS = cython.declare(cython.const[Int], 32)  # a group in a fight for life may live only in seki
PART = cython.declare(cython.const[Int], 64)  # some leaves are about one part of a sum

NO_RECORD = cython.declare(cython.const[Int], 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def meets(goban: Goban, data: Ints, record: Int) -> Bool:
    """Say whether a record applies to the goban's position, as far as stones and ko go."""
    at = record + data[record + CHAINS_AT]
    for i in range(record + HEADER, at):
        if goban.colour[data[i]] != EMPTY:
            return False
    end = record + data[record + BRANCHES_AT]
    while at < end:
        head = goban.head[data[at + 3]]
        size = data[at + 2]
        if head == NOWHERE or goban.size[head] != size or goban.colour[head] != data[at]:
            return False
        if goban.liberties[head] < data[at + 1]:
            return False
        for i in range(at + 4, at + 3 + size):
            if goban.head[data[i]] != head:
                return False
        at += 3 + size
    if data[record + KIND] == MOVE:
        return data[end] != goban.ko() or data[record + FLAGS] & KO_RETAKE != 0
    return data[record + BANNED] == NOWHERE or data[record + BANNED] == goban.ko()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def lists(goban: Goban, data: Ints, record: Int, stone: Int) -> Bool:
    """Say whether a stone's chain is in the lens of a record that the position meets."""
    at = record + data[record + CHAINS_AT]
    while at < record + data[record + BRANCHES_AT]:
        if goban.head[data[at + 3]] == goban.head[stone]:
            return True
        at += 3 + data[at + 2]
    return False


@cython.final
@cython.cclass
class Proofs:
    goban: Goban
    lens: Lens
    data: Ints
    end: Int
    open: Int  # the record that is being written

    def __init__(self, lens: Lens) -> None:
        self.goban = lens.goban
        self.lens = lens
        self.data = ints(1 << 14)
        self.clear()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def clear(self) -> cython.void:
        self.end = NO_RECORD + 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def write(self, kind: Int, winner: Int, flags: Int) -> Int:
        """Start a record with the lens as it stands. `add_branch` may extend it."""
        self.reserve(HEADER + 6 * self.goban.points + 16)
        record = self.end
        self.data[record + KIND] = kind
        self.data[record + WINNER] = winner
        self.data[record + MOVER] = self.goban.to_play()
        self.data[record + FLAGS] = flags
        self.data[record + ESCAPE] = 0
        self.data[record + BANNED] = NOWHERE
        self.data[record + WEIGHT] = 1
        self.data[record + LINK] = NO_RECORD
        at = record + HEADER
        for i in range(self.lens.empties.count):
            self.data[at] = self.lens.empties.points[i]
            at += 1
        self.data[record + CHAINS_AT] = at - record
        for i in range(self.lens.heads.count):
            stone = self.lens.heads.points[i]
            size = self.goban.size[stone]
            self.data[at] = self.goban.colour[stone]
            self.data[at + 1] = self.lens.need[stone]
            self.data[at + 2] = size
            at += 3
            for _ in range(size):
                self.data[at] = stone
                stone = self.goban.next[stone]
                at += 1
        self.data[record + BRANCHES_AT] = self.data[record + END_AT] = at - record
        self.open = record
        self.end = at
        return record

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_branch(self, move: Int, child: Int) -> cython.void:
        record = self.open
        self.data[self.end] = move
        self.data[self.end + 1] = child
        self.end += 2
        self.data[record + END_AT] += 2
        self.data[record + FLAGS] |= self.data[child + FLAGS]
        weight = self.data[record + WEIGHT] + self.data[child + WEIGHT]
        self.data[record + WEIGHT] = min(weight, 100_000_000)
        escape = self.data[child + ESCAPE]
        if escape and not 0 < self.data[record + ESCAPE] <= escape:
            self.data[record + ESCAPE] = escape

    @cython.cfunc
    def rewrite(self, old: Int) -> Int:
        """Write a record again, with the lens as it stands."""
        record = self.write(self.data[old + KIND], self.data[old + WINNER], self.data[old + FLAGS])
        for at in range(old + self.data[old + BRANCHES_AT], old + self.data[old + END_AT], 2):
            self.add_branch(self.data[at], self.data[at + 1])
        self.data[record + ESCAPE] = self.data[old + ESCAPE]
        self.data[record + WEIGHT] = self.data[old + WEIGHT]
        return record

    def adopt(self, copy: Ints) -> int:
        """Add the records that `relabel` has copied out, and return the last."""
        shift: Int = self.end - (NO_RECORD + 1)
        self.reserve(len(copy))
        for at in range(NO_RECORD + 1, len(copy)):
            self.data[shift + at] = copy[at]
        while self.end < shift + len(copy):
            record = self.end
            self.end += self.data[record + END_AT]
            for at in range(record + self.data[record + BRANCHES_AT], self.end, 2):
                self.data[at + 1] += shift
        return copy[0] + shift

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def back_up(self, record: Int, move: Int) -> cython.void:
        """Add to the lens what makes a record apply after the side to play has made a move."""
        colour = self.goban.to_play()
        self.lens.gone.clear()
        if move != PASS:
            self.lens.add_move(move, colour)
            if self.data[record + BANNED] != NOWHERE:
                self.lens.add_surroundings(move, colour)
        at = record + self.data[record + CHAINS_AT]
        for i in range(record + HEADER, at):
            self.lens.add(self.data[i])
        # The winner's move must be legal, even if nothing later rests on its stone.
        breath: Int = self.data[record + WINNER] == colour and move != PASS
        while at < record + self.data[record + BRANCHES_AT]:
            if move == PASS:
                self.lens.require(self.data[at + 3], self.data[at + 1])
            elif self._holds_point(at, move):
                breath = self.data[at + 1]
            else:
                self.lens.require_after(self.data[at + 3], self.data[at + 1], move)
            at += 3 + self.data[at + 2]
        if breath and not self.lens.gone.has(move):
            self.lens.require_of_move(move, colour, breath)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def cover(self, record: Int, tries: PointSet) -> cython.void:
        """Add to the lens what makes a record apply after any move but those left in `tries`."""
        tries.clear()
        at = record + self.data[record + CHAINS_AT]
        for i in range(record + HEADER, at):
            self.lens.empties.add(self.data[i])
            tries.add(self.data[i])
        while at < record + self.data[record + BRANCHES_AT]:
            self.lens.require_despite_any_move(self.data[at + 3], self.data[at + 1], tries)
            at += 3 + self.data[at + 2]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _holds_point(self, chain: Int, point: Int) -> Bool:
        for i in range(chain + 3, chain + 3 + self.data[chain + 2]):
            if self.data[i] == point:
                return True
        return False

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def reserve(self, room: Int) -> cython.void:
        while self.end + room > len(self.data):
            with cython.gil:
                self.data = doubled(self.data)


@cython.cfunc
def reachable(data: Ints, root: Int) -> set[int]:
    record: Int
    found = {root}
    pending = [root]
    while pending:
        record = pending.pop()
        for at in range(record + data[record + BRANCHES_AT], record + data[record + END_AT], 2):
            if data[at + 1] not in found:
                found.add(data[at + 1])
                pending.append(data[at + 1])
    return found
