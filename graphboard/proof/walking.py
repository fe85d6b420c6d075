"""A proof as users walk it: in the names of points and colours."""

from collections.abc import Iterator, Sequence

from ..board.history import COLOURS, PASS
from .proofs import Kind, Proof


class ProofNode:
    """A position in a proof. `winner` wins there with `to_play` to move, wherever `lens` is met.

    `branches` gives the node after each move. The winner has one move. The loser has each that
    needs an answer of its own, and `pass` stands for the rest. Transpositions share their nodes.
    """

    def __init__(self, proof: Proof, names: Sequence[str]) -> None:
        self._proof, self._names = proof, names
        self.winner, self.to_play = COLOURS[proof.winner], COLOURS[proof.mover]

    @property
    def branches(self) -> dict[str, "ProofNode"]:
        return {
            "pass" if move == PASS else self._names[move]: ProofNode(child, self._names)
            for move, child in self._proof.branches
        }

    @property
    def is_leaf(self) -> bool:
        """Whether the fight is over."""
        return self._proof.kind == Kind.LEAF

    @property
    def lens(self) -> list[str]:
        stones = (stone for need in self._proof.needs for stone in need.stones)
        return [self._names[point] for point in sorted({*self._proof.empties, *stones})]

    @property
    def miai(self) -> list[tuple[str, str]]:
        """At a leaf: the pairs of points in which the winner answers one with the other."""
        return [(self._names[one], self._names[other]) for one, other in self._proof.pairs]

    def walk(self) -> Iterator["ProofNode"]:
        """Yield this node and each below it, once."""
        return (ProofNode(node, self._names) for node in self._proof.nodes())

    def __repr__(self) -> str:
        moves = " ".join(self.branches) or "nothing more"
        return f"<{self.winner} wins; {self.to_play} plays {moves}>"
