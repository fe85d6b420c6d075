"""The result of a query, as JSON, as text, and marked on its board."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from bridge.query.asking import Reply
from graphboard.board.families import column_name
from graphboard.drawing import svg, terminal
from graphboard.drawing.scene import Mark, Overlay

if TYPE_CHECKING:
    import networkx as nx

CAPTION_LINES = 12
CAPTION_WIDTH = 90
SIDES = ("black", "white")


class Result(Reply):
    """The answers to a goal, with their certainty, assumptions, lens, main line and proofs."""

    def json(self) -> dict[str, Any]:
        fields = ("answers", "certainty", "assumptions", "lens", "line")
        return {name: getattr(self, name) for name in fields}

    def subgraphs(self, variable: str) -> "list[nx.Graph[str]]":
        """Return a variable's points in each answer, as a part of the position's graph."""
        points = self.position.board.numbers
        values = (_atoms(answer[variable]) for answer in self.answers)
        return [self.position.subgraph([a for a in atoms if a in points]) for atoms in values]

    def svg(self, caption: bool = True) -> str:
        overlay = self._overlay()
        return svg.svg(self.position, overlay if caption else replace(overlay, caption=()))

    def lettered(self) -> str:
        """Return the answers, each with the letter that marks it on the board."""
        lines = self._answer_lines()
        if any(self.answers):
            lines = [f"{column_name(i)}: {line}" for i, line in enumerate(lines)]
        return "\n".join(lines)

    def _repr_svg_(self) -> str:
        return self.svg()

    def drawing(self, colour: bool = False) -> str:
        """Return the board as text, with the answers marked."""
        return terminal.text(self.position, self._overlay(), colour)

    def __str__(self) -> str:
        return "\n".join([*self._answer_lines(), *(f"% {line}" for line in self._remarks())])

    def _answer_lines(self) -> list[str]:
        lines = [
            ", ".join(f"{name} = {_written(value)}" for name, value in answer.items()) or "yes"
            for answer in self.answers
        ]
        return lines or ["no answer yet" if self.stopped else "no"]

    def _remarks(self) -> list[str]:
        verdict = f"unknown: {self.stopped}" if self.stopped else self.certainty
        if self.assumptions:
            verdict += f", if {' and '.join(self.assumptions)}"
        kos = [f"it is a ko: {proof.claim}" for proof in self.proofs[:1] if proof.is_ko]
        return [verdict, *kos, *([f"main line: {' '.join(self.line)}"] if self.line else [])]

    def _overlay(self) -> Overlay:
        """Letter the points of each answer. Number the moves of the first line of play."""
        marks: dict[str, Mark] = {}
        points = set(self.position.board.names)
        letters = [column_name(i) for i in range(len(self.answers))]
        values = [list(_atoms(list(answer.values()))) for answer in self.answers]
        for letter, atoms in zip(letters, values, strict=True):
            side = next((atom for atom in atoms if atom in SIDES), None)
            for atom in atoms:
                if atom in points:
                    marks.setdefault(atom, Mark(letter, side))
        moves = [atom.partition("-") for atom in [*(values[0] if values else ()), *self.line]]
        played = [(side, point) for side, _, point in moves if side in SIDES and point]
        for number, (side, point) in enumerate(played, 1):
            if point in points:
                marks.setdefault(point, Mark(str(number), side))

        lines = self.lettered().splitlines()
        if len(lines) > CAPTION_LINES:
            lines[CAPTION_LINES:] = [f"and {len(lines) - CAPTION_LINES} more"]
        caption = [
            line if len(line) <= CAPTION_WIDTH else f"{line[: CAPTION_WIDTH - 1]}…"
            for line in [*lines, *self._remarks()]
        ]
        return Overlay(marks, self.lens if len(self.lens) < len(points) else (), caption)


def _written(value: object) -> str:
    return f"[{', '.join(map(_written, value))}]" if isinstance(value, list) else str(value)


def _atoms(value: object) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from _atoms(item)
    elif isinstance(value, str):
        yield value
