"""Replaying a strategy for a whole board, by area and under positional superko.

A node is a count of branches, two integers that are not read, and the branches: each is 128 * the
offset of an earlier node + the move + 1. The winner has one branch. Where there is none, he passes
from then on. A move of the loser's needs no branch if it repeats a position of every line that
leads to it. No move of the winner's may repeat a position of any.
"""

from collections.abc import Collection, Sequence
from typing import Any

import cython

if not cython.compiled:
    from ..scalars import Bool, Int, Long, Longs
    from .nodes import PASS, require
    from .referee import Referee, count_bits

Stones = tuple[int, int]  # the winner's and the loser's


@cython.final
@cython.cclass
class Line:
    """A position that the strategy reaches, and what follows."""

    own: Long  # the winner's stones
    theirs: Long
    is_winners_move: Bool  # that led here, and no pass
    after: list[Any]  # of Lines
    lead: Int  # the least that the winner ends with
    banned: frozenset[Stones]  # the positions that must have stood before
    emptied: Long  # the points that a winner's move, from this one on, leaves empty


@cython.final
@cython.cclass
class StrategyChecker:
    referee: Referee
    data: Longs
    lines: dict[tuple[int, int, int, int], Line]
    results: set[Stones]  # of the winner's moves

    def __init__(self, adjacency: Sequence[Sequence[int]], suicide: Bool, data: Longs) -> None:
        self.referee, self.data = Referee(adjacency, suicide), data
        self.lines, self.results = {}, set()

    def replay(
        self,
        root: Long,
        stones: Stones,
        earlier: Collection[Stones],
        is_winners_turn: Bool,
        passes: Int,
        excused: Long,
    ) -> int:
        """Return the lead that the winner is sure of. The loser needn't try `excused` first."""
        line: Line
        first = self._follow(root, stones[0], stones[1], is_winners_turn, passes, excused)
        require(first.banned.issubset(earlier), "a defence is not answered")
        for own, theirs in self.results.intersection(earlier):
            require(not self._returns(first, own, theirs, set()), "the winner repeats a position")
        for line in self.lines.values():
            if (line.own, line.theirs) in self.results:
                is_repeated = self._returns(line, line.own, line.theirs, set())
                require(not is_repeated, "the winner repeats a position")
        return first.lead

    @cython.cfunc
    def _follow(
        self, node: Long, own: Long, theirs: Long, is_winners: Bool, passes: Int, excused: Long
    ) -> Line:
        key = node, own, theirs, 2 * passes + is_winners
        if key in self.lines:
            return self.lines[key]
        referee = self.referee
        self.lines[key] = line = Line()
        line.own, line.theirs, line.after, line.banned = own, theirs, [], frozenset()
        line.is_winners_move = not (is_winners or passes)
        line.emptied = referee.board & ~(own | theirs) if line.is_winners_move else 0
        if passes == 2:
            line.lead = referee.lead(own, theirs)
        elif self.data[node] == 0:
            line.lead = 2 * count_bits(referee.secure(own, theirs)) - referee.size
        else:
            self._branch(line, node, is_winners, passes, excused)
        return line

    @cython.cfunc
    def _branch(self, line: Line, node: Long, is_winners: Bool, passes: Int, tried: Long) -> Int:
        referee, has_pass = self.referee, False
        banned: set[Stones] = set()
        require(self.data[node] > 0, "a node is malformed")
        line.lead = referee.size
        for at in range(node + 3, node + 3 + self.data[node]):
            child: Long = self.data[at] >> 7
            move: Int = (self.data[at] & 127) - 1
            require(0 <= child < node and move < referee.size, "a node is malformed")
            own, theirs = line.own, line.theirs
            if move == PASS:
                has_pass = True
            else:
                stone: Long = cython.cast(Long, 1) << move
                tried |= stone
                if is_winners:
                    require(referee.play(own, theirs, stone), "the winner's move is illegal")
                    own, theirs = referee.own, referee.theirs
                    self.results.add((own, theirs))
                else:
                    require(referee.play(theirs, own, stone), "a defence is illegal")
                    theirs, own = referee.own, referee.theirs
            passed: Int = passes + 1 if move == PASS else 0
            after = self._follow(child, own, theirs, not is_winners, passed, 0)
            line.after.append(after)
            line.lead, line.emptied = min(line.lead, after.lead), line.emptied | after.emptied
            banned.update(after.banned)
        require(is_winners or has_pass, "a pass is not answered")
        for point in range(0 if is_winners else referee.size):
            stone = cython.cast(Long, 1) << point
            if not tried & stone and referee.play(line.theirs, line.own, stone):
                banned.add((referee.theirs, referee.own))
        banned.discard((line.own, line.theirs))
        if banned:
            line.banned = frozenset(banned)
        return 0

    @cython.cfunc
    def _returns(self, line: Line, own: Long, theirs: Long, seen: set[Line]) -> Bool:
        """Say whether a move of the winner's below a position leads to these stones."""
        after: Line
        for after in line.after:
            if after.is_winners_move and after.own == own and after.theirs == theirs:
                return True
            if not self.referee.board & ~(own | theirs | after.emptied) and after not in seen:
                seen.add(after)
                if self._returns(after, own, theirs, seen):
                    return True
        return False
