"""Valuing a region that the rules have marked out."""

from functools import partial

from graphboard.board.history import BLACK, WHITE
from graphboard.board.position import Position
from graphboard.board.rulesets import ruleset_named
from graphboard.kernel import Goban
from graphboard.values.local import solve
from graphboard.values.regions import Local, cut_out, solved, urgent

from ..library.library import Library
from ..library.values import solve_with
from ..prolog.requests import Region


def local(
    position: Position, goban: Goban, library: Library | None, deadline: float, names: Region
) -> Local:
    points, black, white, verdict = ([position.board.numbers[n] for n in some] for some in names)
    walls = dict.fromkeys(black, BLACK) | dict.fromkeys(white, WHITE)
    colours = goban.stones()
    region = cut_out(position.board.adjacency, colours, points, walls, goban.suicide)
    if verdict:
        stone, saving, killing = verdict
        moves = points.index(saving), points.index(killing)
        solution = urgent(region.colours, colours[stone], *moves)
    else:
        solver = partial(solve_with, library) if library else solve
        solution = solved(region, partial(solver, deadline=deadline))
    by_area = not ruleset_named(position.ruleset).counts_prisoners
    return Local(points, region.colours, solution, by_area=by_area)
