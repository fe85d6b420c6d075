"""One query while it runs: its budget, the services that its rules call, and what they consult."""

import difflib
import math
import time
from collections.abc import Iterable
from functools import cached_property
from itertools import dropwhile
from typing import NamedTuple

from graphboard.formats.text import FilePath
from graphboard.history import COLOURS, EMPTY, PASS
from graphboard.kernel import port
from graphboard.position import Position
from graphboard.proof.goals import Question, Siege
from graphboard.proof.proofs import AMPLE
from graphboard.proof.theorems import ENDLESS
from graphboard.reading.checking import checked
from graphboard.reading.drawn import drawn_matches
from graphboard.reading.effort import (
    CONTACT,
    GLANCE,
    LIFE,
    LIFE_GLANCE,
    TACTICS,
    TO_THE_END,
    Effort,
)
from graphboard.reading.reader import Reading

from .grounds import Grounds
from .library.library import Library, library_at
from .prolog import Prolog, QueryError, Service, Spent
from .readings import Readings, readings_on
from .requests import question_of, requests
from .terms import Compound, compound
from .workers.tasks import cores

GLANCE_NODES = 120
GLANCES = {  # by a manner's depth: the effort for tactics, and that for life
    "glance": (Effort(GLANCE_NODES, GLANCE), Effort(1_000, LIFE_GLANCE)),
    "contact": (Effort(GLANCE_NODES, CONTACT), Effort(1_000, LIFE_GLANCE)),
    "attack": (Effort(400, TACTICS), Effort(1_500, LIFE_GLANCE)),
    "care": (Effort(GLANCE_NODES, GLANCE), Effort(5_000, LIFE_GLANCE)),
}
NODES_PER_READING = 200_000
NODES_PER_QUERY = 1_600_000  # readings get less as this runs low, but never less than a glance
SHARES = (0.85, 0.5, 0.25)  # of what is left. A query's first long reading is often its only one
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


