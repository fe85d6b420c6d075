"""One query while it runs: its budget, the services that its rules call, and what they consult."""

import difflib
import time
from typing import NamedTuple

from graphboard.history import COLOURS, PASS
from graphboard.kernel import port
from graphboard.position import Position
from graphboard.reading.finding import Finding, assumptions
from graphboard.reading.proof import Kind, Question
from graphboard.reading.reader import Effort, Reading

from .prolog import Prolog, QueryError, Service, Spent
from .readings import readings_on
from .terms import Compound, compound

GLANCE = Effort(nodes=120, widest=(3, 2))
NODES_PER_READING = 200_000
NODES_PER_QUERY = 1_600_000  # readings get less as this runs low, but never less than a glance
MAX_READINGS = 300_000
MAX_FINDINGS = 2_000
INFERENCES = 20_000_000
INFERENCES_PER_POINT = 10_000
GRACE = 0.2  # seconds for the rules to finish once the readings' time is up


class Options(NamedTuple):
    seconds: float | None = None


class Inquiry:
    def __init__(self, prolog: Prolog, position: Position, options: Options) -> None:
        self.position = position
        self.is_estimated = False
        self.assumptions: dict[str, None] = {}
        self.findings: list[Finding] = []
        self.nodes = 0
        self._prolog = prolog
        self._options = options
        self._goban = position.goban()
        self._readings = 0
        self._start = time.monotonic()
        prolog.mount(position.board, self._goban)
        prolog.services |= self._services()

    @property
    def budget(self) -> Compound:
        """The limit on Prolog's own work."""
        if self._options.seconds is not None:
            return compound("seconds", self._options.seconds + GRACE)
        return compound("inferences", INFERENCES + INFERENCES_PER_POINT * len(self.position.board))

    def _services(self) -> dict[str, Service]:
        return {
            "komi": lambda: self.position.komi,
            "ruleset": lambda: self.position.ruleset,
            "read": self._outcome,
            "lens": self._empty_lens,
            "path": self._path,
            "syntax_error": _syntax_error,
            "unknown_predicate": _unknown_predicate,
        }

    def _outcome(self, *fight: str) -> list[object]:
        """Give the winner, his move, whether it is ko, whether proved, and a finding's number."""
        count = len(self.findings)
        reading = self._read(*fight)[1]
        move = reading.proof.move
        return [
            COLOURS[reading.proof.winner],
            self.position.move_name(PASS if move is None else move),
            reading.is_ko,
            reading.is_proved,
            count if len(self.findings) > count else None,
        ]

    def _empty_lens(self, *fight: str) -> list[str]:
        proof = self._read(*fight)[1].proof
        lens = readings_on(self._goban).reader.search.lens_of(proof.data, proof.at)
        stones = {stone for need in proof.needs for stone in need.stones}
        return sorted(self.position.board.names[point] for point in lens if point not in stones)

    def _path(self, *fight: str) -> list[str]:
        """Give the points where the owner may have to play while his stones are still apart."""
        question, reading = self._read(*fight)
        ends = set(question[:2])
        moves = {
            node.move
            for node in reading.proof.nodes()
            if node.kind == Kind.STRIKE and not any(ends <= set(n.stones) for n in node.needs)
        }
        return sorted(self.position.board.names[m] for m in moves if m is not None and m != PASS)

    def _read(
        self, first: str, second: str, owner: str, mover: str, depth: str, role: str, *avoid: str
    ) -> tuple[Question, Reading]:
        self._readings += 1
        if self._readings > MAX_READINGS and self._options.seconds is None:
            raise Spent
        numbers = self.position.board.numbers
        stones = sorted((numbers[first], numbers[second]))
        question = Question(stones[0], stones[1], COLOURS.index(owner), COLOURS.index(mover))
        effort = GLANCE if depth == "glance" else self._effort()
        if avoid:
            effort = effort._replace(forbidden=tuple(numbers[point] for point in avoid))
        readings = readings_on(self._goban)
        reading = readings.read(question, effort)
        self.nodes += reading.nodes
        if role == "evidence":
            self.is_estimated |= not reading.is_proved
            is_shown = depth != "glance" and len(self.findings) < MAX_FINDINGS
            if depth != "glance":
                self.assumptions |= dict.fromkeys(assumptions(reading))
            if is_shown or not port.sees_all:
                lens = readings.reader.search.lens_of(reading.proof.data, reading.proof.at)
                port.extend_footprint(lens)
                if is_shown:
                    supposed = self._goban.moves_since(port.floor)
                    self.findings.append(Finding(self.position, supposed, question, reading, lens))
            # A glance lists no assumptions, so one that makes any is only an estimate.
            self.is_estimated |= depth == "glance" and bool(reading.proof.escape or reading.is_ko)
        return question, reading

    def _effort(self) -> Effort:
        poll = self._prolog.check_signals
        if (seconds := self._options.seconds) is None:
            share = (NODES_PER_QUERY - self.nodes) // 4
            return Effort(max(GLANCE.nodes, min(NODES_PER_READING, share)), poll=poll)
        now = time.monotonic()
        left = self._start + seconds - now
        if left <= 0:
            return Effort(GLANCE.nodes)
        # A query's first reading is often its only one.
        return Effort(2**62, deadline=now + left * (0.25 if self.nodes else 0.9), poll=poll)


def _syntax_error(text: str, offset: str, cause: str) -> None:
    rest = text[int(offset) :].strip()
    place = f"at {rest[:20]!r}" if rest else "at its end"
    raise QueryError(f"syntax error in the goal, {place}: {cause.replace('_', ' ')}")


def _unknown_predicate(name: str, arity: str, *known: str) -> str:
    names = {predicate.rpartition("/")[0] for predicate in known}
    nearest = [name] if name in names else difflib.get_close_matches(name, names, n=2)
    suggested = [p for near in nearest for p in sorted(known) if p.rpartition("/")[0] == near]
    advice = f"; did you mean {' or '.join(suggested)}?" if suggested else ""
    return f"unknown predicate {name}/{arity}{advice}"
