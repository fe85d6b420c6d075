"""What a query's answers rest on. A reading makes it an estimate, unless the checker accepts it."""

from collections.abc import Collection

from graphboard.kernel import port
from graphboard.position import Position
from graphboard.proof.assumptions import Assumptions
from graphboard.proof.goals import Question
from graphboard.proof.outcomes import Outcome
from graphboard.proof.theorems import Theorem
from graphboard.reading.checking import checked
from graphboard.reading.finding import Finding
from graphboard.reading.reader import Reading

from .readings import Readings

MAX_FINDINGS = 2_000


class Grounds:
    """The kernel's `evidence` keeps the lens and the certainty, as the rules add to those too."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.assumed = Assumptions()
        self.findings: list[Finding] = []

    @property
    def assumptions(self) -> list[str]:
        return self.assumed.words(self.position.board.names)

    def note(self, readings: Readings, question: Question, reading: Reading) -> int | None:
        """Take a reading as evidence. Return the number of its finding, if there is room for it."""
        lens, assumed, theorems = self._weigh(readings, question, reading)
        self.assumed |= assumed
        if len(self.findings) == MAX_FINDINGS:
            return None
        supposed = readings.goban.moves_since(port.floor)
        self.findings.append(Finding(self.position, supposed, reading, lens, assumed, theorems))
        return len(self.findings) - 1

    def note_glance(self, readings: Readings, question: Question, reading: Reading) -> None:
        """A glance lists no assumptions, so one that makes any is only an estimate."""
        evidence, proof = port.evidence, reading.proof
        if evidence.is_estimated or proof.escape or proof.flags:
            evidence.estimate()
            evidence.see_each(() if evidence.sees_all() else readings.reader.lens(reading))
        elif self._weigh(readings, question, reading)[1]:
            evidence.estimate()

    def _weigh(
        self, readings: Readings, question: Question, reading: Reading
    ) -> tuple[Collection[int], Assumptions, tuple[Theorem, ...]]:
        evidence = port.evidence
        lens = readings.lens(question, {*question.targets, *readings.reader.lens(reading)})
        evidence.see_each(lens.colours)
        if lens.ko is not None and readings.goban.ply == port.floor:
            evidence.see_all()  # a move anywhere lifts the ban
        conclusion = checked(question, reading, lens)
        if conclusion and self._is_plausible(readings, conclusion.assumptions):
            return lens.colours, conclusion.assumptions, conclusion.theorems
        evidence.estimate()
        return lens.colours, conclusion.assumptions if conclusion else reading.assumptions, ()

    def _is_plausible(self, readings: Readings, assumed: Assumptions) -> bool:
        for attack in readings.attacks(assumed.safe):
            port.evidence.see_each(readings.reader.lens(attack))
            if attack.outcome != Outcome.SUCCESS:
                return False
        return True
