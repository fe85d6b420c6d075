"""Boards from files: node-link JSON, govariants.com's JSON, GraphML and tables."""

from __future__ import annotations

import json
import os
import re
from typing import TYPE_CHECKING, Any

from ..board.board import Board, check_size
from ..board.families import SPEC, from_spec
from ..errors import BoardError
from .tables import parse_table
from .text import FilePath, decode, located, read_bytes

if TYPE_CHECKING:
    import networkx as nx


def board(source: Board | nx.Graph[Any] | FilePath | int) -> Board:
    """Return the board for a spec such as "19" or "round:9", a file, or a networkx graph."""
    if isinstance(source, Board):
        return source
    if isinstance(source, int):
        return from_spec(str(source))
    if not isinstance(source, str | os.PathLike):
        return Board.from_graph(source)
    if isinstance(source, str) and (
        SPEC.fullmatch(source.strip().lower()) or not os.path.exists(source)
    ):
        return from_spec(source)
    with located(source):
        return parse_board(decode(read_bytes(source)))


def parse_board(text: str) -> Board:
    """Tell the format by the first line that opens JSON or XML. Any lines before it are remarks."""
    if start := re.search(r"^[ \t]*[{<]", text, re.M):
        text = re.sub(r"[^\n]", "", text[: start.start()]) + text[start.start() :]
    reader = {"{": _json, "<": _graphml}.get(text.lstrip()[:1], parse_table)
    return Board.from_graph(reader(text.rstrip().removesuffix("```")))


def board_json(board: Board) -> str:
    """Return a board as node-link JSON."""
    import networkx as nx

    return json.dumps(nx.node_link_data(board.graph, edges="edges"), separators=(",", ":"))


def _json(text: str) -> nx.Graph[Any]:
    try:
        data = json.loads(text)
        data = data.get("board", data)  # a govariants game's config holds its board
        return _adjacency_list(data) if "adjacencyList" in data else _node_link(data)
    except json.JSONDecodeError as error:
        raise BoardError(f"line {error.lineno}: not valid JSON: {error.msg}") from None
    except RecursionError:
        raise BoardError("the JSON is nested too deeply") from None
    except KeyError as error:
        raise BoardError(f"the JSON is not a board: it lacks the key {error}") from None
    except BoardError:
        raise
    except (TypeError, AttributeError, ValueError) as error:
        raise BoardError(f"the JSON is not a board: {error}") from None


def _node_link(data: dict[str, Any]) -> nx.Graph[Any]:
    import networkx as nx

    check_size(len(data["nodes"]))
    edges = "links" if "links" in data else "edges"
    data["nodes"] = [node if isinstance(node, dict) else {"id": node} for node in data["nodes"]]
    data[edges] = [
        edge if isinstance(edge, dict) else dict(zip(("source", "target"), edge, strict=True))
        for edge in data[edges]
    ]
    graph: nx.Graph[Any] = nx.node_link_graph(data, multigraph=False, edges=edges)
    if len(graph) > len(data["nodes"]):
        stray = list(graph)[len(data["nodes"])]
        raise BoardError(f"an edge ends at {stray!r}, which is not among the nodes")
    return graph


def _adjacency_list(data: dict[str, Any]) -> nx.Graph[Any]:
    import networkx as nx

    lists = [[float(other) for other in others] for others in data["adjacencyList"]]
    check_size(len(lists))
    graph: nx.Graph[Any] = nx.empty_graph(len(lists))
    for point, neighbours in enumerate(lists):
        for other in neighbours:
            if not other.is_integer() or not 0 <= other < len(lists):
                raise BoardError(f"adjacencyList[{point}] names {other:g}, which is not a point")
            if point not in lists[int(other)]:
                raise BoardError(
                    f"the graph is directed: adjacencyList joins {point} to {other:g}, but not back"
                )
            graph.add_edge(point, int(other))
    for point, place in zip(graph, data.get("coordinates", ()), strict=False):
        x, y = (place["x"], place["y"]) if isinstance(place, dict) else place
        graph.nodes[point]["pos"] = (float(x), -float(y))  # these are a screen's, with y downwards
    return graph


def _graphml(text: str) -> nx.Graph[Any]:
    import networkx as nx

    try:
        graph: nx.Graph[Any] = nx.parse_graphml(text.lstrip())
    except (SyntaxError, nx.NetworkXError, KeyError, ValueError) as error:
        raise BoardError(f"not valid GraphML: {error}") from None
    return graph
