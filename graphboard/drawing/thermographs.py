"""Thermographs as SVG, in a column beside a board. As is usual, Black's scores grow leftwards."""

import re
from collections.abc import Iterator, Sequence
from html import escape

from ..values.thermographs import Thermograph

WIDTH, HEIGHT, MARGIN = 190, 125, 26
MOST = 15


def beside(board: str, named: Sequence[tuple[str, Thermograph]]) -> str:
    """Return a board's picture, with the first thermographs to its right."""
    size = re.search(r'width="([\d.]+)" height="([\d.]+)"', board)
    assert size
    left, height = float(size[1]), max(float(size[2]), HEIGHT)
    named, rows = named[:MOST], int(height // HEIGHT)
    width = left + WIDTH * -(-len(named) // rows)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}"'
        f' viewBox="0 0 {width:g} {height:g}"'
        ' font-family="sans-serif" font-size="11" text-anchor="middle">',
        f'<rect width="{width:g}" height="{height:g}" fill="#fff"/>',
        board,
    ]
    for place, (name, thermograph) in enumerate(named):
        column, row = divmod(place, rows)
        shift = f"translate({left + WIDTH * column:g} {HEIGHT * row})"
        parts += [f'<g class="thermograph" transform="{shift}">', *_plot(name, thermograph), "</g>"]
    return "\n".join([*parts, "</svg>\n"])


def _plot(name: str, graph: Thermograph) -> Iterator[str]:
    most, least = graph.left.corners[0][1], graph.right.corners[0][1]
    top, floor = 1.3 * float(graph.temperature), HEIGHT - MARGIN

    def x(score: float) -> str:
        return f"{MARGIN + (WIDTH - 2 * MARGIN) * (most - score) / float(most - least):.1f}"

    def y(tax: float) -> str:
        return f"{floor - (floor - MARGIN) * tax / top:.1f}"

    title = f"{name}: mean {graph.mean}, t {graph.temperature}"
    yield f'<text x="{WIDTH / 2}" y="18">{escape(title)}</text>'
    yield f'<path d="M10 {floor}H{WIDTH - 10}" stroke="#999"/>'
    for wall, ink in ((graph.left, "#111"), (graph.right, "#b3261e")):
        corners = [*((float(t), float(s)) for t, s in wall.corners), (top, float(graph.mean))]
        points = " ".join(f"{x(score)},{y(tax)}" for tax, score in corners)
        yield f'<polyline points="{points}" fill="none" stroke="{ink}" stroke-width="1.5"/>'
        yield f'<text x="{x(corners[0][1])}" y="{floor + 14}">{wall.corners[0][1]}</text>'
