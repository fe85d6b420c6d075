"""What the checker needs to know of a goal. A new kind of goal is a new class here.

Each test is given a view, and must be true of every position that the view stands for.
"""

from array import array
from collections.abc import Sequence

import cython

if not cython.compiled:
    from ..scalars import Bool, Int, Ints, Long
    from .eyes import Eyes
    from .nodes import EMPTY, ENDLESS, UNKNOWN, Node, other
    from .view import View


@cython.cclass
class Goal:
    """The owner of some stones wants something for them, and the opponent anything else."""

    owner: Int
    targets: Ints
    avoided: frozenset[int]  # where the owner may not play
    counted_side: Int  # who must win in at most so many moves, or EMPTY
    most_moves: Int

    def __init__(self, owner: Int, targets: Sequence[int], avoided: Sequence[int]) -> None:
        self.owner, self.avoided = owner, frozenset(avoided)
        self.targets = memoryview(array("i", targets))
        self.counted_side, self.most_moves = EMPTY, ENDLESS

    @cython.cfunc
    def is_won(self, view: View, eyes: Eyes, leaf: Node) -> Bool:
        """Say whether the leaf's winner has won."""
        raise NotImplementedError

    @cython.cfunc
    def is_escape(self, view: View, eyes: Eyes, leaf: Node) -> Bool:
        """Say whether he has, if so many liberties as the leaf says count as an escape."""
        return False

    @cython.cfunc
    def can_wait(self, view: View, eyes: Eyes, node: Node) -> Bool:
        """Say whether the node's winner wins if nothing more happens."""
        raise NotImplementedError

    @cython.cfunc
    def goes_on(self, view: View, node: Node) -> Bool:
        """Say whether the node's winner has not lost on the way to it."""
        return True

    @cython.cfunc
    def replaces_a_survivor(self, node: Node) -> Bool:
        """Say whether the winner relies on a stone of his own playing, as if it were a target."""
        return False

    @cython.cfunc
    def survivors(self, view: View, child: Node) -> Long:
        """Return those of a child's survivors that were there before the view's move."""
        return child.survivors

    @cython.cfunc
    def divides(self, view: View, node: Node) -> Bool:
        """Say whether the winner of a sum has won once the chain in hand is dead."""
        return False

    @cython.cfunc
    def spared(self, root: Node) -> frozenset[int]:
        """Return the targets that must have gone already, for a proof to show what it claims."""
        return frozenset()

    @cython.cfunc
    def _bit(self, point: Int) -> Long:
        for i in range(len(self.targets)):
            if self.targets[i] == point:
                return cython.cast(Long, 1) << min(i, 62)
        return 0


@cython.final
@cython.cclass
class Connection(Goal):
    """To have two stones in one chain that is never captured. They may be one stone.

    A lone stone is not captured if its owner takes straight back on its point.
    """

    @cython.cfunc
    def is_won(self, view: View, eyes: Eyes, leaf: Node) -> Bool:
        if leaf.winner == self.owner:
            eyes.link(leaf, self.owner)
            return self._are_joined(view) and eyes.lives(self.targets[0])
        return self._is_lost(view, leaf, self.targets[0]) or self._is_lost(
            view, leaf, self.targets[1]
        )

    @cython.cfunc
    def is_escape(self, view: View, eyes: Eyes, leaf: Node) -> Bool:
        is_owners: Bool = leaf.winner == self.owner and leaf.escape > 0
        return is_owners and self._are_joined(view) and view.has_liberties(leaf.escape)

    @cython.cfunc
    def can_wait(self, view: View, eyes: Eyes, node: Node) -> Bool:
        if node.winner == self.owner:
            return self._are_joined(view)
        for i in range(2):
            if view.colour[self.targets[i]] == self.owner:
                view.find_chain(self.targets[i])
                if not view.stones.has(self.targets[1 - i]) and not view.count_around(UNKNOWN):
                    return True
        return False

    @cython.cfunc
    def goes_on(self, view: View, node: Node) -> Bool:
        for stone in self.targets:
            if node.winner == self.owner and view.colour[stone] != self.owner:
                if node.move != stone:
                    return False
                for i in range(view.starts[stone], view.starts[stone + 1]):
                    if view.colour[view.links[i]] != other(self.owner):
                        return False
        return True

    @cython.cfunc
    def _are_joined(self, view: View) -> Bool:
        """If they are, their chain is left in hand."""
        if view.colour[self.targets[0]] != self.owner:
            return False
        view.find_chain(self.targets[0])
        return view.stones.has(self.targets[1])

    @cython.cfunc
    def _is_lost(self, view: View, leaf: Node, point: Int) -> Bool:
        if view.colour[point] == self.owner or view.colour[point] == UNKNOWN:
            return False
        if view.colour[point] != EMPTY or leaf.mover != self.owner:
            return True
        may_take_back: Bool = False
        for i in range(view.starts[point], view.starts[point + 1]):
            beside = view.links[i]
            if view.colour[beside] == EMPTY or view.colour[beside] == self.owner:
                return True  # it was no lone stone
            if view.colour[beside] == UNKNOWN:
                may_take_back = True
            else:
                view.find_chain(beside)
                may_take_back = may_take_back or not view.has_liberties(2)
        return not may_take_back


