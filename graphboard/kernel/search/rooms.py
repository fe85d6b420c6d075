"""The points that a proof of death rests on, beyond its lens.

What is on them doesn't matter, so they may be in no lens. How they are joined does matter.
"""

from collections.abc import Sequence

import cython

if not cython.compiled:
    from ..scalars import Int, Ints
    from .life import LARGEST_ROOM
    from .records import BRANCHES_AT, CHAINS_AT, FLAGS, HEADER, KIND, LEAF, PART, WEIGHT, reachable


def rooms(data: Ints, root: Int, owner: Int, adjacency: Sequence[Sequence[int]]) -> set[int]:
    """Return every point that a leaf leaves within a standing target's reach."""
    record: Int
    found: set[int] = set()
    for record in reachable(data, root):
        if data[record + KIND] == LEAF:
            found |= _room_at(data, record, owner, adjacency)
    return found


@cython.cfunc
def _room_at(data: Ints, leaf: Int, owner: Int, adjacency: Sequence[Sequence[int]]) -> set[int]:
    mates = {
        data[leaf + HEADER + i]: data[leaf + HEADER + (i ^ 1)]
        for i in range(2 * data[leaf + WEIGHT] - 2)
    }
    targets: set[int] = set()
    barred: set[int] = set()
    at = leaf + data[leaf + CHAINS_AT]
    while at < leaf + data[leaf + BRANCHES_AT]:
        stones = [data[at + 3 + i] for i in range(data[at + 2])]
        targets.update(stones if data[at] == owner else ())
        barred.update(stones if data[at] == owner or data[at + 1] > 1 else ())
        at += 3 + data[at + 2]
    starts = {point for stone in targets for point in adjacency[stone]} - barred
    found = targets | starts
    most: Int = LARGEST_ROOM if data[leaf + FLAGS] & PART else len(adjacency)
    while starts:
        room = [starts.pop()]
        seen = set(room)
        for point in room:
            if len(room) > most:
                break  # it is another part, which this leaf leaves open
            for other in adjacency[point]:
                if other not in seen and other not in barred and mates.get(point) != other:
                    seen.add(other)
                    room.append(other)
        else:
            found |= seen
        starts -= seen
    return found
