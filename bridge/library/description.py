"""A learnt pattern in words."""

from typing import Any

from graphboard.history import BLACK, COLOURS, PASS
from graphboard.reading.proof import AMPLE, Kind

from .coding import Entry


def describe(entry: Entry) -> dict[str, Any]:
    """Points are named by their numbers in the pattern. Black owns the stones in question."""
    shape, proof, *_ = entry.pattern

    def name(move: int | None) -> str:
        return "pass" if move in (None, PASS) else f"p{move}"

    outcomes = (("p0 is captured", "p0 is safe"), ("p0 and p1 are cut", "p0 and p1 are connected"))
    outcome = outcomes[shape.targets - 1]
    assumptions = [f"{proof.escape} liberties count as escape"] if proof.escape else []
    if entry.pattern.is_siege:
        outcome = ("p0 dies", "p0 survives")
        safe = " ".join(name(need.stones[0]) for need in proof.needs if need.liberties >= AMPLE)
        assumptions = [f"the outer stones at {safe} are safe"] if safe else []
    tries = [] if proof.kind == Kind.STRIKE else proof.branches
    return {
        "claim": f"with {COLOURS[proof.mover]} to play, {outcome[proof.winner == BLACK]}",
        "assumptions": assumptions,
        "line": [f"{COLOURS[colour]}-{name(move)}" for colour, move in proof.main_line()],
        "threats": {name(move): name(answer.move) for move, answer in tries if move != PASS},
        "points": {
            name(i): COLOURS[node.colour] + " chain" * node.is_chain
            for i, node in enumerate(shape.nodes)
        },
        "lines": [f"p{j}-p{i}" for i, node in enumerate(shape.nodes) for j in node.earlier],
        "nodes": entry.nodes,
    }
