"""What the rules ask of the search."""

from collections.abc import Iterable
from typing import Literal

from graphboard.board.history import COLOURS, EMPTY, PASS
from graphboard.kernel import port
from graphboard.proof.proofs import AMPLE
from graphboard.proof.theorems import ENDLESS
from graphboard.search.checking import checked
from graphboard.search.diagrams import drawn_matches
from graphboard.search.effort import TACTICS, TO_THE_END
from graphboard.search.reader import Reading

from ..prolog.requests import Colour, Points, Problem, SearchRequests
from ..prolog.terms import compound
from .query import Query


class Searching(SearchRequests):
    def __init__(self, query: Query) -> None:
        self._query, self._board = query, query.position.board

    def supposed(self) -> object:
        return self._query.goban.moves_since(port.floor)

    def plan(self, problems: tuple[Problem, ...]) -> None:
        self._query.plan(problems)

    def is_read_out(self, problem: Problem) -> bool:
        return self._query.read(problem)[1].is_read_out

    def read(self, problem: Problem) -> list[object]:
        """Give the outcome, the mover's way to win, and the number of the finding."""
        _, reading, finding = self._query.read(problem)
        outcome = compound(
            "ko" if reading.outcome.is_ko else "outright", COLOURS[reading.proof.winner]
        )
        return [outcome, self._query.position.move_name(reading.move), finding]

    def untested(self) -> list[list[str]]:
        """Give the chains that the last theorems assume safe, and those theorems' lens."""
        finding = self._query.evidence.untested
        return [self._names(finding.assumed.safe), finding.lens] if finding else []

    def confirm(self) -> None:
        self._query.evidence.confirm()

    def withdraw(self) -> None:
        self._query.evidence.withdraw()

    def lens(self, problem: Problem) -> list[str]:
        lens = self._query.readings.reader.lens(self._query.read(problem)[1])
        return self._names(point for point in lens if self._query.goban.colour_at(point) == EMPTY)

    def least_lens(self, problem: Problem, used: Points) -> list[list[str]] | None:
        """Give the empty points of a lens for an outright theorem, with few of those given,
        and the chains that it assumes safe."""
        question, reading, _ = self._query.read(problem)
        proof = reading.proof
        taken = set(map(self._board.number, used))
        ground, lens = self._query.readings.ground(), set(proof.empties)
        for need in (need for need in proof.needs if need.liberties < AMPLE):
            liberties = {p for p in ground.around(need.stones) if ground.colours[p] == EMPTY}
            # A liberty that a friend shares may be wanted for connecting to it.
            gates = {
                point
                for point in liberties
                for other in ground.adjacency[point]
                if ground.colours[other] == need.colour and other not in need.stones
            }
            spare = sorted(liberties - lens, key=lambda p: (p in taken, p in gates, p))
            lens.update(spare[: max(0, need.liberties - len(liberties & lens))])
        if not reading.is_read_out:
            return None
        points = lens.union(question.targets, *(need.stones for need in proof.needs))
        conclusion = checked(question, reading, self._query.readings.lens(question, points))
        if not conclusion or any(t.threats_borne < ENDLESS for t in conclusion.theorems):
            return None
        port.evidence.see_each(points)
        return [self._names(lens), self._names(conclusion.assumptions.safe)]

    def path(self, problem: Problem) -> list[str]:
        """Give the points where the owner may have to play while his stones are still apart."""
        reading = self._query.read(problem)[1]
        ends = set(reading.question[:2])
        moves = {
            node.move
            for node in reading.proof.nodes()
            if not any(ends <= set(need.stones) for need in node.needs)
        }
        return self._names(move for move in moves if move is not None and move != PASS)

    def open_part(self) -> None:
        self._query.open_part()

    def weigh_part(self, cited: int | Literal["none"]) -> list[object]:
        """Give the certainty of the part that is open, its lens, and its main line."""
        findings = self._query.evidence.findings
        line = (
            [] if cited == "none" else findings[cited].moves[self._query.goban.ply - port.floor :]
        )
        name = self._query.position.move_name
        return [
            "estimated" if port.evidence.is_estimated else "proved",
            self._names(port.evidence.lens()),
            [compound("-", COLOURS[colour], name(point)) for colour, point in line],
        ]

    def close_part(self) -> None:
        self._query.close_part()

    def learnt(self, problem: Problem) -> list[object]:
        """Give each pattern of the library that answers a question: its id, winner and points."""
        matches = {}
        library = self._query.library
        for scope in (TACTICS.name, TO_THE_END.name) if library else ():
            assert library
            question = self._query.question(problem)
            for match in self._query.readings.remembered(question, scope, library):
                if match.library is library:
                    reading = Reading(match.question, match.proof, True)
                    self._query.evidence.note(self._query.readings, question, reading)
                    points = self._names(point for image in match.images for point in image)
                    matches[match.number] = [match.number, COLOURS[match.proof.winner], points]
        return list(matches.values())

    def diagram(self, colour: Colour, rows: tuple[str, ...]) -> list[list[str]]:
        matches = drawn_matches(rows, self._query.readings.ground(), COLOURS.index(colour))
        return [[self._board.names[point] for point in points] for points in matches]

    def _names(self, points: Iterable[int]) -> list[str]:
        return sorted(self._board.names[point] for point in points)
