"""The proof search, for both sides at once, with lenses.

It goes depth first, with a budget for each visit, into the move that `select_edge` chooses.

A side wins if one of its moves does. It loses only if all do, on the whole board, and the lens
is what makes that affordable. Once a pass is refuted, the same refutation meets every move that
leaves its lens alone, so only the moves inside remain to be tried. Any other refuted move that
proves to lie outside its own refutation's lens narrows them further.

The side that is content to wait can also win by passing, as in a seki. The opponent then has
a *standing* node, where he may not pass back, and loses once the lens of all the refutations
holds no move that has not been refuted.
"""

import cython

if not cython.compiled:
    from ..arrays import PointSet
    from ..board.chains import EMPTY, NOWHERE, PASS, opponent
    from ..board.goban import Goban
    from ..scalars import Bool, Int, Long, Real
    from .collection import sweep
    from .records import (
        BANNED,
        CUT,
        CYCLE,
        DEFENCES,
        ESCAPE,
        FLAGS,
        KO_BAN,
        KO_RETAKE,
        LEAF,
        MOVE,
        NO_RECORD,
        PRUNED,
        WAIT,
        WINNER,
    )
    from .sampling import Sampler
    from .selection import ENDLESS, NO_EDGE, most_trusted, select_edge
    from .simulation import MAX_DEPTH, MOST_UNRATED_WORK, SURE_BELIEF
    from .table import ENDLESS_THREATS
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
        UNRATED,
    )
    from .walks import Walks

# These were tuned on problems. The search is not sensitive to either.
VISIT_SHARE = cython.declare(cython.const[Real], 0.3)  # of a move's work so far
LIKELY = cython.declare(cython.const[Real], 7)  # the most penalty that a likely move has


