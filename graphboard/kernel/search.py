"""The proof search: depth-first proof numbers (df-pn), for both sides at once, with lenses.

A side wins if one of its moves does. It loses only if all do, on the whole board, and the lens
is what makes that affordable. Once a pass is refuted, the same refutation meets every move that
leaves its lens alone, so only the moves inside remain to be tried. Any other refuted move that
proves to lie outside its own refutation's lens narrows them further.

The side that is content to wait can also win by passing, as in a seki. The opponent then has
a *standing* node, where he may not pass back, and loses once the lens of all the refutations
holds no move that has not been refuted.
"""

from collections.abc import Sequence

import cython

if not cython.compiled:
    from math import sqrt

    from .arrays import PointSet, doubled, ints, longs, reals
    from .fight import Fight
    from .goban import EMPTY, NOWHERE, PASS, Goban, opponent
    from .lens import Lens
    from .policy import Policy
    from .proofs import (
        BANNED,
        BRANCHES_AT,
        CYCLE,
        DEFENCES,
        END_AT,
        ESCAPE,
        FLAGS,
        KO_BAN,
        KO_RETAKE,
        LEAF,
        LINK,
        MOVER,
        NO_RECORD,
        PRUNED,
        STAND,
        STRIKE,
        WEIGHT,
        WINNER,
        Proofs,
        meets,
        relabel,
    )
    from .scalars import Bool, Int, Ints, Long, Longs, Real, Reals
    from .tree import BARRED, COVER, COVERED, EXPANDED, NO_NODE, ON_PATH, STANDING, TRY, Tree

ENDLESS = cython.declare(cython.const[Real], 1e30)
MAX_DEPTH = cython.declare(cython.const[Int], 4000)
SHELVES = cython.declare(cython.const[Int], 1 << 14)
NO_EDGE = cython.declare(cython.const[Int], -1)


