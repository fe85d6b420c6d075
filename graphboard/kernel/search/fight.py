"""The fights for a capture, a connection and life, and when each is over.

The owner of one or two stones fights to have them in one chain that can't be captured. While
they are apart, he must act and the opponent may wait. Once they are one chain it is the other
way round. A fight for one stone is thus a capture, and a fight for two is a connection.
A fight for life has several stones, any of which will do, and ends as `life.py` says. If all
are needed, `joint.py` says.
"""

import cython

if not cython.compiled:
    from ..board.benson import Benson
    from ..board.chains import AMPLE, EMPTY, NOWHERE, opponent
    from ..board.distances import FAR, Spread
    from ..scalars import Bool, Int, Ints, Long
    from .goal import Goal
    from .joint import JointLife
    from .life import LifeGoal
    from .records import (
        CUT,
        ESCAPE,
        LEAF,
        NO_RECORD,
        PART,
        WAITS,
        WEIGHT,
        WINNER,
        Proofs,
        lists,
        meets,
    )

UNBOUNDED = cython.declare(cython.const[Int], -1)
HORIZON = cython.declare(cython.const[Int], 9)  # no route is followed for more moves


@cython.final
@cython.cclass
class Fight(Goal):
    first: Int
    second: Int

    # Landman's bounds. With more liberties than these, the chain counts as having escaped.
    attack_bound: Int  # when the attacker is to move
    defence_bound: Int
    # With a longer route between them than these, the stones are judged to be cut.
    link_bound: Int  # when the owner is to move
    cut_bound: Int

    life: LifeGoal
    benson: Benson
    joint: JointLife
    from_first: Spread
    from_second: Spread
    route: Int  # moves to connect, as `measure` left it

    def __init__(self, proofs: Proofs) -> None:
        super().__init__(proofs)
        self.life = LifeGoal(self.lens)
        self.benson = Benson(self.goban)
        self.joint = JointLife(self.benson, self.life.targets)
        self.from_first = Spread(self.goban)
        self.from_second = Spread(self.goban)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_joined(self) -> Bool:
        return self.is_life or self.goban.head[self.first] == self.goban.head[self.second]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def stone(self, which: Int) -> Int:
        """Return the first or the second of the stones that are fought over."""
        if self.is_life:
            return self.life.survivor()
        return self.second if which else self.first

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def taken(self) -> Int:
        """Return one of the stones if it has been captured, or NOWHERE."""
        if self.is_life:
            return self.first if self.life.survivor() == NOWHERE else NOWHERE
        if self.goban.colour[self.first] != self.owner:
            return self.first
        return self.second if self.goban.colour[self.second] != self.owner else NOWHERE

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def awaits_recapture(self) -> Bool:
        return self.taken() != NOWHERE

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def key(self) -> Long:
        key = self.chain_key(self.stone(0)) + self.chain_key(self.stone(1))
        return key + self.life.replay_key()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def applies(self, data: Ints, record: Int) -> Bool:
        """A proof of death says nothing of a target that had gone when it was made."""
        if not meets(self.goban, data, record):
            return False
        for i in range(self.life.targets.count if data[record + WINNER] != self.life.owner else 0):
            stone = self.life.targets.points[i]
            if self.life.stands(stone) and not lists(self.goban, data, record, stone):
                return False
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def waiting_side(self) -> Int:
        if self.life.divider.count:
            return EMPTY
        if self.must_live:
            return opponent(self.owner)
        return self.owner if self.taken() == NOWHERE and self.is_joined() else opponent(self.owner)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def bound(self) -> Int:
        """Return the bound on liberties, or on the route, that applies with this side to move."""
        if self.goban.to_play() == self.owner:
            return self.defence_bound if self.is_joined() else self.link_bound
        return self.attack_bound if self.is_joined() else self.cut_bound

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def ample(self) -> Int:
        return AMPLE if self.is_life else self.attack_bound + 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def judge(self) -> Int:
        self.lens.clear()
        if self.is_life:
            return self._judge_all() if self.life.needs_all else self._judge_group()
        if self.taken() != NOWHERE:
            if self._is_captured(self.taken()):
                return self.proofs.write(LEAF, opponent(self.owner), 0)
            return NO_RECORD
        bound = self.bound()
        if self.is_joined():
            if bound == UNBOUNDED:
                return self._judge_life(self.first)
            if self.goban.count_liberties(self.first) <= bound:
                return NO_RECORD
            self.lens.require(self.first, bound + 1)
            record = self.proofs.write(LEAF, self.owner, 0)
            self.proofs.data[record + ESCAPE] = bound + 1
            return record
        if bound == UNBOUNDED or self.measure() <= bound:
            return NO_RECORD
        self._add_routes()
        return self.proofs.write(LEAF, opponent(self.owner), CUT)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_standing(self) -> Int:
        if self.taken() != NOWHERE:
            self.lens.add(self.taken())
        elif self.must_live:
            if not self.life.needs_all and self.life.add_room():
                return WAITS
            self.lens.close(self.stone(0))
            return WAITS | CUT
        elif self.is_joined():
            self.lens.require(self.stone(0), 1)
        elif self.goban.count_liberties(self.first) <= self.goban.count_liberties(self.second):
            self.lens.close(self.first)
        else:
            self.lens.close(self.second)
        return WAITS if self.is_life else 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def measure(self) -> Int:
        """Find how many moves the owner needs to connect, if the opponent stands by."""
        bound = self.bound()
        limit = HORIZON if bound == UNBOUNDED else min(bound + 1, HORIZON)
        self.from_first.units.clear()
        self.from_first.start(self.first, 0)
        self.from_first.run(self.owner, limit)
        self.route = self.from_first.to(self.goban.head[self.second])
        self.from_second.units.clear()
        if self.route != FAR:
            self.from_second.start(self.second, 0)
            self.from_second.run(self.owner, min(self.route + 1, limit))
        return self.route

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def detour(self, unit: Int) -> Int:
        """Return how much longer than the best a route through a point or chain would be."""
        through = self.from_first.to(unit) + self.from_second.to(unit)
        return through - self.from_first.cost(unit, self.owner) - self.route

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _judge_group(self) -> Int:
        for i in range(self.life.targets.count):
            stone = self.life.targets.points[i]
            if not self.life.stands(stone):
                continue
            if self.goban.count_liberties(stone) >= AMPLE:
                self.lens.require(stone, AMPLE)
                return self._leaf(self.owner, 0)
            if self.life.is_out(stone):
                return self.proofs.write(LEAF, self.owner, CUT)
            record = self._judge_life(stone)
            if record != NO_RECORD:
                return record
        if self.life.is_dead():
            return self._leaf(opponent(self.owner), self.life.pairs.points.count // 2)
        return NO_RECORD

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _judge_all(self) -> Int:
        """Only the owner's win is proved."""
        if self.taken() != NOWHERE:
            for i in range(self.life.targets.count):
                self.lens.add(self.life.targets.points[i])
            return self.proofs.write(LEAF, opponent(self.owner), CUT)
        if not self.joint.all_live():
            return NO_RECORD
        self.joint.explain(self.lens)
        return self._leaf(self.owner, self.joint.miai_points.count // 2)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _leaf(self, winner: Int, pairs: Int) -> Int:
        record = self.proofs.write(LEAF, winner, PART if self.life.divider.count else 0)
        self.proofs.data[record + WEIGHT] += pairs
        if self.lens.trusts_a_chain(AMPLE):
            self.proofs.data[record + ESCAPE] = AMPLE
        return record

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _judge_life(self, stone: Int) -> Int:
        if not (self.benson.is_pass_alive(stone) or self.benson.lives_by_miai(stone)):
            return NO_RECORD
        self.benson.find_support()
        for i in range(self.benson.miai_points.count):
            self.lens.add(self.benson.miai_points.points[i])
        for i in range(self.benson.support.count):
            self.lens.add(self.benson.support.points[i])
        if self.benson.safe_chain != NOWHERE:
            self.lens.require(self.benson.safe_chain, AMPLE)
        return self._leaf(self.owner, self.benson.miai_points.count // 2)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _is_captured(self, point: Int) -> Bool:
        """A stone is captured unless its owner can take straight back on its point."""
        self.lens.add(point)
        if self.goban.colour[point] != EMPTY or self.goban.to_play() != self.owner:
            return True
        for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
            if self.goban.colour[self.goban.links[i]] == EMPTY:
                self.lens.add(self.goban.links[i])  # more than one stone was taken
                return True
        for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
            other = self.goban.links[i]
            if self.goban.colour[other] == self.owner:
                self.lens.add(other)
            elif self.goban.count_liberties(other) == 1:
                return False
            else:
                self.lens.require(other, 2)
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _add_routes(self) -> cython.void:
        """Add the best routes, if one more move of the owner's would bring them within bounds."""
        self.lens.add(self.first)
        self.lens.add(self.second)
        for i in range(self.from_second.units.count):
            unit = self.from_second.units.points[i]
            if self.detour(unit) == 0:
                if self.goban.colour[unit] == opponent(self.owner):
                    self.lens.require(unit, self.goban.liberties[unit])
                else:
                    self.lens.add(unit)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_forbidden(self, move: Int) -> Bool:
        is_owners: Bool = self.goban.to_play() == self.owner
        return self.life.apart.has(move) or (is_owners and self.benson.pairs.forbidden.has(move))
