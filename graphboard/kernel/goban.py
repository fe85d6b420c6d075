"""The rules of play: stones, chains with exact liberties, captures, repetition, and undo."""

from collections.abc import Container, Sequence
from itertools import accumulate
from random import Random

import cython

if not cython.compiled:
    from .arrays import PointSet, doubled, ints, longs, packed
    from .scalars import Bool, Bytes, Int, Ints, Long, Longs

EMPTY = cython.declare(cython.const[Int], 0)
BLACK = cython.declare(cython.const[Int], 1)
WHITE = cython.declare(cython.const[Int], 2)

PASS = cython.declare(cython.const[Int], -1)
NOWHERE = cython.declare(cython.const[Int], -2)

# What `play` says of a move.
LEGAL = cython.declare(cython.const[Int], 0)
OCCUPIED = cython.declare(cython.const[Int], 1)
SUICIDE = cython.declare(cython.const[Int], 2)
KO = cython.declare(cython.const[Int], 3)
SUPERKO = cython.declare(cython.const[Int], 4)

# Which repetitions are banned.
SIMPLE_KO = cython.declare(cython.const[Int], 0)
POSITIONAL = cython.declare(cython.const[Int], 1)
SITUATIONAL = cython.declare(cython.const[Int], 2)
NO_BAN = cython.declare(cython.const[Int], 3)

# The planes of `cells`.
COLOUR = cython.declare(cython.const[Int], 0)
HEAD = cython.declare(cython.const[Int], 1)
NEXT = cython.declare(cython.const[Int], 2)
SIZE = cython.declare(cython.const[Int], 3)
LIBERTIES = cython.declare(cython.const[Int], 4)
LIBERTY_SUM = cython.declare(cython.const[Int], 5)

# The fields of a frame. There is a frame for each ply.
TRAIL_START = cython.declare(cython.const[Int], 0)
TO_PLAY = cython.declare(cython.const[Int], 1)
LAST_MOVE = cython.declare(cython.const[Int], 2)
KO_POINT = cython.declare(cython.const[Int], 3)
LAST_EDIT = cython.declare(cython.const[Int], 4)
SAME_BUCKET = cython.declare(cython.const[Int], 5)
LOST_BLACK = cython.declare(cython.const[Int], 6)
LOST_WHITE = cython.declare(cython.const[Int], 7)
FRAME = cython.declare(cython.const[Int], 8)

# A chain that is taken as safe is lent liberties, which no play can bring below AMPLE.
AMPLE = cython.declare(cython.const[Int], 1 << 15)
LOAN = cython.declare(cython.const[Int], 1 << 16)

BUCKETS = cython.declare(cython.const[Int], 4096)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def opponent(colour: Int) -> Int:
    return BLACK + WHITE - colour


