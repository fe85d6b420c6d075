"""Asking Prolog a goal about a position."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from graphboard.board.history import COLOURS
from graphboard.board.position import Position
from graphboard.errors import MiaiError
from graphboard.kernel import port
from graphboard.search.finding import Finding

from ..prolog.engine import Prolog, engine
from ..prolog.messages import QueryError
from ..prolog.terms import compound
from .counting import Counting
from .query import Options, Query
from .rulebook import Rules, rulebook
from .searching import Searching

MAX_GOAL = 100_000  # characters
MAX_NESTING = 1_000

Certainty = Literal["proved", "estimated", "unknown"]


class Asked(NamedTuple):
    goal: str
    given: Mapping[str, object]
    rules: Rules
    options: Options


@dataclass(frozen=True)
class Reply:
    """The answers to a goal, and what they rest on. It is true if there are any.

    `certainty` is the weakest of all that the goal consulted. `stopped` says why it is unknown.
    """

    position: Position = field(repr=False)
    answers: list[dict[str, Any]]
    certainty: Certainty
    assumptions: list[str]
    lens: list[str] = field(repr=False)
    proofs: list[Finding] = field(repr=False, compare=False)
    stopped: str = field(repr=False)
    nodes: int = field(repr=False, compare=False)
    asked: Asked = field(repr=False, compare=False)

    @property
    def line(self) -> list[str]:
        """The main line of the first proof."""
        return self.proofs[0].line if self.proofs else []

    def why(self) -> str:
        """Return the rules that make the first answer true, each above its reasons.

        It asks the goal again. If that has no answer, the text is empty.
        """
        with engine() as prolog:
            prolog.call("miai_crossing", "extend", str(files("bridge.query") / "why.pl"))
        goal = f"context_module(_M__), miai_why:explanation(_M__:({self.asked.goal}\n), Why__)"
        reply = ask(self.position, goal, *self.asked[1:])
        return str(reply.answers[0]["Why__"]).rstrip() if reply else ""

    def __bool__(self) -> bool:
        return bool(self.answers)


def begin(prolog: Prolog, position: Position, options: Options) -> Query:
    """Show Prolog a position, and serve its requests about that."""
    query = Query(prolog, position, options)
    prolog.serve(Searching(query), Counting(query))
    return query


def ask(
    position: Position,
    goal: str,
    given: Mapping[str, object],
    rules: Rules,
    options: Options,
    kind: type[Reply] = Reply,
) -> Any:
    if options.seconds is not None and not 0 < options.seconds < 1e9:
        raise MiaiError(f"seconds must be a positive number, not {options.seconds}")
    text = _tidy(goal)
    with engine() as prolog:
        query = begin(prolog, position, options)
        module = rulebook(prolog).use(rules)
        try:
            reply = prolog.call("miai_goals", "answer", module, text, given, query.budget)
        finally:
            query.finish()
        lens = [position.board.names[point] for point in port.evidence.lens()]
        is_estimated = port.evidence.is_estimated
    findings = query.evidence.findings
    return kind(
        position,
        reply["answers"],
        "unknown" if reply["stopped"] else "estimated" if is_estimated else "proved",
        query.evidence.assumptions,
        lens,
        [findings[number] for number in reply["cited"]] or findings,
        reply["stopped"],
        query.nodes,
        Asked(text, given, rules, options),
    )


def skim(positions: Sequence[Position], goal: str, rules: Rules, options: Options) -> int:
    """Count how many positions after the first surely have no answer, up to one that might."""
    moves = []
    for before, after in pairwise(positions):
        if after.step.previous is not before.step or after.step.changes is not None:
            break
        moves.append(compound("-", COLOURS[after.step.colour], after.move_name(after.step.point)))
    with engine() as prolog:
        query = begin(prolog, positions[0], options._replace(workers=1))
        module = rulebook(prolog).use(rules)
        try:
            return int(prolog.call("miai_goals", "skim", module, _tidy(goal), query.budget, moves))
        finally:
            query.finish()


def check_goal(position: Position, goal: str, rules: Rules) -> None:
    """Raise QueryError for a goal that could run nowhere, without running it."""
    with engine() as prolog:
        begin(prolog, position, Options())
        prolog.call("miai_goals", "check", rulebook(prolog).use(rules), _tidy(goal))


def _tidy(goal: str) -> str:
    """Take off the prompt and the full stop, and refuse what would overflow Prolog's reader."""
    text = goal.strip().removeprefix("?-").removesuffix(".")
    if not text.strip():
        raise QueryError("the goal is empty")
    if len(text) > MAX_GOAL:
        raise QueryError(f"the goal is longer than the limit of {MAX_GOAL:,} characters")
    if len(text) > MAX_NESTING:
        depth = 0
        for bracket in re.findall(r"[][(){}]", text):
            depth += 1 if bracket in "([{" else -1
            if depth > MAX_NESTING:
                raise QueryError(f"the goal is nested deeper than the limit of {MAX_NESTING:,}")
    return text
