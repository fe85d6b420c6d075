"""Where Prolog's questions are answered: from recent readings, the library, or else by search."""

from collections.abc import Collection, Iterator
from functools import cached_property, lru_cache, partial
from weakref import WeakSet

from graphboard.board.board import Board
from graphboard.board.history import EMPTY
from graphboard.kernel import Evidence, Goban, Ground
from graphboard.proof.goals import Question
from graphboard.proof.proofs import CONDITIONAL, NO_PROOF, Flag, Proof
from graphboard.proof.theorems import Lens
from graphboard.search.checking import checked, lens_on
from graphboard.search.effort import SCOPES, TACTICS, TO_THE_END, Effort
from graphboard.search.leaves import leaves_of
from graphboard.search.reader import Reader, Reading
from graphboard.search.recent import Recent, may_repeat

from . import estimates
from .coding import MAX_TESTS
from .leaves import leaves_in
from .library import Library, Match
from .weights import move_order

WORTH_KEEPING = 8  # nodes
NODES_TO_A_LEAF = 5_000  # of reading, for each leaf pattern that is learnt from it
SMALL_BOARD = 26  # empty points
SMALL_ROOM = 10
ROOM_NODES = 20_000


class Readings:
    """All that is known about the positions of one goban."""

    def __init__(self, board: Board, goban: Goban) -> None:
        self.board, self.goban = board, goban
        self.stages: list[tuple[Question, Effort, Reading]] | None = None  # if so, a log
        _live.add(self)
        self.use(Reader(goban, move_order()))

    def use(self, reader: Reader) -> Reader:
        self.reader, self.recent = reader, Recent(reader)
        return reader

    def read(self, question: Question, effort: Effort, library: Library | None) -> Reading:
        """Read the tactics. Where there is nowhere to run, liberties prove nothing, so read on."""
        reading = self._as_survival(question, effort) or self._read(question, effort, library)
        escapes = any(proof.escape for proof in reading.proofs)
        is_final = not (escapes or any(proof.flags & NO_PROOF for proof in reading.proofs))
        if effort.scope != TACTICS or (is_final and not reading.footprint):
            return reading
        if not self.goban.is_crowded(SMALL_BOARD):
            stones = question.targets if question.formula else question[:1]
            if not escapes or not any(map(self._is_confined, stones)):
                return reading
            effort = effort._replace(nodes=min(effort.nodes, ROOM_NODES))
        further = self._read(question, effort._replace(scope=TO_THE_END), library)
        best = reading._replace(is_read_out=False) if further.footprint else further
        return best._replace(nodes=reading.nodes + further.nodes)

    def lens(self, question: Question, points: Collection[int]) -> Lens:
        return lens_on(self.board, self.goban, question, points)

    @cached_property
    def aside(self) -> "Readings":
        """Other readings on the same goban, so that our search keeps its records meanwhile."""
        return Readings(self.board, self.goban)

    @cached_property
    def nested(self) -> "Readings":
        """Likewise, for the goals that our search calls back."""
        return Readings(self.board, self.goban)

    @cached_property
    def evidence(self) -> Evidence:
        """What the latest of those goals has looked at."""
        return Evidence(self.goban)

    def _as_survival(self, question: Question, effort: Effort) -> Reading | None:
        """A fight to survive that has just been read, and had no seki, is one for two eyes too."""
        if not (question.life and question.life.must_live):
            return None
        any_effort = effort._replace(nodes=0, deadline=None)
        reading = self.recent.recall(question.with_aim(must_live=False), any_effort)
        if not reading or any(proof.flags & Flag.WAITS for proof in reading.proofs):
            return None
        return reading._replace(question=reading.question.with_aim(must_live=True))

    def remembered(self, question: Question, scope: str, library: Library) -> Iterator[Match]:
        matches = library.matches(self.ground(), question, scope, self.goban.suicide)
        return (match for match in matches if self.reader.find(match.proof, question))

    def ground(self) -> Ground:
        return Ground(self.board.adjacency, self.goban.stones())

    def _read(self, question: Question, effort: Effort, library: Library | None) -> Reading:
        reading = self.recent.recall(question, effort)
        if reading is None:
            size = effort.size
            if library and effort.scope.name in SCOPES and not question.avoided:
                read = partial(self._look_up_or_learn, question, library=library)
            else:
                read = partial(self.reader.read, question)
            reading = self.recent.read_again(question, effort, read)
            self.recent.keep(question, effort, reading, size)
            if self.stages is not None:
                self.stages.append((question, effort, reading))
        return reading

    def _is_confined(self, point: int) -> bool:
        return self.goban.colour_at(point) != EMPTY and self.goban.is_confined(point, SMALL_ROOM)

    def is_pattern(self, question: Question) -> bool:
        """A pattern has one target or two, which are on the board, and takes a seki for life."""
        stones, formula = question.targets, question.formula
        if formula and (
            formula.calls_back or formula.can_be_lost or len(formula.tests) > MAX_TESTS
        ):
            return False
        is_plain = 0 < len(stones) <= 2 and not (question.life and question.life.must_live)
        return is_plain and all(self.goban.colour_at(stone) == question.owner for stone in stones)

    def _look_up(self, question: Question, scope: str, library: Library) -> Reading | None:
        for match in self.remembered(question, scope, library) if self.is_pattern(question) else ():
            if not may_repeat(self.reader, match.proof):
                library.note_use(match.digest)
                return Reading(match.question, match.proof, True)
        return None

    def _near_match(self, question: Question, scope: str, library: Library) -> Proof | None:
        near = library.matches(self.ground(), question, scope, self.goban.suicide, nearly=True)
        return next((match.proof for match in near), None)

    def _look_up_or_learn(self, question: Question, effort: Effort, library: Library) -> Reading:
        size, nodes, is_pattern = effort.size, 0, self.is_pattern(question)
        if is_pattern:
            reading = self.reader.read(question, effort._replace(nodes=WORTH_KEEPING))
            if not reading.footprint:
                return reading
            if stored := self._look_up(question, effort.scope.name, library):
                return stored._replace(nodes=reading.nodes)
            nodes = reading.nodes
        if question.formula:
            return self._learnt_from(question, effort, self.reader.read(question, effort), library)
        digest = estimates.digest(self.board, self.goban, question, effort)
        text = library.estimate(digest)
        if text and (stored := estimates.unpack(text, self.reader, question, effort)):
            return stored._replace(nodes=nodes)

        def known(mover: int, _chance: float, _work: float) -> bytes | None:
            stored = self._look_up(question._replace(mover=mover), effort.scope.name, library)
            is_same = stored and stored.question[:2] == question[:2]
            return bytes(stored.proof.data) if stored and is_same else None

        if is_pattern:
            model = effort.model or self._near_match(question, effort.scope.name, library)
            effort = effort._replace(known=known, model=model)
        reading = self._read_with_leaves(question, effort, library)
        if not reading.is_read_out and reading.nodes >= estimates.WORTH_KEEPING:
            library.keep_estimate(digest, estimates.pack(self.reader, reading, size))
        return self._learnt_from(question, effort, reading, library)

    def _read_with_leaves(self, question: Question, effort: Effort, library: Library) -> Reading:
        if question.life:
            return self.reader.read(question, effort)
        leaves = leaves_in(library)
        reading = self.reader.read(question, effort._replace(leaves=leaves.table))
        leaves.note_uses()
        if self._breaks_superko(question, reading):
            plain = self.reader.read(question, effort)
            return plain._replace(nodes=reading.nodes + plain.nodes)
        if library.can_learn and (most := reading.nodes // NODES_TO_A_LEAF):
            for leaf in leaves_of(self.reader, question, most):
                leaves.learn(leaf, self.board)
            leaves.table.take_used()
        return reading

    def _breaks_superko(self, question: Question, reading: Reading) -> bool:
        """A leaf pattern knows nothing of the game's earlier positions."""
        if not (has_no_ko(reading) and may_repeat(self.reader, reading.proof)):
            return False
        return not checked(question, reading, self.lens(question, self.reader.lens(reading)))

    def _learnt_from(
        self, question: Question, effort: Effort, reading: Reading, library: Library
    ) -> Reading:
        if self.is_pattern(question) and has_no_ko(reading):
            self.learn(question, reading, effort.scope.name, library)
        return reading

    def learn(self, question: Question, reading: Reading, scope: str, library: Library) -> None:
        conclusion = checked(question, reading, self.lens(question, self.reader.lens(reading)))
        for theorem in conclusion.theorems if conclusion else ():
            library.learn(self.ground(), theorem, scope, reading.nodes)


def has_no_ko(reading: Reading) -> bool:
    return reading.is_read_out and not reading.proof.flags & CONDITIONAL


readings_on = lru_cache(maxsize=2)(Readings)
_live: WeakSet[Readings] = WeakSet()


def forget_readings() -> None:
    for readings in list(_live):
        readings.recent.clear()
