"""A fight for life as the network sees it: every point near the group, stones and all."""

import cython

if not cython.compiled:
    from ..arrays import PointSet, ints
    from ..board.chains import AMPLE, EMPTY, NOWHERE, PASS, opponent
    from ..board.goban import Goban
    from ..network.network import Network
    from ..scalars import Bool, Int, Ints
    from .life import LifeGoal
    from .race import Race

REACH = cython.declare(cython.const[Int], 3)  # moves from the group
MOST_NODES = cython.declare(cython.const[Int], 128)
MOST_LINES = cython.declare(cython.const[Int], 800)  # so that a dense graph takes no longer

# Where each family of features starts. Those before R_PLACE are of the whole position.
R_THREATS = cython.declare(cython.const[Int], 8)
R_PASS = cython.declare(cython.const[Int], 16)
R_OWNER_WINS = cython.declare(cython.const[Int], 19)
R_LEAD = cython.declare(cython.const[Int], 32)
R_SHARED = cython.declare(cython.const[Int], 48)
R_ATTACKER_WINS = cython.declare(cython.const[Int], 59)
R_PLACE = cython.declare(cython.const[Int], 64)
R_SIDES = cython.declare(cython.const[Int], 96)
R_BEYOND = cython.declare(cython.const[Int], 288)
R_CORNERS = cython.declare(cython.const[Int], 336)
R_CHAIN = cython.declare(cython.const[Int], 528)
R_OWNER_PLAYS = cython.declare(cython.const[Int], 672)
R_ATTACKER_PLAYS = cython.declare(cython.const[Int], 712)
R_KO = cython.declare(cython.const[Int], 752)
ROOM_FEATURES = cython.declare(cython.const[Int], 753)


@cython.final
@cython.cclass
class LifeFeatures:
    goban: Goban
    life: LifeGoal
    network: Network
    race: Race
    points: PointSet
    steps: Ints
    main: PointSet  # the heads of the targets' chains
    second: PointSet

    def __init__(self, life: LifeGoal, network: Network) -> None:
        self.goban, self.life, self.network = life.goban, life, network
        size = self.goban.points
        self.points, self.main, self.second = PointSet(size), PointSet(size), PointSet(size)
        self.steps, self.race = ints(size), Race(self.goban)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def describe(self, may_pass: Bool, must_live: Bool, threats: Int, only: Int) -> cython.void:
        """`only` is the one target to look at, or NOWHERE."""
        mover = self.goban.to_play()
        lines: Int = 0
        self._spread(only)
        self.network.note(2 * must_live + may_pass)
        self.network.note(R_THREATS + max(-2, min(threats, 2)))
        self._describe_race()
        self.network.close_whole()
        if may_pass:
            self.network.note(R_PASS)
            self.network.add(PASS, True)
        for i in range(min(self.points.count, MOST_NODES - 1)):
            point = self.points.points[i]
            lines += self.goban.starts[point + 1] - self.goban.starts[point]
            if lines > MOST_LINES:
                break
            self._describe_surroundings(point)
            is_move: Bool = False
            if self.goban.colour[point] == EMPTY:
                self.network.note(R_OWNER_PLAYS + self.goban.prospect(point, self.life.owner))
                attacker = opponent(self.life.owner)
                self.network.note(R_ATTACKER_PLAYS + self.goban.prospect(point, attacker))
                is_move = not self.goban.is_futile(point, mover)
                if point == self.goban.ko():
                    self.network.note(R_KO)
                    is_move = threats > 0
            else:
                head = self.goban.head[point]
                role: Int = 2 if self.main.has(head) else self.goban.colour[head] == self.life.owner
                shape = 6 * (min(self.goban.liberties[head], 8) - 1) + min(self.goban.size[head], 6)
                self.network.note(R_CHAIN + 48 * role + shape - 1)
            self.network.add(point, is_move)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _describe_race(self) -> cython.void:
        if self.race.count(self.main.points[0]):
            head, rival = self.race.heads[0], self.race.heads[1]
            lead = self.goban.liberties[head] - self.goban.liberties[rival]
            self.network.note(R_LEAD + max(-10, min(lead, 10)))
            self.network.note(R_SHARED + min(self.race.shared, 7))
            self.network.note(R_OWNER_WINS + max(-2, min(self.race.margin(0), 2)))
            self.network.note(R_ATTACKER_WINS + max(-3, min(self.race.margin(1), 3)))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _spread(self, only: Int) -> cython.void:
        """The owner's stones are no step, and others' one or two. Safe stones and exits stop it."""
        self.points.clear()
        self.main.clear()
        for i in range(self.life.targets.count):
            stone = self.life.targets.points[i]
            if self.life.stands(stone) and only in (stone, NOWHERE):
                self.main.add(self.goban.head[stone])
                self._reach(stone, 0)
        for level in range(REACH):
            done: Int = 0
            while done < self.points.count:
                point = self.points.points[done]
                done += 1
                is_out: Bool = level > 1 and self.life.exits.has(point)
                if self.steps[point] == level and not is_out:
                    for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
                        self._reach(self.goban.links[i], level)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _reach(self, point: Int, steps: Int) -> cython.void:
        if self.goban.colour[point] == EMPTY:
            if self.points.add(point):
                self.steps[point] = steps + 1
        elif self.goban.count_liberties(point) < AMPLE:
            if self.goban.colour[point] != self.life.owner:
                steps += 1 + (self.goban.count_liberties(point) > 4)
                steps -= self.goban.count_liberties(point) <= 2
            while steps <= REACH and self.points.add(point):
                self.steps[point] = steps
                point = self.goban.next[point]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _describe_surroundings(self, point: Int) -> cython.void:
        """Count what is beside a point, and at its corners: those that share two neighbours."""
        sides: Int = 0
        corners: Int = 0
        safe: Int = 0
        unseen: Int = 0
        self.second.clear()
        for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
            other = self.goban.links[i]
            sides += self._tally_mark(other)
            if not self.points.has(other):
                if self.goban.colour[other] == self.life.owner:
                    safe = 1 + (self.goban.count_liberties(other) >= AMPLE)
                unseen += self.goban.colour[other] == EMPTY
            start = self.goban.starts[other]
            for j in range(start, min(self.goban.starts[other + 1], start + 8)):
                if self.goban.links[j] != point and not self.second.add(self.goban.links[j]):
                    corners += self._tally_mark(self.goban.links[j])
        degree = min(self.goban.starts[point + 1] - self.goban.starts[point], 5)
        is_stone: Bool = self.goban.colour[point] != EMPTY
        kind: Int = 2 * is_stone + (
            self.goban.colour[point] == self.life.owner if is_stone else self.life.exits.has(point)
        )
        self.network.note(R_PLACE + 8 * kind + self.steps[point])
        self.network.note(R_SIDES + 64 * max(kind - 1, 0) + self._counted(sides))
        self.network.note(R_CORNERS + 64 * max(kind - 1, 0) + self._counted(corners))
        self.network.note(R_BEYOND + 12 * max(degree - 2, 0) + 4 * safe + min(unseen, 3))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _tally_mark(self, point: Int) -> Int:
        """One number holds three counts: the owner's stones, the attacker's, and his safe ones."""
        if self.goban.colour[point] == EMPTY:
            return 0
        if self.goban.colour[point] == self.life.owner:
            return 1
        return 1 << (20 if self.goban.count_liberties(point) >= AMPLE else 10)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _counted(self, tally: Int) -> Int:
        return min(tally & 1023, 3) + 4 * min(tally >> 10 & 1023, 3) + 16 * (tally >> 20 & 3)
