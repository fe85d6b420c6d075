"""When a fight for life is over.

Some stones outside are taken as safe: the goban gives them AMPLE liberties and more. The owner
has lived once one of the targets has two eyes or has joined a safe chain. He has died once each
is captured, or is shut in by safe chains with no room for two eyes. Either side may count on miai.
A target that is captured is gone for good, so its point need not be in a lens.

A fight may be about one *part* of a chain's room, for a sum. The rest is then `apart`.
"""

from collections.abc import Sequence

import cython

if not cython.compiled:
    from ..arrays import PointSet
    from ..board.chains import AMPLE, EMPTY, NOWHERE, opponent
    from ..board.eyes import is_one_eye
    from ..board.goban import Goban
    from ..board.pairs import Pairs
    from ..scalars import Bool, Int, Ints, Long
    from .lens import Lens

MOST_EYE_POINTS = cython.declare(cython.const[Int], 6)  # more eye points than this are not examined
LARGEST_ROOM = cython.declare(cython.const[Int], 60)  # in which a seki is proved


@cython.final
@cython.cclass
class LifeGoal:
    goban: Goban
    lens: Lens
    owner: Int
    targets: PointSet
    replayed: PointSet  # their points that he has played on in this line, the earliest first
    safe: PointSet
    exits: PointSet  # empty points in the open
    needs_all: Bool  # of the targets
    apart: PointSet
    divider: PointSet  # the chain that lies between the parts
    is_barren: Bool  # the part may not have even one eye

    room: PointSet  # all that the owner could ever reach
    walls: PointSet
    eyes: PointSet  # the points of the room that no safe chain touches
    false_eyes: PointSet
    side: PointSet
    pairs: Pairs  # the attacker's. Chains that they link to safe ones are walls too
    may_pair: Bool
    met: PointSet  # the chains that have been tried as walls

    def __init__(self, lens: Lens) -> None:
        self.goban, self.lens = lens.goban, lens
        size = self.goban.points
        self.targets, self.safe, self.exits = PointSet(size), PointSet(size), PointSet(size)
        self.room, self.walls, self.eyes = PointSet(size), PointSet(size), PointSet(size)
        self.false_eyes, self.side, self.replayed = PointSet(size), PointSet(size), PointSet(size)
        self.apart, self.divider, self.is_barren = PointSet(size), PointSet(size), False
        self.pairs, self.met = Pairs(self.goban), PointSet(size)

    def lay(self, targets: Sequence[int], safe: Sequence[int], exits: Sequence[int]) -> None:
        self.targets.assign(targets)
        self.safe.assign(safe)
        self.exits.assign(exits)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def stands(self, target: Int) -> Bool:
        return self.goban.colour[target] == self.owner and not self.replayed.has(target)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def replay_key(self) -> Long:
        """Tell a position from the same one in which some stones are still the targets."""
        key: Long = 0
        for i in range(self.replayed.count):
            if self.goban.colour[self.replayed.points[i]] == self.owner:
                key ^= self.goban.keys[3 * self.replayed.points[i]]
        return key

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def survivor(self) -> Int:
        """Return the first target that is still on the board, or NOWHERE if too few are."""
        for i in range(self.targets.count if self.needs_all else 0):
            if self.goban.colour[self.targets.points[i]] != self.owner:
                return NOWHERE
        for i in range(self.targets.count):
            if self.stands(self.targets.points[i]):
                return self.targets.points[i]
        return NOWHERE

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_wall(self, point: Int) -> Bool:
        if self.goban.colour[point] != opponent(self.owner):
            return False
        head = self.goban.head[point]
        return self.goban.liberties[head] >= AMPLE or self.pairs.linked.has(head)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_out(self, stone: Int) -> Bool:
        """Judge whether a chain has got out into the open. If so, add why to the lens."""
        if self.exits.count == 0 or self.goban.count_liberties(stone) < 4:
            return False
        count: Int = 0
        for i in range(self.goban.find_liberties(stone)):
            count += self.exits.has(self.goban.found.points[i])
        if count < 2:
            return False
        self.lens.require(stone, 4)
        for i in range(self.goban.found.count):
            if self.exits.has(self.goban.found.points[i]):
                self.lens.add(self.goban.found.points[i])
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_dead(self) -> Bool:
        """Say whether no target can live. If so, the lens says why."""
        if not self._are_shut_in(True):
            return False
        # The fewer pairs, the smaller the lens.
        if self.pairs.points.count and not self._are_shut_in(False):
            self._are_shut_in(True)
        for i in range(self.pairs.points.count):
            self.lens.add(self.pairs.points.points[i])
        for i in range(self.pairs.points.count):
            self._note_walls_at(self.pairs.points.points[i])
        for i in range(self.pairs.linked.count):
            self.walls.add(self.pairs.linked.points[i])
        for i in range(self.walls.count):
            head = self.walls.points[i]
            self.lens.require(head, 2 if self.pairs.linked.has(head) else AMPLE)
        for i in range(self.targets.count):
            if self.stands(self.targets.points[i]) or self.divider.count:
                self.lens.add(self.targets.points[i])
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _are_shut_in(self, may_pair: Bool) -> Bool:
        self.may_pair = may_pair
        self.pairs.clear()
        self.met.clear()
        self.walls.clear()
        for i in range(self.targets.count):
            stone = self.targets.points[i]
            if self.stands(stone) and not self._lacks_room(stone):
                return False
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_room(self) -> Bool:
        """Add to the lens all that the targets could reach, if safe chains close that in."""
        self.room.clear()
        self.walls.clear()
        self.pairs.clear()
        for i in range(self.targets.count):
            self.room.add(self.targets.points[i])
        done: Int = 0
        while done < self.room.count:
            point = self.room.points[done]
            done += 1
            if done > LARGEST_ROOM:
                return False
            for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
                if self.is_wall(self.goban.links[i]):
                    self.walls.add(self.goban.links[i])
                else:
                    self.room.add(self.goban.links[i])
        for i in range(self.room.count):
            self.lens.add(self.room.points[i])
        for i in range(self.walls.count):
            self.lens.require(self.walls.points[i], AMPLE)
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _lacks_room(self, stone: Int) -> Bool:
        """Only the inner points of a chain's room can be eyes, as `board/eyes.py` has it. Nothing
        else in the room matters, so it is not in the lens. A lone stone may be taken in a ko, so
        its own point counts."""
        head = self.goban.head[stone]
        if not self._survey(head):
            return False
        self.false_eyes.clear()
        before: Int = -1
        most: Int = not self.is_barren
        while self.eyes.count - self.false_eyes.count > most and self.false_eyes.count != before:
            before = self.false_eyes.count
            for i in range(self.eyes.count):
                point = self.eyes.points[i]
                if not self.false_eyes.has(point) and self._is_false(point, head):
                    self.false_eyes.add(point)
        self.side.clear()
        for i in range(self.eyes.count):
            if not self.false_eyes.has(self.eyes.points[i]):
                self.side.add(self.eyes.points[i])
        return self.side.count == 0 if self.is_barren else is_one_eye(self.goban, self.side)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _survey(self, head: Int) -> Bool:
        """Find a chain's room, its walls and its eye points. Give up if there is clearly enough."""
        self.room.clear()
        self.eyes.clear()
        stone = head
        while self.room.add(stone):
            stone = self.goban.next[stone]
        done: Int = 0
        while done < self.room.count:
            point = self.room.points[done]
            done += 1
            if self.goban.colour[point] != EMPTY and self.goban.count_liberties(point) >= AMPLE:
                return False
            for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
                self._link(self.goban.links[i])
            is_own: Bool = self.goban.head[point] == head and self.goban.size[head] > 1
            is_inner: Bool = not self._note_walls_at(point) and not is_own
            for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
                other = self.goban.links[i]
                if self.apart.has(other):
                    if not self.divider.has(point):
                        return False
                    continue
                if not (self.room.has(other) or self.is_wall(other) or self._divides(point, other)):
                    self.room.add(other)
            if is_inner and not self._shelters(point):
                self.eyes.add(point)
                if self.eyes.count > MOST_EYE_POINTS:
                    return False
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _note_walls_at(self, point: Int) -> Bool:
        is_beside: Bool = False
        for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
            if self.is_wall(self.goban.links[i]):
                self.walls.add(self.goban.head[self.goban.links[i]])
                is_beside = True
        return is_beside

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _can_pair(self, point: Int) -> Bool:
        """The attacker's stone there would be part of a wall."""
        if self.may_pair and self.pairs.is_free(point) and not self.apart.has(point):
            for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
                if self.is_wall(self.goban.links[i]):
                    return True
        return False

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _link(self, stone: Int) -> cython.void:
        is_enemy: Bool = self.goban.colour[stone] == opponent(self.owner)
        is_loose: Bool = is_enemy and not self.is_wall(stone) and not self.apart.has(stone)
        if not is_loose or not self.met.add(self.goban.head[stone]):
            return
        self.goban.find_liberties(stone)
        if self._pair_among(self.goban.found.points, 0, self.goban.found.count):
            self.pairs.linked.add(self.goban.head[stone])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _shelters(self, point: Int) -> Bool:
        start, end = self.goban.starts[point], self.goban.starts[point + 1]
        return self._pair_among(self.goban.links, start, end)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _pair_among(self, points: Ints, start: Int, end: Int) -> Bool:
        first: Int = NOWHERE
        for i in range(start, end):
            if self._can_pair(points[i]):
                if first != NOWHERE:
                    self.pairs.add(first, points[i])
                    return True
                first = points[i]
        return False

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _divides(self, point: Int, other: Int) -> Bool:
        is_open: Bool = self._can_pair(point) and self._can_pair(other)
        if is_open and self.pairs.is_strait(point, other, opponent(self.owner)):
            self.pairs.add(point, other)
        return self.pairs.divides(point, other)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _is_false(self, eye: Int, head: Int) -> Bool:
        """An eye is false if a side of it, without it, reaches neither the chain nor an eye."""
        for i in range(self.goban.starts[eye], self.goban.starts[eye + 1]):
            self.side.clear()
            self.side.add(eye)
            self.side.add(self.goban.links[i])
            done: Int = 1
            while done < self.side.count:
                point = self.side.points[done]
                if self.goban.head[point] == head or (
                    self.eyes.has(point) and not self.false_eyes.has(point)
                ):
                    break
                done += 1
                for j in range(self.goban.starts[point], self.goban.starts[point + 1]):
                    other = self.goban.links[j]
                    if self.room.has(other) and not self.pairs.divides(point, other):
                        self.side.add(other)
            if done == self.side.count:
                return True
        return False
