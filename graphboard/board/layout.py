"""Coordinates for a board that came without any."""

import math
from collections.abc import Sequence
from itertools import count, product
from typing import Any

import networkx as nx
import numpy as np

XY = tuple[float, float]

SPRINGS_UP_TO = 200  # points: the time of Kamada and Kawai's method grows with their square
PIVOTS = 20


def lay_out(adjacency: Sequence[Sequence[int]]) -> list[XY]:
    """Draw each component with lines of about length 1, and put the components in rows."""
    graph = nx.from_dict_of_lists(dict(enumerate(adjacency)))
    places: dict[int, XY] = {}
    row_width = 2 * math.sqrt(len(graph))
    x = y = row_height = 0.0
    for component in sorted(nx.connected_components(graph), key=len, reverse=True):
        points = sorted(component)
        numbers = {point: number for number, point in enumerate(points)}
        lists: dict[int, Any] = {
            numbers[point]: [numbers[other] for other in adjacency[point]] for point in points
        }
        xy = _component(nx.from_dict_of_lists(lists))
        xy -= xy.min(axis=0)
        width, height = xy.max(axis=0) + 1.5
        if x > 0 and x + width > row_width:
            x, y, row_height = 0, y + row_height, 0
        places |= {
            point: (x + dx, y + dy) for point, (dx, dy) in zip(points, xy.tolist(), strict=True)
        }
        x, row_height = x + width, max(row_height, height)
    return _pull_apart([places[point] for point in range(len(graph))])


def _component(graph: "nx.Graph[int]") -> Any:
    if len(graph) < 3:
        return np.array([(float(point), 0.0) for point in range(len(graph))])
    xy = _pivot_scaling(graph)
    if len(graph) <= SPRINGS_UP_TO:
        nudged = xy / np.abs(xy).max() + np.random.default_rng(0).normal(0, 0.01, xy.shape)
        settled = nx.kamada_kawai_layout(graph, pos=dict(enumerate(nudged)))
        xy = np.array([settled[point] for point in range(len(graph))])
    lengths = [math.dist(xy[a], xy[b]) for a, b in graph.edges]
    return xy / np.mean(lengths)


def _pivot_scaling(graph: "nx.Graph[int]") -> Any:
    """Scale the distances to a few far-flung points down to two axes (Brandes and Pich, 2006)."""
    columns = []
    nearest = np.full(len(graph), np.inf)
    for _ in range(min(PIVOTS, len(graph))):
        steps = nx.single_source_shortest_path_length(graph, int(nearest.argmax()))
        columns.append(np.array([steps[point] for point in range(len(graph))], dtype=float))
        nearest = np.minimum(nearest, columns[-1])
    squares = np.array(columns).T ** 2
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1, keepdims=True) + squares.mean()
    axes, weights, _ = np.linalg.svd(centred, full_matrices=False)
    return axes[:, :2] * np.sqrt(weights[:2])


def _pull_apart(places: list[XY]) -> list[XY]:
    """Move each point that lies on another to a free spot nearby."""
    step = 0.5
    taken: dict[tuple[int, int], XY] = {}

    def is_free(x: float, y: float) -> bool:
        i, j = round(x / step), round(y / step)
        near = (taken.get(cell) for cell in product((i - 1, i, i + 1), (j - 1, j, j + 1)))
        return (i, j) not in taken and all(not p or math.dist(p, (x, y)) >= step for p in near)

    for point, (x0, y0) in enumerate(places):
        for n in count():  # a sunflower's spiral
            x, y = (c + step * n**0.7 * f(2.4 * n) for c, f in ((x0, math.cos), (y0, math.sin)))
            if is_free(x, y):
                places[point] = taken[round(x / step), round(y / step)] = (float(x), float(y))
                break
    return places
