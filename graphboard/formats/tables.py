"""Boards as tables: an edge on each line, or each point with its neighbours.

networkx's readers would skip bad lines in silence, and must be told which of the two it is.
"""

from __future__ import annotations

import csv
import re
from collections import Counter
from typing import TYPE_CHECKING, Any, NamedTuple

from ..board.board import check_size
from ..errors import BoardError

if TYPE_CHECKING:
    import networkx as nx

HEADINGS = (("source", "target"), ("from", "to"), ("src", "dst"))
END = re.compile(  # the title of a column of edges' ends, such as node1 or "Start vertex"
    r"(?:(?:source|target|from|to|src|dst|dest|start|end|first|second|head|tail|left|right"
    r"|node|vertex|point)[\W_]?){1,2}(?:[ab\d]|id|name)?",
    re.I,
)
OTHER_TITLE = re.compile(r"neighbou?rs?|adjacen\w+", re.I)
NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|\.\d+)(e[-+]?\d+)?|", re.I)
FRAMING = re.compile(r"```.*|sep=.?")  # Markdown's fence, and Excel's first line
FIX = "put the line `source target` above the edges"


class Line(NamedTuple):
    number: int
    text: str
    fields: list[str]

    def fault(self, cause: str) -> BoardError:
        return BoardError(f"line {self.number}: {cause.format(repr(self.text[:40]))}")


def parse_table(text: str) -> nx.Graph[Any]:
    import networkx as nx

    lines = _lines(text)
    if (edges := _headed(lines)) is None:
        lines = lines[_has_heading(lines) :]
        edges = lines if _is_adjacency(lines) else _unweighted(lines)
    graph: nx.Graph[Any] = nx.Graph()
    for point, *others in (line.fields for line in edges):
        graph.add_node(point)
        graph.add_edges_from((point, other) for other in others)
        check_size(len(graph))
    return graph


def _lines(text: str) -> list[Line]:
    rows = [(n, re.split("[#{]", line)[0].strip()) for n, line in enumerate(text.split("\n"), 1)]
    rows = [(n, line) for n, line in rows if line.strip(",;\t ") and not FRAMING.fullmatch(line)]
    delimiter = next(
        (d for d in ";\t," if 2 * sum(d in line for _, line in rows) > len(rows)), None
    )
    return [  # a spreadsheet may write point 1 as 1.0
        Line(number, line, [re.sub(r"(?<=\d)\.0$", "", f) for f in _fields(line, delimiter)])
        for number, line in rows
    ]


def _fields(line: str, delimiter: str | None) -> list[str]:
    if listed := re.fullmatch(r"(\w+) ?:((?:\s.*)?)", line):  # a point, and then its neighbours
        return [listed[1], *re.findall(r"\w+", listed[2])]
    if delimiter is None or line.startswith("("):  # networkx writes a grid's nodes as (0, 1)
        return re.findall(r"\([^()]*\)|\S+", line)
    row = next(csv.reader([line[:10_000].rstrip(f"{delimiter} ")], delimiter=delimiter))
    return [field.strip() for field in row]


def _edge(line: Line, ends: list[str]) -> Line:
    if len(ends) != 2 or not all(ends):
        raise line.fault("expected two points, found {}")
    return line._replace(fields=ends)


def _headed(lines: list[Line]) -> list[Line] | None:
    """Return the edges, if some line says which columns hold their ends."""
    titles = [[c for c, field in enumerate(line.fields) if END.fullmatch(field)] for line in lines]
    are_points = sum(map(bool, titles)) > 1  # as in node1,node2 and then node2,node3
    for i, line in enumerate(lines):
        names = [field.lower() for field in line.fields]
        heading = next((h for h in HEADINGS if set(h) <= set(names)), ())
        columns = [names.index(name) for name in heading] or titles[i] * (not are_points)
        if len(columns) == 2:
            return [
                _edge(row, [row.fields[c] for c in columns if c < len(row.fields)])
                for row in lines[i + 1 :]
            ]
    return None


def _has_heading(lines: list[Line]) -> bool:
    """Any other heading is known by names that come nowhere else, and don't look like points."""
    if len(lines) < 2 or len(names := lines[0].fields) < 2:
        return False
    points = {field for line in lines[1:] for field in line.fields}
    if not points.isdisjoint(names[:2]):
        return False
    are_unlike = not any(map(_has_digit, names)) and all(map(_has_digit, points))
    has_weights = all(
        len(line.fields) == 3 and NUMBER.fullmatch(line.fields[2]) for line in lines[1:]
    )
    titles_weights = has_weights and len(names) == 3 and not NUMBER.fullmatch(names[2])
    if are_unlike or titles_weights or OTHER_TITLE.fullmatch(names[1]) or names[:2] == ["u", "v"]:
        return True
    if len(lines) > 2 and _is_connected(lines[1:]):
        raise lines[0].fault(f"{{}} may be a heading or an edge: put # before it, or {FIX}")
    return False


def _has_digit(name: str) -> bool:
    return any(map(str.isdigit, name))


def _is_connected(lines: list[Line]) -> bool:
    import networkx as nx

    graph: nx.Graph[str] = nx.Graph((line.fields[0], line.fields[:2][-1]) for line in lines)
    return nx.is_connected(graph)


def _is_adjacency(lines: list[Line]) -> bool:
    """In such a table a point has one line at most, and no line has a point twice."""
    rows = {line.fields[0]: line.fields[1:] for line in lines}
    if len(rows) < len(lines) or any(len({*line.fields}) < len(line.fields) for line in lines):
        return False
    if all(re.match(r"\w+ ?:(\s|$)", line.text) for line in lines):
        return True
    ends = Counter(frozenset((point, other)) for point in rows for other in rows[point])
    is_mutual = set(ends.values()) == {2}
    has_every_point = all(other in rows for others in rows.values() for other in others)
    if is_mutual or (
        has_every_point and not all(len(others) in (1, 2) for others in rows.values())
    ):
        return True
    points = {field for line in lines for field in line.fields[:2]}
    long = [line for line in lines if len(line.fields) == 3]
    if long and all(line.fields[2] in points and NUMBER.fullmatch(line.fields[2]) for line in long):
        fix = f"{FIX}, or a colon after the first point of each line"
        raise long[0].fault(f"{{}} may end in a weight or in a neighbour: {fix}")
    return has_every_point


def _unweighted(lines: list[Line]) -> list[Line]:
    def ends(fields: list[str]) -> list[str]:
        return fields[:2] if len(fields) == 3 and NUMBER.fullmatch(fields[2]) else fields

    return [_edge(line, ends(line.fields)) for line in lines]