@cython.final
@cython.cclass
class Search:
    """Call `pose`, `bound` and `start`, and then `run` until it names a winner."""

    goban: Goban
    lens: Lens
    proofs: Proofs
    fight: Fight
    policy: Policy
    tree: Tree
    tries: PointSet
    forbidden: PointSet
    touched: PointSet  # every point that was played on

    nodes = cython.declare(Long, visibility="readonly")
    tune = cython.declare(Reals, visibility="public")
    limit: Long
    mover: Int
    master: Int  # who may retake any ko at once, or EMPTY
    root: Int
    root_ply: Int
    runner_up: Real

    # Recent records, to be tried on new positions: Kawano's simulation without the search.
    shelves: Ints
    shelf_stamps: Longs
    stamp: Long
    bounds_since: Int  # records from this offset on were made under the present bounds
    master_since: Int

    lessons: Ints
    lesson_end: Int
    is_teaching = cython.declare(Bool, visibility="public")

    def __init__(self, goban: Goban, weights: bytes) -> None:
        self.goban = goban
        self.lens = Lens(goban)
        self.proofs = Proofs(self.lens)
        self.fight = Fight(self.proofs)
        self.policy = Policy(self.fight, weights)
        self.tree = Tree()
        self.tries = PointSet(goban.points)
        self.forbidden = PointSet(goban.points)
        self.touched = PointSet(goban.points)
        self.shelves = ints(SHELVES)
        self.shelf_stamps = longs(SHELVES)
        self.lessons = ints(1 << 12)
        self.nodes = self.stamp = self.lesson_end = 0
        self.is_teaching = False
        self.tune = reals(24)

    def pose(self, first: Int, second: Int, owner: Int, mover: Int) -> int:
        """Begin a question. Return how many moves apart the two stones are."""
        self.fight.first, self.fight.second, self.fight.owner = first, second, owner
        self.mover = mover
        self.proofs.clear()
        self.touched.clear()
        self.stamp += 1
        self.bound(0, 0, 0, 0)
        return (
            0 if self.fight.taken() != NOWHERE or self.fight.is_joined() else self.fight.measure()
        )

    def bound(self, attack: Int, defence: Int, link: Int, cut: Int) -> None:
        self.fight.attack_bound, self.fight.defence_bound = attack, defence
        self.fight.link_bound, self.fight.cut_bound = link, cut
        self.bounds_since = self.proofs.end

    def start(self, master: Int) -> None:
        self.master = master
        self.master_since = self.proofs.end
        self.tree.clear()
        self.root = NO_NODE

    def run(self, nodes: Long) -> int:
        """Search on for about so many nodes. Return the winner, or EMPTY if there is none yet."""
        ply: Int = self.goban.ply
        self.limit = self.nodes + nodes
        with cython.nogil:
            self._give_turn(self.mover)
            self.root_ply = ply
            if self.root == NO_NODE:
                self.root = self._node_here(False)
            self._visit(self.root, ENDLESS, ENDLESS, 0)
            self.goban.rewind(ply)
        record = self.tree.record[self.root]
        return EMPTY if record == NO_RECORD else self.proofs.data[record + WINNER]

    def result(self) -> tuple[int, int, int]:
        """Return the root's record, its flags, and the liberties that it counts as escape."""
        record = self.tree.record[self.root]
        return record, self.proofs.data[record + FLAGS], self.proofs.data[record + ESCAPE]

    def extract(self, record: Int) -> bytes:
        return relabel(self.proofs.data, record, None, False)

    def outlook(self) -> tuple[float, int]:
        """Return, for an unfinished search, the odds on the mover, and his most promising move."""
        edge = self._tally(self.root)
        odds = self.tree.to_lose[self.root] / self.tree.to_win[self.root]
        return odds, PASS if edge == NO_EDGE else self.tree.move[edge]

    def memory(self) -> int:
        return 48 * self.tree.nodes + 24 * self.tree.edges + 4 * cython.cast(Long, self.proofs.end)

    def guess(self, winner: Int, move: Int) -> int:
        """Write a record that proves nothing, whose lens is all that the search looked at."""
        point: Int
        head: Int
        ply: Int = self.goban.ply
        self._give_turn(self.mover)
        self.lens.clear()
        self.touched.add(self.fight.first)
        self.touched.add(self.fight.second)
        for point in self.touched.members():
            self.lens.add(point)
            for i in range(self.goban.starts[point], self.goban.starts[point + 1]):
                self.lens.add(self.goban.links[i])
        for head in self.lens.heads.members():
            self.lens.require(head, min(self.goban.liberties[head], 5))
        record = self.proofs.write(LEAF, winner, PRUNED)
        if winner == self.mover:
            leaf = record
            record = self.proofs.write(STRIKE, winner, PRUNED)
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
        self.lens.clear()
        own, self.proofs.data = self.proofs.data, data
        self.proofs.back_up(record, PASS)
        self.proofs.data = own
        self.lens.name_liberties()
        return self.lens.points()

    def forbid(self, points: Sequence[int]) -> None:
        """Keep the owner from playing on these points, from the next question on."""
        self.forbidden.clear()
        for point in points:
            self.forbidden.add(point)

    def take_lessons(self) -> bytes:
        """Return what `is_teaching` has gathered, for `graphboard.reading.learning`."""
        end, self.lesson_end = self.lesson_end, 0
        return bytes(memoryview(self.lessons)[:end])

    # df-pn

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _visit(self, node: Int, win_limit: Real, lose_limit: Real, depth: Int) -> cython.void:
        """Search below a node until it is solved, or one of its numbers reaches its limit."""
        self.nodes += 1
        if not self.tree.state[node] & EXPANDED:
            self._expand(node)
        self.tree.state[node] |= ON_PATH
        while self.tree.record[node] == NO_RECORD and not self._take_in_results(node):
            edge = self._tally(node)
            if edge == NO_EDGE or depth == MAX_DEPTH:
                self.tree.to_win[node] = self.tree.to_lose[node] = ENDLESS
            if (
                self.tree.to_win[node] >= win_limit
                or self.tree.to_lose[node] >= lose_limit
                or self.nodes >= self.limit
            ):
                break
            slack = lose_limit - self.tree.to_lose[node]
            child_lose_limit = (min(win_limit, self.runner_up * self.tune[0] + self.tune[15]) - self.tune[14] / self.tree.chance[edge]) / self.tree.doubt[edge]
            if self._follow(node, edge):
                child = self.tree.child[edge]
                self._visit(child, self.tree.to_win[child] + slack, child_lose_limit, depth + 1)
            self.goban.undo()
        self.tree.state[node] &= ~ON_PATH

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _follow(self, node: Int, edge: Int) -> Bool:
        """Play an edge's move and find its child. Say whether that is there to be searched."""
        move = self.tree.move[edge]
        mover = self.goban.to_play()
        stands: Bool = move == PASS and mover == self.fight.waiting_side()
        self.goban.push(move, mover)
        if self.tree.child[edge] == NO_NODE:
            child = self._node_here(stands)
            self.tree.child[edge] = child
            if move != PASS:
                self.touched.add(move)
                if mover != self.master and self.goban.is_superko(self.root_ply + 1):
                    self._cut_cycle(edge, opponent(mover))
                    return False
        if self.tree.state[self.tree.child[edge]] & ON_PATH:
            self._cut_cycle(edge, self.master or self.fight.waiting_side())
            return False
        return self.tree.record[self.tree.child[edge]] == NO_RECORD

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _cut_cycle(self, edge: Int, winner: Int) -> cython.void:
        """Send an edge to a dead end of its own. Whatever rests on that is flagged as no proof."""
        self.lens.clear()
        end = self.tree.node_for(~cython.cast(Long, self.tree.nodes), EXPANDED)
        record = self.proofs.write(LEAF, winner, CYCLE)
        self.tree.record[end] = record
        self.tree.child[edge] = end

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _tally(self, node: Int) -> Int:
        """Set a node's numbers, and `runner_up`. Return the edge that looks cheapest to win by."""
        best: Int = NO_EDGE
        least: Real = ENDLESS
        total: Real = 0
        hardest: Real = 0
        self.runner_up = ENDLESS
        for edge in range(self.tree.first_edge[node], self.tree.last_edge[node]):
            if self.tree.refutation[edge] != NO_RECORD or self.tree.role[edge] & BARRED:
                continue
            child = self.tree.child[edge]
            chance = self.tree.chance[edge]
            guess = (self.tune[3] if self.tree.role[edge] & TRY else self.tune[4]) + self.tune[5] * chance / (1 + self.tune[16] - chance)
            total += guess
            if child == NO_NODE:
                cost = self.tune[1] * self.tree.doubt[edge] + self.tune[14] / chance
            else:
                cost = self.tree.to_lose[child] * self.tree.doubt[edge] + self.tune[14] / chance
                total += self.tune[12] * (self.tree.to_win[child] - guess)
                hardest = max(hardest, self.tree.to_win[child] - guess)
            if cost < least:
                self.runner_up = least
                least = cost
                best = edge
            elif cost < self.runner_up:
                self.runner_up = cost
        self.tree.to_win[node] = least
        self.tree.to_lose[node] = min(total + (1 - self.tune[12]) * hardest, ENDLESS)
        return best

    # Nodes

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _give_turn(self, mover: Int) -> cython.void:
        if self.goban.to_play() != mover:
            self.goban.push(PASS, opponent(mover))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _node_here(self, stands: Bool) -> Int:
        turn: Long = 8 * (self.goban.ko() - NOWHERE) + 4 * stands + self.goban.to_play()
        return self.tree.node_for(self.goban.hash ^ turn, STANDING * stands)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _expand(self, node: Int) -> cython.void:
        self.tree.state[node] |= EXPANDED
        record = self._recall()
        if record == NO_RECORD:
            record = self.fight.judge()
        self.tree.record[node] = record
        if record != NO_RECORD:
            return
        may_pass: Bool = not self.tree.state[node] & STANDING
        if self.fight.taken() != NOWHERE:  # only taking back can help, and the pass will show it
            self.tree.add_edge(node, PASS, 0.5, 0)
            return
        count = self.policy.propose(may_pass, self.goban.to_play() == self.master)
        best: Real = 0.01
        for i in range(count):
            best = max(best, self.policy.chances[i])
        for i in range(count):
            move = self.policy.moves[i]
            least = self.tune[6] if move == PASS else self.tune[7]
            if move == PASS or not self._is_forbidden(move):
                self.tree.add_edge(node, move, max(self.policy.chances[i], least), 0)
                self.tree.doubt[self.tree.edges - 1] = pow((best * self.tune[13] + 1 - self.tune[13]) / max(self.policy.chances[i], least), self.tune[2])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _is_forbidden(self, move: Int) -> Bool:
        return self.forbidden.has(move) and self.goban.to_play() == self.fight.owner

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _take_in_results(self, node: Int) -> Bool:
        """Use what is newly known of a node's children, and say whether that solves it."""
        mover = self.goban.to_play()
        stands: Bool = self.tree.state[node] & STANDING != 0
        is_open: Bool = False
        edge = self.tree.first_edge[node]
        while edge < self.tree.last_edge[node]:
            if self.tree.refutation[edge] == NO_RECORD and not self.tree.role[edge] & BARRED:
                child = self.tree.child[edge]
                record = NO_RECORD if child == NO_NODE else self.tree.record[child]
                if record == NO_RECORD:
                    is_open |= not stands or self.tree.role[edge] & TRY != 0
                elif self.proofs.data[record + WINNER] == mover:
                    self._win(node, self.tree.move[edge], record)
                    return True
                else:
                    self.tree.refutation[edge] = record
                    if not stands and self._narrow(node, edge):
                        return self._take_in_results(node)
            edge += 1
        if is_open or (stands and not self._is_closed(node)):
            return False
        self._lose(node)
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _narrow(self, node: Int, cover: Int) -> Bool:
        """Drop the moves that a refutation meets as well as its own. Say whether it is kept."""
        record = self.tree.refutation[cover]
        move = self.tree.move[cover]
        flags = self.proofs.data[record + FLAGS]
        if move != PASS and (flags & CYCLE or not meets(self.goban, self.proofs.data, record)):
            return False
        self.lens.clear()
        self.proofs.cover(record, self.tries)
        is_first: Bool = not self.tree.state[node] & COVERED
        if move != PASS and self.tries.has(move):
            return False

        narrows: Bool = is_first
        self.goban.seen.clear()
        for edge in range(self.tree.first_edge[node], self.tree.last_edge[node]):
            other = self.tree.move[edge]
            if other != PASS and self.tries.has(other) and (is_first or self.tree.role[edge] & TRY):
                self.goban.seen.add(other)
            elif edge != cover and self.tree.role[edge] & TRY:
                narrows = True
        if not narrows:
            return False

        self.tree.role[cover] = COVER
        self.tree.state[node] |= COVERED
        end = self.tree.first_edge[node]
        for edge in range(end, self.tree.last_edge[node]):
            other = self.tree.move[edge]
            if not self.tree.role[edge] & COVER:
                if other == PASS:
                    continue
                # A lens that was drawn by eye is not trusted to dismiss a likely move.
                is_likely: Bool = flags & (PRUNED | CYCLE) != 0 and self.tree.chance[edge] > self.tune[9]
                if not self.goban.seen.has(other) and not is_likely:
                    continue
                self.tree.role[edge] |= TRY
            self.tree.copy_edge(edge, end)
            end += 1
        self.tree.last_edge[node] = end
        if is_first:
            for i in range(self.tries.count):
                if not self.goban.seen.has(self.tries.points[i]):
                    self._add_try(node, self.tries.points[i])
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _add_try(self, node: Int, move: Int) -> cython.void:
        mover = self.goban.to_play()
        is_barred: Bool = (
            self.goban.is_futile(move, mover)
            or (move == self.goban.ko() and mover != self.master)
            or self._is_forbidden(move)
        )
        chance = 0.9 if move == self.fight.taken() else self.tune[8]
        self.tree.add_edge(node, move, chance, TRY | BARRED * is_barred)
        self.tree.doubt[self.tree.edges - 1] = pow(0.9 / chance, self.tune[2])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _is_closed(self, node: Int) -> Bool:
        """Make a try of each move in a standing node's lens, and say whether all are refuted."""
        done: Int = 0
        is_closed: Bool = True
        self.lens.clear()
        self.fight.add_standing()
        while done < self.lens.empties.count or self.lens.name_liberties():
            move = self.lens.empties.points[done]
            done += 1
            edge = self.tree.first_edge[node]
            while edge < self.tree.last_edge[node] and self.tree.move[edge] != move:
                edge += 1
            if edge == self.tree.last_edge[node]:
                self._add_try(node, move)
                edge = self.tree.last_edge[node] - 1
            self.tree.role[edge] |= TRY
            if self.tree.role[edge] & BARRED or self.tree.refutation[edge] != NO_RECORD:
                self._dismiss(edge)
            else:
                is_closed = False
        if is_closed:  # earlier rounds may have made tries of moves that this lens leaves out
            for edge in range(self.tree.first_edge[node], self.tree.last_edge[node]):
                if not self.lens.empties.has(self.tree.move[edge]):
                    self.tree.role[edge] = 0
        return is_closed

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _dismiss(self, edge: Int) -> cython.void:
        """Add to the lens why a try fails."""
        move = self.tree.move[edge]
        if not self.tree.role[edge] & BARRED:
            self.proofs.back_up(self.tree.refutation[edge], move)
        elif move == self.goban.ko() or self._is_forbidden(move):
            self.lens.add(move)
        else:
            self.lens.add_surroundings(move, self.goban.to_play())

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _win(self, node: Int, move: Int, child: Int) -> cython.void:
        self.lens.clear()
        self.proofs.back_up(child, move)
        record = self.proofs.write(
            STRIKE, self.goban.to_play(), KO_RETAKE * (move == self.goban.ko())
        )
        self.proofs.add_branch(move, child)
        self._settle(node, record, move)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _lose(self, node: Int) -> cython.void:
        first, last = self.tree.first_edge[node], self.tree.last_edge[node]
        stands: Bool = self.tree.state[node] & STANDING != 0
        if not stands:  # or else `_is_closed` has just drawn the lens
            self.lens.clear()
            for edge in range(first, last):
                if self.tree.role[edge] & COVER:
                    self.proofs.cover(self.tree.refutation[edge], self.tries)
            for edge in range(first, last):
                if self.tree.role[edge] & TRY:
                    self._dismiss(edge)
        record = self.proofs.write(STAND if stands else DEFENCES, opponent(self.goban.to_play()), 0)
        for edge in range(first, last):
            if self.tree.role[edge] & COVER:
                self.proofs.add_branch(PASS, self.tree.refutation[edge])
            elif self.tree.role[edge] == TRY:
                self.proofs.add_branch(self.tree.move[edge], self.tree.refutation[edge])
            elif self.tree.role[edge] & BARRED and self.tree.move[edge] == self.goban.ko():
                self.proofs.data[record + BANNED] = self.goban.ko()
                self.proofs.data[record + FLAGS] |= KO_BAN
            elif self.tree.role[edge] & BARRED and self._is_forbidden(self.tree.move[edge]):
                self.proofs.data[record + FLAGS] |= PRUNED
        self._settle(node, record, NOWHERE)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _settle(self, node: Int, record: Int, move: Int) -> cython.void:
        self.tree.record[node] = record
        if self.proofs.data[record + FLAGS] & CYCLE or self.fight.taken() != NOWHERE:
            return
        shelf = self._shelf()
        self.proofs.data[record + LINK] = self.shelves[shelf]
        self.shelves[shelf] = record
        if self.is_teaching:
            self._teach(node, move)

    # Records that apply again

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _shelf(self) -> Int:
        """Return where records go that may apply to this position."""
        key: Long = self.goban.to_play()
        for i in range(2):
            stone = self.fight.second if i else self.fight.first
            for _ in range(self.goban.size[self.goban.head[stone]]):
                key += self.goban.keys[3 * stone] >> 20
                stone = self.goban.next[stone]
        if self.tune[11]:
            key += 2 * (self.goban.last_move() - NOWHERE)
        shelf: Int = key & (SHELVES - 1)
        if self.shelf_stamps[shelf] != self.stamp:
            self.shelf_stamps[shelf] = self.stamp
            self.shelves[shelf] = NO_RECORD
        return shelf

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _recall(self) -> Int:
        if self.fight.taken() != NOWHERE:
            return NO_RECORD
        shelf = self._shelf()
        before: Int = NO_RECORD
        record = self.shelves[shelf]
        for _ in range(cython.cast(Int, self.tune[10])):
            if record == NO_RECORD:
                break
            if self._is_current(record) and meets(self.goban, self.proofs.data, record):
                if before != NO_RECORD:
                    self.proofs.data[before + LINK] = self.proofs.data[record + LINK]
                    self.proofs.data[record + LINK] = self.shelves[shelf]
                    self.shelves[shelf] = record
                return record
            before = record
            record = self.proofs.data[record + LINK]
        return NO_RECORD

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _is_current(self, record: Int) -> Bool:
        """Say whether a record's side to move, bounds and ko rule are those in force."""
        flags = self.proofs.data[record + FLAGS]
        if self.proofs.data[record + MOVER] != self.goban.to_play():
            return False
        if flags & (KO_BAN | KO_RETAKE):
            return record >= self.master_since
        return record >= self.bounds_since or not (flags or self.proofs.data[record + ESCAPE])

    @cython.cfunc
    def _find(self, data: Ints, record: Int, depth: Int) -> Int:
        if data[record + MOVER] == self.goban.to_play() and meets(self.goban, data, record):
            return record
        if depth:
            for at in range(record + data[record + BRANCHES_AT], record + data[record + END_AT], 2):
                if found := self._find(data, data[at + 1], depth - 1):
                    return found
        return NO_RECORD

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _teach(self, node: Int, winning_move: Int) -> cython.void:
        """Log a solved node: its network, weight, moves, winning move, and their features."""
        self.fight.judge()
        may_pass: Bool = not self.tree.state[node] & STANDING
        count = self.policy.propose(may_pass, self.goban.to_play() == self.master)
        while self.lesson_end + count + self.policy.end + 8 > len(self.lessons):
            with cython.gil:
                self.lessons = doubled(self.lessons)
        at = self.lesson_end
        self.lessons[at] = self.policy.network
        self.lessons[at + 1] = self.proofs.data[self.tree.record[node] + WEIGHT]
        self.lessons[at + 2] = count
        self.lessons[at + 3] = -1
        for i in range(count):
            if self.policy.moves[i] == winning_move:
                self.lessons[at + 3] = i
        for i in range(count + 1):
            self.lessons[at + 4 + i] = self.policy.ends[i + 1]
        for i in range(self.policy.end):
            self.lessons[at + 5 + count + i] = self.policy.features[i]
        self.lesson_end = at + 5 + count + self.policy.end
