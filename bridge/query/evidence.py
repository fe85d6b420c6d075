"""What a query's answers rest on. A reading makes it an estimate, unless the checker accepts it."""

from collections.abc import Collection

from graphboard.board.position import Position
from graphboard.kernel import port
from graphboard.proof.assumptions import Assumptions
from graphboard.proof.goals import Question
from graphboard.proof.theorems import Conclusion
from graphboard.search.checking import checked
from graphboard.search.finding import Finding
from graphboard.search.reader import Reading

from ..library.readings import Readings

MAX_FINDINGS = 2_000


class Evidence:
    """The kernel's `evidence` keeps the lens and the certainty, as the rules add to those too."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.assumed = Assumptions()
        self.findings: list[Finding] = []
        self._untested: tuple[Finding, Conclusion] | None = None

    @property
    def assumptions(self) -> list[str]:
        return self.assumed.words(self.position.board.names)

    def note(self, readings: Readings, question: Question, reading: Reading) -> int | None:
        """Take a reading as evidence. Return the number of its finding, if there is room for it.

        If its theorems assume that chains are safe, `confirm` or `withdraw` must follow.
        """
        lens, conclusion = self._weigh(readings, question, reading)
        assumed = conclusion.assumptions if conclusion else reading.assumptions
        supposed = readings.goban.moves_since(port.floor)
        finding = Finding(self.position, supposed, reading, lens, assumed, ())
        if conclusion and assumed.safe and question.life:
            self._untested = finding, conclusion
        else:
            finding.theorems = conclusion.theorems if conclusion else ()
            self.assumed |= assumed
        if len(self.findings) == MAX_FINDINGS:
            return None
        self.findings.append(finding)
        return len(self.findings) - 1

    def note_glance(self, readings: Readings, question: Question, reading: Reading) -> None:
        """A glance lists no assumptions, so one that makes any is only an estimate."""
        evidence, proof = port.evidence, reading.proof
        if evidence.is_estimated or proof.escape or proof.flags:
            evidence.estimate()
            evidence.see_each(() if evidence.sees_all() else readings.reader.lens(reading))
        elif (conclusion := self._weigh(readings, question, reading)[1]) and conclusion.assumptions:
            evidence.estimate()

    @property
    def untested(self) -> Finding | None:
        """The last finding, until the chains that its theorems assume safe have been attacked."""
        return self._untested[0] if self._untested else None

    def confirm(self) -> None:
        assert self._untested
        finding, conclusion = self._untested
        finding.theorems, self._untested = conclusion.theorems, None
        self.assumed |= finding.assumed

    def withdraw(self) -> None:
        """Forget the untested finding. The caller reads its fight again, or gives an estimate."""
        if self.findings and self.findings[-1] is self.untested:
            self.findings.pop()
        self._untested = None

    def _weigh(
        self, readings: Readings, question: Question, reading: Reading
    ) -> tuple[Collection[int], Conclusion | None]:
        evidence = port.evidence
        lens = readings.lens(question, {*question.targets, *readings.reader.lens(reading)})
        evidence.see_each(lens.colours)
        if lens.ko is not None and readings.goban.ply == evidence.ply:
            evidence.see_history()  # a move anywhere lifts the ban
        if not (conclusion := checked(question, reading, lens)):
            evidence.estimate()
        return lens.colours, conclusion
