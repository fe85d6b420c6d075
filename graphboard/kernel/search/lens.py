"""What a result rests on.

A lens is a condition on positions: these points are empty, and these chains stand here with at
least so many liberties each. A result holds in every position that meets its lens, whatever lies
outside. Counting liberties, where naming them would do, is what keeps a search narrow: a wall
with liberties to spare gives the loser no moves to try.

The methods work a lens backwards: the goban holds a position, and they add what it takes for the
lens of a later position to be met.
"""

import cython

if not cython.compiled:
    from ..arrays import PointSet, ints
    from ..board.chains import EMPTY, NOWHERE, opponent
    from ..board.goban import Goban
    from ..scalars import Bool, Int, Ints


@cython.final
@cython.cclass
class Lens:
    goban: Goban
    empties: PointSet
    heads: PointSet
    need: Ints  # liberties, at each of `heads`
    gone: PointSet  # the stones that the move in hand takes off
    spare: PointSet
    lasting: Int  # a stone whose chain needs no liberties, as its capture would win, or NOWHERE

    def __init__(self, goban: Goban) -> None:
        self.goban = goban
        self.empties = PointSet(goban.points)
        self.heads = PointSet(goban.points)
        self.need = ints(goban.points)
        self.gone = PointSet(goban.points)
        self.spare = PointSet(goban.points)
        self.lasting = NOWHERE

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def clear(self) -> cython.void:
        self.empties.clear()
        self.heads.clear()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add(self, point: Int) -> cython.void:
        if self.goban.colour[point] == EMPTY:
            self.empties.add(point)
        else:
            self.require(point, 1)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def require(self, stone: Int, liberties: Int) -> cython.void:
        head = self.goban.head[stone]
        if self.heads.add(head) or liberties > self.need[head]:
            self.need[head] = 1 if self._lasts(head) else max(liberties, 1)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _lasts(self, head: Int) -> Bool:
        return self.lasting != NOWHERE and self.goban.head[self.lasting] == head

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def close(self, stone: Int) -> cython.void:
        """Add a chain and all that it touches, so that it has no liberty outside."""
        self.require(stone, 1)
        for _ in range(self.goban.size[self.goban.head[stone]]):
            for i in range(self.goban.starts[stone], self.goban.starts[stone + 1]):
                self.add(self.goban.links[i])
            stone = self.goban.next[stone]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_surroundings(self, point: Int, colour: Int) -> cython.void:
        """Add what shows that a stone there would be short of breath: a suicide, or a ko."""
        self.empties.add(point)
        for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
            other = self.goban.links[i]
            if self.goban.colour[other] == colour:
                self.close(other)
            elif self.goban.colour[other] == opponent(colour):
                self.require(other, min(2, self.goban.count_liberties(other)))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_move(self, move: Int, colour: Int) -> cython.void:
        """Add a move and what shows which stones it takes off. They are left in `gone`."""
        self.empties.add(move)
        self.gone.clear()
        victim = opponent(colour)
        if self.goban.suicide and self.goban.is_suicide(move, colour):
            self.add_surroundings(move, colour)
            self.gone.add(move)
            victim = colour
        for i in range(self.goban.starts[move], self.goban.starts[move + 1]):
            stone = self.goban.links[i]
            if self.goban.colour[stone] == victim and self.goban.count_liberties(stone) == 1:
                self.close(stone)
                while self.gone.add(stone):
                    stone = self.goban.next[stone]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def require_after(self, stone: Int, liberties: Int, move: Int) -> cython.void:
        """Add what gives a chain that the move doesn't join so many liberties after it."""
        head = self.goban.head[stone]
        liberties += self.goban.touches(move, head)
        for i in range(self.gone.count):
            liberties -= self.goban.touches(self.gone.points[i], head)
        self.require(head, liberties)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def require_of_move(self, move: Int, colour: Int, liberties: Int) -> cython.void:
        """Add what gives the move's own chain so many liberties."""
        richest: Int = move
        most: Int = 0
        self.spare.clear()
        self._note_breath(move)
        for i in range(self.goban.starts[move], self.goban.starts[move + 1]):
            friend = self.goban.links[i]
            if self.goban.colour[friend] == colour:
                self.require(friend, 1)
                liberties *= not self._lasts(self.goban.head[friend])
                if self.goban.count_liberties(friend) > most:
                    richest = friend
                    most = self.goban.count_liberties(friend)
                for _ in range(self.goban.size[self.goban.head[friend]]):
                    self._note_breath(friend)
                    friend = self.goban.next[friend]
        missing: Int = liberties
        for i in range(self.spare.count):
            point = self.spare.points[i]
            missing -= point != move and (self.empties.has(point) or self.gone.has(point))
        if missing > 0 and most > liberties:
            self.require(richest, liberties + 1)
            return
        for i in range(self.spare.count):
            point = self.spare.points[i]
            if missing > 0 and self.goban.colour[point] == EMPTY:
                missing -= self.empties.add(point)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def require_despite_any_move(self, stone: Int, liberties: Int, tries: PointSet) -> cython.void:
        """Add what leaves a chain so many liberties after any move that is not among `tries`.

        If it has none to spare, its liberties become tries.
        """
        head = self.goban.head[stone]
        if self.goban.liberties[head] > liberties or self._lasts(head):
            named: Int = 0
            for i in range(tries.count):
                named += self.goban.touches(tries.points[i], head)
            self.require(head, 1 if named >= liberties else liberties + 1)
            return
        self.require(head, 1)
        for i in range(self.goban.find_liberties(head)):
            self.empties.add(self.goban.found.points[i])
            tries.add(self.goban.found.points[i])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def trusts_a_chain(self, ample: Int) -> Bool:
        for i in range(self.heads.count):  # noqa: SIM110
            if 0 < ample <= self.need[self.heads.points[i]]:
                return True
        return False

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def name_liberties(self, ample: Int) -> Bool:
        """Name as many liberties as each chain needs, and say whether any were new.

        A chain with `ample` liberties, unless that is 0, is trusted to keep them instead.
        """
        before = self.empties.count
        for i in range(self.heads.count):
            if 0 < ample <= self.goban.liberties[self.heads.points[i]]:
                self.require(self.heads.points[i], ample)
                continue
            missing: Int = self.need[self.heads.points[i]]
            count = self.goban.find_liberties(self.heads.points[i])
            for j in range(count):
                missing -= self.empties.has(self.goban.found.points[j])
            for j in range(count):
                if missing > 0:
                    missing -= self.empties.add(self.goban.found.points[j])
        return self.empties.count > before

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _note_breath(self, stone: Int) -> cython.void:
        for i in range(self.goban.starts[stone], self.goban.starts[stone + 1]):
            other = self.goban.links[i]
            if self.goban.colour[other] == EMPTY or self.gone.has(other):
                self.spare.add(other)

    def points(self) -> list[int]:
        points = self.empties.members()
        for head in self.heads.members():
            self.goban.find_stones(head)
            points += self.goban.found.members()
        return points