@cython.final
@cython.cclass
class Goban:
    """A board that stones are played on and taken back from.

    The neighbours of point p are `links[starts[p]:starts[p + 1]]`. The stones of a chain form a
    ring through `next`, and share a `head`, where the chain's size and liberties are kept. Every
    write goes through `_set`, which logs the old value on the trail: that is all there is to undo.
    """

    points = cython.declare(Int, visibility="readonly")
    ply = cython.declare(Int, visibility="readonly")
    hash = cython.declare(Long, visibility="readonly")
    suicide = cython.declare(Bool, visibility="public")
    repetition = cython.declare(Int, visibility="public")

    starts: Ints
    links: Ints
    keys: Longs  # Zobrist's, at 3 * point + colour

    cells: Ints
    colour: Ints
    head: Ints
    next: Ints
    size: Ints
    liberties: Ints
    liberty_sum: Ints  # of the liberties' indices: in atari, it is the last liberty

    trail: Ints
    trail_end: Int
    frames: Ints
    hashes: Longs
    buckets: Ints  # the latest ply whose hash falls in each

    seen: PointSet
    found: PointSet  # what `find_liberties` and its like return

    def __init__(self, adjacency: Sequence[Sequence[int]]) -> None:
        count = len(adjacency)
        self.points = count
        self.starts = packed("i", accumulate(map(len, adjacency), initial=0))
        self.links = packed("i", [point for neighbours in adjacency for point in neighbours])
        random = Random(0)
        self.keys = packed("q", [random.getrandbits(62) for _ in range(3 * count)])

        self.cells = cells = ints(6 * count)
        planes = [cells[plane * count : (plane + 1) * count] for plane in range(6)]
        self.colour, self.head, self.next, self.size, self.liberties, self.liberty_sum = planes
        for point in range(count):
            self.head[point] = NOWHERE

        self.trail = ints(4096)
        self.frames = ints(256 * FRAME)
        self.hashes = longs(256)
        self.buckets = ints(BUCKETS, -1)
        self.seen = PointSet(count)
        self.found = PointSet(count)
        self.trail_end = self.ply = self.hash = 0
        self.suicide = False
        self.repetition = POSITIONAL
        self._record(BLACK, NOWHERE, NOWHERE)

    # Moves

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def play(self, point: Int, colour: Int) -> Int:
        """Make a move if the rules allow it. Return LEGAL, or the reason that they don't."""
        if point != PASS:
            if self.colour[point] != EMPTY:
                return OCCUPIED
            if not self.suicide and self.is_suicide(point, colour):
                return SUICIDE
            if self.repetition != NO_BAN and point == self.ko() and colour == self.to_play():
                return KO
        self.push(point, colour)
        if point != PASS and self.is_superko(self.ply):
            self.undo()
            return SUPERKO
        return LEGAL

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def is_legal(self, point: Int, colour: Int) -> Bool:
        if self.play(point, colour) != LEGAL:
            return False
        self.undo()
        return True

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def push(self, point: Int, colour: Int) -> Int:
        """Pass, or play on an empty point, legal or not. Return how many stones it captures."""
        self._open_frame()
        captured: Int = 0
        ko: Int = NOWHERE
        if point != PASS:
            if self._put(point, colour):
                for i in range(self.starts[point], self.starts[point + 1]):
                    other = self.links[i]
                    if self.colour[other] == opponent(colour) and self.count_liberties(other) == 0:
                        captured += self._capture(other)
                        ko = other
                if captured > 1 or self.next[point] != point or self.liberties[point] > 1:
                    ko = NOWHERE
            elif self.count_liberties(point) == 0:
                self._capture(point)
        self._record(opponent(colour), point, ko)
        return captured

    def edit(self, changes: Sequence[tuple[int, int]], to_play: Int) -> None:
        """Set points to colours, capturing nothing, as one ply. Repetition counts from here."""
        point: Int
        colour: Int
        wanted = {point: colour for point, colour in changes if self.colour[point] != colour}
        self._open_frame()
        for point in list(wanted):
            if self.colour[point] != EMPTY:
                self.find_stones(point)
                for stone in self.found.members():
                    wanted.setdefault(stone, self.colour[point])
                self._lift(point)
        for point, colour in wanted.items():
            if colour != EMPTY:
                self._put(point, colour)
        if wanted:
            self.frames[self.ply * FRAME + LAST_EDIT] = self.ply
        self._record(to_play, NOWHERE, NOWHERE)

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def undo(self) -> cython.void:
        start = self._frame(TRAIL_START)
        end = self.trail_end
        while end > start:
            end -= 2
            self.cells[self.trail[end]] = self.trail[end + 1]
        self.trail_end = start
        self.buckets[self.hash % BUCKETS] = self._frame(SAME_BUCKET)
        self.ply -= 1
        self.hash = self.hashes[self.ply]

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def rewind(self, ply: Int) -> cython.void:
        while self.ply > ply:
            self.undo()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def make_safe(self, stones: PointSet) -> cython.void:
        """Lend liberties to these stones' chains, as a ply that changes nothing else."""
        to_play, move, ko = self.to_play(), self.last_move(), self.ko()
        self._open_frame()
        for i in range(stones.count):
            if (
                self.colour[stones.points[i]] != EMPTY
                and self.count_liberties(stones.points[i]) < LOAN
            ):
                self._add_liberties(self.head[stones.points[i]], LOAN, 0)
        self._record(to_play, move, ko)

    def rehearse(self, points: Ints, colours: Ints, times: Int) -> None:
        """Play a line and take it back, many times over: the benchmark of the kernel alone."""
        ply: Int = self.ply
        with cython.nogil:
            for _ in range(times):
                for i in range(len(points)):
                    self.push(points[i], colours[i])
                self.rewind(ply)

    # What stands on the board

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def to_play(self) -> Int:
        return self._frame(TO_PLAY)

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def last_move(self) -> Int:
        return self._frame(LAST_MOVE)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def stones_played(self, plies: Int) -> Int:
        """Count the moves that are not passes among the latest plies."""
        count: Int = 0
        for ply in range(self.ply - plies + 1, self.ply + 1):
            count += self.frames[ply * FRAME + LAST_MOVE] != PASS
        return count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def fewest_liberties_beside(self, point: Int) -> Int:
        fewest: Int = self.points
        for i in range(self.starts[point], self.starts[point + 1]):
            if self.colour[self.links[i]] != EMPTY:
                fewest = min(fewest, self.count_liberties(self.links[i]))
        return fewest

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def move_before_last(self) -> Int:
        return self.frames[(self.ply - 1) * FRAME + LAST_MOVE] if self.ply else NOWHERE

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def ko(self) -> Int:
        """Return where the side to play would retake a ko at once, or NOWHERE."""
        return self._frame(KO_POINT)

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def stones_lost(self, colour: Int) -> Int:
        return self._frame(LOST_BLACK + colour - BLACK)

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def count_liberties(self, stone: Int) -> Int:
        return self.liberties[self.head[stone]]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def touches(self, point: Int, head: Int) -> Bool:
        for i in range(self.starts[point], self.starts[point + 1]):
            if self.head[self.links[i]] == head:
                return True
        return False

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def are_neighbours(self, point: Int, other: Int) -> Bool:
        for i in range(self.starts[point], self.starts[point + 1]):
            if self.links[i] == other:
                return True
        return False

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_suicide(self, point: Int, colour: Int) -> Bool:
        for i in range(self.starts[point], self.starts[point + 1]):
            other = self.links[i]
            if self.colour[other] == EMPTY:
                return False
            if (self.colour[other] == colour) == (self.count_liberties(other) > 1):
                return False  # a friend with a liberty to spare, or an enemy in atari
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_futile(self, point: Int, colour: Int) -> Bool:
        """Say whether a move is a suicide that is illegal, or of one stone and so a mere pass."""
        if not self.is_suicide(point, colour):
            return False
        for i in range(self.starts[point], self.starts[point + 1]):
            if self.suicide and self.colour[self.links[i]] == colour:
                return False
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def prospect(self, point: Int, colour: Int) -> Int:
        """Sort a move into one of 40 kinds, by its captures and, exactly if few, its liberties."""
        captures: Int = 0
        most: Int = 0
        self.seen.clear()
        self.seen.add(point)
        for i in range(self.starts[point], self.starts[point + 1]):
            other = self.links[i]
            if self.colour[other] == EMPTY:
                self.seen.add(other)
            elif self.colour[other] != colour:
                if self.count_liberties(other) == 1:
                    captures += self.size[self.head[other]]
            elif self.count_liberties(other) > 3:
                most = max(most, self.count_liberties(other) - 1)
            else:
                for j in range(self.find_liberties(other)):
                    self.seen.add(self.found.points[j])
        liberties = 9 if most >= AMPLE else min(max(most, self.seen.count - 1), 8)
        return 10 * min(captures, 3) + liberties

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_superko(self, until: Int) -> Bool:
        """Say whether this position stood before ply `until`, in a way that the rules ban."""
        if self.repetition != POSITIONAL and self.repetition != SITUATIONAL:
            return False
        earlier = self._frame(SAME_BUCKET)
        while earlier >= self._frame(LAST_EDIT):
            if (
                self.hashes[earlier] == self.hash
                and earlier < until
                and (
                    self.repetition == POSITIONAL
                    or self.frames[earlier * FRAME + TO_PLAY] == self.to_play()
                )
            ):
                return True
            earlier = self.frames[earlier * FRAME + SAME_BUCKET]
        return False

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find_stones(self, stone: Int) -> Int:
        """Leave a chain's stones in `found`, and return their number."""
        self.found.clear()
        while self.found.add(stone):
            stone = self.next[stone]
        return self.found.count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find_liberties(self, stone: Int) -> Int:
        """Leave a chain's liberties in `found`, and return their number."""
        self.found.clear()
        count = self.count_liberties(stone) % LOAN
        last = self.liberty_sum[self.head[stone]]
        while self.found.count < count - 1:
            for i in range(self.starts[stone], self.starts[stone + 1]):
                other = self.links[i]
                if self.colour[other] == EMPTY and self.found.add(other):
                    last -= other
            stone = self.next[stone]
        if self.found.count < count:
            self.found.add(last)
        return count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find_enemies(self, stone: Int) -> Int:
        """Leave the heads of the chains that a chain touches in `found`, and count them."""
        self.found.clear()
        enemy = opponent(self.colour[stone])
        for _ in range(self.size[self.head[stone]]):
            for i in range(self.starts[stone], self.starts[stone + 1]):
                if self.colour[self.links[i]] == enemy:
                    self.found.add(self.head[self.links[i]])
            stone = self.next[stone]
        return self.found.count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find_lifted(self) -> Int:
        """Leave the points that the last ply emptied in `found`, and return their number."""
        self.found.clear()
        for at in range(self._frame(TRAIL_START), self.trail_end, 2):
            cell = self.trail[at]
            if cell < self.points and self.colour[cell] == EMPTY:
                self.found.add(cell)
        return self.found.count

    def stones(self) -> bytes:
        """Return the colour of each point."""
        result = bytearray(self.points)
        colours: Bytes = memoryview(result)
        for point in range(self.points):
            colours[point] = self.colour[point]
        return bytes(result)

    def chains(self) -> list[tuple[list[int], list[int]]]:
        """Return the stones and the liberties of each chain, all in the board's order."""
        result = []
        self.seen.clear()
        for point in range(self.points):
            if self.colour[point] != EMPTY and self.seen.add(self.head[point]):
                self.find_stones(point)
                stones = sorted(self.found.members())
                self.find_liberties(point)
                result.append((stones, sorted(self.found.members())))
        return result

    def is_crowded(self, empties: Int) -> bool:
        """Say whether the board has no more than so many empty points."""
        for point in range(self.points):
            if self.colour[point] == EMPTY:
                empties -= 1
                if empties < 0:
                    return False
        return True

    def is_confined(self, stone: Int, empties: Int) -> bool:
        """Say whether a stone's side can reach no more than so many empty points from it."""
        enemy = opponent(self.colour[stone])
        done: Int = 0
        self.found.clear()
        self.found.add(stone)
        while done < self.found.count and empties >= 0:
            point = self.found.points[done]
            done += 1
            if self.colour[point] == EMPTY:
                empties -= 1
            for i in range(self.starts[point], self.starts[point + 1]):
                if self.colour[self.links[i]] != enemy:
                    self.found.add(self.links[i])
        return empties >= 0

    def colour_at(self, point: Int) -> int:
        return self.colour[point]

    def moves_since(self, ply: Int) -> list[tuple[int, int]]:
        """Return the colour and point of each move after a ply that has no later edit."""
        moves = []
        for at in range((ply + 1) * FRAME, (self.ply + 1) * FRAME, FRAME):
            moves.append((opponent(self.frames[at + TO_PLAY]), self.frames[at + LAST_MOVE]))
        return moves

    def earlier_positions(self, points: Container[int]) -> list[bytes]:
        """Return the positions that superko bans, back to the last change outside some points."""
        positions: list[bytes] = []
        if self.repetition != POSITIONAL and self.repetition != SITUATIONAL:
            return positions
        colours, end = bytearray(self.stones()), self.trail_end
        for ply in range(self.ply, self._frame(LAST_EDIT), -1):
            start = self.frames[ply * FRAME + TRAIL_START]
            for at in range(end - 2, start - 2, -2):
                if self.trail[at] < self.points:
                    if self.trail[at] not in points:
                        return positions
                    colours[self.trail[at]] = self.trail[at + 1]
            if start < end:
                positions.append(bytes(colours))
            end = start
        return positions

    def plies_since_capture(self, limit: Int) -> int:
        """Count the latest plies that took no stones off, up to a limit."""
        at: Int
        for plies in range(min(limit, self.ply)):
            at = (self.ply - plies - 1) * FRAME
            lost = self.frames[at + LOST_BLACK] + self.frames[at + LOST_WHITE]
            if lost != self.stones_lost(BLACK) + self.stones_lost(WHITE):
                return plies
        return limit

    def smothered(self) -> int | None:
        """Return a stone that an edit has left without liberties, if there is one."""
        for point in range(self.points):
            if self.colour[point] != EMPTY and self.count_liberties(point) == 0:
                return point
        return None

    # Chains

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _put(self, point: Int, colour: Int) -> Bool:
        """Add a stone and join it to its friends. Say whether it smothers an enemy chain."""
        home: Int = point  # the largest friend keeps its head, so that few stones change theirs
        friends: Int = 0
        smothers: Bool = False
        self.seen.clear()
        for i in range(self.starts[point], self.starts[point + 1]):
            head = self.head[self.links[i]]
            if head != NOWHERE and self.seen.add(head):
                self._add_liberties(head, -1, -point)
                if self.colour[head] == colour:
                    friends += 1
                    if home == point or self.size[head] > self.size[home]:
                        home = head
                elif self.liberties[head] == 0:
                    smothers = True

        self.hash ^= self.keys[3 * point + colour]
        self._set(COLOUR, point, colour)
        self._set(NEXT, point, point)
        if home == point:
            self._set(SIZE, point, 0)
            self._set(LIBERTIES, point, 0)
            self._set(LIBERTY_SUM, point, 0)
        self._absorb(home, point)
        if friends > 1:
            for i in range(self.starts[point], self.starts[point + 1]):
                other = self.links[i]
                if self.colour[other] == colour and self.head[other] != home:
                    self._absorb(home, other)
        return smothers

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _absorb(self, home: Int, first: Int) -> cython.void:
        """Make the ring of stones through `first` part of the chain whose head is `home`."""
        size = self.size[home]
        gained: Int = 0
        if self.head[first] != NOWHERE and self.liberties[home] < LOAN <= self.count_liberties(
            first
        ):
            gained = LOAN
        gained_sum: Int = 0
        stone = first
        while True:
            for i in range(self.starts[stone], self.starts[stone + 1]):
                other = self.links[i]
                if self.colour[other] == EMPTY and (size == 0 or not self.touches(other, home)):
                    gained += 1
                    gained_sum += other
            self._set(HEAD, stone, home)
            size += 1
            stone = self.next[stone]
            if stone == first:
                break
        self._set(SIZE, home, size)
        self._add_liberties(home, gained, gained_sum)
        if first != home:
            after_home = self.next[home]
            self._set(NEXT, home, self.next[first])
            self._set(NEXT, first, after_home)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _capture(self, stone: Int) -> Int:
        count = self.size[self.head[stone]]
        self.frames[self.ply * FRAME + LOST_BLACK + self.colour[stone] - BLACK] += count
        self._lift(stone)
        return count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _lift(self, stone: Int) -> cython.void:
        """Take a chain off the board."""
        colour = self.colour[stone]
        while self.colour[stone] != EMPTY:
            self.hash ^= self.keys[3 * stone + colour]
            self._set(COLOUR, stone, EMPTY)
            self._set(HEAD, stone, NOWHERE)
            self.seen.clear()
            for i in range(self.starts[stone], self.starts[stone + 1]):
                other = self.links[i]
                if self.colour[other] == opponent(colour) and self.seen.add(self.head[other]):
                    self._add_liberties(self.head[other], 1, stone)
            stone = self.next[stone]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _add_liberties(self, head: Int, count: Int, total: Int) -> cython.void:
        self._set(LIBERTIES, head, self.liberties[head] + count)
        self._set(LIBERTY_SUM, head, self.liberty_sum[head] + total)

    # History

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _set(self, plane: Int, point: Int, value: Int) -> cython.void:
        cell = plane * self.points + point
        end = self.trail_end
        if end == len(self.trail):
            self._grow_trail()
        self.trail[end] = cell
        self.trail[end + 1] = self.cells[cell]
        self.trail_end = end + 2
        self.cells[cell] = value

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _frame(self, field: Int) -> Int:
        return self.frames[self.ply * FRAME + field]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _open_frame(self) -> cython.void:
        self.ply += 1
        if self.ply == len(self.hashes):
            self._grow_frames()
        frame = self.ply * FRAME
        self.frames[frame + TRAIL_START] = self.trail_end
        self.frames[frame + LAST_EDIT] = self.frames[frame - FRAME + LAST_EDIT]
        self.frames[frame + LOST_BLACK] = self.frames[frame - FRAME + LOST_BLACK]
        self.frames[frame + LOST_WHITE] = self.frames[frame - FRAME + LOST_WHITE]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _record(self, to_play: Int, move: Int, ko: Int) -> cython.void:
        frame = self.ply * FRAME
        self.frames[frame + TO_PLAY] = to_play
        self.frames[frame + LAST_MOVE] = move
        self.frames[frame + KO_POINT] = ko
        self.frames[frame + SAME_BUCKET] = self.buckets[self.hash % BUCKETS]
        self.buckets[self.hash % BUCKETS] = self.ply
        self.hashes[self.ply] = self.hash

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _grow_trail(self) -> cython.void:
        with cython.gil:
            self.trail = doubled(self.trail)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _grow_frames(self) -> cython.void:
        with cython.gil:
            self.frames = doubled(self.frames)
            self.hashes = doubled(self.hashes)
