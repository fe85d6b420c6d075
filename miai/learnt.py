"""The library's patterns, as networkx graphs."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from bridge.library import browsing
from bridge.library.description import Stored
from bridge.library.library import library_at
from graphboard.errors import MiaiError
from graphboard.formats.text import FilePath

from .position import Position

if TYPE_CHECKING:
    import networkx as nx


def patterns(
    library: FilePath | bool = True, *, name: str = "", kind: str = ""
) -> "Iterator[nx.Graph[str]]":
    """Yield each pattern of yours, or each with a `name` or `kind`, the shipped ones too.

    Its `graph` has its `id`, `name`, `kind`, `claim`, `assumptions`, `move`, `line`, `threats` and
    `uses`. A node has a `colour`, and `is_chain` if it stands for any chain with the same contacts.
    """
    return map(_graph, browsing.search(library_at(library), name, kind))


def add_pattern(
    position: Position, claim: str, name: str = "", **options: Any
) -> "list[nx.Graph[str]]":
    """Prove a claim, such as "dead(a2)", and keep it in the library for good. Raises MiaiError."""
    return list(map(_graph, proved_patterns(position, claim, name, options)))


def proved_patterns(
    position: Position, claim: str, name: str, options: dict[str, Any]
) -> list[Stored]:
    if options.get("library") is False:
        raise MiaiError("a pattern can't be added with the library turned off")
    afresh: dict[str, Any] = options | {"library": False}
    result = position.query(claim, **afresh)
    if not result or result.certainty != "proved":
        verdict = "does not hold" if not result else "holds"
        raise MiaiError(f"no pattern was added: the claim {verdict} ({result.certainty})")
    if added := browsing.add(library_at(options.get("library")), result.proofs, name):
        return added
    raise MiaiError("no pattern was added: that takes a proof with no ko, of one chain or two")


def _graph(stored: Stored) -> "nx.Graph[str]":
    import networkx as nx

    facts = stored.facts()
    points, lines = facts.pop("points"), facts.pop("lines")
    graph: nx.Graph[str] = nx.Graph(**facts)
    for name, label in points.items():
        graph.add_node(name, colour=label.split()[0], is_chain=label.endswith("chain"))
    graph.add_edges_from(line.split("-") for line in lines)
    return graph
