"""Proofs that playouts follow, so that what was read out is not misplayed at random.

A guide is the top of a proof, as states in which its loser is to move. Each state lists his tries,
the winner's answers, and the states that they lead to. A point is watched by one guide at most.
"""

from collections.abc import Mapping, Sequence
from itertools import accumulate

import cython

if not cython.compiled:
    from ..arrays import ints, packed
    from ..board.chains import NOWHERE
    from ..scalars import Int, Ints

NO_GUIDE = cython.declare(cython.const[Int], -1)
NO_STATE = cython.declare(cython.const[Int], -1)


@cython.final
@cython.cclass
class Guides:
    count: Int
    watcher: Ints  # of each point
    winner: Ints
    first_state: Ints
    state: Ints
    starts: Ints  # state s has the tries, answers and states in exchanges[starts[s]:starts[s + 1]]
    exchanges: Ints
    answer: Int  # to the last move, or NOWHERE
    asked: Int  # the guide that gave it
    following: Int  # its state once that is played

    def __init__(
        self,
        points: Int,
        guides: Sequence[tuple[int, int]],
        states: Sequence[Sequence[int]],
        watchers: Mapping[int, int],
    ) -> None:
        """Each guide is its winner and its first state."""
        self.count = len(guides)
        self.watcher = packed("i", [watchers.get(point, NO_GUIDE) for point in range(points)])
        self.winner = packed("i", [*[winner for winner, _ in guides], 0])
        self.first_state = packed("i", [*[first for _, first in guides], 0])
        self.state = ints(self.count + 1)
        self.starts = packed("i", accumulate(map(len, states), initial=0))
        self.exchanges = packed("i", [*[number for state in states for number in state], 0])
        self.restart()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def restart(self) -> cython.void:
        self.answer = NOWHERE
        for guide in range(self.count):
            self.state[guide] = self.first_state[guide]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def heed(self, move: Int, mover: Int) -> cython.void:
        """Follow a move. A guide is given up once its winner plays otherwise than it says."""
        if self.answer != NOWHERE:
            self.state[self.asked] = self.following if move == self.answer else NO_STATE
            if move == self.answer:
                self.answer = NOWHERE
                return
            self.answer = NOWHERE
        guide = NO_GUIDE if move < 0 else self.watcher[move]
        if guide == NO_GUIDE or self.state[guide] == NO_STATE:
            return
        if mover == self.winner[guide]:
            self.state[guide] = NO_STATE
            return
        for at in range(self.starts[self.state[guide]], self.starts[self.state[guide] + 1], 3):
            if self.exchanges[at] == move:
                self.asked, self.answer = guide, self.exchanges[at + 1]
                self.following = self.exchanges[at + 2]
