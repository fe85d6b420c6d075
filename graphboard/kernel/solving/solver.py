"""Whether Black can lead by so much on a whole board, by area and under positional superko.

It is alpha-beta with a table, to be run at growing depths. A pass takes no depth. A value of WON
comes with a strategy. One that counts on superko's banning a move of the loser's holds only below
the position that the move would repeat, so it stays out of the table until the search is there.
"""

from collections.abc import Sequence

import cython

if not cython.compiled:
    from math import log

    from ..arrays import ints, longs
    from ..board.area import Area
    from ..board.chains import BLACK, EMPTY, NOWHERE, PASS, WHITE, opponent
    from ..board.goban import Goban
    from ..scalars import Bool, Int, Ints, Long, Longs, Real
    from .evaluation import POINT, evaluate
    from .strategies import DECIDED, Strategies, empty_points

WON = cython.declare(cython.const[Int], 30_000)
REDUCTION = cython.declare(cython.const[Real], 0.6)  # of the depth, for moves that are tried late
STEPS_A_NODE = cython.declare(cython.const[Int], 8)  # of looking through a strategy
LONGEST_GAME = cython.declare(cython.const[Int], 256)  # plies

# The fields of an entry in the table
STRATEGY = cython.declare(cython.const[Int], 0)  # or 0
DRAFT = cython.declare(cython.const[Int], 1)  # the depth to which these bounds hold
AT_LEAST = cython.declare(cython.const[Int], 2)
AT_MOST = cython.declare(cython.const[Int], 3)
BEST_MOVE = cython.declare(cython.const[Int], 4)
ENTRY = cython.declare(cython.const[Int], 5)


