"""What the search needs to know of a goal. A new kind of goal is a new class on this one."""

import cython

if not cython.compiled:
    from ..board.chains import EMPTY
    from ..board.goban import Goban
    from ..scalars import Bool, Int, Ints, Long
    from .lens import Lens
    from .records import NO_RECORD, Proofs, meets


@cython.cclass
class Goal:
    goban: Goban
    lens: Lens
    proofs: Proofs
    owner: Int
    is_life: Bool
    must_live: Bool  # a seki won't do
    counted_side: Int  # whose moves are limited, or EMPTY
    moves_left: Int

    def __init__(self, proofs: Proofs) -> None:
        self.goban, self.lens, self.proofs = proofs.goban, proofs.lens, proofs
        self.is_life = self.must_live = False
        self.counted_side, self.moves_left = EMPTY, 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def judge(self) -> Int:
        """Return a leaf if the fight is over, or NO_RECORD."""
        return NO_RECORD

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def waiting_side(self) -> Int:
        """Return who wins if nothing more happens."""
        return EMPTY

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_standing(self) -> Int:
        """Add to the lens what shows that the waiting side has what it wants. Return the flags."""
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_undecided(self, winner: Int) -> Int:
        """Add what shows that a side has not lost yet, if its later lenses don't. Likewise."""
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def awaits_recapture(self) -> Bool:
        """Say whether a stone has been taken, and all that is left is to take it back."""
        return False

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def ample(self) -> Int:
        """Return how many liberties make any chain safe, or 0 if no number does."""
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_forbidden(self, move: Int) -> Bool:
        return False

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def key(self) -> Long:
        """Return a number that is the same wherever one record applies."""
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def applies(self, data: Ints, record: Int) -> Bool:
        """Say whether a record holds in the goban's position, if it has the right side to move."""
        return meets(self.goban, data, record)

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def chain_key(self, stone: Int) -> Long:
        key: Long = 0
        for _ in range(self.goban.size[self.goban.head[stone]]):
            key += self.goban.keys[3 * stone] >> 20
            stone = self.goban.next[stone]
        return key
