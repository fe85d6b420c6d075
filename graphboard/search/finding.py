"""A reading in its position: what it says, in names, and its proof as an SGF tree."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import cached_property

from ..board.history import BLACK, COLOURS, PASS
from ..board.position import Position
from ..board.rulesets import Repetition
from ..errors import MiaiError
from ..formats.game import Game
from ..formats.notation import notation_for
from ..formats.sgf import Tree, make_node, make_tree
from ..formats.text import FilePath, write_text
from ..proof.assumptions import Assumptions
from ..proof.goals import statement
from ..proof.outcomes import Outcome
from ..proof.proofs import NO_PROOF, Kind, Proof
from ..proof.theorems import Refuted, Theorem
from ..proof.walking import ProofNode
from .checking import lens_on
from .reader import Reading

MAX_SGF_NODES = 50_000


class Finding:
    """One result of search, with its proof. `position` includes any moves that were supposed.

    It is proved if it has `theorems`: one, or for a ko one for each side that may win it.
    """

    def __init__(
        self,
        start: Position,
        supposed: Sequence[tuple[int, int]],
        reading: Reading,
        lens: Collection[int],
        assumed: Assumptions,
        theorems: Sequence[Theorem],
    ) -> None:
        self._start, self._supposed, self._lens = start, supposed, lens
        self.question, self.reading = reading.question, reading
        self.assumed, self.theorems = assumed, theorems

    @cached_property
    def position(self) -> Position:
        position = self._start
        for colour, point in self._supposed:
            position = position.after_move(colour, point, Repetition.NO_BAN)
        return position.after_edit((), self.question.mover)

    def from_before(self) -> Finding:
        """Return the same finding, as seen from the position before the last move."""
        step = self._start.step
        supposed = [(step.colour, step.point), *self._supposed]
        facts = self.reading, self._lens, self.assumed, self.theorems
        return Finding(self._start.undo(), supposed, *facts)

    @property
    def winner(self) -> str:
        return COLOURS[self.reading.proof.winner]

    @property
    def outcome(self) -> Outcome:
        """What the side to play gets."""
        outcome = self.reading.outcome
        return outcome if self.question.mover == self.question.owner else outcome.for_opponent()

    @property
    def is_ko(self) -> bool:
        """Whether the loser would win if he had ko threats. He must find the first."""
        return self.reading.outcome.is_ko

    @property
    def certainty(self) -> str:
        return "proved" if self.theorems else "estimated"

    @property
    def assumptions(self) -> list[str]:
        return self.assumed.words(self._start.board.names)

    @property
    def lens(self) -> list[str]:
        return [self._start.board.names[point] for point in sorted(self._lens)]

    @property
    def moves(self) -> list[tuple[int, int]]:
        """The colours and points of `line`, as numbers."""
        return [*self._supposed, *self.reading.proof.main_line()]

    @property
    def line(self) -> list[str]:
        """The main line from the position that was asked about, as in `black-d4`."""
        return [f"{COLOURS[side]}-{self._start.move_name(point)}" for side, point in self.moves]

    @property
    def tree(self) -> ProofNode:
        """The proof, to walk move by move."""
        return ProofNode(self.reading.proof, self._start.board.names)

    @property
    def claim(self) -> str:
        claim = statement(self.question, self.reading.proof.winner, self._start.board.names)
        return f"{claim} if {self.winner} wins the ko" if self.is_ko else claim

    def check(self) -> None:
        """Replay the proof with all but its lens unknown. Raise MiaiError if that fails."""
        position = self.position
        lens = lens_on(position.board, position.goban(), self.question, self._lens)
        try:
            for proof in self.reading.proofs:
                Theorem(proof, self.question, lens)
        except Refuted as error:
            raise MiaiError(f"the proof that {self.claim} fails: {error}") from error

    def sgf(self) -> str:
        """Return the proof as a tree of variations. A pass stands for every move not shown."""
        position, proof = self.position, self.reading.proof
        values = notation_for(position.board).values
        root = make_tree([])
        written: set[int] = set()
        budget = MAX_SGF_NODES
        pending: list[tuple[Tree, Proof]] = [(root, proof)]
        while pending:
            tree, node = pending.pop()
            if node.at in written and node.weight > 20 and budget < 0:
                tree.sequence[-1] |= make_node({"C": "This is won as in an earlier variation."})
                continue
            written.add(node.at)
            side = "B" if node.mover == BLACK else "W"
            branches = sorted(node.branches, key=lambda b: (b[0] == PASS, -b[1].weight))
            for move, _ in branches:
                remark = "Or any move that is not shown." if node.kind != Kind.MOVE else []
                move_node = make_node({side: values[move], "C": remark if move == PASS else []})
                tree.children.append(make_tree([move_node]))
            budget -= len(branches)
            pending += reversed(list(zip(tree.children, (b[1] for b in branches), strict=True)))
            if not branches and tree is not root and not proof.flags & NO_PROOF:
                won = f"RIGHT: {self.winner} has won.{self._miai(node)}"
                tree.sequence[-1] |= make_node({"C": won})
        game: Game[Position] = Game.of(position, root.children)
        marked = set(self.question.targets if self.question.formula else self.question[:2])
        stated = "".join(f", if {assumption}" for assumption in self.assumptions)
        said = f"{self.certainty.capitalize()}: {self.claim}{stated}.{self._miai(proof)}"
        game.tree.sequence[-1] |= make_node(
            {
                "C": f"{said} The lens is marked.",
                "SQ": [values[point] for point in sorted(set(self._lens) - marked)],
                "TR": [values[point] for point in sorted(marked)],
            }
        )
        return game.sgf()

    def _miai(self, leaf: Proof) -> str:
        name = self._start.board.names
        return "".join(f" {name[one]} and {name[other]} are miai." for one, other in leaf.pairs)

    def save(self, path: FilePath) -> None:
        write_text(path, self.sgf())

    def __repr__(self) -> str:
        return f"<{self.certainty}: {self.claim}>"
