"""Walks through the tree of a search that has paused, with the goban at each position in turn."""

from collections.abc import Callable
from typing import Any

import cython

if not cython.compiled:
    from ..board.chains import PASS
    from ..scalars import Bool, Int, Real
    from .expansion import Expansion
    from .records import FLAGS, NO_RECORD, WINNER
    from .tree import NO_NODE, STANDING


@cython.cclass
class Walks(Expansion):
    def consult(self, known: Callable[[int, float, float], bytes | None], least: Real) -> None:
        """Offer `known` each position that has taken at least so much work, with the side to
        play, his chance and the work. It may return a proof that applies there."""
        ply: Int = self.goban.ply
        self._give_turn(self.mover)
        try:
            self._consult(self.root, known, least, set())
        finally:
            self.goban.rewind(ply)

    def _consult(self, node: Int, known: Any, least: Real, seen: set[int]) -> None:
        if self.tree.record[node] != NO_RECORD or self.tree.work[node] < least or node in seen:
            return
        seen.add(node)
        mover, stands = self.goban.to_play(), self.tree.state[node] & STANDING
        if not stands and (proof := known(mover, self.tree.belief[node], self.tree.work[node])):
            self.tree.record[node] = self.proofs.adopt(memoryview(bytearray(proof)).cast("i"))
            self.tree.rests_on[node] = NO_NODE
            self.table.file(self.tree.record[node], 0)
            return
        for edge in range(self.tree.first_edge[node], self.tree.last_edge[node]):
            move = self.tree.move[edge]
            is_replay: Bool = move != PASS and self.fight.life.targets.has(move)
            if self.tree.child[edge] != NO_NODE and not is_replay:
                self.goban.push(move, mover)
                self._consult(self.tree.child[edge], known, least, seen)
                self.goban.undo()

    def lost_lines(self, least: Real) -> list[tuple[int, float, tuple[int, ...]]]:
        """Return the positions that could become leaf patterns and took at least so much work.
        Each is a record, that work and the moves from the root, and comes after those below it."""
        found: list[tuple[int, float, tuple[int, ...]]] = []
        ply: Int = self.goban.ply
        if self.is_under_way and self.goal is self.fight and not self.goal.is_life:
            self._give_turn(self.mover)
            self._lost_lines(self.root, (), least, {NO_NODE}, found)
            self.goban.rewind(ply)
        return found

    def has_pattern(self, mover: Int) -> bool:
        """Say whether a leaf pattern fits the goban's position."""
        if not self.is_looking_up:
            return False
        ply: Int = self.goban.ply
        self._give_turn(mover)
        record = self.lookup.find(self.fight.first)
        self.goban.rewind(ply)
        self.lookup.table.raise_any_error()
        return record != NO_RECORD

    @cython.cfunc
    def _lost_lines(self, node: Int, line: Any, least: Real, seen: set[int], found: Any) -> Int:
        if node in seen or self.tree.work[node] < least:
            return 0
        seen.add(node)
        mover, record = self.goban.to_play(), self.tree.record[node]
        for edge in range(self.tree.first_edge[node], self.tree.last_edge[node]):
            if self.tree.child[edge] != NO_NODE:
                move = self.tree.move[edge]
                self.goban.push(move, mover)
                self._lost_lines(self.tree.child[edge], (*line, move), least, seen, found)
                self.goban.undo()
        is_lost = record != NO_RECORD and self.proofs.data[record + WINNER] != mover
        if is_lost and not self.proofs.data[record + FLAGS] and self._may_be_a_leaf():
            found.append((record, self.tree.work[node], line))
        return 0
