"""Strategies for a whole board, as nodes in a flat array. `proof/strategies.py` checks them.

After a node's header come its branches, each 128 * the offset of an earlier node + the move + 1.
The winner has one, and the loser has every move that superko allows. Where the game is decided,
the offset is that of the one empty node, DECIDED.

A strategy that was found by one line of play serves another unless one of the winner's moves
would bring back a position of that line. The header helps to rule that out quickly.
"""

import cython

if not cython.compiled:
    from ..arrays import doubled, longs
    from ..board.chains import EMPTY, PASS
    from ..board.goban import Goban
    from ..scalars import Bool, Int, Long, Longs

BRANCH_COUNT = cython.declare(cython.const[Int], 0)
EMPTIED = cython.declare(cython.const[Int], 1)  # the points that a winner's move below leaves empty
MOST_EMPTY = cython.declare(cython.const[Int], 2)  # and the most at once
FIRST_BRANCH = cython.declare(cython.const[Int], 3)

DECIDED = cython.declare(cython.const[Int], 1)


@cython.final
@cython.cclass
class Strategies:
    goban: Goban
    data = cython.declare(Longs, visibility="readonly")
    end = cython.declare(Int, visibility="readonly")
    cleared: Longs  # keys of a node and a position that it is known not to lead to
    steps: Long  # that looking for a position has taken

    # The position that is being looked for
    hash: Long
    empty: Long
    empty_count: Int

    def __init__(self, goban: Goban, entries: Int) -> None:
        self.goban, self.data = goban, longs(1 << 10)
        self.end, self.steps, self.cleared = DECIDED + FIRST_BRANCH, 0, longs(entries)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def write(self, branches: Longs, start: Int, count: Int) -> Int:
        while self.end + FIRST_BRANCH + count > len(self.data):
            with cython.gil:
                self.data = doubled(self.data)
        node = self.end
        self.end += FIRST_BRANCH + count
        self.data[node + BRANCH_COUNT] = count
        for i in range(count):
            self.data[node + FIRST_BRANCH + i] = branches[start + i]
            child: Long = branches[start + i] >> 7
            self.note_result(node, self.data[child + EMPTIED], self.data[child + MOST_EMPTY])
        return node

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def note_result(self, node: Int, empty: Long, count: Long) -> cython.void:
        self.data[node + EMPTIED] |= empty
        self.data[node + MOST_EMPTY] = max(self.data[node + MOST_EMPTY], count)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def brings_back(self, node: Int, winner: Int, hash: Long, empty: Long, count: Int) -> Bool:
        """Say whether a winner's move, from the goban's position on, leads to a position."""
        self.hash, self.empty, self.empty_count = hash, empty, count
        return self._leads_there(node, winner)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _leads_there(self, node: Long, winner: Int) -> Bool:
        key: Long = self.hash ^ (node * 1_000_003)
        slot: Long = key & (len(self.cleared) - 1)
        if (
            self.empty & ~self.data[node + EMPTIED]
            or self.empty_count > self.data[node + MOST_EMPTY]
            or self.cleared[slot] == key
        ):
            return False
        mover = self.goban.to_play()
        for i in range(self.data[node + BRANCH_COUNT]):
            branch = self.data[node + FIRST_BRANCH + i]
            move: Int = (branch & 127) - 1
            self.goban.push(move, mover)
            self.steps += 1
            is_found: Bool = mover == winner and move != PASS and self.goban.hash == self.hash
            is_found = is_found or self._leads_there(branch >> 7, winner)
            self.goban.undo()
            if is_found:
                return True
        self.cleared[slot] = key
        return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def empty_points(goban: Goban) -> Long:
    mask: Long = 0
    for point in range(goban.points):
        if goban.colour[point] == EMPTY:
            mask |= cython.cast(Long, 1) << point
    return mask
