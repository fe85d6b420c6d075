"""Which moves a search tries first, and who it expects to win: learnt from its own proofs.

In tactics the network's nodes are the moves near the fight, each described by its point and the
units next to it. A fight for life has a deeper network, which sees all the `LifeFeatures`.
No proof depends on either for its truth.
"""

from itertools import accumulate

import cython

if not cython.compiled:
    from ..arrays import PointSet, ints, longs, packed
    from ..board.chains import EMPTY, NOWHERE, PASS, opponent
    from ..board.distances import FAR, Spread
    from ..board.goban import Goban
    from ..network.network import LANE, Network, Shape
    from ..scalars import Bool, Int, Ints, Long, Longs
    from .fight import UNBOUNDED, Fight
    from .life_features import MOST_NODES, ROOM_FEATURES, LifeFeatures

MAX_MOVES = cython.declare(cython.const[Int], 96)

# Where each family of features starts.
F_POINT = cython.declare(cython.const[Int], 0)
F_NEXT_POINT = cython.declare(cython.const[Int], 480)
F_NEXT_CHAIN = cython.declare(cython.const[Int], 960)
F_IF_PLAYED = cython.declare(cython.const[Int], 1104)
F_IF_LEFT = cython.declare(cython.const[Int], 1136)
F_RECENT = cython.declare(cython.const[Int], 1168)
F_ROUTE = cython.declare(cython.const[Int], 1184)
F_PASS = cython.declare(cython.const[Int], 1248)
F_LIBERTIES = cython.declare(cython.const[Int], 1249)
F_GAP = cython.declare(cython.const[Int], 1289)
F_TURN = cython.declare(cython.const[Int], 1329)
FEATURES = cython.declare(cython.const[Int], 1337)

# There is a network for each side of a capture and of a connection, and then of a fight for life.
TACTICAL = cython.declare(cython.const[Int], 4)
TACTICAL_DEPTH = cython.declare(cython.const[Int], 1)
LIFE_DEPTH = cython.declare(cython.const[Int], 6)


def tactical_networks() -> int:
    return TACTICAL


def policy_shapes() -> list[Shape]:
    return [Shape(FEATURES, TACTICAL_DEPTH)] * TACTICAL + [Shape(ROOM_FEATURES, LIFE_DEPTH)] * 2


