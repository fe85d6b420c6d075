"""The root of a search: its goal, and the records that apply there."""

from collections.abc import Callable, Sequence

import cython

if not cython.compiled:
    from ..arrays import PointSet, ints
    from ..board.chains import EMPTY, NOWHERE, PASS, opponent
    from ..board.goban import Goban
    from ..scalars import Bool, Int, Ints, Real
    from .fight import UNBOUNDED, Fight
    from .goal import Goal
    from .lens import Lens
    from .records import (
        BRANCHES_AT,
        END_AT,
        KIND,
        LEAF,
        MOVE,
        MOVER,
        NO_RECORD,
        PRUNED,
        SUM,
        Proofs,
    )
    from .renaming import relabel
    from .stated import StatedGoal
    from .table import RecordTable


@cython.cclass
class Root:
    goban: Goban
    lens: Lens
    proofs: Proofs
    fight: Fight
    stated: StatedGoal
    goal: Goal  # one of those two
    table: RecordTable
    touched: PointSet  # every point that was played on, or that the goal looked at
    plays: Ints  # how often each of them was played on
    mover: Int
    is_under_way: Bool  # the question has been searched since it was posed

    def __init__(self, goban: Goban) -> None:
        self.goban = goban
        self.lens = Lens(goban)
        self.proofs = Proofs(self.lens)
        self.fight = Fight(self.proofs)
        self.table = RecordTable(self.fight)
        self.touched, self.plays = PointSet(goban.points), ints(goban.points)
        self.stated = StatedGoal(self.fight, self.touched)
        self.goal = self.fight

    def pose(self, first: Int, second: Int, owner: Int, mover: Int) -> int:
        """Begin a question. Return how many moves apart the two stones are."""
        self.fight.first, self.fight.second, self.fight.owner = first, second, owner
        self._begin(self.fight, mover, [first, second])
        is_apart = self.fight.taken() == NOWHERE and not self.fight.is_joined()
        return self.fight.measure() if is_apart else 0

    def state(self, tests: Ints, facts: Ints, call: Callable[[int], tuple[Ints, int]]) -> None:
        """Give the formula for `pose_stated`."""
        self.stated.formula.state(tests, facts, call)

    def pose_stated(self, side: Int, targets: list[int], moves: Int, owner: Int, mover: Int) -> int:
        """As `pose`, for a side that must make the formula hold, in so many moves or UNBOUNDED."""
        self._begin(self.stated, mover, targets)
        return self.stated.begin(side, owner, targets, moves)

    def resume(self, mover: Int) -> None:
        """Ask the last question of another position, with all that its searches have proved."""
        self.mover = mover

    def set_life_goal(
        self,
        owner: Int,
        targets: Sequence[int],
        safe: Sequence[int],
        exits: Sequence[int],
        must_live: Bool,
        needs_all: Bool,
    ) -> None:
        """Make the next questions about the life of any targets, or, with none, about tactics."""
        self.fight.is_life, self.fight.must_live = bool(targets), must_live
        self.fight.life.owner, self.fight.life.needs_all = owner, needs_all
        self.fight.life.lay(targets, safe, exits)

    def set_part(self, divider: Sequence[int], apart: Sequence[int], is_barren: Bool) -> None:
        """Make the next questions about what is left of a chain's room without some points."""
        self.fight.life.divider.assign(divider)
        self.fight.life.apart.assign(apart)
        self.fight.life.is_barren, self.lens.lasting = is_barren, divider[0]

    def add_up(self, stone: Int, parts: Sequence[tuple[Ints, Sequence[int]]]) -> bytes:
        """Return the sum of proofs about a chain's room, each given with the liberties that it
        must keep to itself. The first is the one that may have an eye."""
        point: Int
        record: Int
        self.proofs.clear()
        records = []
        for data, liberties in parts:
            self.lens.clear()
            self.proofs.back_up(record := self.proofs.adopt(data), PASS)
            for point in liberties:
                self.lens.add(point)
            records.append(self.proofs.rewrite(record))
        self.lens.clear()
        self.lens.require(stone, 1)
        for record in records:
            self.proofs.back_up(record, PASS)
        total = self.proofs.write(SUM, opponent(self.goban.colour[stone]), 0)
        for record in records:
            self.proofs.add_branch(PASS, record)
        return self.extract(total)

    def forbid(self, points: Sequence[int]) -> None:
        """Keep the owner from playing on these points, from the next question on."""
        self.fight.benson.pairs.forbidden.assign(points)

    def bound(self, attack: Int, defence: Int, link: Int, cut: Int) -> None:
        self.fight.attack_bound, self.fight.defence_bound = attack, defence
        self.fight.link_bound, self.fight.cut_bound = link, cut
        self.table.bounds_since = self.proofs.end

    def extract(self, record: Int) -> bytes:
        return relabel(self.proofs.data, record, None, False)

    def guess(self, winner: Int, move: Int, points: Sequence[int] = (), share: Real = 0) -> int:
        """Write a record that proves nothing. Its lens is some points, and what the search has
        looked at, but for moves that it played less than a share as often as its favourite."""
        point: Int
        head: Int
        ply: Int = self.goban.ply
        self._give_turn(self.mover)
        self.lens.clear()
        most: Int = 0
        for point in [*points, move] if move >= 0 else points:
            self.lens.add(point)
        for point in self.touched.members():
            most = max(most, self.plays[point])
        for point in self.touched.members():
            if not 0 < self.plays[point] < share * most:
                self.lens.add(point)
                for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
                    if not self.plays[point] or self.goban.colour[self.goban.links[i]] != EMPTY:
                        self.lens.add(self.goban.links[i])
        for head in self.lens.heads.members():
            self.lens.require(head, min(self.goban.liberties[head], 5))
        record = self.proofs.write(LEAF, winner, PRUNED)
        if winner == self.mover:
            leaf = record
            record = self.proofs.write(MOVE, winner, PRUNED)
            self.proofs.add_branch(move, leaf)
            self.proofs.data[leaf + MOVER] = EMPTY  # so that it never applies
        self.goban.rewind(ply)
        return record

    def find(self, data: Ints, record: Int, mover: Int, depth: Int) -> int:
        """Return the record, or one up to `depth` moves below it, that applies here, if any."""
        ply: Int = self.goban.ply
        self._give_turn(mover)
        found = self._find(data, record, depth)
        self.goban.rewind(ply)
        return found

    def lens_of(self, data: Ints, record: Int) -> list[int]:
        """Return the points of a record's lens, with enough of each chain's liberties named."""
        ply: Int = self.goban.ply
        self._give_turn(self.goban.to_play())
        self.lens.clear()
        own, self.proofs.data = self.proofs.data, data
        self.proofs.back_up(record, PASS)
        self.proofs.data = own
        for i in range(self.lens.heads.count):
            if self.lens.need[self.lens.heads.points[i]] > self.goban.points:
                self.lens.need[self.lens.heads.points[i]] = 1  # it is assumed safe
        self.lens.name_liberties(0)
        self.goban.rewind(ply)
        return self.lens.points()

    def _begin(self, goal: Goal, mover: Int, targets: list[int]) -> None:
        self.goal = self.table.goal = goal
        self.mover, self.is_under_way = mover, False
        self.proofs.clear()
        for i in range(self.touched.count):
            self.plays[self.touched.points[i]] = 0
        self.touched.assign(targets)
        self.table.clear()
        self.bound(UNBOUNDED, UNBOUNDED, UNBOUNDED, UNBOUNDED)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _give_turn(self, mover: Int) -> cython.void:
        if self.fight.is_life:
            self.goban.make_safe(self.fight.life.safe)
        if self.goban.to_play() != mover:
            self.goban.push(PASS, opponent(mover))

    @cython.cfunc
    def _find(self, data: Ints, record: Int, depth: Int) -> Int:
        if data[record + MOVER] == self.goban.to_play() and self.fight.applies(data, record):
            return record
        if depth and data[record + KIND] != SUM:
            for at in range(record + data[record + BRANCHES_AT], record + data[record + END_AT], 2):
                if found := self._find(data, data[at + 1], depth - 1):
                    return found
        return NO_RECORD
