"""A reading in its position: what it says, in names, and its proof as an SGF tree."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from ..board import Board
from ..errors import MiaiError
from ..formats.game import Game
from ..formats.notation import notation_for
from ..formats.sgf import Tree, make_node, make_tree
from ..formats.text import FilePath, write_text
from ..history import BLACK, COLOURS, PASS, WHITE
from ..position import Position
from ..rulesets import Repetition
from .checker import Refuted, check
from .proof import NO_PROOF, RESTS_ON_KO, Kind, Proof
from .reader import Reading

MAX_SGF_NODES = 50_000


def assumptions(reading: Reading, board: Board) -> list[str]:
    proof, siege = reading.proof, reading.question.siege
    stated = []
    if siege:
        used = {stone for need in proof.needs for stone in need.stones}
        if names := [board.names[stone] for stone in siege.safe if stone in used]:
            stated.append(f"the outer stones at {' '.join(names)} are safe")
    elif proof.escape:
        stated.append(f"{proof.escape} liberties count as escape")
    if proof.flags & RESTS_ON_KO and reading.threats:
        loser = COLOURS[BLACK + WHITE - proof.winner]
        stated.append(f"{loser} has no more than {reading.threats} ko threats")
    elif proof.flags & RESTS_ON_KO:
        stated.append(f"{COLOURS[proof.winner]} wins the ko")
    return stated


class Finding:
    """One result of search, with its proof. `position` includes any moves that were supposed."""

    def __init__(
        self,
        start: Position,
        supposed: Sequence[tuple[int, int]],
        reading: Reading,
        lens: Sequence[int],
    ) -> None:
        self._start, self._supposed, self._lens = start, supposed, lens
        self.question, self.reading = reading.question, reading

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
        return Finding(self._start.undo(), supposed, self.reading, self._lens)

    @property
    def winner(self) -> str:
        return COLOURS[self.reading.proof.winner]

    @property
    def is_ko(self) -> bool:
        """Whether the loser would win if he could retake every ko. The first threat is his."""
        return self.reading.rival is not None

    @property
    def certainty(self) -> str:
        return "proved" if self.reading.is_proved else "estimated"

    @property
    def assumptions(self) -> list[str]:
        return assumptions(self.reading, self._start.board)

    @property
    def lens(self) -> list[str]:
        return [self._start.board.names[point] for point in sorted(self._lens)]

    @property
    def line(self) -> list[str]:
        """The main line from the position that was asked about, as in `black-d4`."""
        moves = [*self._supposed, *self.reading.proof.main_line()]
        return [f"{COLOURS[colour]}-{self._start.move_name(point)}" for colour, point in moves]

    @property
    def claim(self) -> str:
        first, second, owner, mover, siege = self.question
        name = self._start.board.names
        holds = self.reading.proof.winner == owner
        if siege:
            outcome = f"{name[siege.targets[0]]} {'survives' if holds else 'dies'}"
        elif first == second:
            outcome = f"{name[first]} is {'safe' if holds else 'captured'}"
        else:
            outcome = f"{name[first]} and {name[second]} are {'connected' if holds else 'cut'}"
        return f"with {COLOURS[mover]} to play, {outcome}"

    def check(self) -> None:
        """Replay the proof with all but its lens unknown. Raise MiaiError if that fails."""
        position = self.position
        goban = position.goban()
        colours = {point: position.colours[point] for point in self._lens}
        ko = goban.ko() if goban.ko() >= 0 else None
        try:
            check(
                self.reading.proof,
                self.question,
                position.board.adjacency,
                colours,
                goban.suicide,
                ko,
                self.reading.threats,
            )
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
                remark = "Or any move that is not shown." if node.kind != Kind.STRIKE else []
                move_node = make_node({side: values[move], "C": remark if move == PASS else []})
                tree.children.append(make_tree([move_node]))
            budget -= len(branches)
            pending += reversed(list(zip(tree.children, (b[1] for b in branches), strict=True)))
            if not branches and tree is not root and not proof.flags & NO_PROOF:
                won = f"RIGHT: {self.winner} has won.{self._miai(node)}"
                tree.sequence[-1] |= make_node({"C": won})
        game: Game[Position] = Game.of(position, root.children)
        stated = "".join(f", if {assumption}" for assumption in self.assumptions)
        said = f"{self.certainty.capitalize()}: {self.claim}{stated}.{self._miai(proof)}"
        game.tree.sequence[-1] |= make_node(
            {
                "C": f"{said} The lens is marked.",
                "SQ": [values[point] for point in sorted(set(self._lens) - set(self.question[:2]))],
                "TR": [values[point] for point in sorted(set(self.question[:2]))],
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
