"""One query while it runs: its readings, and how its budget is shared among them."""

import math
import time
from collections.abc import Sequence
from functools import cached_property
from itertools import dropwhile
from typing import NamedTuple

from graphboard import kernel
from graphboard.board.history import EMPTY
from graphboard.board.position import Position
from graphboard.formats.text import FilePath
from graphboard.kernel import port
from graphboard.proof.assumptions import Assumptions
from graphboard.proof.facts import Fact
from graphboard.proof.goals import LifeGoal, Question
from graphboard.search.effort import CONTACT, GLANCE, LIFE, LIFE_GLANCE, TACTICS, Effort
from graphboard.search.reader import Reading
from graphboard.search.solving import Solution, solve

from ..library.library import Library, library_at
from ..library.readings import Readings, readings_on
from ..prolog.engine import Prolog, Spent
from ..prolog.requests import Problem, Stated
from ..prolog.terms import Compound, compound
from ..workers.tasks import cores
from .evidence import Evidence
from .stating import Formulas

GLANCE_NODES = 120
GLANCES = {  # by their names in the rules: the effort for tactics, and that for life
    "glance": (Effort(GLANCE_NODES, GLANCE), Effort(1_000, LIFE_GLANCE)),
    "contact": (Effort(GLANCE_NODES, CONTACT), Effort(1_000, LIFE_GLANCE)),
    "attack": (Effort(400, TACTICS), Effort(1_500, LIFE_GLANCE)),
    "link": (Effort(GLANCE_NODES, GLANCE), Effort(300, LIFE_GLANCE)),
    "life": (Effort(GLANCE_NODES, GLANCE), Effort(5_000, LIFE_GLANCE)),
}
NODES_PER_READING = 200_000
NODES_PER_QUERY = 1_600_000  # readings get less as this runs low, but never less than a glance
SHARES = (0.85, 0.5, 0.25)  # of what is left. A query's first long reading is often its only one
NESTED_NODES = 2_000  # for each reading in a goal that a search calls back
CALL_COST, READING_COST = 3, 20  # in nodes, of calling back, and of each reading in that
SOLVING = 15  # nodes of the solver of whole boards, which are quicker, for each of a reading's
WORTH_SHARING = 100_000  # nodes, after which a query starts workers for what it has planned
MAX_READINGS = 300_000
INFERENCES = 20_000_000
INFERENCES_PER_POINT = 10_000
GRACE = 0.05  # of the time, for the rules to finish once that of the readings is up
LEAST_GRACE = 0.1  # seconds


class Options(NamedTuple):
    seconds: float | None = None
    library: FilePath | bool = True
    nodes: int | None = None  # for the whole query, in place of the default
    workers: int | None = None


