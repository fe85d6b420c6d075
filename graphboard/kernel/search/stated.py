"""A goal that a rule states: one side must reach a position where a formula holds.

The other is content to wait. He has won for good once the fights for the formula's parts show that
it can never hold: the stone that was to be captured lives or has escaped, or the stones that were
to be joined are too far apart. Those fights are its *lemmas*.
"""

import cython

if not cython.compiled:
    from ..arrays import PointSet, ints
    from ..board.chains import EMPTY, PASS, opponent
    from ..scalars import Bool, Int, Ints, Long
    from .fight import UNBOUNDED, Fight
    from .formula import (
        ANY_OF,
        CONTENT,
        ENOUGH_LIBERTIES,
        JOINED,
        NEGATION,
        TEST,
        Formula,
    )
    from .goal import Goal
    from .records import (
        CHAINS_AT,
        CUT,
        ESCAPE,
        FLAGS,
        HEADER,
        LEAF,
        NO_RECORD,
        WEIGHT,
        WINNER,
    )


@cython.final
@cython.cclass
class StatedGoal(Goal):
    formula: Formula
    part: Fight  # the fight for whichever part is being looked at
    side: Int  # who must get somewhere
    lost: Int  # the test by which he has failed, or 0 if there is none
    targets: PointSet  # the points that the goal names
    first_stones: PointSet  # those where he had a stone at the start

    lemmas: Ints  # the leaves that show that the formula stays false,
    subjects: Ints  # and the head of the chain that each shows to be safe
    lemma_count: Int

    def __init__(self, part: Fight, touched: PointSet) -> None:
        super().__init__(part.proofs)
        self.part, self.formula = part, Formula(part.lens, touched)
        self.targets, self.first_stones = PointSet(self.goban.points), PointSet(self.goban.points)

    def begin(self, side: Int, owner: Int, targets: list[int], moves: Int) -> int:
        """Return how many moves apart the furthest stones are that might be joined."""
        point: Int
        self.side, self.owner = side, owner
        self.counted_side, self.moves_left = EMPTY if moves == UNBOUNDED else side, max(moves, 0)
        self.targets.assign(targets)
        self.first_stones.clear()
        for point in targets:
            if self.goban.colour[point] == side:
                self.first_stones.add(point)
        count = len(self.formula.tests) // TEST
        self.lost = self.formula.tests[3] % len(self.formula.tests)
        self.lemmas, self.subjects = ints(count), ints(count)
        route: Int = 0
        for at in range(0, TEST * count, TEST):
            if self.formula.tests[at] == JOINED:
                is_apart = self.aim_at_link(self.formula.tests[at + 1], self.formula.tests[at + 2])
                route = max(route, self.part.measure() if is_apart else 1)
        return route

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def judge(self) -> Int:
        if self.lost and self.formula.holds(self.lost):
            self.lens.clear()
            flags = self.formula.explain(self.lost)
            return self.proofs.write(LEAF, opponent(self.side), flags)
        is_reached = self.formula.holds(0)
        is_late: Bool = self.goban.to_play() == self.counted_side and self.moves_left == 0
        if is_reached or is_late:
            self.lens.clear()
            flags = self.formula.explain(0) | (self.add_undecided(self.side) if is_reached else 0)
            return self.proofs.write(LEAF, self.side if is_reached else opponent(self.side), flags)
        end = self.proofs.end
        self.lemma_count = 0
        record = self._combine_lemmas() if self._stays(0, False) else NO_RECORD
        if record == NO_RECORD:
            self.proofs.end = end
        return record

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def waiting_side(self) -> Int:
        """Where moves are counted, so is a pass, and the count ends every line."""
        return EMPTY if self.counted_side else opponent(self.side)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_standing(self) -> Int:
        """The formula must stay false whoever's turn it is."""
        flags = self.formula.explain(0)
        self.goban.push(PASS, self.goban.to_play())
        flags |= CUT if self.formula.holds(0) else self.formula.explain(0)
        self.goban.undo()
        return flags

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_undecided(self, winner: Int) -> Int:
        if winner != self.side:
            return self.formula.explain(0)
        return self.formula.explain(self.lost) if self.lost else 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def ample(self) -> Int:
        return self.part.ample()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_forbidden(self, move: Int) -> Bool:
        return self.goban.to_play() == self.owner and self.part.benson.pairs.forbidden.has(move)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def key(self) -> Long:
        key: Long = 4 * self.moves_left
        for i in range(self.targets.count):
            if self.goban.colour[self.targets.points[i]] != EMPTY:
                key += self.chain_key(self.targets.points[i])
        return key

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def aim_at(self, first: Int, second: Int) -> cython.void:
        """Make the part a fight for one stone, or for two of a colour."""
        self.part.first, self.part.second = first, second
        self.part.owner = self.goban.colour[first]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def aim_at_link(self, first: Int, second: Int) -> Bool:
        """Do so if two points have stones of one colour that are apart, and say whether they do."""
        colour = self.goban.colour[first]
        if colour == EMPTY or colour != self.goban.colour[second]:
            return False
        self.aim_at(first, second)
        return not self.part.is_joined()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _stays(self, at: Int, value: Bool) -> Bool:
        """Say whether the waiting side can keep a test true, or false, and note the lemmas."""
        kind, first = self.formula.tests[at], self.formula.tests[at + 1]
        second = self.formula.tests[at + 2]
        if kind == NEGATION:
            return self._stays(at + TEST, not value)
        if kind <= ANY_OF:
            one_will_do: Bool = (kind == ANY_OF) == value
            part, count = at + TEST, self.lemma_count
            while part < self.formula.tests[at + 3]:
                if self._stays(part, value) == one_will_do:
                    return one_will_do
                if one_will_do:
                    self.lemma_count = count
                part = self.formula.tests[part + 3]
            return not one_will_do
        if not CONTENT <= kind <= ENOUGH_LIBERTIES or self.formula.holds(at) != value:
            return False
        if kind == JOINED and not value:
            return self._is_cut(first, second)
        if kind == ENOUGH_LIBERTIES and second > 1:
            return value and self.ample() > 0 and self._is_safe(first)
        return (value or kind == CONTENT) and self._is_safe(first)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _is_safe(self, stone: Int) -> Bool:
        if self.goban.colour[stone] != opponent(self.side):
            return False
        for i in range(self.lemma_count):
            if self.subjects[i] == self.goban.head[stone]:
                return True
        self.aim_at(stone, stone)
        return self._note(self.part.judge(), self.goban.head[stone])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _is_cut(self, first: Int, second: Int) -> Bool:
        """This is only a judgement: stones can go a long way round, or be played again."""
        if self.part.link_bound == UNBOUNDED:
            return False
        if not (self.first_stones.has(first) and self.first_stones.has(second)):
            return False
        self.part.first, self.part.second, self.part.owner = first, second, self.side
        record = self.part.judge()
        if record != NO_RECORD:
            self.proofs.data[record + FLAGS] |= CUT
        return self._note(record, PASS)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _note(self, leaf: Int, subject: Int) -> Bool:
        if leaf == NO_RECORD or self.proofs.data[leaf + WINNER] == self.side:
            return False
        self.lemmas[self.lemma_count], self.subjects[self.lemma_count] = leaf, subject
        self.lemma_count += 1
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _combine_lemmas(self) -> Int:
        """Return one leaf for them all, unless an answer in one's miai could spoil another."""
        if self.lemma_count == 1:
            return self.lemmas[0]
        empties: Int = 0
        flags: Int = 0
        escape: Int = 0
        self.lens.clear()
        for i in range(self.lemma_count):
            leaf = self.lemmas[i]
            for at in range(2 * self.proofs.data[leaf + WEIGHT] - 2):
                self.lens.add(self.proofs.data[leaf + HEADER + at])
        pairs = self.lens.empties.count // 2
        for i in range(self.lemma_count):
            leaf = self.lemmas[i]
            self.proofs.back_up(leaf, PASS)
            empties += self.proofs.data[leaf + CHAINS_AT] - HEADER
            flags |= self.proofs.data[leaf + FLAGS]
            escape = escape or self.proofs.data[leaf + ESCAPE]
        if pairs and empties > self.lens.empties.count:
            return NO_RECORD
        record = self.proofs.write(LEAF, opponent(self.side), flags)
        self.proofs.data[record + WEIGHT] += pairs
        self.proofs.data[record + ESCAPE] = escape
        return record
