"""Which move of a node to search next: the one with the highest priority for its cost.

A move's priority is the network's first opinion of it, and what searching has made of that opinion.
Its cost is its proof number, and the work that it has had. No proof depends on either.
"""

import cython

if not cython.compiled:
    from math import sqrt

    from ..board.chains import NOWHERE, PASS
    from ..scalars import Int, Real
    from .records import NO_RECORD
    from .tree import BARRED, NO_NODE, ON_PATH, Tree

ENDLESS = cython.declare(cython.const[Real], 1e30)
NO_EDGE = cython.declare(cython.const[Int], -1)

# These were tuned on problems. The search is not sensitive to any of them.
FRESH_COST = cython.declare(cython.const[Real], 7)  # the proof number of a move not yet searched
FRESH_TRUST = cython.declare(cython.const[Real], 0.7)  # in the network's chance for such a move
LEAST_CHANCE = cython.declare(cython.const[Real], 0.04)  # that is added to any chance
EXPLOITATION = cython.declare(cython.const[Real], 0.2)  # of a high chance, whatever its prior
EXPLORATION = cython.declare(cython.const[Real], 3e-4)  # how soon unlikely moves get their turn
NODES_PER_LEAF = cython.declare(cython.const[Real], 2.5)  # of the proof number
OPTIMISM = cython.declare(cython.const[Real], 0.55)  # the best chance's share in a belief


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def select_edge(tree: Tree, node: Int, work: Real) -> Int:
    """Set a node's numbers and belief, and the tree's favourite. Return an edge, or NO_EDGE."""
    best: Int = NO_EDGE
    most: Real = -1
    least: Real = ENDLESS
    total: Real = 0
    untried: Real = 0  # the odds on the moves that have not been searched
    highest: Real = 0  # of the others' chances
    works: Real = 0
    weighted: Real = 0
    top: Real = 0
    exploration: Real = EXPLORATION * sqrt(work)
    tree.favourite = NOWHERE
    for edge in range(tree.first_edge[node], tree.last_edge[node]):
        if tree.refutation[edge] != NO_RECORD or tree.role[edge] & BARRED:
            continue
        child, odds, penalty = tree.child[edge], tree.odds[edge], tree.penalty[edge]
        cost: Real = FRESH_COST
        spent: Real = 0
        chance: Real = FRESH_TRUST * odds / (1 + odds)
        if child == NO_NODE or tree.state[child] & ON_PATH:
            total += 1
            untried += odds
        else:
            cost, spent, chance = tree.to_lose[child], tree.work[child], 1 - tree.belief[child]
            total += tree.to_win[child]
            highest = max(highest, chance)
            works += spent
            weighted += spent * chance
            if spent * chance > top:
                top, tree.favourite = spent * chance, tree.move[edge]
        appeal = (chance + LEAST_CHANCE) / penalty + EXPLOITATION * chance * chance + exploration
        priority = appeal / (NODES_PER_LEAF * cost + spent + 3)
        least = min(least, cost + penalty / 4)
        if priority > most:
            best, most = edge, priority
    tree.to_win[node], tree.to_lose[node] = least, min(total, ENDLESS)
    # The best chance alone would be too hopeful, and the mean too slow to change.
    highest = max(highest, untried / (1 + untried))
    mean = (weighted + 2 * highest) / (works + 2)
    tree.belief[node] = OPTIMISM * highest + (1 - OPTIMISM) * mean
    return best


@cython.cfunc
def most_trusted(tree: Tree, node: Int) -> Int:
    move: Int = PASS
    most: Real = -1
    for edge in range(tree.first_edge[node], tree.last_edge[node]):
        is_open = tree.refutation[edge] == NO_RECORD and not tree.role[edge] & BARRED
        child = tree.child[edge]
        trust = 1 / tree.penalty[edge]
        if child != NO_NODE:
            trust += tree.work[child] * (1 - tree.belief[child])
        if is_open and tree.move[edge] != PASS and trust > most:
            move, most = tree.move[edge], trust
    return move
