"""A learnt pattern in words."""

from typing import Any

from graphboard.board.board import MAX_POINTS
from graphboard.board.history import COLOURS, PASS
from graphboard.proof.assumptions import Assumptions
from graphboard.proof.goals import statement
from graphboard.proof.proofs import Kind

from .coding import Entry


def describe(entry: Entry) -> dict[str, Any]:
    """Points are named by their numbers in the pattern. Black owns the stones in question."""
    shape, proof, *_ = entry.pattern

    def name(move: int | None) -> str:
        return "pass" if move in (None, PASS) else f"p{move}"

    names = [name(number) for number in range(len(shape.nodes))]
    safe = frozenset(need.stones[0] for need in proof.needs if need.liberties > MAX_POINTS)
    assumed = Assumptions(safe, 0 if entry.pattern.is_life else proof.escape)
    tries = [] if proof.kind == Kind.MOVE else proof.branches
    return {
        "claim": statement(entry.pattern.question, proof.winner, names),
        "assumptions": assumed.words(names),
        "line": [f"{COLOURS[colour]}-{name(move)}" for colour, move in proof.main_line()],
        "threats": {name(move): name(answer.move) for move, answer in tries if move != PASS},
        "points": {
            name(i): COLOURS[node.colour] + " chain" * node.is_chain
            for i, node in enumerate(shape.nodes)
        },
        "lines": [f"p{j}-p{i}" for i, node in enumerate(shape.nodes) for j in node.earlier],
        "nodes": entry.nodes,
    }
