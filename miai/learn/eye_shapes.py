"""The table of eye shapes, worked out by the solver."""

from collections.abc import Iterator
from string import ascii_uppercase

import networkx as nx
from networkx.algorithms.isomorphism import categorical_node_match

from ..position import Position

LARGEST = 6
LARGEST_WITH_A_GAP = 4
HEADING = """\
% Made by `miai learn shapes`. Don't edit it.
%
% shape(Size, Lines, Points, Worst, Best, Vital): an empty eye space with one chain round it gives
% Worst eyes if the opponent moves first, and Best if its owner does, by playing on a Vital point.
% A point is `walled` if it touches that chain, `inner` if it doesn't, and `open` if it also
% touches a safe stone of the opponent's. A seki counts as two eyes.

"""


def shapes() -> Iterator["nx.Graph[int]"]:
    """Yield each small connected graph: all walled, with its hubs inner, and with a gap."""
    for graph in nx.graph_atlas_g():
        if not 0 < len(graph) <= LARGEST or not nx.is_connected(graph):
            continue
        hubs = {point for point in graph if graph.degree(point) >= 4}
        labellings = [{}, dict.fromkeys(hubs, "inner") if len(hubs) < len(graph) else {}]
        labellings += [{point: "open"} for point in graph if len(graph) <= LARGEST_WITH_A_GAP]
        seen: list[nx.Graph[int]] = []
        for labels in labellings:
            shape = graph.copy()
            nx.set_node_attributes(shape, dict.fromkeys(graph, "walled") | labels, "label")
            same = categorical_node_match("label", None)
            if not any(nx.is_isomorphic(shape, other, same) for other in seen):
                seen.append(shape)
                yield shape


def position_of(shape: "nx.Graph[int]", other_eyes: int) -> Position:
    """Black's `chain` surrounds the shape, and White's `wall`, which has two eyes, surrounds it."""
    graph = nx.Graph([(f"p{a}", f"p{b}") for a, b in shape.edges])
    graph.add_edges_from([("chain", "more"), ("chain", "wall"), ("wall", "w1"), ("wall", "w2")])
    graph.add_edges_from(("chain", f"eye{i}") for i in range(other_eyes))
    for point, data in shape.nodes(data=True):
        ends = {"walled": ["chain"], "inner": [], "open": ["chain", "wall"]}[data["label"]]
        graph.add_edges_from((f"p{point}", end) for end in ends)
    return Position(graph, black="chain more", white="wall")


def value(shape: "nx.Graph[int]") -> tuple[int, int, list[int]]:
    """Return the eyes that a shape gives at worst and at best, and its vital points."""
    worst = best = 0
    vital: list[int] = []
    for eyes in (1, 2):
        position = position_of(shape, 2 - eyes)
        if not position.query("kills(chain, _)", library=False):
            worst = best = eyes
        elif result := position.query("lives(chain, Move)", library=False):
            best, vital = eyes, sorted(int(answer["Move"][1:]) for answer in result.answers)
    return worst, best, vital


def table() -> str:
    lines = []
    for shape in shapes():
        worst, best, vital = value(shape)
        name = ascii_uppercase
        edges = ", ".join(f"{name[a]}-{name[b]}" for a, b in shape.edges)
        points = ", ".join(f"{name[p]}-{data['label']}" for p, data in shape.nodes(data=True))
        fields = f"[{edges}], [{points}], {worst}, {best}, [{', '.join(name[p] for p in vital)}]"
        lines.append(f"shape({len(shape)}, {fields}).\n")
    return HEADING + ":- style_check(-singleton).\n\n" + "".join(lines)
