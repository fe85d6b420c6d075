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
    from .arrays import PointSet
    from .fight import UNBOUNDED, Fight
    from .goban import AMPLE, EMPTY, NOWHERE, PASS, Goban, opponent
    from .lens import Lens
    from .lessons import Lessons
    from .policy import Policy
    from .proofs import (
        BANNED,
        BRANCHES_AT,
        CUT,
        CYCLE,
        DEFENCES,
        END_AT,
        ESCAPE,
        FLAGS,
        KO_BAN,
        KO_RETAKE,
        LEAF,
        MOVER,
        NO_RECORD,
        PRUNED,
        STAND,
        STRIKE,
        WAITS,
        WINNER,
        Proofs,
        meets,
        relabel,
    )
    from .recall import Recall
    from .scalars import Bool, Int, Ints, Long, Real
    from .sweep import sweep
    from .tree import (
        BARRED,
        COVER,
        COVERED,
        EXPANDED,
        NO_NODE,
        ON_PATH,
        SKIPPED,
        STANDING,
        TRY,
        Tree,
    )

ENDLESS = cython.declare(cython.const[Real], 1e30)
MAX_DEPTH = cython.declare(cython.const[Int], 4000)
NO_EDGE = cython.declare(cython.const[Int], -1)

# These were tuned on positions from games. The search is not sensitive to any of them.
PATIENCE = cython.declare(cython.const[Real], 2.5)  # how far a move may fall behind the next best
FRESH_WIN = cython.declare(cython.const[Real], 10)  # the numbers of a move not yet searched
FRESH_LOSS = cython.declare(cython.const[Real], 0.8)
LEAST_CHANCE = cython.declare(cython.const[Real], 0.003)
LEAST_FOR_PASS = cython.declare(cython.const[Real], 0.02)
LIKELY = cython.declare(cython.const[Real], 17)  # the most doubt that a likely move has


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
    limit: Long
    mover: Int
    master: Int  # who may retake any ko at once, or EMPTY
    patient: Int  # who wins a cycle, or EMPTY for the side that is content to wait
    least_share: Real  # if not 0, moves with less than this share of the best's chance are pruned
    must_move: Bool  # the root may not pass, so only a win for the mover means anything
    root: Int
    root_ply: Int
    runner_up: Real

    recall: Recall
    lessons: Lessons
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
        self.recall = Recall(self.fight)
        self.lessons = Lessons(self.policy, self.tree)
        self.nodes = 0
        self.is_teaching = False

    def pose(self, first: Int, second: Int, owner: Int, mover: Int) -> int:
        """Begin a question. Return how many moves apart the two stones are."""
        self.fight.first, self.fight.second, self.fight.owner = first, second, owner
        self.mover = mover
        self.proofs.clear()
        self.touched.clear()
        self.recall.clear()
        self.bound(UNBOUNDED, UNBOUNDED, UNBOUNDED, UNBOUNDED)
        is_apart = self.fight.taken() == NOWHERE and not self.fight.is_joined()
        return self.fight.measure() if is_apart else 0

    def besiege(
        self,
        owner: Int,
        targets: Sequence[int],
        safe: Sequence[int],
        exits: Sequence[int],
        must_live: Bool,
    ) -> None:
        """Make the next questions about the life of any targets, or, with none, about tactics."""
        self.fight.is_siege, self.fight.must_live = bool(targets), must_live
        self.fight.siege.owner = owner
        self.fight.siege.lay(targets, safe, exits)

    def bound(self, attack: Int, defence: Int, link: Int, cut: Int) -> None:
        self.fight.attack_bound, self.fight.defence_bound = attack, defence
        self.fight.link_bound, self.fight.cut_bound = link, cut
        self.recall.bounds_since = self.proofs.end

    def start(self, master: Int, patient: Int, least_share: Real, must_move: Bool) -> None:
        self.must_move = must_move
        self.fight.may_estimate = least_share > 0
        self.master, self.patient, self.least_share = master, patient, least_share
        self.recall.master_since = self.proofs.end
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
                self.root = self._node_here(self.must_move)
                if self.fight.is_siege:
                    self.fight.siege.measure_guard()
            self._visit(self.root, ENDLESS, ENDLESS, 0)
            self.goban.rewind(ply)
        record = self.tree.record[self.root]
        return EMPTY if record == NO_RECORD else self.proofs.data[record + WINNER]

    def result(self) -> int:
        return self.tree.record[self.root]

    def extract(self, record: Int) -> bytes:
        return relabel(self.proofs.data, record, None, False)

    def outlook(self) -> tuple[float, int]:
        """Return, for an unfinished search, the odds on the mover, and the move most searched."""
        move: Int = PASS
        most: Real = -1
        for edge in range(self.tree.first_edge[self.root], self.tree.last_edge[self.root]):
            is_open = self.tree.refutation[edge] == NO_RECORD and not self.tree.role[edge] & BARRED
            child = self.tree.child[edge]
            work = 1 / self.tree.doubt[edge] + (0 if child == NO_NODE else self.tree.work[child])
            if is_open and self.tree.move[edge] != PASS and work > most:
                move, most = self.tree.move[edge], work
        return self.tree.to_lose[self.root] / self.tree.to_win[self.root], move

    def memory(self) -> int:
        return 64 * self.tree.nodes + 24 * self.tree.edges + 4 * cython.cast(Long, self.proofs.end)

    def make_room(self) -> None:
        self.root = sweep(self.tree, self.proofs, self.root)
        self.recall.clear()
        self.recall.bounds_since = self.recall.master_since = NO_RECORD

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
        ply: Int = self.goban.ply
        self._give_turn(self.goban.to_play())
        self.lens.clear()
        own, self.proofs.data = self.proofs.data, data
        self.proofs.back_up(record, PASS)
        self.proofs.data = own
        self.lens.name_liberties(AMPLE)
        self.goban.rewind(ply)
        return self.lens.points()

    def forbid(self, points: Sequence[int]) -> None:
        """Keep the owner from playing on these points, from the next question on."""
        self.forbidden.assign(points)

    def take_lessons(self) -> bytes:
        """Return what `is_teaching` has gathered, for `graphboard.reading.learning`."""
        return self.lessons.take()

    # df-pn

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _visit(self, node: Int, win_limit: Real, lose_limit: Real, depth: Int) -> cython.void:
        """Search below a node until it is solved, or one of its numbers reaches its limit."""
        before = self.nodes
        self.nodes += 1
        self.tree.reopen_if_stale(node)
        self.tree.depth[node] = depth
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
            child_lose_limit = min(win_limit, self.runner_up * PATIENCE) - self.tree.doubt[edge]
            if self._follow(node, edge):
                child = self.tree.child[edge]
                self._visit(child, self.tree.to_win[child] + slack, child_lose_limit, depth + 1)
            self.goban.undo()
        self.tree.state[node] &= ~ON_PATH
        self.tree.work[node] += self.nodes - before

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
                    self._cut_cycle(edge, opponent(mover), NO_NODE)
                    return False
        if self.tree.state[self.tree.child[edge]] & ON_PATH:
            repeated = self.tree.child[edge]
            winner = self.patient or self.fight.waiting_side()
            plies = self.tree.depth[node] + 1 - self.tree.depth[repeated]
            # One ko, back and forth, is a ko in tactics. It gives no group a second eye.
            if self.master and not self.fight.is_siege and self.goban.stones_played(plies) == 2:
                winner = self.master
            self._cut_cycle(edge, winner, repeated)
            return False
        self.tree.reopen_if_stale(self.tree.child[edge])
        return self.tree.record[self.tree.child[edge]] == NO_RECORD

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _cut_cycle(self, edge: Int, winner: Int, repeated: Int) -> cython.void:
        """Send an edge to a dead end of its own. Whatever rests on that is flagged as no proof."""
        self.lens.clear()
        end = self.tree.node_for(~cython.cast(Long, self.tree.nodes), EXPANDED)
        record = self.proofs.write(LEAF, winner, CYCLE)
        self.tree.record[end] = record
        self.tree.rests_on[end] = repeated
        self.tree.child[edge] = end

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _tally(self, node: Int) -> Int:
        """Set a node's numbers, and `runner_up`. Return the edge that looks cheapest to win by."""
        best: Int = NO_EDGE
        least: Real = ENDLESS
        total: Real = 0
        self.runner_up = ENDLESS
        for edge in range(self.tree.first_edge[node], self.tree.last_edge[node]):
            if self.tree.refutation[edge] != NO_RECORD or self.tree.role[edge] & BARRED:
                continue
            child = self.tree.child[edge]
            cost: Real = self.tree.doubt[edge]
            if child == NO_NODE or self.tree.state[child] & ON_PATH:
                cost += FRESH_WIN
                total += FRESH_LOSS
            else:
                cost += self.tree.to_lose[child]
                total += self.tree.to_win[child]
            if cost < least:
                self.runner_up = least
                least = cost
                best = edge
            elif cost < self.runner_up:
                self.runner_up = cost
        self.tree.to_win[node] = least
        self.tree.to_lose[node] = min(total, ENDLESS)
        return best

    # Nodes

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _give_turn(self, mover: Int) -> cython.void:
        if self.fight.is_siege:
            self.goban.make_safe(self.fight.siege.safe)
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
        record = self.recall.find()
        if record == NO_RECORD:
            record = self.fight.judge()
        self.tree.record[node] = record
        if record != NO_RECORD:
            return
        may_pass: Bool = not self.tree.state[node] & STANDING
        if self.fight.taken() != NOWHERE:  # only taking back can help, and the pass will show it
            self.tree.add_edge(node, PASS, 1, 0)
            return
        count = self.policy.propose(may_pass, self.goban.to_play() == self.master)
        least: Real = 0
        for i in range(count):
            if self.policy.moves[i] != PASS:
                least = max(least, self.least_share * self.policy.chances[i])
        for i in range(count):
            move = self.policy.moves[i]
            chance = self.policy.chances[i]
            if move == PASS:
                self.tree.add_edge(node, PASS, 1 / max(chance, LEAST_FOR_PASS), 0)
            elif chance >= least and not self._is_forbidden(move):
                self.tree.add_edge(node, move, 1 / max(chance, LEAST_CHANCE), 0)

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
                if record == NO_RECORD or self.tree.reopen_if_stale(child):
                    is_open |= not stands or self.least_share > 0 or self.tree.role[edge] & TRY != 0
                elif self.proofs.data[record + WINNER] == mover:
                    self.tree.rests_on[node] = NO_NODE
                    self.tree.inherit(node, child)
                    self._win(node, self.tree.move[edge], record)
                    return True
                else:
                    self.tree.inherit(node, child)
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
                is_likely: Bool = flags & (CUT | CYCLE) != 0 and self.tree.doubt[edge] < LIKELY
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
        role: Int = TRY
        # The network has not rated it, but a move next to a weak chain is likelier to matter.
        weakest = self.goban.fewest_liberties_beside(move)
        doubt: Real = 10 if weakest == 1 else 50 if weakest == 2 else 150
        if self.goban.is_futile(move, mover) or (move == self.goban.ko() and mover != self.master):
            role |= BARRED
        elif self._is_forbidden(move) or self.least_share * doubt * doubt > 3:
            role |= BARRED | SKIPPED
        self.tree.add_edge(node, move, doubt, role)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _is_closed(self, node: Int) -> Bool:
        """Make a try of each move in a standing node's lens, and say whether all are refuted."""
        done: Int = 0
        is_closed: Bool = True
        self.lens.clear()
        self.fight.add_standing()
        while done < self.lens.empties.count or self.lens.name_liberties(self.fight.ample()):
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
        elif move == self.goban.ko() or self.tree.role[edge] & SKIPPED:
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
        if stands and self.fight.is_siege:
            # That the owner can't live outright is not something that a lens shows.
            self.proofs.data[record + FLAGS] |= CUT if self.fight.must_live else WAITS
        if stands and self.lens.trusts_a_chain(self.fight.ample()):
            self.proofs.data[record + ESCAPE] = self.fight.ample()
        for edge in range(first, last):
            if self.tree.role[edge] & COVER:
                self.proofs.add_branch(PASS, self.tree.refutation[edge])
            elif self.tree.role[edge] == TRY:
                self.proofs.add_branch(self.tree.move[edge], self.tree.refutation[edge])
            elif self.tree.role[edge] & BARRED and self.tree.move[edge] == self.goban.ko():
                self.proofs.data[record + BANNED] = self.goban.ko()
                self.proofs.data[record + FLAGS] |= KO_BAN
            elif self.tree.role[edge] & SKIPPED:
                self.proofs.data[record + FLAGS] |= PRUNED
        self._settle(node, record, NOWHERE)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _settle(self, node: Int, record: Int, move: Int) -> cython.void:
        self.tree.record[node] = record
        if self.proofs.data[record + FLAGS] & CYCLE or self.fight.taken() != NOWHERE:
            return
        if self.must_move and node == self.root and move == NOWHERE:
            return  # it lost without trying a pass, which proves nothing
        self.recall.file(record)
        if self.is_teaching:
            self.lessons.add(node, move, self.goban.to_play() == self.master)

    @cython.cfunc
    def _find(self, data: Ints, record: Int, depth: Int) -> Int:
        if data[record + MOVER] == self.goban.to_play() and meets(self.goban, data, record):
            return record
        if depth:
            for at in range(record + data[record + BRANCHES_AT], record + data[record + END_AT], 2):
                if found := self._find(data, data[at + 1], depth - 1):
                    return found
        return NO_RECORD
