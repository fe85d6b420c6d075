"""Replaying a proof.

At each node the checker knows only what the node's lens says. It plays each move with everything
else unknown, and sees that what is then certain meets the lens of the next node. By induction from
the leaves, each node's claim is true. It reads none of the search's own notes on the proof.
"""

from collections.abc import Mapping, Sequence

import cython

if not cython.compiled:
    from ..scalars import Bool, Int, Ints
    from .eyes import Eyes
    from .goals import Goal
    from .nodes import (
        DEFENCES,
        EMPTY,
        ENDLESS,
        LEAF,
        MOVE,
        NOWHERE,
        PASS,
        SAFE,
        SUM,
        UNKNOWN,
        Inconclusive,
        Node,
        read_nodes,
        require,
    )
    from .parts import Part
    from .view import ILLEGAL, IN_DOUBT, View


@cython.final
@cython.cclass
class Checker:
    """Each method raises Refuted, or IndexError for a point that is not on the board."""

    view: View
    eyes: Eyes
    goal: Goal
    nodes: dict[int, Node]
    escape: Int
    moves: set[int]

    def __init__(self, adjacency: Sequence[Sequence[int]], suicide: Bool) -> None:
        self.view = View(adjacency, suicide)
        self.eyes = Eyes(self.view)

    def replay(
        self, data: Ints, root: Int, goal: Goal
    ) -> tuple[int, int, int, frozenset[int], frozenset[int]]:
        """Check that a node's winner wins wherever its lens is met.

        Return the ko threats that he needs and those that he can answer; the fewest liberties
        that were counted as an escape, or 0; the points that he may have to play on; and the
        targets that must have gone already.
        """
        self.view.data, self.view.lasting, self.escape, self.moves = data, NOWHERE, 0, set()
        first = self._check_all(root, goal)
        self.nodes = {}
        is_free: Bool = first.winner != goal.owner or goal.avoided.isdisjoint(self.moves)
        require(is_free, "the owner plays where he may not")
        if first.winner == goal.counted_side:
            require(first.longest <= goal.most_moves, "it takes too many moves")
        else:
            require(first.shortest >= goal.most_moves, "a line ends before the fight is over")
        moves = frozenset(self.moves)
        return first.threats_needed, first.threats_borne, self.escape, moves, goal.spared(first)

    def apply(
        self, data: Ints, root: Int, goal: Goal, colours: Mapping[int, int], mover: Int, ko: Int
    ) -> list[list[int]]:
        """Check that a node applies where only these points' colours are known.

        Return the chains that have too few liberties, and so must be assumed safe.
        """
        view, node = self.view, Node(data, root)
        view.data, view.lasting = data, NOWHERE
        view.forget()
        for point, colour in colours.items():
            view.learn(point, colour, NOWHERE)
        view.ko = ko
        require(node.mover == mover, "it has the wrong side to move")
        require(node.banned == NOWHERE or node.banned == ko, "it counts on a ko that is not there")
        require(view.has_empties(node), "the position is not in its lens")
        require(goal.goes_on(view, node), "the winner has already lost")
        assumed, at = [], node.chains
        while at < node.branches:
            require(view.take_chain(at), "the position is not in its lens")
            if not view.has_liberties(data[at + 1]):
                assumed.append([view.stones.items[i] for i in range(view.stones.count)])
            at += 3 + data[at + 2]
        return assumed

    def may_repeat(self, data: Ints, root: Int, earlier: bytes) -> bool:
        """Say whether a move of the winner's might bring back a position."""
        node: Node
        view = self.view
        view.data = data
        for node in read_nodes(data, root, True).values():
            if node.move >= 0 and earlier[node.move] == node.winner:
                view.take_lens(node)
                view.play(node.move, node.winner)
                differences: Int = 0
                for i in range(view.known.count):
                    point = view.known.items[i]
                    differences += UNKNOWN != view.colour[point] != earlier[point]
                if not differences:
                    return True
        return False

    @cython.cfunc
    def _check_all(self, root: Int, goal: Goal) -> Node:
        nodes = read_nodes(self.view.data, root, False)
        first: Node = nodes[root]
        for at in sorted(nodes):
            self.nodes, self.goal = nodes, goal
            self._check(nodes[at], first.winner)
        return first

    @cython.cfunc
    def _check(self, node: Node, winner: Int) -> Int:
        require(node.winner == winner, "the winner changes")
        self.view.take_lens(node)
        require(self.view.has_whole_chains(), "a chain is malformed")
        if node.kind == LEAF:
            return self._check_leaf(node)
        require((node.kind == MOVE) == (node.mover == winner), "the wrong side moves")
        if node.kind == SUM:
            return self._check_sum(node)
        return self._check_move(node) if node.kind == MOVE else self._check_defences(node)

    @cython.cfunc
    def _check_leaf(self, leaf: Node) -> Int:
        if self.goal.is_won(self.view, self.eyes, leaf):
            for at in range(leaf.empties, leaf.pairs_end):
                self.moves.add(self.view.data[at])
            return 0
        require(
            self.goal.is_escape(self.view, self.eyes, leaf), "a line ends before the fight is over"
        )
        return self._assume_escape(leaf)

    @cython.cfunc
    def _check_move(self, node: Node) -> Int:
        view = self.view
        if node.move != PASS:
            require(view.colour[node.move] == EMPTY, "the winner plays outside the lens")
            require(view.play(node.move, node.mover) < IN_DOUBT, "the winner's move may be illegal")
            self.moves.add(node.move)
        require(self._is_answered(node, node.move, 0), "the winner's move leads nowhere")
        if self.goal.replaces_a_survivor(node):
            raise Inconclusive("the owner saves a new stone, and not a target")
        return 0

    @cython.cfunc
    def _check_defences(self, node: Node) -> Int:
        view = self.view
        for at in range(node.branches, node.end, 2):
            move = view.data[at]
            require(move == PASS or view.colour[move] == EMPTY, "a defence is outside the lens")
        if node.kind == DEFENCES:
            view.play_outside(1, 0)
            require(self._is_answered(node, PASS, 0), "a move outside the lens is not answered")
        else:
            require(self.goal.can_wait(view, self.eyes, node), "the winner can't afford to wait")
            view.play_outside(SAFE, 0)
            if not view.meets(node):
                view.take_lens(node)
                view.play_outside(SAFE, node.escape)
                require(view.meets(node), "moves outside the lens add up to something")
                self._assume_escape(node)
        for at in range(node.empties, node.chains):
            move = view.data[at]
            threats: Int = move == node.banned
            view.take_lens(node)
            if view.play(move, node.mover) == ILLEGAL or self._is_answered(node, move, threats):
                continue
            if not self._is_answered(node, PASS, threats):
                require(threats > 0, "a defence is not answered")
                node.threats_borne = 0
        return 0

    @cython.cfunc
    def _check_sum(self, node: Node) -> Int:
        """The first chain divides the room, and the first part may have an eye: see `parts.py`."""
        stone: Int
        view, owner = self.view, self.goal.owner
        require(node.chains < node.branches < node.end, "a sum is malformed")
        view.take_chain(node.chains)
        require(self.goal.divides(view, node), "a sum is about another goal")
        chain = [view.stones.items[i] for i in range(view.stones.count)]
        beside: set[int] = set()
        for stone in chain:
            beside.update(view.links[view.starts[stone] : view.starts[stone + 1]])
        starts = frozenset(beside.difference(chain))
        taken: set[int] = set()
        for at in range(node.end - 2, node.branches - 1, -2):
            goal = Part(owner, sorted(starts), chain, at == node.branches)
            view.lasting = chain[0]
            part = self._check_all(view.data[at + 1], goal)
            view.lasting, starts = NOWHERE, goal.spared(part)
            require(part.winner == node.winner and part.mover == owner, "the wrong side moves")
            is_plain: Bool = not part.threats_needed and part.threats_borne == ENDLESS
            require(is_plain and part.banned == NOWHERE, "a part of a sum rests on a ko")
            view.take_lens(node)
            require(view.meets(part), "a part of a sum is outside its lens")
            self._check_apart(part, chain[0], taken)
        return 0

    @cython.cfunc
    def _check_apart(self, part: Node, divider: Int, taken: set[int]) -> Int:
        view = self.view
        view.take_lens(part)
        for at in range(part.empties, part.chains):
            require(view.data[at] not in taken, "the parts of a sum share a point")
            taken.add(view.data[at])
        for i in range(view.heads.count):
            least = view.least[view.heads.items[i]]
            view.find_chain(view.heads.items[i])
            is_exempt: Bool = least == SAFE or (least == 1 and view.stones.has(divider))
            require(is_exempt or view.count_around(EMPTY) >= least, "parts may share a liberty")
        return 0

    @cython.cfunc
    def _is_answered(self, node: Node, move: Int, threats: Int) -> Bool:
        """Say whether a branch for a move applies to the view, and if so count the ko threats.

        `threats` is how many of his own the loser has just spent.
        """
        child: Node
        view = self.view
        for at in range(node.branches, node.end, 2):
            if view.data[at] != move:
                continue
            child = self.nodes[view.data[at + 1]]
            if (
                child.mover != node.mover
                and (child.banned == NOWHERE or (view.is_ko_sure and child.banned == view.ko))
                and view.meets(child)
                and self.goal.goes_on(view, child)
            ):
                retakes: Int = view.ko != NOWHERE and child.move == view.ko
                node.threats_needed = max(node.threats_needed, child.threats_needed + retakes)
                node.threats_borne = min(node.threats_borne, child.threats_borne + threats, ENDLESS)
                node.survivors |= self.goal.survivors(view, child)
                counted: Int = node.mover == self.goal.counted_side
                node.longest = max(node.longest, child.longest + counted)
                node.shortest = min(node.shortest, child.shortest + counted)
                return True
        return False

    @cython.cfunc
    def _assume_escape(self, node: Node) -> Int:
        self.escape = min(self.escape or node.escape, node.escape)
        return 0
