"""A proof as the checker reads it, trusting nothing in it.

A proof is an array of nodes. Each claims that the winner wins wherever the node's *lens* is met:
these points are empty, and these chains are each next to at least so many empty points. After a
header come the empty points; the chains, each a colour, its liberties, its size and its stones;
and the branches, each a move and the offset of an earlier node. So every line ends.
"""

import cython

if not cython.compiled:
    from ..scalars import Bool, Int, Ints, Long

EMPTY = cython.declare(cython.const[Int], 0)
BLACK = cython.declare(cython.const[Int], 1)
WHITE = cython.declare(cython.const[Int], 2)
UNKNOWN = cython.declare(cython.const[Int], 3)

PASS = cython.declare(cython.const[Int], -1)
NOWHERE = cython.declare(cython.const[Int], -2)

# The kinds of node
LEAF = cython.declare(cython.const[Int], 0)  # the goal is decided
MOVE = cython.declare(cython.const[Int], 1)  # the winner makes the one move
DEFENCES = cython.declare(cython.const[Int], 2)  # the loser moves; a PASS branch may answer any
WAIT = cython.declare(cython.const[Int], 3)  # the loser moves; the winner ignores outside moves
SUM = cython.declare(cython.const[Int], 4)  # the loser moves; each branch is a part of his room

HEADER = cython.declare(cython.const[Int], 11)
# No chain can have so many liberties. To claim them is to assume that it is safe.
SAFE = cython.declare(cython.const[Int], 30_001)
ENDLESS = cython.declare(cython.const[Int], 1_000_000)  # ko threats, or moves


class Refuted(Exception):
    """The proof doesn't show what it claims."""


class Inconclusive(Refuted):
    """It is sound, but for a goal that differs in a way that the search is known not to see."""


def endless_threats() -> int:
    return ENDLESS


@cython.cfunc
def require(condition: Bool, complaint: str) -> Int:
    if not condition:
        raise Refuted(complaint)
    return 0


@cython.cfunc
def other(colour: Int) -> Int:
    return BLACK + WHITE - colour


@cython.final
@cython.cclass
class Node:
    kind: Int
    winner: Int
    mover: Int
    escape: Int  # so many liberties are to count as an escape, unless it is 0
    banned: Int  # the loser needs a threat to play here, as it retakes a ko
    move: Int  # the winner's, or NOWHERE

    # Offsets. At a leaf the empty points begin with pairs of miai.
    empties: Int
    pairs_end: Int
    chains: Int
    branches: Int
    end: Int

    # What checking finds: the ko threats that the winner needs, and those that he can answer.
    threats_needed: Int
    threats_borne: Int
    # A bit for each of several targets: those that the owner relies on keeping, if he wins, and
    # those that are not shown to die, if he loses.
    survivors: Long
    # Of the moves that are counted: the most in a line, and the fewest in one that is cut off.
    longest: Int
    shortest: Int

    def __init__(self, data: Ints, at: Int) -> None:
        require(0 < at <= len(data) - HEADER, "a node is malformed")
        self.kind, self.winner, self.mover = data[at], data[at + 1], data[at + 2]
        self.escape = data[at + 4] if 0 < data[at + 4] < SAFE else 0
        self.banned = data[at + 5] if self.kind == DEFENCES and data[at + 5] >= 0 else NOWHERE
        pairs: Int = data[at + 6] - 1 if self.kind == LEAF else 0
        require(
            LEAF <= self.kind <= SUM
            and BLACK <= self.winner <= WHITE
            and BLACK <= self.mover <= WHITE
            and HEADER <= data[at + 8] <= data[at + 9] <= data[at + 10] <= len(data) - at
            and (data[at + 10] - data[at + 9]) % 2 == 0
            and 0 <= pairs <= (data[at + 8] - HEADER) // 2,
            "a node is malformed",
        )
        self.empties, self.pairs_end = at + HEADER, at + HEADER + 2 * pairs
        self.chains, self.branches = at + data[at + 8], at + data[at + 9]
        self.end = at + data[at + 10]

        chain = self.chains
        while chain < self.branches:
            require(
                BLACK <= data[chain] <= WHITE
                and data[chain + 1] > 0
                and 0 < data[chain + 2] <= self.branches - chain - 3,
                "a chain is malformed",
            )
            chain += 3 + data[chain + 2]
        if self.kind == LEAF or self.kind == MOVE:
            require(self.end - self.branches == 2 * self.kind, "a node has the wrong branches")
        for branch in range(self.branches, self.end, 2):
            require(data[branch + 1] < at, "it runs in a circle")
        self.move = data[self.branches] if self.kind == MOVE else NOWHERE
        self.threats_needed, self.threats_borne, self.survivors = 0, ENDLESS, 0
        self.longest, self.shortest = 0, ENDLESS


@cython.cfunc
def read_nodes(data: Ints, root: Int, with_parts: Bool) -> dict[int, Node]:
    """Return a node and all that it rests on, by their offsets. The parts of a sum have goals of
    their own, and may be left out."""
    node: Node
    nodes = {root: Node(data, root)}
    pending = [nodes[root]]
    for node in pending:
        if node.kind == SUM and not with_parts:
            continue
        for branch in range(node.branches, node.end, 2):
            if data[branch + 1] not in nodes:
                nodes[data[branch + 1]] = child = Node(data, data[branch + 1])
                pending.append(child)
    return nodes
