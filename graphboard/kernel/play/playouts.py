"""Games played out at random: to see who ends up with each point.

The moves are just careful enough to leave the status of a settled group alone: ataris are
answered, eyes are not filled, and a seki is not given away. No eye is judged by its diagonals.
"""

import cython

if not cython.compiled:
    from ..arrays import PointSet, ints
    from ..board.chains import BLACK, EMPTY, NOWHERE, PASS, opponent
    from ..board.goban import Goban
    from ..scalars import Bool, Int, Ints, Long

LARGEST_NAKADE = cython.declare(cython.const[Int], 6)
LOW_HALF = cython.declare(cython.const[Long], 4294967295)


@cython.final
@cython.cclass
class Playouts:
    goban: Goban
    state: Long
    vacant: Ints  # the empty points, in any order, and some that have since been played on
    count: Int
    is_listed: Ints
    urgent: PointSet
    tally: Ints

    def __init__(self, goban: Goban) -> None:
        self.goban = goban
        self.vacant, self.is_listed = ints(goban.points), ints(goban.points)
        self.urgent, self.tally, self.state = PointSet(goban.points), ints(goban.points), 1

    def ownership(self, games: Int) -> list[int]:
        """Return, for each point, how many more of the games gave it to Black than to White."""
        self.state = 1
        with cython.nogil:
            self.play(games, BLACK, True)
        return [self.tally[point] for point in range(self.goban.points)]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def play(self, games: Int, mover: Int, alternates: Bool) -> cython.void:
        """Leave the same in `tally`. The sides may take turns to begin."""
        ply: Int = self.goban.ply
        for point in range(self.goban.points):
            self.tally[point] = 0
        for game in range(games):
            self._play_out(opponent(mover) if alternates and game % 2 else mover)
            for point in range(self.goban.points):
                owner = self._owner(point)
                self.tally[point] += 0 if owner == EMPTY else 1 if owner == BLACK else -1
            self.goban.rewind(ply)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _play_out(self, mover: Int) -> cython.void:
        passes: Int = 0
        self.count = 0
        for point in range(self.goban.points):
            self.vacant[self.count] = point
            self.is_listed[point] = self.goban.colour[point] == EMPTY
            self.count += self.is_listed[point]
        for _ in range(3 * self.goban.points):
            move = self._reply(mover)
            if move == NOWHERE:
                move = self._any_move(mover)
            passes = passes + 1 if move == PASS else 0
            if passes == 3:  # the third lets a ko be retaken
                return
            if self.goban.push(move, mover):
                self._list_captured()
            mover = opponent(mover)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _list_captured(self) -> cython.void:
        for i in range(self.goban.find_lifted()):
            point = self.goban.found.points[i]
            if not self.is_listed[point]:
                self.vacant[self.count], self.is_listed[point] = point, True
                self.count += 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _below(self, limit: Int) -> Int:
        """The generator is Marsaglia's multiply with carry."""
        self.state = 2083801278 * (self.state & LOW_HALF) + (self.state >> 32)
        return (self.state & LOW_HALF) * limit >> 32

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _reply(self, mover: Int) -> Int:
        """Return an answer to the last move, or NOWHERE. The chains most in need come first."""
        last = self.goban.last_move()
        if last < 0 or self.goban.colour[last] == EMPTY:
            return NOWHERE
        for liberties in range(1, 3):
            self.urgent.clear()
            if self.goban.count_liberties(last) == liberties:
                self._urge_liberties(last)
            for i in range(self.goban.starts[last], self.goban.starts[last + 1]):
                stone = self.goban.links[i]
                is_own: Bool = self.goban.colour[stone] == mover
                if is_own and self.goban.count_liberties(stone) == liberties:
                    self._urge_liberties(stone)
                    self._urge_captures(stone)
            move = self._urgent_move(mover, liberties)
            if move != NOWHERE:
                return move
        self.urgent.clear()
        for i in range(self.goban.starts[last], self.goban.starts[last + 1]):
            if self.goban.colour[self.goban.links[i]] == EMPTY:
                self.urgent.add(self.goban.links[i])
        return self._urgent_move(mover, 2)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _urge_liberties(self, stone: Int) -> cython.void:
        for i in range(self.goban.find_liberties(stone)):
            self.urgent.add(self.goban.found.points[i])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _urge_captures(self, stone: Int) -> cython.void:
        for i in range(self.goban.find_enemies(stone)):
            head = self.goban.found.points[i]
            if self.goban.liberties[head] == 1:
                self.urgent.add(self.goban.liberty_sum[head])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _urgent_move(self, mover: Int, ease: Int) -> Int:
        """Return one of the urgent moves, or NOWHERE: the more often, the more `ease` there is."""
        if self.urgent.count == 0 or self._below(16) < ease * ease:
            return NOWHERE
        start = self._below(self.urgent.count)
        for i in range(self.urgent.count):
            move = self.urgent.points[(start + i) % self.urgent.count]
            if self._is_sensible(move, mover, 0):
                return move
        return NOWHERE

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _any_move(self, mover: Int) -> Int:
        untried = self.count
        while untried:
            i = self._below(untried)
            move = self.vacant[i]
            untried -= 1
            self.vacant[i] = self.vacant[untried]
            self.vacant[untried] = move
            if self.goban.colour[move] != EMPTY:
                self.count -= 1
                self.is_listed[move] = False
                self.vacant[untried] = self.vacant[self.count]
            elif self._is_sensible(move, mover, LARGEST_NAKADE):
                return move
        return PASS

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _is_sensible(self, move: Int, mover: Int, sacrifice: Int) -> Bool:
        """Say whether a move is legal, fills no eye, and gives up at most a killing shape."""
        room: Int = 0
        is_walled: Bool = True
        for i in range(self.goban.starts[move], self.goban.starts[move + 1]):
            other = self.goban.links[i]
            is_own: Bool = self.goban.colour[other] == mover
            is_walled &= is_own
            room += self.goban.colour[other] == EMPTY
            if is_own and self.goban.count_liberties(other) > 2:
                room = 2
        if is_walled and self._fills_an_eye(move, mover):
            return False
        if room > 1:
            return True
        if move == self.goban.ko() or self.goban.is_suicide(move, mover):
            return False
        captures = self.goban.push(move, mover)
        size = self.goban.size[self.goban.head[move]]
        is_sensible: Bool = self.goban.count_liberties(move) > 1 or (captures > 0 and size == 1)
        if not is_sensible and size <= sacrifice:
            has_eye: Bool = self._owner(self.goban.liberty_sum[self.goban.head[move]]) == mover
            is_sensible = size <= 2 or (not has_eye and (size == 3 or self._is_nakade(move, size)))
        self.goban.undo()
        return is_sensible

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _fills_an_eye(self, move: Int, mover: Int) -> Bool:
        """A false eye shows itself in the end, when one of its chains is in atari."""
        return self._owner(move) == mover and self.goban.fewest_liberties_beside(move) > 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _is_nakade(self, stone: Int, size: Int) -> Bool:
        """A shape kills if it is a ring of four, or has a stone next to nearly all the others."""
        most: Int = 0
        total: Int = 0
        for _ in range(size):
            friends: Int = 0
            for i in range(self.goban.starts[stone], self.goban.starts[stone + 1]):
                friends += self.goban.head[self.goban.links[i]] == self.goban.head[stone]
            most = max(most, friends)
            total += friends
            stone = self.goban.next[stone]
        return most >= size - 1 or (total == 2 * size and most >= size - 2)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _owner(self, point: Int) -> Int:
        """Return the colour of a point, or of all its neighbours, or EMPTY."""
        if (
            self.goban.colour[point] != EMPTY
            or self.goban.starts[point] == self.goban.starts[point + 1]
        ):
            return self.goban.colour[point]
        owner = self.goban.colour[self.goban.links[self.goban.starts[point]]]
        for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
            if self.goban.colour[self.goban.links[i]] != owner:
                return EMPTY
        return owner
