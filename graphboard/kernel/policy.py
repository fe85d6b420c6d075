"""Which moves a search tries first: a small network, learnt from the search's own proofs.

A move is described by a handful of features of its point and of each unit next to it, so one
network serves every board. The features' rows are summed and rectified, all the moves' results
are pooled into a summary of the fight, and each move's sum, its neighbours' results and that
summary give the chance that it is the winning move.

The weights only order moves: no result depends on them for its
truth. The arithmetic is in integers, so that a search repeats on any machine.
"""

from functools import lru_cache
from typing import Any

import cython

if not cython.compiled:
    from math import exp

    from .arrays import PointSet, ints, longs, reals, shorts
    from .fight import UNBOUNDED, Fight
    from .goban import AMPLE, EMPTY, NOWHERE, PASS, Goban, opponent
    from .scalars import Bool, Int, Ints, Long, Longs, Real, Reals, Shorts
    from .spread import FAR, Spread

WIDTH = cython.declare(cython.const[Int], 32)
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
F_EXITS = cython.declare(cython.const[Int], 1337)
F_ROOM = cython.declare(cython.const[Int], 1349)
FEATURES = cython.declare(cython.const[Int], 1381)

# A network's rows: the features', the pooling's, the neighbours', the output's, and the bias.
ROW_POOL = cython.declare(cython.const[Int], 1381)
ROW_NEIGHBOURS = cython.declare(cython.const[Int], 1413)
ROW_OUTPUT = cython.declare(cython.const[Int], 1445)
ROWS = cython.declare(cython.const[Int], 1447)
NETWORKS = cython.declare(cython.const[Int], 6)  # capture, connection and life, for each side


def policy_shape() -> tuple[int, int, int]:
    """Return the number of networks, of features, and of hidden units."""
    return NETWORKS, FEATURES, WIDTH


