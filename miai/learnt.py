"""What the library has learnt, as networkx graphs."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from bridge.library import coding
from bridge.library.description import describe
from bridge.library.library import library_at
from graphboard.formats.text import FilePath

if TYPE_CHECKING:
    import networkx as nx


def patterns(library: FilePath | bool = True) -> "Iterator[nx.Graph[str]]":
    """Yield each pattern. Its `graph` has its `id`, `claim`, `assumptions`, `line` and `threats`.

    A node has a `colour`, and `is_chain` if it stands for any chain with the same contacts.
    """
    import networkx as nx

    for number, *row in library_at(library).store.patterns():
        facts = describe(coding.unpack(*row))
        points, lines = facts.pop("points"), facts.pop("lines")
        graph: nx.Graph[str] = nx.Graph(id=number, **facts)
        for name, label in points.items():
            graph.add_node(name, colour=label.split()[0], is_chain=label.endswith("chain"))
        graph.add_edges_from(line.split("-") for line in lines)
        yield graph
