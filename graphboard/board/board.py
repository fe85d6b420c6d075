"""A board: named points, the lines between them, and where to draw them."""

from __future__ import annotations

import math
import re
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..errors import BoardError

if TYPE_CHECKING:
    import networkx as nx

MAX_POINTS = 30_000
MAX_DEGREE = 128

XY = tuple[float, float]


class Board:
    """An undirected graph to play on. Boards are equal if their names and lines are.

    Points are numbered in the order of `names`, and `adjacency` lists each one's neighbours.
    `seams` are lines that leave one side of the drawing and come back on another.
    """

    def __init__(
        self,
        names: Sequence[str],
        lines: Iterable[tuple[int, int]],
        coordinates: Sequence[XY] | None = None,
        seams: Iterable[tuple[int, int]] = (),
        spec: str | None = None,
    ) -> None:
        check_size(len(names))
        self.names = tuple(names)
        self.spec = spec
        self.seams = frozenset((min(seam), max(seam)) for seam in seams)
        self.numbers: dict[Hashable, int] = {name: i for i, name in enumerate(names)}
        self._coordinates = coordinates
        neighbours: list[set[int]] = [set() for _ in names]
        for a, b in (*lines, *self.seams):
            if a == b:
                raise BoardError(f"point {names[a]} is joined to itself")
            neighbours[a].add(b)
            neighbours[b].add(a)
        for name, others in zip(names, neighbours, strict=True):
            if len(others) > MAX_DEGREE:
                raise BoardError(
                    f"point {name} has {len(others)} neighbours, and the limit is {MAX_DEGREE}"
                )
        self.adjacency = tuple(tuple(sorted(others)) for others in neighbours)

    @classmethod
    def from_graph(cls, graph: nx.Graph[Any]) -> Board:
        """Make a board of a graph. Its nodes can still be used to name points."""
        if graph.is_directed():
            raise BoardError("the graph is directed, and a board's lines have no direction")
        check_size(len(graph))
        numbers = {node: i for i, node in enumerate(graph)}
        places = [_place(node, attributes) for node, attributes in graph.nodes(data=True)]
        drawn = [place for place in places if place]
        board = cls(
            point_names(list(graph)),
            [(numbers[a], numbers[b]) for a, b in graph.edges()],
            drawn if len(set(drawn)) == len(graph) else None,
            [(numbers[a], numbers[b]) for a, b, data in graph.edges(data=True) if "seam" in data],
        )
        board.numbers |= numbers
        return board

    @cached_property
    def graph(self) -> nx.Graph[str]:
        """The board as a frozen networkx graph. Copy it to make a variant."""
        import networkx as nx

        graph: nx.Graph[str] = nx.Graph()
        graph.add_nodes_from(self.names)
        if self._coordinates:
            nx.set_node_attributes(
                graph, dict(zip(self.names, self._coordinates, strict=True)), "pos"
            )
        graph.add_edges_from((self.names[a], self.names[b]) for a, b in self.lines())
        graph.add_edges_from(((self.names[a], self.names[b]) for a, b in self.seams), seam=True)
        nx.freeze(graph)
        return graph

    @cached_property
    def coordinates(self) -> Sequence[XY]:
        """Where to draw each point, with y upwards."""
        if self._coordinates:
            return self._coordinates
        from .layout import lay_out

        return lay_out(self.adjacency)

    def lines(self) -> list[tuple[int, int]]:
        return [(a, b) for a, others in enumerate(self.adjacency) for b in others if a < b]

    def rim(self, points: set[int]) -> set[int]:
        return {other for point in points for other in self.adjacency[point]} - points

    def number(self, point: Hashable) -> int:
        """Return the index of a point, given its name in either case, or its node."""
        number = self.numbers.get(point)
        if number is None and isinstance(point, str):
            number = self.numbers.get(point.lower())
        if number is None:
            raise BoardError(f"{point} is not a point of this board")
        return number

    def __len__(self) -> int:
        return len(self.names)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Board)
            and (self.names, self.adjacency) == (other.names, other.adjacency)
        )

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(self.adjacency)

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "graph"}

    def __repr__(self) -> str:
        return f"<Board {self.spec or f'of {len(self)} points'}>"


def components(points: Iterable[int], links: Sequence[Sequence[int]]) -> Iterator[tuple[int, ...]]:
    left = set(points)
    while left:
        part = [min(left)]
        left.remove(part[0])
        for point in part:
            part += (reached := left.intersection(links[point]))
            left -= reached
        yield tuple(sorted(part))


def check_size(points: int) -> None:
    if points < 1:
        raise BoardError("a board needs at least one point")
    if points > MAX_POINTS:
        raise BoardError(f"the board has {points:,} points, and the limit is {MAX_POINTS:,}")


def is_name(node: object) -> bool:
    """Say whether a node is an atom that Prolog reads without quotes, and is not a move."""
    return isinstance(node, str) and node.isidentifier() and node[0].islower() and node != "pass"


def point_names(nodes: Sequence[Hashable]) -> list[str]:
    """Keep the nodes that are names, and make the others into names: `A1` a1, `(2, 3)` p2_3."""
    taken = set(nodes)
    names = []
    for number, node in enumerate(nodes):
        name = str(node)
        if not is_name(node):
            name = re.sub(r"\W+", "_", name.lower()).strip("_")
            name = name if is_name(name) else f"p{name}"
            if len(name) > 12 or not is_name(name) or name in taken:
                name = f"p{number}"
            while name in taken:
                name += "_"
            taken.add(name)
        names.append(name)
    return names


def _place(node: Hashable, attributes: Mapping[str, Any]) -> XY | None:
    """Return a node's `pos`, or its `x` and `y`, or itself if it is a pair of numbers."""
    place = (attributes["x"], attributes.get("y")) if "x" in attributes else node
    place = attributes.get("pos", place if isinstance(place, tuple) else ())
    try:
        x, y = map(float, place)
    except (TypeError, ValueError):
        return None
    return (x, y) if math.isfinite(x + y) else None