@cython.final
@cython.cclass
class Search(Walks):
    """Call `pose`, `bound` and `start`, and then `run` until it names a winner."""

    tries: PointSet

    nodes = cython.declare(Long, visibility="public")
    cycle_winner: Int  # who wins a cycle, or EMPTY for the side that is content to wait
    must_move: Bool  # the root may not pass, so only a win for the mover means anything
    root_ply: Int
    standing_flags: Int

    sampler: Sampler
    is_sampling = cython.declare(Bool, visibility="public")

    def __init__(self, goban: Goban, weights: bytes) -> None:
        super().__init__(goban, weights)
        self.tries = PointSet(goban.points)
        self.sampler = Sampler(self.tree, self.policy)
        self.nodes = self.standing_flags = 0
        self.is_sampling = False

    def start(
        self,
        threat_holder: Int,
        threats: Int,
        cycle_winner: Int,
        least_share: Real,
        must_move: Bool,
    ) -> None:
        """A fight for life has no bounds to change, so its searches all go on in one tree."""
        self.threat_holder, self.threats = (
            threat_holder,
            min(threats, ENDLESS_THREATS) if threat_holder else 0,
        )
        self.cycle_winner, self.least_share, self.must_move = cycle_winner, least_share, must_move
        self.variant = 6 * threat_holder + 2 * cycle_winner + self.goal.must_live
        if not (self.goal.is_life and self.is_under_way):
            self.tree.clear()
        self.root, self.is_under_way = NO_NODE, True

    def run(self, nodes: Long) -> int:
        """Search on for about so many nodes. Return the winner, or EMPTY if there is none yet."""
        ply: Int = self.goban.ply
        limit: Long = self.nodes + nodes
        with cython.nogil:
            self._give_turn(self.mover)
            self.root_ply = ply
            if self.root == NO_NODE:
                self.root = self._node_here(self.must_move)
            belief = self.tree.belief[self.root]
            is_clear: Bool = self.goal.is_life and max(belief, 1 - belief) > SURE_BELIEF
            self.is_simulating = self.simulation.begin(nodes) or is_clear
            self._visit(self.root, limit, 0)
            self.goban.rewind(ply)
        if (error := self.stated.formula.error) is not None:
            self.stated.formula.error = None
            raise error  # type: ignore[misc]
        if self.is_looking_up:
            self.lookup.table.raise_any_error()
        record = self.tree.record[self.root]
        return EMPTY if record == NO_RECORD else self.proofs.data[record + WINNER]

    def result(self) -> int:
        return self.tree.record[self.root]

    def outlook(self) -> tuple[float, int]:
        """Return, for an unfinished search, the mover's chance, and the move most trusted."""
        return self.tree.belief[self.root], most_trusted(self.tree, self.root)

    def opinion(self, node: Int, mover: Int) -> tuple[float, float, bool]:
        """Return the mover's chance at a node, the work that it has had, and if it is solved."""
        record = self.tree.record[node]
        if record == NO_RECORD:
            return self.tree.belief[node], self.tree.work[node], False
        return self.proofs.data[record + WINNER] == mover, self.tree.work[node], True

    def branches(self, node: Int) -> list[tuple[int, int]]:
        """Return the moves that have been searched at a node, each with its child."""
        return [
            (self.tree.move[edge], self.tree.child[edge])
            for edge in range(self.tree.first_edge[node], self.tree.last_edge[node])
            if self.tree.child[edge] != NO_NODE
        ]

    def memory(self) -> int:
        return 72 * self.tree.nodes + 32 * self.tree.edges + 4 * cython.cast(Long, self.proofs.end)

    def make_room(self) -> None:
        self.root = sweep(self.tree, self.proofs, self.root)
        self.table.clear()
        self.table.bounds_since = self.simulation.first = NO_RECORD

    def take_examples(self) -> list[tuple[bytes, int, float, int, float]]:
        """Return what `is_sampling` has gathered, as the fields of `miai.learn`'s examples."""
        examples, self.sampler.examples = self.sampler.examples, []
        return examples

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _visit(self, node: Int, limit: Long, depth: Int) -> cython.void:
        """Search below a node until it is solved, or the count of nodes reaches a limit."""
        before, threats, moves_left = self.nodes, self.threats, self.goal.moves_left
        replays = self.fight.life.replayed.count
        self.tree.reopen_if_stale(node)
        self.tree.depth[node] = depth
        if not self.tree.state[node] & EXPANDED:
            self._expand(node)
            self.nodes += 1 + self.stated.formula.cost
            self.stated.formula.cost = 0
        elif self.tree.state[node] & UNRATED and self.tree.work[node] > MOST_UNRATED_WORK:
            self._rate(node)
        self.tree.state[node] |= ON_PATH
        while self.tree.record[node] == NO_RECORD and not self._take_in_results(node):
            edge = select_edge(self.tree, node, self.tree.work[node] + self.nodes - before)
            if edge == NO_EDGE or depth == MAX_DEPTH:
                self.tree.to_win[node] = self.tree.to_lose[node] = ENDLESS
                self.nodes += 1
                break
            if self.nodes >= limit:
                break
            if self.is_simulating:
                self.simulation.descend(node, edge)
            if self._follow(node, edge):
                child = self.tree.child[edge]
                budget: Long = 3 + cython.cast(Long, VISIT_SHARE * self.tree.work[child])
                self._visit(child, min(limit, self.nodes + budget), depth + 1)
            self.goban.undo()
            self.threats, self.goal.moves_left = threats, moves_left
            self.fight.life.replayed.truncate(replays)
        self.tree.state[node] &= ~ON_PATH
        if self.is_sampling:
            self.sampler.review(node, self.nodes - before, self._movers_threats())
        self.tree.work[node] += self.nodes - before

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _follow(self, node: Int, edge: Int) -> Bool:
        """Play an edge's move and find its child. Say whether that is there to be searched."""
        move = self.tree.move[edge]
        mover = self.goban.to_play()
        stands: Bool = move == PASS and mover == self.goal.waiting_side()
        self.threats -= move == self.goban.ko() and self.threats < ENDLESS_THREATS
        self.goal.moves_left -= mover == self.goal.counted_side
        if move != PASS and mover == self.goal.owner and self.fight.life.targets.has(move):
            self.fight.life.replayed.add(move)
        self.goban.push(move, mover)
        if self.tree.child[edge] == NO_NODE:
            child = self._node_here(stands)
            self.tree.child[edge] = child
            if move != PASS:
                self.touched.add(move)
                self.plays[move] += 1
                if mover != self.threat_holder and self.goban.is_superko(self.root_ply + 1):
                    self._cut_cycle(edge, opponent(mover), NO_NODE)
                    return False
        if self.tree.state[self.tree.child[edge]] & ON_PATH:
            repeated = self.tree.child[edge]
            winner = self.cycle_winner or self.goal.waiting_side()
            plies = self.tree.depth[node] + 1 - self.tree.depth[repeated]
            # One ko, back and forth, is a ko in tactics. It gives no group a second eye.
            if (
                self.threat_holder
                and not self.goal.is_life
                and self.goban.stones_played(plies) == 2
            ):
                winner = self.threat_holder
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
                    if self._needs_rating(node, edge):
                        self._rate(node)
                        return self._take_in_results(node)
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
    def _needs_rating(self, node: Int, refuted: Int) -> Bool:
        """A model's move has failed, or a pass has by a lens that was only drawn by eye."""
        if self.tree.state[node] & (UNRATED | COVERED) != UNRATED:
            return False
        flags = self.proofs.data[self.tree.refutation[refuted] + FLAGS]
        return self.tree.move[refuted] != PASS or flags & (CUT | CYCLE) != 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _narrow(self, node: Int, cover: Int) -> Bool:
        """Drop the moves that a refutation meets as well as its own. Say whether it is kept."""
        record = self.tree.refutation[cover]
        move = self.tree.move[cover]
        flags = self.proofs.data[record + FLAGS]
        if move != PASS and (flags & CYCLE or not self.goal.applies(self.proofs.data, record)):
            return False
        if move == self.goban.ko():
            return False  # its refutation may count on the threat that it used up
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
                is_likely: Bool = flags & (CUT | CYCLE) != 0 and self.tree.penalty[edge] < LIKELY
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
    def _is_closed(self, node: Int) -> Bool:
        """Make a try of each move in a standing node's lens, and say whether all are refuted."""
        done: Int = 0
        is_closed: Bool = True
        self.lens.clear()
        self.standing_flags = self.goal.add_standing()
        while done < self.lens.empties.count or self.lens.name_liberties(self.goal.ample()):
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
        flags: Int = self.goal.add_undecided(self.goban.to_play())
        flags |= KO_RETAKE * (move == self.goban.ko())
        record = self.proofs.write(MOVE, self.goban.to_play(), flags)
        self.proofs.add_branch(move, child)
        self._settle(node, record, move)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _lose(self, node: Int) -> cython.void:
        first, last = self.tree.first_edge[node], self.tree.last_edge[node]
        stands: Bool = self.tree.state[node] & STANDING != 0
        winner, flags = opponent(self.goban.to_play()), self.standing_flags
        if not stands:  # or else `_is_closed` has just drawn the lens
            self.lens.clear()
            for edge in range(first, last):
                if self.tree.role[edge] & COVER:
                    self.proofs.cover(self.tree.refutation[edge], self.tries)
            for edge in range(first, last):
                if self.tree.role[edge] & TRY:
                    self._dismiss(edge)
            flags = self.goal.add_undecided(winner)
        record = self.proofs.write(WAIT if stands else DEFENCES, winner, flags)
        if stands and self.lens.trusts_a_chain(self.goal.ample()):
            self.proofs.data[record + ESCAPE] = self.goal.ample()
        for edge in range(first, last):
            if self.tree.role[edge] & COVER:
                self.proofs.add_branch(PASS, self.tree.refutation[edge])
            elif self.tree.role[edge] == TRY:
                move, answer = self.tree.move[edge], self.tree.refutation[edge]
                self.proofs.add_branch(move, answer)
                if move == self.goban.ko() and self.proofs.data[answer + FLAGS] & KO_BAN:
                    self.proofs.data[record + BANNED] = move  # it matters that it costs a threat
            elif self.tree.role[edge] & SKIPPED:
                self.proofs.data[record + FLAGS] |= PRUNED
            elif self.tree.role[edge] & BARRED and self.tree.move[edge] == self.goban.ko():
                self.proofs.data[record + BANNED] = self.goban.ko()
                self.proofs.data[record + FLAGS] |= KO_BAN
        self._settle(node, record, NOWHERE)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _settle(self, node: Int, record: Int, move: Int) -> cython.void:
        self.tree.record[node] = record
        if self.proofs.data[record + FLAGS] & CYCLE or self.goal.awaits_recapture():
            return
        if self.must_move and node == self.root and move == NOWHERE:
            return  # it lost without trying a pass, which proves nothing
        self.table.file(record, self._movers_threats())
