"""The goal in one part of a sum.

A chain's room is all that can be reached from the points next to it. So the chain is dead if each
of those leads to no eye, but for some that lead to one between them. Each part is a fight over some
of these points. If the parts' lenses share no empty point, and each holds the liberties that it
counts on, no move in one changes another, and the attacker wins them all by answering in turn. Only
the chain itself is common to them. It is taken to stand, since its capture would win too.
"""

from collections.abc import Sequence

import cython

if not cython.compiled:
    from ..scalars import Bool, Int
    from .eyes import Eyes
    from .goals import Goal
    from .nodes import UNKNOWN, Node
    from .view import View


@cython.final
@cython.cclass
class Part(Goal):
    """Its targets are points next to the chain, and one survives if it may lead to an eye. If the
    part `has_eye`, they must all together lead to no more than one."""

    chain: list[int]
    has_eye: Bool

    def __init__(self, owner: Int, starts: Sequence[int], chain: list[int], has_eye: Bool) -> None:
        super().__init__(owner, starts, ())
        self.chain, self.has_eye = chain, has_eye

    @cython.cfunc
    def is_won(self, view: View, eyes: Eyes, leaf: Node) -> Bool:
        stone: Int = self.chain[0]
        if view.colour[stone] != self.owner:
            return view.colour[stone] != UNKNOWN
        eyes.link(leaf, leaf.winner)
        eyes.divider.clear()
        for point in self.chain:
            eyes.divider.add(point)
        if self.has_eye:
            return eyes.count_eyes(stone, list(self.targets)) < 2
        for point in self.targets:
            if eyes.count_eyes(stone, [point]):
                leaf.survivors |= self._bit(point)
        return True

    @cython.cfunc
    def can_wait(self, view: View, eyes: Eyes, node: Node) -> Bool:
        return False

    @cython.cfunc
    def spared(self, root: Node) -> frozenset[int]:
        return frozenset([point for point in self.targets if root.survivors & self._bit(point)])