@cython.final
@cython.cclass
class Policy:
    goban: Goban
    fight: Fight
    network: Network
    features: LifeFeatures
    focus: Spread
    number: Int  # of the network in use
    first_rows: Ints  # of each one's weights
    apart: Bool

    described: Longs  # the turn for which a point's description was made
    descriptions: Ints
    turn: Long
    beside: PointSet  # the units next to the chains that are fought over
    near_last: PointSet

    def __init__(self, fight: Fight, weights: bytes) -> None:
        self.goban = fight.goban
        self.fight = fight
        rows = [shape.rows for shape in policy_shapes()]
        if len(weights) != LANE * sum(rows):
            raise ValueError("the weights are for another network")
        self.first_rows = packed("i", accumulate(rows, initial=0))
        self.network = Network(self.goban, weights, MOST_NODES, policy_shapes()[0])
        self.features = LifeFeatures(fight.life, self.network)
        self.focus = Spread(self.goban)
        self.described = longs(self.goban.points)
        self.descriptions = ints(self.goban.points)
        self.turn = 0
        self.beside = PointSet(self.goban.points)
        self.near_last = PointSet(self.goban.points)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def describe(self, may_pass: Bool, threats: Int) -> cython.void:
        """Show the position to the network. `threats` are the mover's, or minus the other's."""
        mover = self.goban.to_play()
        self.apart = not self.fight.is_joined()
        self.number = TACTICAL * self.fight.is_life + 2 * self.apart + (mover == self.fight.owner)
        self.network.begin()
        if self.fight.is_life:
            is_open: Bool = self.fight.life.needs_all and not self.fight.joint.all_live()
            only: Int = self.fight.joint.focus if is_open else NOWHERE
            self.features.describe(may_pass, self.fight.must_live, threats, only)
            return
        self.turn += 1
        reach = self._find_focus()
        self._describe_position(may_pass)
        if may_pass:
            self.network.note(F_PASS)
            self.network.add(PASS, True)
        for i in range(self.focus.units.count):
            point = self.focus.units.points[i]
            if (
                self.goban.colour[point] == EMPTY
                and self.network.count < MAX_MOVES
                and (reach or self.beside.has(point))
                and (threats > 0 or point != self.goban.ko())
                and not self.goban.is_futile(point, mover)
            ):
                self._describe_move(point, mover)
                self.network.add(point, True)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def rate(self) -> cython.void:
        """Give odds to the moves of the position that was described."""
        row = self.first_rows[self.number]
        if self.number < TACTICAL:
            self.network.evaluate(row, FEATURES, TACTICAL_DEPTH)
        else:
            self.network.evaluate(row, ROOM_FEATURES, LIFE_DEPTH)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _find_focus(self) -> Int:
        """Find the points near the fight. Return 0 if only taking a liberty can be in time."""
        self.focus.units.clear()
        self.beside.clear()
        self._mark_beside(self.fight.first)
        if self.apart:
            self._mark_beside(self.fight.second)
            if self.fight.bound() == UNBOUNDED:
                self.fight.measure()
            for i in range(self.fight.from_second.units.count):
                unit = self.fight.from_second.units.points[i]
                detour = self.fight.detour(unit)
                if self.goban.colour[unit] == EMPTY:
                    if detour <= 1:
                        self.focus.start(unit, 1 + detour)
                elif detour <= 1 and self.goban.liberties[unit] <= 4:
                    self.focus.start(unit, detour or self.goban.liberties[unit] > 2)
            if self.fight.route == FAR:
                self.focus.start(self.fight.first, 0)
                self.focus.start(self.fight.second, 0)
            self.focus.run(EMPTY, 2)
            return 2
        liberties = self.goban.count_liberties(self.fight.first)
        attacks: Bool = self.goban.to_play() != self.fight.owner
        hurries: Bool = liberties == 1 or (
            attacks and UNBOUNDED < self.fight.defence_bound < liberties
        )
        self.focus.start(self.fight.first, 0)
        self.focus.run(EMPTY, 1 if hurries else 2)
        return not (hurries and attacks)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _mark_beside(self, stone: Int) -> cython.void:
        for _ in range(self.goban.size[self.goban.head[stone]]):
            for i in range(self.goban.starts[stone], self.goban.starts[stone + 1]):
                self.beside.add(self.focus.unit(self.goban.links[i]))
            stone = self.goban.next[stone]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _describe_position(self, may_pass: Bool) -> cython.void:
        bound = self.fight.bound()
        liberties = min(
            self.goban.count_liberties(self.fight.first),
            self.goban.count_liberties(self.fight.second),
        )
        level = 4 if bound == UNBOUNDED else max(0, min(self.fight.attack_bound - 2, 3))
        self.network.note(F_LIBERTIES + 8 * level + min(liberties, 8) - 1)
        gap = self.fight.route if self.apart else liberties
        self.network.note(
            F_GAP + 8 * (4 if bound == UNBOUNDED else min(bound - gap, 3)) + min(gap, 8) - 1
        )
        last = self.goban.last_move()
        self.network.note(F_TURN + 4 * may_pass + 2 * (last == PASS) + (self.goban.ko() != NOWHERE))
        self.network.close_whole()
        self.near_last.clear()
        if last >= 0:
            self.near_last.add(self.focus.unit(last))
            for i in range(self.goban.starts[last], self.goban.starts[last + 1]):
                self.near_last.add(self.focus.unit(self.goban.links[i]))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _describe_move(self, point: Int, mover: Int) -> cython.void:
        self.network.note(F_POINT + self._description(point, mover))
        recent: Int = 4 * self.near_last.has(point)
        self.goban.seen.clear()
        for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
            unit = self.focus.unit(self.goban.links[i])
            if self.goban.links[i] == self.goban.move_before_last():
                recent |= 8
            if self.goban.seen.add(unit) and self.goban.seen.count <= 8:
                if self.goban.colour[unit] == EMPTY:
                    recent |= self.near_last.has(unit)
                    self.network.note(F_NEXT_POINT + self._description(unit, mover))
                else:
                    recent |= 2 * self.near_last.has(unit)
                    self.network.note(F_NEXT_CHAIN + self._describe_chain(unit, mover))
        self.network.note(F_RECENT + recent)
        self.network.note(F_IF_PLAYED + self._outcome(point, mover))
        self.network.note(F_IF_LEFT + self._outcome(point, opponent(mover)))
        if self.apart:
            near = min(self.fight.from_first.to(point), self.fight.from_second.to(point), 4)
            far = min(max(self.fight.from_first.to(point), self.fight.from_second.to(point)), 4)
            detour = max(0, min(self.fight.detour(point), 3))
            self.network.note(F_ROUTE + 16 * (near - 1) + 4 * (far - 1) + detour)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _description(self, point: Int, mover: Int) -> Int:
        """Describe an empty point by what is next to it, and by how near the fight it is."""
        if self.described[point] != self.turn:
            own: Int = 0
            enemy: Int = 0
            for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
                own += self.goban.colour[self.goban.links[i]] == mover
                enemy += self.goban.colour[self.goban.links[i]] == opponent(mover)
            empty = self.goban.starts[point + 1] - self.goban.starts[point] - own - enemy
            nearness = self.fight.detour(point) if self.apart else self.focus.to(point) - 1
            place = 2 * max(0, min(nearness, 2)) + self.beside.has(point)
            self.descriptions[point] = (
                80 * place + 20 * min(own, 3) + 5 * min(enemy, 3) + min(empty, 4)
            )
            self.described[point] = self.turn
        return self.descriptions[point]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _describe_chain(self, head: Int, mover: Int) -> Int:
        role: Int = 3
        if head == self.goban.head[self.fight.first] or head == self.goban.head[self.fight.second]:
            role = 0
        elif self.fight.detour(head) == 0 if self.apart else self.beside.has(head):
            role = 1
        elif self.beside.has(head) or self.focus.to(head) <= 1:
            role = 2
        shape = 3 * (min(self.goban.liberties[head], 6) - 1) + min(self.goban.size[head], 3) - 1
        return 36 * role + 18 * (self.goban.colour[head] == mover) + shape

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _outcome(self, point: Int, colour: Int) -> Int:
        """Describe a move by what it captures and, roughly, its liberties. `seen` is next to it."""
        liberties: Int = 0
        captures: Int = 0
        friend: Int = NOWHERE
        for i in range(self.goban.seen.count):
            unit = self.goban.seen.points[i]
            if self.goban.colour[unit] == colour:
                liberties += self.goban.liberties[unit] - 1
                friend = unit
            elif self.goban.colour[unit] != EMPTY and self.goban.liberties[unit] == 1:
                captures += self.goban.size[unit]
        for i in range(self.goban.seen.count):
            unit = self.goban.seen.points[i]
            if self.goban.colour[unit] == EMPTY:
                liberties += friend == NOWHERE or not self.goban.touches(unit, friend)
        return 8 * min(captures, 3) + min(liberties, 7)
