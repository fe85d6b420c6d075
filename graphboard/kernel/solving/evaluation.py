"""A guess at how well Black stands on a small board. It only steers the solver."""

import cython

if not cython.compiled:
    from ..board.area import Area
    from ..board.chains import BLACK, EMPTY, WHITE
    from ..scalars import Int

POINT = cython.declare(cython.const[Int], 8)  # what one point of area is worth


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def evaluate(area: Area) -> Int:
    """Stones and the room beside them count, and more so in few chains with many liberties."""
    total: Int = (POINT + 4) * (area.secure[BLACK] - area.secure[WHITE])
    for point in range(area.goban.points):
        if area.owner[point] != EMPTY:
            continue
        colour = area.goban.colour[point]
        worth: Int = POINT
        if colour == EMPTY:
            for i in range(area.goban.starts[point], area.goban.starts[point + 1]):
                colour |= area.goban.colour[area.goban.links[i]]
        else:
            liberties = area.goban.count_liberties(point)
            worth += area.goban.starts[point + 1] - area.goban.starts[point] - 4
            if liberties == 1:
                worth -= POINT // 2 if colour == area.goban.to_play() else 2 * POINT
            if area.goban.head[point] == point:
                worth += min(liberties, 6) - POINT
        total += worth if colour == BLACK else -worth if colour == WHITE else 0
    return total
