"""The rules of play: moves, captures, ko, repetition, and undo."""

from collections.abc import Container, Sequence

import cython

if not cython.compiled:
    from ..arrays import PointSet, doubled, ints, longs
    from ..scalars import Bool, Int, Ints, Long, Longs
    from .chains import BLACK, EMPTY, LOAN, NOWHERE, PASS, WHITE, Chains, opponent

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

BUCKETS = cython.declare(cython.const[Int], 4096)


@cython.final
@cython.cclass
class Goban(Chains):
    """A board that stones are played on and taken back from."""

    ply = cython.declare(Int, visibility="readonly")
    suicide = cython.declare(Bool, visibility="public")
    repetition = cython.declare(Int, visibility="public")

    frames: Ints
    hashes: Longs
    buckets: Ints  # the latest ply whose hash falls in each

    def __init__(self, adjacency: Sequence[Sequence[int]]) -> None:
        super().__init__(adjacency)
        self.frames = ints(256 * FRAME)
        self.hashes = longs(256)
        self.buckets = ints(BUCKETS, -1)
        self.ply = 0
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

    def start_history(self, ply: Int) -> int:
        """Let superko count only the positions from a ply on. Return the ply that it was."""
        before = self._frame(LAST_EDIT)
        self.frames[self.ply * FRAME + LAST_EDIT] = ply
        return before

    def rehearse(self, points: Ints, colours: Ints, times: Int) -> None:
        """Play a line and take it back, many times over: the benchmark of the kernel alone."""
        ply: Int = self.ply
        with cython.nogil:
            for _ in range(times):
                for i in range(len(points)):
                    self.push(points[i], colours[i])
                self.rewind(ply)

    # What has happened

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
    def history_key(self) -> Int:
        """Return a hash of the last move, the ko and the prisoners, which is at least 2**30."""
        key: Long = 1_009 * self._frame(LOST_BLACK) + self._frame(LOST_WHITE)
        key = 32_003 * (32_003 * key + self.last_move() - NOWHERE) + self.ko() - NOWHERE
        return key % 1_000_000_007 | 1 << 30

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
    def find_lifted(self) -> Int:
        """Leave the points that the last ply emptied in `found`, and return their number."""
        self.found.clear()
        for at in range(self._frame(TRAIL_START), self.trail_end, 2):
            cell = self.trail[at]
            if cell < self.points and self.colour[cell] == EMPTY:
                self.found.add(cell)
        return self.found.count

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
    def _frame(self, field: Int) -> Int:
        return self.frames[self.ply * FRAME + field]

    @cython.cfunc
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
    def _grow_frames(self) -> cython.void:
        with cython.gil:
            self.frames = doubled(self.frames)
            self.hashes = doubled(self.hashes)