@cython.final
@cython.cclass
class Policy:
    goban: Goban
    fight: Fight
    weights: Shorts
    focus: Spread
    network: Int
    apart: Bool

    count: Int
    moves: Ints
    chances: Reals
    # The features of the whole position, and then of each move: features[ends[i]:ends[i + 1]].
    features: Ints
    ends: Ints
    end: Int

    described: Longs  # the turn for which a point's description was made
    descriptions: Ints
    turn: Long
    beside: PointSet  # the units next to the chains that are fought over
    near_last: PointSet
    listed: PointSet
    index: Ints  # in `moves`, of each point that is listed
    sums: Shorts
    nearby: Shorts
    hidden: Ints
    pool: Ints
    summary: Ints

    def __init__(self, fight: Fight, weights: bytes) -> None:
        self.goban = fight.goban
        self.fight = fight
        if len(weights) != NETWORKS * ROWS * WIDTH:
            raise ValueError("the weights are for another network")
        self.weights = _widened(weights)
        self.focus = Spread(self.goban)
        self.moves = ints(MAX_MOVES + 1)
        self.chances = reals(MAX_MOVES + 1)
        self.features = ints((MAX_MOVES + 2) * 16)
        self.ends = ints(MAX_MOVES + 3)
        self.described = longs(self.goban.points)
        self.descriptions = ints(self.goban.points)
        self.turn = 0
        self.beside = PointSet(self.goban.points)
        self.near_last = PointSet(self.goban.points)
        self.sums = shorts((MAX_MOVES + 2) * WIDTH)
        self.listed = PointSet(self.goban.points)
        self.index = ints(self.goban.points)
        self.nearby = shorts(WIDTH)
        self.hidden = ints(WIDTH)
        self.pool = ints(WIDTH)
        self.summary = ints(WIDTH)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def propose(self, may_pass: Bool, may_retake: Bool) -> Int:
        """List the moves near the fight in `moves`, with their `chances`. Return their number."""
        mover = self.goban.to_play()
        self.apart = not self.fight.is_joined()
        self.network = 4 * self.fight.is_siege + 2 * self.apart + (mover == self.fight.owner)
        self.count = self.end = 0
        self.listed.clear()
        self.turn += 1
        reach = self._find_focus()
        self._describe_position(may_pass)
        if may_pass:
            self._note(F_PASS)
            self._add_move(PASS)
        for i in range(self.focus.units.count):
            point = self.focus.units.points[i]
            if (
                self.goban.colour[point] == EMPTY
                and self.count < MAX_MOVES
                and (reach or self.beside.has(point))
                and (may_retake or point != self.goban.ko())
                and not self.goban.is_futile(point, mover)
            ):
                self._describe_move(point, mover)
                self._add_move(point)
        self._evaluate()
        return self.count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _find_focus(self) -> Int:
        """Find the points near the fight. Return 0 if only taking a liberty can be in time."""
        self.focus.units.clear()
        self.beside.clear()
        if self.fight.is_siege:
            self._find_room()
            return 2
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
    def _find_room(self) -> cython.void:
        """In a siege, `beside` holds the points that might become eyes."""
        for i in range(self.fight.siege.targets.count):
            if self.goban.colour[self.fight.siege.targets.points[i]] == self.fight.owner:
                self.focus.start(self.fight.siege.targets.points[i], 0)
        self.focus.run(self.fight.owner, 3)
        for i in range(self.focus.units.count):
            point = self.focus.units.points[i]
            is_inner: Bool = self.goban.colour[point] == EMPTY
            for j in range(self.goban.starts[point], self.goban.starts[point + 1]):
                is_inner = is_inner and not self.fight.siege.is_wall(self.goban.links[j])
            if is_inner and not self.fight.siege.exits.has(point):
                self.beside.add(point)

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
            self.goban.count_liberties(self.fight.stone(0)),
            self.goban.count_liberties(self.fight.stone(1)),
        )
        level = 4 if bound == UNBOUNDED else max(0, min(self.fight.attack_bound - 2, 3))
        self._note(F_LIBERTIES + 8 * level + min(liberties, 8) - 1)
        gap = self.fight.route if self.apart else liberties
        self._note(F_GAP + 8 * (4 if bound == UNBOUNDED else min(bound - gap, 3)) + min(gap, 8) - 1)
        last = self.goban.last_move()
        self._note(F_TURN + 4 * may_pass + 2 * (last == PASS) + (self.goban.ko() != NOWHERE))
        if self.fight.is_siege:
            self._note(F_ROOM + 16 * self.fight.must_live + min(self.beside.count, 15))
        self.ends[1] = self.end
        self.near_last.clear()
        if last >= 0:
            self.near_last.add(self.focus.unit(last))
            for i in range(self.goban.starts[last], self.goban.starts[last + 1]):
                self.near_last.add(self.focus.unit(self.goban.links[i]))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _describe_move(self, point: Int, mover: Int) -> cython.void:
        self._note(F_POINT + self._description(point, mover))
        recent: Int = 4 * self.near_last.has(point)
        exits: Int = 0
        self.goban.seen.clear()
        for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
            unit = self.focus.unit(self.goban.links[i])
            if self.goban.links[i] == self.goban.move_before_last():
                recent |= 8
            if self.goban.seen.add(unit) and self.goban.seen.count <= 8:
                if self.goban.colour[unit] == EMPTY:
                    recent |= self.near_last.has(unit)
                    exits += self.fight.siege.exits.has(unit)
                    self._note(F_NEXT_POINT + self._description(unit, mover))
                else:
                    recent |= 2 * self.near_last.has(unit)
                    self._note(F_NEXT_CHAIN + self._describe_chain(unit, mover))
        self._note(F_RECENT + recent)
        self._note(F_IF_PLAYED + self._outcome(point, mover))
        self._note(F_IF_LEFT + self._outcome(point, opponent(mover)))
        if self.fight.is_siege:
            self._note(F_EXITS + 4 * self.fight.siege.exits.has(point) + min(exits, 3))
        if self.apart:
            near = min(self.fight.from_first.to(point), self.fight.from_second.to(point), 4)
            far = min(max(self.fight.from_first.to(point), self.fight.from_second.to(point)), 4)
            detour = max(0, min(self.fight.detour(point), 3))
            self._note(F_ROUTE + 16 * (near - 1) + 4 * (far - 1) + detour)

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
        if self.fight.is_siege:
            is_safe: Bool = self.goban.liberties[head] >= AMPLE
            role = (
                1 if is_safe else 0 if self.focus.to(head) == 0 else 2 + (self.focus.to(head) > 2)
            )
        elif (
            head == self.goban.head[self.fight.first] or head == self.goban.head[self.fight.second]
        ):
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

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _note(self, feature: Int) -> cython.void:
        self.features[self.end] = feature
        self.end += 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _add_move(self, move: Int) -> cython.void:
        self.moves[self.count] = move
        if move != PASS:
            self.listed.add(move)
            self.index[move] = self.count
        self.count += 1
        self.ends[self.count + 1] = self.end

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _evaluate(self) -> cython.void:
        """Rows and sums are in 32nds, and the pooling's weights in 256ths of an eighth."""
        network: Long = self.network * ROWS * WIDTH
        at: Long
        row: Long
        j: Long
        for j in range(WIDTH):
            self.sums[j] = 0
            self.pool[j] = 0
            self.summary[j] = 0
        for group in range(self.count + 1):
            at = group * WIDTH
            for j in range(WIDTH):
                self.sums[at + j] = self.sums[j]
            for i in range(self.ends[group], self.ends[group + 1]):
                row = network + self.features[i] * WIDTH
                for j in range(WIDTH):
                    self.sums[at + j] += self.weights[row + j]
            if group:
                for j in range(WIDTH):
                    self.pool[j] += max(self.sums[at + j], 0)
        for i in range(WIDTH):
            row = network + (ROW_POOL + i) * WIDTH
            pooled = self.pool[i]
            for j in range(WIDTH):
                self.summary[j] += pooled * self.weights[row + j]
        for group in range(self.count):
            self._hear_neighbours(self.moves[group], network)
            at = (group + 1) * WIDTH
            row = network + ROW_OUTPUT * WIDTH
            total: Int = 64 * self.weights[row + WIDTH]
            for j in range(WIDTH):
                context = (self.summary[j] >> 11) + (self.hidden[j] >> 8)
                total += max(self.sums[at + j] + context, 0) * self.weights[row + j]
            odds_against: Real = exp(-total / 1024.0)
            self.chances[group] = 1 / (1 + odds_against)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _hear_neighbours(self, move: Int, network: Long) -> cython.void:
        at: Long
        j: Long
        for j in range(WIDTH):
            self.nearby[j] = 0
            self.hidden[j] = 0
        if move == PASS:
            return
        for i in range(self.goban.starts[move], self.goban.starts[move + 1]):
            if self.listed.has(self.goban.links[i]):
                at = (self.index[self.goban.links[i]] + 1) * WIDTH
                for j in range(WIDTH):
                    self.nearby[j] += max(self.sums[at + j], 0)
        for i in range(WIDTH):
            heard = self.nearby[i]
            if heard:
                at = network + (ROW_NEIGHBOURS + i) * WIDTH
                for j in range(WIDTH):
                    self.hidden[j] += heard * self.weights[at + j]


@lru_cache(maxsize=1)
def _widened(weights: bytes) -> Any:
    """Return signed bytes as shorts. Searches with the same weights share them."""
    result = shorts(len(weights))
    wide: Shorts = result
    for i in range(len(wide)):
        byte: Int = weights[i]
        wide[i] = byte - 256 * (byte > 127)
    return result