class Query:
    has_workers = False  # once they are running, it costs nothing to share

    def __init__(self, prolog: Prolog, position: Position, options: Options) -> None:
        self.position = position
        self.evidence = Evidence(position)
        self.nodes = 0
        self._prolog = prolog
        self._options = options
        self.goban = position.goban()
        self._planned: dict[Question, Effort] = {}
        self._shared: dict[Question, Reading | None] = {}  # those that workers have been given
        self._count = 0  # of readings
        self._long = 0  # and of those that were more than a glance
        self._start = time.monotonic()
        self._calls: list[int] = []  # the cost so far of each call back that is under way
        self._outer: list[tuple[kernel.Evidence, Evidence]] = []  # while a part has its own
        self._formulas = Formulas(position.board, self._call_back)
        prolog.mount(position.board, self.goban)
        self._floor = port.floor
        self.deadline = self._start + (options.seconds or math.inf)

    @property
    def budget(self) -> Compound:
        """The limit on Prolog's own work."""
        if (seconds := self._options.seconds) is not None:
            return compound("seconds", seconds + max(GRACE * seconds, LEAST_GRACE))
        return compound("inferences", INFERENCES + INFERENCES_PER_POINT * len(self.position.board))

    def finish(self) -> None:
        if self.evidence.untested:
            self.evidence.withdraw()
            port.evidence.estimate()
        if self._count and self.library:
            self.library.flush()

    def read(self, problem: Problem) -> tuple[Question, Reading, int | None]:
        """Read a question, and note that as evidence. Return the number of its finding too."""
        if port.floor != self._floor:  # `skim` has gone on to a new position, with a new budget
            self._floor, self._start, self.nodes, self._count = port.floor, time.monotonic(), 0, 0
            self._planned, self._shared, self._long = {}, {}, 0
            self.evidence = Evidence(self.position)
        self._count += 1
        if self._count > MAX_READINGS and self._options.seconds is None:
            raise Spent
        question, effort = self._understand(problem)
        is_full = problem.effort == "full"
        if self._calls:
            return question, self._read_nested(question, effort, is_full), None
        reading = None
        if self._planned and is_full and self.goban.ply == port.floor:
            reading, effort = self._as_planned(question, effort)
        if self._planned:  # a worker might have read it, and would have had no earlier records
            self.readings.reader.forget()
        reading = reading or self.readings.read(question, effort, self.library)
        self.nodes += 0 if self._is_testing else reading.nodes
        self._long += is_full and reading.nodes > 0
        return question, reading, self._note(question, reading, is_full)

    def solve(self) -> Solution:
        """Find best play on the whole board, and note that as evidence."""
        effort = self._effort()
        if self._calls:
            effort = effort._replace(nodes=NESTED_NODES)
        elif not (effort.deadline or self._options.nodes):
            effort = effort._replace(nodes=SOLVING * effort.nodes)
        solution = solve(self.position.board, self.goban, effort)
        if self._calls:
            self._calls[-1] += solution.nodes
        else:
            self.nodes, self._long = self.nodes + solution.nodes // SOLVING, self._long + 1
        port.evidence.see_history()
        if not solution.is_proved:
            port.evidence.estimate()
        if not port.evidence.is_hint:
            self.evidence.assumed |= Assumptions(superko=1)
        return solution

    def question(self, problem: Problem) -> Question:
        formula = self._formulas.of(problem.fight) if isinstance(problem.fight, Stated) else None
        return problem.question(self.position.board, formula)

    def open_part(self) -> None:
        """Keep the evidence for a part of the goal apart, until `close_part`."""
        self._outer.append((port.evidence, self.evidence))
        inner = Evidence(self.position)
        if not port.evidence.is_hint:
            inner.findings = self.evidence.findings
        port.evidence, self.evidence = kernel.Evidence(self.goban), inner

    def close_part(self) -> None:
        seen, inner = port.evidence, self.evidence
        port.evidence, self.evidence = self._outer.pop()
        port.evidence.take_in(seen)
        if not port.evidence.is_hint:
            self.evidence.assumed |= inner.assumed

    def _note(self, question: Question, reading: Reading, is_full: bool) -> int | None:
        if is_full and not port.evidence.is_hint:
            return self.evidence.note(self.readings, question, reading)
        if not port.evidence.is_hint:
            self.evidence.note_glance(self.readings, question, reading)
        return None

    def _call_back(self, number: int) -> tuple[Fact, int]:
        """Test a goal in the position that a search has reached, as a query of its own.

        The moves that led there are one line of many, so superko doesn't count them.
        """
        outer = port.evidence, self.evidence
        seen = self.readings.evidence
        seen.clear()
        port.evidence, self.evidence = seen, Evidence(self.position)
        history = self.goban.start_history(self.goban.ply)
        self._calls.append(CALL_COST)
        try:
            is_true = self._prolog.holds(number)
            assumed, is_untested = self.evidence.assumed, self.evidence.untested
        finally:
            cost = self._calls.pop()
            port.evidence, self.evidence = outer
            self.goban.start_history(history)
        conditions = seen.conditions()
        if seen.has_play and 3 * self.goban.ko() + EMPTY in conditions:
            seen.see_history()
            conditions = seen.conditions()
        is_guess = bool(seen.is_estimated or seen.has_history or is_untested)
        return Fact(conditions, is_true, seen.has_play, is_guess, assumed), cost

    def _read_nested(self, question: Question, effort: Effort, is_full: bool) -> Reading:
        port.evidence.has_play = True
        effort = effort._replace(nodes=NESTED_NODES) if is_full else effort
        reading = self.readings.read(question, effort, None)
        self._calls[-1] += READING_COST + reading.nodes
        self._note(question, reading, is_full)
        return reading

    @property
    def library_path(self) -> str | None:
        return str(self.library.store.path) if self.library else None

    def _understand(self, problem: Problem) -> tuple[Question, Effort]:
        question = self.question(problem)
        if problem.effort in GLANCES:
            effort = GLANCES[problem.effort][bool(question.life)]
        elif question.life:
            effort = self._for_life(self._effort(), question.life)
        else:
            effort = self._effort()
        return question, effort

    def _for_life(self, effort: Effort, life: LifeGoal) -> Effort:
        """Its nodes take longer, and a fight with many ways out is seldom finished anyway."""
        if effort.deadline or self._options.nodes:
            return effort._replace(scope=LIFE)
        return effort._replace(scope=LIFE, nodes=effort.nodes // (4 if len(life.exits) < 4 else 20))

    def plan(self, problems: Sequence[Problem]) -> None:
        """Take note of questions that will all be asked, and give them equal shares of the budget.

        Whether they are then read here or by workers makes no difference to the results.
        """
        is_real = self.goban.ply == port.floor == self._floor and not self._calls
        if self._options.seconds is None and is_real:
            fights = [self._understand(problem) for problem in problems]
            nodes = 4 * (self._options.nodes or NODES_PER_QUERY) // len(fights)
            for question, effort in fights:
                share = min(nodes, NODES_PER_READING)
                if question.life:  # most of those never finish
                    share = min(nodes // 32, NODES_PER_READING // 4)
                effort = effort._replace(nodes=max(share, GLANCE_NODES))
                self._planned.setdefault(question, effort)

    def _as_planned(self, question: Question, effort: Effort) -> tuple[Reading | None, Effort]:
        if question not in self._planned:
            return None, effort
        effort = self._planned[question]
        workers = self._options.workers or cores()
        is_worth_it = self._options.workers or Query.has_workers or self.nodes > WORTH_SHARING
        if workers > 1 and is_worth_it and question not in self._shared:
            from ..workers.ahead import Task, read_together

            later = list(dropwhile(lambda planned: planned != question, self._planned))
            tasks = [
                Task(
                    self.position,
                    planned,
                    self._planned[planned]._replace(poll=None),
                    self.library_path,
                )
                for planned in later
                if not (planned.formula and planned.formula.calls_back)
                and not self.readings.recent.recall(planned, self._planned[planned])
            ]
            self._shared = dict.fromkeys(later)
            if len(tasks) > 1:
                Query.has_workers = True
                readings = read_together(tasks, workers, self._prolog.check_signals)
                self._shared |= zip((task.question for task in tasks), readings, strict=True)
        if reading := self._shared.get(question):
            self._shared[question] = None
            self.readings.recent.keep(question, effort, reading, effort.nodes)
        return reading, effort

    @property
    def readings(self) -> Readings:
        """Those that no search under way is using."""
        readings = readings_on(self.position.board, self.goban)
        for _ in self._calls:
            readings = readings.nested
        return readings.aside if self._is_testing else readings

    @property
    def _is_testing(self) -> bool:
        """Whether an assumption is under attack, which says nothing of how hard a question is."""
        return bool(self.evidence.untested and port.evidence.is_hint)

    @cached_property
    def library(self) -> Library | None:
        return library_at(self._options.library) if self._options.library else None

    def _effort(self) -> Effort:
        poll = self._prolog.check_signals
        fraction = SHARES[min(self._long, len(SHARES) - 1)]
        if nodes := self._options.nodes:
            return Effort(max(GLANCE_NODES, int(fraction * (nodes - self.nodes))), poll=poll)
        if (seconds := self._options.seconds) is None:
            share = (NODES_PER_QUERY - self.nodes) // 4
            return Effort(
                max(GLANCE_NODES, min(NODES_PER_READING, share)), poll=poll, stops_early=True
            )
        now = time.monotonic()
        left = self._start + seconds - now
        if left <= 0:
            return Effort(GLANCE_NODES)
        return Effort(2**62, deadline=now + left * fraction, poll=poll)
