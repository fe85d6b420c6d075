"""A stored pattern in words, and drawn."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from graphboard.board.board import MAX_POINTS
from graphboard.board.history import BLACK, COLOURS, PASS
from graphboard.drawing.scene import Mark, Overlay
from graphboard.proof.assumptions import Assumptions
from graphboard.proof.goals import statement
from graphboard.proof.proofs import Kind

from . import coding
from .coding import Entry
from .library import Library
from .places import Place, place_of

KINDS = ("capture", "escape", "connection", "cut", "life", "death", "goal")
SHIPPED_MARK = "s"  # before the id of a pattern that comes with miai


class Stored(NamedTuple):
    id: int | str
    entry: Entry
    name: str
    uses: int
    is_own: bool  # the user added it, or an earlier format kept it, so it is never evicted
    packed_place: bytes | None

    @property
    def place(self) -> Place:
        return place_of(self.entry.pattern, self.packed_place)

    @property
    def kind(self) -> str:
        pattern = self.entry.pattern
        pair = 4 if pattern.is_life else 2 * (pattern.shape.targets - 1)
        is_won = pattern.proof.winner == BLACK
        return "goal" if pattern.formula else KINDS[pair + (is_won if not pair else not is_won)]

    def facts(self) -> dict[str, Any]:
        """Points go by their numbers in the pattern, and `at` says where each was on the board."""
        shape, place = self.entry.pattern.shape, self.place
        names = [f"p{number}" for number in range(len(shape.nodes))]
        return {
            "id": self.id,
            "name": self.name,
            "kind": self.kind,
            **self.in_words(names),
            "points": {
                name: COLOURS[node.colour] + " chain" * node.is_chain
                for name, node in zip(names, shape.nodes, strict=True)
            },
            "lines": [f"p{j}-p{i}" for i, node in enumerate(shape.nodes) for j in node.earlier],
            "nodes": self.entry.nodes,
            "uses": self.uses,
            "board": place.position.board.spec,
            "at": dict(zip(names, place.names, strict=True)),
        }

    def in_words(self, names: Sequence[str]) -> dict[str, Any]:
        """Black owns the stones in question. A threat is a try that the winner must answer."""
        pattern = self.entry.pattern
        proof = pattern.proof

        def name(move: int) -> str:
            return "pass" if move == PASS else names[move]

        safe = frozenset(need.stones[0] for need in proof.needs if need.liberties > MAX_POINTS)
        tries = [] if proof.kind == Kind.MOVE else proof.branches
        answers = {move: answer.move for move, answer in tries if move != PASS}
        answers |= {a: b for pair in proof.pairs for a, b in (pair, pair[::-1])}
        return {
            "claim": statement(pattern.question, proof.winner, names),
            "assumptions": Assumptions(safe, 0 if pattern.is_life else proof.escape).words(names),
            "move": None if proof.move is None else name(proof.move),
            "line": [f"{COLOURS[colour]}-{name(move)}" for colour, move in proof.main_line()],
            "threats": {name(m): name(PASS if a is None else a) for m, a in answers.items()},
        }

    def picture(self) -> tuple[Place, Overlay]:
        """Mark the vital move with a star, and each threat with a letter."""
        place = self.place
        words = self.in_words(place.names)
        threats = {move: answer for move, answer in words["threats"].items() if answer != "pass"}
        marks = {move: Mark(chr(ord("a") + i % 26)) for i, move in enumerate(threats)}
        lines = [f"{self.name}: " * bool(self.name) + words["claim"]]
        lines += [f"if {assumption}" for assumption in words["assumptions"]]
        if words["move"] not in (None, "pass"):
            marks[words["move"]] = Mark("*")
            lines.append(f"* the vital move is {words['move']}")
        lines += [f"{marks[move].text}: {move} is answered at {to}" for move, to in threats.items()]
        lines.append(f"used {self.uses} time{'s' * (self.uses != 1)}")
        names = place.position.board.names
        return place, Overlay(marks, [names[p] for part in place.parts for p in part], lines)


def stored_in(library: Library, user: Library, *condition: Any) -> Iterator[Stored]:
    """Yield a library's patterns, with how often the `user`'s library has seen each used."""
    store = library.store
    for number, *row in store.patterns(*condition):
        digest = store.value("SELECT digest FROM patterns WHERE id = ?", number)
        query = "SELECT is_learnt, CAST(name AS TEXT), place FROM notes WHERE digest = ?"
        is_learnt, name, place = next(iter(store.select(query, digest, since=4)), (0, "", None))
        uses = user.store.value("SELECT count FROM uses WHERE digest = ?", digest, since=4)
        label = f"{SHIPPED_MARK}{number}" if store.is_frozen else number
        yield Stored(label, coding.unpack(*row), name, uses or 0, not is_learnt, place)
