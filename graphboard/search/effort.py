"""How hard to read a question: the bounds to widen through, and the budget."""

import time
from collections.abc import Callable
from typing import NamedTuple

from ..kernel import PatternTable, Search
from ..proof.proofs import Proof

UNBOUNDED = -1
MAX_MEMORY = 128 * 2**20  # in use; the arrays may be up to twice as large
NODES_A_SECOND = 200_000  # roughly
MUCH_MORE = 1.5  # times an unfinished reading's budget, that is worth reading again with
FIRST_LOOK = 1_000  # nodes, before what is `known` is asked about the busiest positions
WORTH_A_SUM = 150  # nodes, before a position is tried in parts
SLICE = 256  # nodes between looks at the clock
LATE_SLICE = 160  # the same, near a deadline: each search of a question gets at least one
LATE = 0.02  # seconds

# Given the mover, his chance and the work so far, it may return a proof of the goban's position.
Advisor = Callable[[int, float, float], bytes | None]


class Bounds(NamedTuple):
    """Landman's bounds, and the like for connections.

    A chain has escaped with more than `attack` liberties on the attacker's turn, or `defence` on
    its own. Stones are judged cut if they are more than `link` moves apart on their owner's turn,
    or `cut` on the opponent's, not counting what they were apart to begin with.
    """

    attack: int
    defence: int
    link: int = UNBOUNDED
    cut: int = UNBOUNDED

    def with_lead(self, moves: int) -> "Bounds":
        if self.link == UNBOUNDED:
            return self
        return self._replace(link=self.link + moves, cut=self.cut + moves)

    def with_margin(self, liberties: int) -> "Bounds":
        if self.attack == UNBOUNDED:
            return self
        return self._replace(attack=self.attack + liberties, defence=self.defence + liberties)


class Scope(NamedTuple):
    """The widening steps for a capture, and for a connection."""

    name: str
    capture: tuple[Bounds, ...]
    connection: tuple[Bounds, ...]


LADDER, NET, EXACT = Bounds(2, 1), Bounds(2, 2), Bounds(UNBOUNDED, UNBOUNDED)
GLANCE = Scope("glance", (LADDER, NET, Bounds(3, 2)), (Bounds(2, 2, 2, 1),))
CONTACT = Scope("contact", (Bounds(0, 0),), (Bounds(0, 0, 2, 1),))  # to join is enough
TACTICS = Scope(
    "tactics",
    (*GLANCE.capture, Bounds(3, 3), Bounds(4, 4)),
    (Bounds(3, 3, 2, 1), Bounds(4, 4, 2, 2), Bounds(4, 4, 3, 2)),
)
WIDEST = Scope("widest", TACTICS.capture[-1:], ())  # for learning from, so with no estimates
TO_THE_END = Scope("to the end", (Bounds(5, 4), Bounds(5, 5), EXACT), (EXACT,))
LIFE = Scope("life", (EXACT,), ())
LIFE_GLANCE = Scope("life at a glance", (EXACT,), ())
SCOPES = {
    scope.name: scope for scope in (TACTICS, TO_THE_END, LIFE)
}  # those that the library keeps


class Effort(NamedTuple):
    """How hard to read one question."""

    nodes: int = 200_000
    scope: Scope = TACTICS
    deadline: float | None = None  # by time.monotonic
    poll: Callable[[], None] | None = None  # may raise, to cancel
    known: Advisor | None = None  # looks a position up
    leaves: PatternTable | None = None  # that may end its lines
    summed: Advisor | None = None  # reads it in parts
    model: Proof | None = None  # of the same fight in a like position
    stops_early: bool = False  # where no proof is in sight

    @property
    def size(self) -> float:
        """Roughly how many nodes it allows."""
        if self.deadline:
            return (self.deadline - time.monotonic()) * NODES_A_SECOND
        return self.nodes / 5 if self.stops_early else self.nodes


class Spent(Exception):
    pass


class Budget:
    """What is left of an effort."""

    def __init__(self, effort: Effort, search: Search) -> None:
        self._effort, self._search = effort, search
        self._limit = search.nodes + effort.nodes
        self._start, self._next_look, self._next_sum = search.nodes, FIRST_LOOK, WORTH_A_SUM

    @property
    def stops_early(self) -> bool:
        return self._effort.stops_early

    def share(self, fraction: float) -> "Budget":
        deadline, now = self._effort.deadline, time.monotonic()
        part = self._effort._replace(
            nodes=int(fraction * (self._limit - self._search.nodes)),
            deadline=deadline and now + fraction * (deadline - now),
        )
        return Budget(part, self._search)

    def for_estimating(self) -> "Budget":
        """What a proof didn't use is saved, and not spent on an estimate."""
        if not self.stops_early:
            return self
        nodes = min(int(0.4 * self._effort.nodes), self._limit - self._search.nodes)
        return Budget(self._effort._replace(nodes=nodes, stops_early=False), self._search)

    def within(self, nodes: int) -> "Budget":
        left = self._limit - self._search.nodes
        return Budget(self._effort._replace(nodes=min(nodes, left)), self._search)

    def slice(self) -> int:
        deadline = self._effort.deadline
        is_late = deadline and time.monotonic() > deadline - LATE
        return max(1, min(LATE_SLICE if is_late else SLICE, self._limit - self._search.nodes))

    def check(self) -> None:
        effort = self._effort
        if effort.poll:
            effort.poll()
        if self._search.nodes >= self._limit or (
            effort.deadline and time.monotonic() > effort.deadline
        ):
            raise Spent
        spent = self._search.nodes - self._start
        if effort.summed and spent > self._next_sum:
            self._next_sum = 2 * spent
            self._search.consult(effort.summed, max(WORTH_A_SUM, spent / 16))
        if effort.known and spent > self._next_look:
            self._next_look *= 4
            self._search.consult(effort.known, spent / 8)
        if self._search.memory() > MAX_MEMORY:
            self._search.make_room()
            if self._search.memory() > 0.8 * MAX_MEMORY:
                raise Spent
