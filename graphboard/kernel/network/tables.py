"""A graph as a network sees it, in the form that `miai.learn` reads.

It is an array of shorts. The header has the numbers of nodes, of blocks, of columns for features
and of columns for links. Then each node has a row: its block, whether it is a move, its features
with those of the whole, its neighbours and its corners. Each list is filled up with -1.
"""

import cython

if not cython.compiled:
    from ..scalars import Int, Ints, Shorts
    from .network import Network


@cython.cfunc
def table_of(network: Network) -> bytes:
    network.join()
    count, shared = network.count, network.ends[0]
    features: Int = shared + longest_list(network.ends, count)
    links: Int = longest_list(network.starts, count * (1 + network.hears_corners))
    width: Int = 2 + features + 2 * links
    result = bytearray(b"\xff") * (2 * (4 + count * width))
    table: Shorts = memoryview(result).cast("h")
    table[0], table[1], table[2], table[3] = count, network.blocks, features, links
    for node in range(count):
        at: Int = 4 + node * width
        table[at], table[at + 1] = network.block[node], network.is_move[node]
        for i in range(shared):
            table[at + 2 + i] = network.features[i]
        for i in range(network.ends[node + 1] - network.ends[node]):
            table[at + 2 + shared + i] = network.features[network.ends[node] + i]
        for kind in range(1 + network.hears_corners):
            first = network.starts[kind * count + node]
            for i in range(network.starts[kind * count + node + 1] - first):
                table[at + 2 + features + kind * links + i] = network.links[first + i]
    return bytes(result)


@cython.cfunc
def longest_list(starts: Ints, lists: Int) -> Int:
    longest: Int = 0
    for i in range(lists):
        longest = max(longest, starts[i + 1] - starts[i])
    return longest