class Inquiry:
    has_workers = False  # once they are running, it costs nothing to share

    def __init__(self, prolog: Prolog, position: Position, options: Options) -> None:
        self.position = position
        self.grounds = Grounds(position)
        self.nodes = 0
        self._prolog = prolog
        self._options = options
        self._goban = position.goban()
        self._planned: dict[Question, Effort] = {}
        self._shared: dict[Question, Reading | None] = {}  # those that workers have been given
        self._count = 0  # of readings
        self._long = 0  # and of those that were more than a glance
        self._start = time.monotonic()
        prolog.mount(position.board, self._goban)
        self._floor = port.floor
        prolog.services |= self._services()

    @property
    def budget(self) -> Compound:
        """The limit on Prolog's own work."""
        if (seconds := self._options.seconds) is not None:
            return compound("seconds", seconds + max(GRACE * seconds, LEAST_GRACE))
        return compound("inferences", INFERENCES + INFERENCES_PER_POINT * len(self.position.board))

    def _services(self) -> dict[str, Service]:
        return {
            "komi": lambda: self.position.komi,
            "ruleset": lambda: self.position.ruleset,
            "supposed": lambda: self._goban.moves_since(port.floor),
            "read": self._outcome,
            "is_read_out": lambda *fight: self._read(*fight)[1].is_read_out,
            "untested": self._untested,
            "tested": self._tested,
            "lens": self._empty_lens,
            "plan": self._plan,
            "lens_apart": self._lens_apart,
            "path": self._path,
            "learnt": self._learnt,
            "diagram": self._diagram,
            "syntax_error": _syntax_error,
            "unknown_predicate": _unknown_predicate,
            "unknown_pattern": _unknown_pattern,
            "counting": self._counting,
        }

    def _counting(self, service: str, *words: str) -> object:
        from .counting import Counting  # which most queries start faster without

        deadline = self._start + (self._options.seconds or math.inf)
        counting = Counting(self.position, self._goban, self._library, deadline)
        return getattr(counting, service)(*words)

    def finish(self) -> None:
        if self.grounds.untested:
            self.grounds.settle(is_plausible=False)
        if self._count and self._library:
            self._library.flush()

    def _outcome(self, *fight: str) -> list[object]:
        """Give the outcome, the mover's way to win, and the number of the finding."""
        _, reading, finding = self._read(*fight)
        outcome = compound(
            "ko" if reading.outcome.is_ko else "outright", COLOURS[reading.proof.winner]
        )
        return [outcome, self.position.move_name(reading.move), finding]

    def _untested(self) -> list[list[str]]:
        """Give the chains that the last theorems assume safe, and those theorems' lens."""
        finding = self.grounds.untested
        return [self._names(finding.assumed.safe), finding.lens] if finding else []

    def _tested(self, verdict: str) -> None:
        self.grounds.settle(is_plausible=verdict == "plausible")

    def _empty_lens(self, *fight: str) -> list[str]:
        lens = self._readings.reader.lens(self._read(*fight)[1])
        return self._names(point for point in lens if self._goban.colour_at(point) == EMPTY)

    def _lens_apart(self, *words: str) -> list[str] | None:
        """Give the empty points of a lens for an outright theorem that misses the points given."""
        bar = words.index("|")
        question, reading, _ = self._read(*words[:bar])
        proof = reading.proof
        used = set(map(self.position.board.number, words[bar + 1 :]))
        ground, lens = self._readings.ground(), set(proof.empties)
        for need in (need for need in proof.needs if need.liberties < AMPLE):
            liberties = {p for p in ground.around(need.stones) if ground.colours[p] == EMPTY}
            # A liberty that a friend shares may be wanted for connecting to it.
            gates = {
                point
                for point in liberties
                for other in ground.adjacency[point]
                if ground.colours[other] == need.colour and other not in need.stones
            }
            spare = sorted(liberties - lens, key=lambda p: (p in used, p in gates, p))
            lens.update(spare[: max(0, need.liberties - len(liberties & lens))])
        if lens & used or not reading.is_read_out:
            return None
        points = lens.union(question.targets, *(need.stones for need in proof.needs))
        conclusion = checked(question, reading, self._readings.lens(question, points))
        if not conclusion or any(t.threats_borne < ENDLESS for t in conclusion.theorems):
            return None
        port.evidence.see_each(points)
        return self._names(lens)

    def _path(self, *fight: str) -> list[str]:
        """Give the points where the owner may have to play while his stones are still apart."""
        reading = self._read(*fight)[1]
        ends = set(reading.question[:2])
        moves = {
            node.move
            for node in reading.proof.nodes()
            if not any(ends <= set(need.stones) for need in node.needs)
        }
        return self._names(move for move in moves if move is not None and move != PASS)

    def _learnt(self, *fight: str) -> list[object]:
        """Give each pattern of the library that answers a question: its id, winner and points."""
        matches = {}
        for scope in (TACTICS.name, TO_THE_END.name) if self._library else ():
            assert self._library
            question = question_of(self.position.board, *fight)
            for number, images, reading in self._readings.remembered(
                question, scope, self._library
            ):
                self.grounds.note(self._readings, question, reading)
                points = self._names(point for image in images for point in image)
                matches[number] = [number, COLOURS[reading.proof.winner], points]
        return list(matches.values())

    def _diagram(self, colour: str, *rows: str) -> list[list[str]]:
        matches = drawn_matches(rows, self._readings.ground(), COLOURS.index(colour))
        return [[self.position.board.names[point] for point in points] for points in matches]

    def _read(
        self, first: str, second: str, owner: str, mover: str, depth: str, *rest: str
    ) -> tuple[Question, Reading, int | None]:
        """Read a question, and note that as evidence. Return the number of its finding too."""
        if port.floor != self._floor:  # `skim` has gone on to a new position, with a new budget
            self._floor, self._start, self.nodes, self._count = port.floor, time.monotonic(), 0, 0
            self._planned, self._shared, self._long = {}, {}, 0
            self.grounds = Grounds(self.position)
        self._count += 1
        if self._count > MAX_READINGS and self._options.seconds is None:
            raise Spent
        question, effort = self._understand(first, second, owner, mover, depth, *rest)
        reading = None
        if self._planned and depth == "full" and self._goban.ply == port.floor:
            reading, effort = self._as_planned(question, effort)
        if self._planned:  # a worker might have read it, and would have had no earlier records
            self._readings.reader.forget()
        reading = reading or self._readings.read(question, effort, self._library)
        self.nodes += reading.nodes
        self._long += depth == "full" and reading.nodes > 0
        finding = None
        if depth == "full" and not port.evidence.is_tentative:
            finding = self.grounds.note(self._readings, question, reading)
        elif not port.evidence.is_tentative:
            self.grounds.note_glance(self._readings, question, reading)
        return question, reading, finding

    @property
    def library_path(self) -> str | None:
        return str(self._library.store.path) if self._library else None

    def _understand(
        self, first: str, second: str, owner: str, mover: str, depth: str, *rest: str
    ) -> tuple[Question, Effort]:
        question = question_of(self.position.board, first, second, owner, mover, *rest)
        if depth in GLANCES:
            effort = GLANCES[depth][bool(question.siege)]
        elif question.siege:
            effort = self._for_life(self._effort(), question.siege)
        else:
            effort = self._effort()
        return question, effort

    def _for_life(self, effort: Effort, siege: Siege) -> Effort:
        """A node of a siege takes longer, and one with many ways out is seldom finished anyway."""
        if effort.deadline or self._options.nodes:
            return effort._replace(scope=LIFE)
        return effort._replace(
            scope=LIFE, nodes=effort.nodes // (4 if len(siege.exits) < 4 else 20)
        )

    def _plan(self, *words: str) -> bool:
        """Take note of questions that will all be asked, and give them equal shares of the budget.

        Whether they are then read here or by workers makes no difference to the results.
        """
        if self._options.seconds is None and self._goban.ply == port.floor == self._floor:
            fights = [self._understand(*fight) for fight in requests(words)]
            nodes = 4 * (self._options.nodes or NODES_PER_QUERY) // len(fights)
            for question, effort in fights:
                share = min(nodes, NODES_PER_READING)
                if question.siege:  # most of those never finish
                    share = min(nodes // 32, NODES_PER_READING // 4)
                effort = effort._replace(nodes=max(share, GLANCE_NODES))
                self._planned.setdefault(question, effort)
        return True

    def _as_planned(self, question: Question, effort: Effort) -> tuple[Reading | None, Effort]:
        if question not in self._planned:
            return None, effort
        effort = self._planned[question]
        workers = self._options.workers or cores()
        is_worth_it = self._options.workers or Inquiry.has_workers or self.nodes > WORTH_SHARING
        if workers > 1 and is_worth_it and question not in self._shared:
            from .workers.ahead import Task, read_together

            later = list(dropwhile(lambda planned: planned != question, self._planned))
            tasks = [
                Task(
                    self.position,
                    planned,
                    self._planned[planned]._replace(poll=None),
                    self.library_path,
                )
                for planned in later
                if not self._readings.recent.recall(planned, self._planned[planned])
            ]
            self._shared = dict.fromkeys(later)
            if len(tasks) > 1:
                Inquiry.has_workers = True
                readings = read_together(tasks, workers, self._prolog.check_signals)
                self._shared |= zip((task.question for task in tasks), readings, strict=True)
        if reading := self._shared.get(question):
            self._shared[question] = None
            self._readings.recent.keep(question, effort, reading, effort.nodes)
        return reading, effort

    def _names(self, points: Iterable[int]) -> list[str]:
        return sorted(self.position.board.names[point] for point in points)

    @property
    def _readings(self) -> Readings:
        readings = readings_on(self.position.board, self._goban)
        return readings.aside if self.grounds.untested and port.evidence.is_tentative else readings

    @cached_property
    def _library(self) -> Library | None:
        return library_at(self._options.library) if self._options.library else None

    def _effort(self) -> Effort:
        poll = self._prolog.check_signals
        fraction = SHARES[min(self._long, len(SHARES) - 1)]
        if nodes := self._options.nodes:
            return Effort(max(GLANCE_NODES, int(fraction * (nodes - self.nodes))), poll=poll)
        if (seconds := self._options.seconds) is None:
            share = (NODES_PER_QUERY - self.nodes) // 4
            return Effort(max(GLANCE_NODES, min(NODES_PER_READING, share)), poll=poll)
        now = time.monotonic()
        left = self._start + seconds - now
        if left <= 0:
            return Effort(GLANCE_NODES)
        return Effort(2**62, deadline=now + left * fraction, poll=poll)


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


def _unknown_pattern(name: str, *known: str) -> None:
    nearest = difflib.get_close_matches(name, known, n=1)
    raise QueryError(f"unknown pattern {name}" + "".join(f"; did you mean {n}?" for n in nearest))
