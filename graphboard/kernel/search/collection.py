"""Making room in a long search, by forgetting what was cheap to find."""

import cython

if not cython.compiled:
    from ..arrays import ints
    from ..scalars import Int, Ints, Real
    from .records import BRANCHES_AT, END_AT, LINK, NO_RECORD, Proofs
    from .tree import NO_NODE, Tree


@cython.cfunc
def sweep(tree: Tree, proofs: Proofs, root: Int) -> Int:
    """Keep the root, the eighth of the nodes that took most work, and their records.

    Return the root's new number.
    """
    least: Real = 2
    kept: Int = tree.nodes
    while kept > tree.nodes // 8 + 1:
        least *= 2
        kept = 0
        for node in range(NO_NODE + 1, tree.nodes):
            kept += tree.work[node] >= least
    tree.work[root] = max(tree.work[root], least)

    numbers: Ints = ints(tree.nodes, NO_NODE)
    fresh: Tree = Tree()
    for node in range(NO_NODE + 1, tree.nodes):
        # What rests on a cycle names a node above it, which may not be kept.
        if tree.work[node] >= least and (tree.rests_on[node] == NO_NODE or node == root):
            numbers[node] = fresh.node_for(tree.key[node], tree.state[node])
    for node in range(NO_NODE + 1, tree.nodes):
        if numbers[node] != NO_NODE:
            _copy_node(tree, node, fresh, numbers)
    _take_over(tree, fresh)
    _compact_records(tree, proofs)
    return numbers[root]


@cython.cfunc
def _copy_node(tree: Tree, node: Int, fresh: Tree, numbers: Ints) -> cython.void:
    new = numbers[node]
    fresh.record[new], fresh.work[new] = tree.record[node], tree.work[node]
    fresh.to_win[new], fresh.to_lose[new] = tree.to_win[node], tree.to_lose[node]
    fresh.belief[new] = tree.belief[node]
    if tree.record[node] == NO_RECORD:
        for edge in range(tree.first_edge[node], tree.last_edge[node]):
            fresh.add_edge(
                new, tree.move[edge], tree.penalty[edge], tree.odds[edge], tree.role[edge]
            )
            fresh.child[fresh.edges - 1] = numbers[tree.child[edge]]
            fresh.refutation[fresh.edges - 1] = tree.refutation[edge]


@cython.cfunc
def _take_over(tree: Tree, fresh: Tree) -> cython.void:
    tree.nodes, tree.edges, tree.slots = fresh.nodes, fresh.edges, fresh.slots
    tree.key, tree.state, tree.work = fresh.key, fresh.state, fresh.work
    tree.record, tree.to_win, tree.to_lose = fresh.record, fresh.to_win, fresh.to_lose
    tree.first_edge, tree.last_edge = fresh.first_edge, fresh.last_edge
    tree.rests_on, tree.depth, tree.same_slot = fresh.rests_on, fresh.depth, fresh.same_slot
    tree.move, tree.child, tree.refutation = fresh.move, fresh.child, fresh.refutation
    tree.role, tree.penalty, tree.odds = fresh.role, fresh.penalty, fresh.odds
    tree.belief = fresh.belief


@cython.cfunc
def _compact_records(tree: Tree, proofs: Proofs) -> cython.void:
    """LINK first marks the records that are needed, and then says where each has gone."""
    data: Ints = proofs.data
    count: Int = 0
    record: Int = NO_RECORD + 1
    while record < proofs.end:
        data[record + LINK] = 0
        record += data[record + END_AT]
        count += 1
    starts: Ints = ints(count + 1, NO_RECORD + 1)
    for i in range(count):
        starts[i + 1] = starts[i] + data[starts[i] + END_AT]

    for node in range(NO_NODE + 1, tree.nodes):
        if tree.record[node] != NO_RECORD:
            data[tree.record[node] + LINK] = 1
    for edge in range(tree.edges):
        if tree.refutation[edge] != NO_RECORD:
            data[tree.refutation[edge] + LINK] = 1
    for i in range(count - 1, -1, -1):
        if data[starts[i] + LINK]:
            for at in range(starts[i] + data[starts[i] + BRANCHES_AT], starts[i + 1], 2):
                data[data[at + 1] + LINK] = 1

    end: Int = NO_RECORD + 1
    for i in range(count):
        if data[starts[i] + LINK]:
            data[starts[i] + LINK] = end
            end += starts[i + 1] - starts[i]
            for at in range(starts[i] + data[starts[i] + BRANCHES_AT], starts[i + 1], 2):
                data[at + 1] = data[data[at + 1] + LINK]
    for node in range(NO_NODE + 1, tree.nodes):
        if tree.record[node] != NO_RECORD:
            tree.record[node] = data[tree.record[node] + LINK]
    for edge in range(tree.edges):
        if tree.refutation[edge] != NO_RECORD:
            tree.refutation[edge] = data[tree.refutation[edge] + LINK]
    for i in range(count):
        target = data[starts[i] + LINK]
        if target:
            for at in range(starts[i + 1] - starts[i]):
                data[target + at] = data[starts[i] + at]
    proofs.end = end