@cython.final
@cython.cclass
class Life(Goal):
    """To keep one of the targets on the board. If `needs_eyes`, a seki won't do: it must become
    pass-alive, or join a safe chain."""

    needs_eyes: Bool

    def __init__(
        self, owner: Int, targets: Sequence[int], avoided: Sequence[int], needs_eyes: Bool
    ) -> None:
        super().__init__(owner, targets, avoided)
        self.needs_eyes = needs_eyes

    @cython.cfunc
    def is_won(self, view: View, eyes: Eyes, leaf: Node) -> Bool:
        if leaf.winner == self.owner:
            return self._has_lived(view, eyes, leaf)
        eyes.link(leaf, leaf.winner)
        for stone in self.targets:
            colour = view.colour[stone]
            if colour == UNKNOWN or (colour == self.owner and not eyes.lacks_room(stone)):
                leaf.survivors |= self._bit(stone)
        return True

    @cython.cfunc
    def can_wait(self, view: View, eyes: Eyes, node: Node) -> Bool:
        if node.winner == self.owner:
            for stone in self.targets:
                if view.colour[stone] == self.owner and not self.needs_eyes:
                    node.survivors = self._bit(stone)
                    return True
            return False
        # Only where nothing is unknown does finding no life show that there is none.
        eyes.link(node, node.winner)
        for stone in self.targets:
            if not eyes.is_room_known(stone):
                return False
        eyes.link(node, self.owner)
        for stone in self.targets:
            if view.colour[stone] == self.owner and eyes.lives(stone):
                node.survivors |= self._bit(stone)
        return self.needs_eyes

    @cython.cfunc
    def replaces_a_survivor(self, node: Node) -> Bool:
        return node.winner == self.owner and node.survivors & self._bit(node.move) != 0

    @cython.cfunc
    def survivors(self, view: View, child: Node) -> Long:
        if child.winner == self.owner or not child.survivors:
            return child.survivors
        earlier: Long = 0
        for stone in self.targets:
            if stone != view.played and view.colour[stone] in (self.owner, UNKNOWN):
                earlier |= self._bit(stone)
        return child.survivors & earlier

    @cython.cfunc
    def divides(self, view: View, node: Node) -> Bool:
        for stone in self.targets:
            if view.colour[stone] in (self.owner, UNKNOWN) and not view.stones.has(stone):
                node.survivors |= self._bit(stone)
        is_owners: Bool = view.colour[view.stones.items[0]] == self.owner
        return is_owners and view.stones.count > 1 and node.mover == self.owner != node.winner

    @cython.cfunc
    def spared(self, root: Node) -> frozenset[int]:
        survivors: Long = root.survivors * (root.winner != self.owner)
        return frozenset([stone for stone in self.targets if survivors & self._bit(stone)])

    @cython.cfunc
    def _has_lived(self, view: View, eyes: Eyes, node: Node) -> Bool:
        eyes.link(node, self.owner)
        for stone in self.targets:
            if view.colour[stone] == self.owner and eyes.lives(stone):
                node.survivors = self._bit(stone)
                return True
        return False


@cython.final
@cython.cclass
class JointLife(Goal):
    """To have each of the targets become pass-alive, or join a safe chain. That the owner can't is
    never shown."""

    @cython.cfunc
    def is_won(self, view: View, eyes: Eyes, leaf: Node) -> Bool:
        if leaf.winner != self.owner:
            return False
        eyes.link(leaf, self.owner)
        for stone in self.targets:
            if view.colour[stone] != self.owner or not eyes.lives(stone):
                return False
        return True

    @cython.cfunc
    def can_wait(self, view: View, eyes: Eyes, node: Node) -> Bool:
        return False

    @cython.cfunc
    def replaces_a_survivor(self, node: Node) -> Bool:
        return node.move in list(self.targets)