@cython.final
@cython.cclass
class Solver:
    """The goban must ban positional superko. `earlier` are the positions that it bans already."""

    goban: Goban
    area: Area
    target: Int
    strategies = cython.declare(Strategies, visibility="readonly")
    nodes = cython.declare(Long, visibility="readonly")
    limit: Long
    move = cython.declare(
        Int, visibility="readonly"
    )  # the best, at the last depth that was finished
    passes: Int  # that have just been made
    mirrored: Long  # a bit for each first move that another stands for

    keys: Longs
    table: Ints
    merit: Longs  # of each side's moves: the history heuristic

    # The line of play, after the earlier positions
    root: Int
    hashes: Longs
    empties: Longs
    empty_counts: Ints
    moves: Ints  # to try at each ply, and
    branches: Longs  # those that have been refuted

    # What the last search of a position has found
    strategy = cython.declare(Int, visibility="readonly")
    best: Int  # move
    rests_on: Int  # the earliest ply whose position its strategy counts on

    def __init__(
        self,
        goban: Goban,
        earlier: Sequence[bytes],
        passes: Int,
        mirrored: Long,
        target: Int,
        entries: Int,
    ) -> None:
        ply: Int
        self.goban, self.area, self.strategies = goban, Area(goban), Strategies(goban, entries)
        self.target, self.root, self.nodes = target, len(earlier), 0
        self.keys, self.table = longs(entries), ints(ENTRY * entries)
        self.passes, self.mirrored = passes, mirrored
        self.merit = longs(3 * (goban.points + 1))
        plies = self.root + LONGEST_GAME + 1
        self.hashes, self.empties, self.empty_counts = longs(plies), longs(plies), ints(plies)
        self.moves = ints(plies * (goban.points + 1))
        self.branches = longs(plies * (goban.points + 1))
        for ply, colours in enumerate(earlier):
            self.empties[ply] = sum([1 << p for p in range(len(colours)) if not colours[p]])
            self.empty_counts[ply] = colours.count(EMPTY)
            for point in range(goban.points):
                colour: Int = colours[point]
                self.hashes[ply] ^= goban.keys[3 * point + colour] if colour else 0

    def run(self, depth: Int, nodes: Long) -> int | None:
        """Return the value for the side to play, or None if so many more nodes don't give it."""
        self.limit = self.nodes + nodes
        with cython.nogil:
            value = self._search(self.root, depth, -WON, WON, self.passes)
        if self.nodes >= self.limit:
            return None
        self.move = PASS if self.passes == 2 else self.best
        return value

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _search(self, ply: Int, depth: Int, alpha: Int, beta: Int, passes: Int) -> Int:
        self.nodes += 1 + self.strategies.steps // STEPS_A_NODE
        self.strategies.steps %= STEPS_A_NODE
        self.rests_on, self.strategy = ply, DECIDED
        mover = self.goban.to_play()
        turn: Long = 4 * (4 * (self.goban.ko() - NOWHERE) + passes) + mover
        key: Long = self.goban.hash ^ (turn * 1_000_003)
        slot = self._slot(key)
        at = ENTRY * slot
        hint: Int = NOWHERE
        if self.keys[slot] == key:
            hint, strategy = self.table[at + BEST_MOVE], self.table[at + STRATEGY]
            least, most = self.table[at + AT_LEAST], self.table[at + AT_MOST]
            if strategy and self._applies(strategy, mover if least > 0 else opponent(mover), ply):
                self.strategy, self.best = strategy, hint
                return least
            if not strategy and self.table[at + DRAFT] >= depth:
                self.best = hint
                if least >= beta or least == most:
                    return least
                if most <= alpha:
                    return most
        if hint == NOWHERE or depth == 0:
            value = self._judge(passes == 2)
            if (value == WON or value == -WON or depth == 0) and (ply > self.root or passes == 2):
                return value
        if ply == self.root + LONGEST_GAME:
            return 0

        value = self._try_moves(ply, depth, alpha, beta, passes, hint)
        if self.nodes < self.limit:
            is_decided: Bool = value == WON or value == -WON
            self.keys[slot] = key
            self.table[at + STRATEGY] = self.strategy if is_decided and self.rests_on >= ply else 0
            self.table[at + DRAFT] = -1 if is_decided and self.rests_on < ply else depth
            self.table[at + AT_LEAST] = value if value > alpha or is_decided else 1 - WON
            self.table[at + AT_MOST] = value if value < beta or is_decided else WON - 1
            self.table[at + BEST_MOVE] = self.best
        return value

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _try_moves(
        self, ply: Int, depth: Int, alpha: Int, beta: Int, passes: Int, hint: Int
    ) -> Int:
        mover, start = self.goban.to_play(), ply * (self.goban.points + 1)
        self.hashes[ply], self.empties[ply] = self.goban.hash, empty_points(self.goban)
        count = self._list_moves(ply, start)
        best: Int = -WON
        best_move: Int = PASS
        refuted: Int = 0
        rests_on = ply
        for i in range(count):
            move = self._next_move(start + i, start + count, PASS if passes and i == 0 else hint)
            self.goban.push(move, mover)
            if move != PASS and self.goban.is_superko(self.goban.ply):
                rests_on = min(rests_on, self._repeated(ply))
                self.goban.undo()
                continue
            left: Int = depth if move == PASS else depth - 1
            passed: Int = passes + 1 if move == PASS else 0
            value: Int = alpha + 1
            cut: Int = min(left - 1, cython.cast(Int, REDUCTION * log(1 + i) * log(depth)))
            if best > -WON and cut > 0:
                value = -self._search(ply + 1, left - cut, -alpha - 1, -alpha, passed)
            if best > -WON and alpha < value < WON:
                value = -self._search(ply + 1, left, -alpha - 1, -alpha, passed)
            if best == -WON or (alpha < value < beta and value < WON):
                value = -self._search(ply + 1, left, -beta, -alpha, passed)
            self.branches[start + refuted] = 128 * cython.cast(Long, self.strategy) + move + 1
            if value == WON:
                self.strategy = self.strategies.write(self.branches, start + refuted, 1)
                if move != PASS:
                    self.strategies.note_result(
                        self.strategy, empty_points(self.goban), self._count_empty()
                    )
                rests_on = self.rests_on
            elif value == -WON:
                refuted, rests_on = refuted + 1, min(rests_on, self.rests_on)
            self.goban.undo()
            if self.nodes >= self.limit:
                return 0
            if value > best:
                best, best_move, alpha = value, move, max(alpha, value)
            if best >= beta:
                self.merit[mover * (self.goban.points + 1) + move + 1] += depth * depth
                break
        if best == -WON:
            self.strategy = self.strategies.write(self.branches, start, refuted)
        self.best, self.rests_on = best_move, rests_on
        return best

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _judge(self, is_over: Bool) -> Int:
        """Return the value for the side to play, without searching."""
        self.area.find_secure()
        value: Int
        if is_over:
            value = WON if self.area.lead() >= self.target else -WON
        elif 2 * self.area.secure[BLACK] - self.goban.points >= self.target:
            value = WON
        elif self.goban.points - 2 * self.area.secure[WHITE] < self.target:
            value = -WON
        else:
            value = evaluate(self.area) - POINT * self.target
        return value if self.goban.to_play() == BLACK else -value

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _list_moves(self, ply: Int, start: Int) -> Int:
        """List all but suicides that are illegal, and the retaking of a ko."""
        count: Int = 0
        self.empty_counts[ply] = self._count_empty()
        for move in range(self.goban.points):
            is_free: Bool = self.goban.colour[move] == EMPTY and move != self.goban.ko()
            is_free = is_free and not (ply == self.root and self.mirrored >> move & 1)
            if is_free and not self.goban.is_futile(move, self.goban.to_play()):
                self.moves[start + count] = move
                count += 1
        self.moves[start + count] = PASS
        return count + 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _next_move(self, first: Int, end: Int, hint: Int) -> Int:
        """Bring the hinted move to the front of those that are left, or else the best so far."""
        row = self.goban.to_play() * (self.goban.points + 1) + 1
        best = first
        for i in range(first, end):
            if self.moves[i] == hint:
                best = i
                break
            if self.merit[row + self.moves[i]] > self.merit[row + self.moves[best]]:
                best = i
        self.moves[first], self.moves[best] = self.moves[best], self.moves[first]
        return self.moves[first]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _repeated(self, ply: Int) -> Int:
        """Return the last ply with the goban's position. Those up to the root are in every line."""
        for earlier in range(ply, self.root, -1):
            if self.hashes[earlier] == self.goban.hash:
                return earlier
        return ply

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _applies(self, strategy: Int, winner: Int, ply: Int) -> Bool:
        for earlier in range(ply):
            if self.strategies.brings_back(
                strategy,
                winner,
                self.hashes[earlier],
                self.empties[earlier],
                self.empty_counts[earlier],
            ):
                return False
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _count_empty(self) -> Int:
        count: Int = 0
        for point in range(self.goban.points):
            count += self.goban.colour[point] == EMPTY
        return count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _slot(self, key: Long) -> Int:
        """Return the position's slot of a pair, or else the one that is worth less."""
        first: Int = key & (len(self.keys) - 1)
        second: Int = first ^ 1
        if self.keys[first] == key or self.keys[second] == key:
            return first if self.keys[first] == key else second
        return first if self._worth(first) <= self._worth(second) else second

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _worth(self, slot: Int) -> Int:
        return self.table[ENTRY * slot + DRAFT] + 4 * (self.table[ENTRY * slot + STRATEGY] != 0)
