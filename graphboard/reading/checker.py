"""The proof checker. It shares no code with the search, or with the kernel's rules of play.

Each node of a proof claims a win wherever its lens is met. The checker knows only what that lens
says, plays each move with everything else unknown, and sees that what is then certain meets the
lens of the next node. Branches lead only to earlier nodes, so every line ends.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ..history import BLACK, EMPTY, PASS, WHITE
from .proof import AMPLE, NO_PROOF, Flag, Kind, Proof, Question

Adjacency = Sequence[Sequence[int]]
Stones = frozenset[int]


class Refuted(Exception):
    """The proof doesn't show what it claims."""


class View(NamedTuple):
    """What is known of a position: some points' colours, and some stones' least liberties."""

    adjacency: Adjacency
    colours: dict[int, int]
    bounds: dict[Stones, int]

    def around(self, points: Iterable[int]) -> set[int]:
        return {other for point in points for other in self.adjacency[point]} - set(points)

    def empty(self, points: Iterable[int]) -> set[int]:
        return {point for point in points if self.colours.get(point) == EMPTY}

    def chain(self, stone: int) -> Stones:
        chain, pending = {stone}, [stone]
        while pending:
            for other in self.adjacency[pending.pop()]:
                if other not in chain and self.colours.get(other) == self.colours[stone]:
                    chain.add(other)
                    pending.append(other)
        return frozenset(chain)

    def least_liberties(self, stones: Stones) -> int:
        named = self.empty(self.around(stones))
        parts = [part for part in self.bounds if part <= stones]
        return max([len(named), *(self.bounds[p] + len(named - self.around(p)) for p in parts)])

    def is_smothered(self, stones: Stones) -> bool:
        return all(self.colours.get(point, EMPTY) != EMPTY for point in self.around(stones))

    def without(self, stones: Stones, *, captured: bool) -> "View":
        """Take stones off. If they may or may not have been captured, their points are unknown."""
        colours = {point: colour for point, colour in self.colours.items() if point not in stones}
        if captured:
            colours |= dict.fromkeys(stones, EMPTY)
        bounds = {
            part: least + (len(self.around(part) & stones) if captured else 0)
            for part, least in self.bounds.items()
            if not part & stones
        }
        return View(self.adjacency, colours, bounds)

    def after(self, move: int | None, colour: int, suicide: bool) -> "View | None":
        """Play on an empty point, or somewhere unknown. Return None if it is surely no move."""
        bounds = {
            part: least - (move is None or move in self.around(part))
            for part, least in self.bounds.items()
        }
        view = View(self.adjacency, self.colours | ({} if move is None else {move: colour}), bounds)
        stones = {point for point, c in view.colours.items() if c != EMPTY}
        chains = []
        while stones:
            chains.append(view.chain(stones.pop()))
            stones -= chains[-1]
        enemies = [chain for chain in chains if view.colours[min(chain)] != colour]
        for chain in [chain for chain in enemies if view.least_liberties(chain) < 1]:
            view = view.without(chain, captured=view.is_smothered(chain))
        for chain in chains:
            if chain not in enemies and view.least_liberties(chain) < 1:
                is_suicide = view.is_smothered(chain) and move in chain
                if is_suicide and (not suicide or len(chain) == 1):
                    return None
                if suicide or move in chain:
                    view = view.without(chain, captured=is_suicide)
        return view

    def meets(self, proof: Proof) -> bool:
        return all(self.colours.get(point) == EMPTY for point in proof.empties) and all(
            all(self.colours.get(stone) == need.colour for stone in need.stones)
            and self.least_liberties(frozenset(need.stones)) >= need.liberties
            for need in proof.needs
        )


def check(
    proof: Proof,
    question: Question,
    adjacency: Adjacency,
    colours: Mapping[int, int] | None,
    suicide: bool = False,
    ko: int | None = None,
    threats: int = 0,
) -> None:
    """Raise Refuted unless a proof answers a question, knowing only these points' colours.

    With no colours, it is checked for wherever its own lens is met. It must hold if the loser
    has so many `threats`, each of which lets him retake a ko at once.
    """
    try:
        _require(not proof.flags & NO_PROOF, "it was not read out")
        _require(proof.mover == question.mover, "it has the wrong side to move")
        safe = set(question.siege.safe if question.siege else ())
        loans = {frozenset(n.stones): n.liberties for n in proof.needs if safe & set(n.stones)}
        known = colours is None or View(adjacency, dict(colours), loans).meets(proof)
        _require(known, "the position is not in its lens")
        _require(proof.banned in (None, ko), "it needs a ko ban that is not in force")
        _require(ko is None or proof.move != ko or proof.flags & Flag.KO_RETAKE, "it retakes a ko")
        checker = _Checker(proof, question, adjacency, suicide)
        for node in proof.nodes():
            checker.check(node)
        _require(threats_borne(proof) >= threats, "it fails if the loser has ko threats")
    except (IndexError, KeyError, ValueError) as error:
        raise Refuted("it is malformed") from error


def _require(condition: object, complaint: str) -> None:
    if not condition:
        raise Refuted(complaint)


def threats_borne(proof: Proof) -> float:
    """Return the most threats that a proof has an answer to."""
    borne: dict[int, float] = {}
    for node in sorted(proof.nodes(), key=lambda node: node.at):
        counts = [borne[child.at] + (move == node.banned) for move, child in node.branches]
        is_barred = node.banned not in (None, *(move for move, _ in node.branches))
        borne[node.at] = 0 if is_barred else min(counts, default=math.inf)
    return borne[proof.at]


def is_safe(view: View, chain: Stones, node: Proof) -> bool:
    return node.escape == AMPLE <= view.least_liberties(chain)


def safe_stones(view: View, node: Proof) -> set[int]:
    chains = {view.chain(p) for p, colour in view.colours.items() if colour == node.winner}
    return set().union(*(chain for chain in chains if is_safe(view, chain, node)))


def reach(view: View, starts: Iterable[int], barred: set[int]) -> set[int]:
    reached = list(starts)
    for point in reached:
        reached += [p for p in view.adjacency[point] if p not in barred and p not in reached]
    return set(reached)


def lacks_room(view: View, chain: Stones, node: Proof) -> bool:
    """Say whether safe enemy chains leave a chain no two points that could be separate eyes."""
    walls = safe_stones(view, node)
    eyes = reach(view, chain, walls) - chain - view.around(walls)
    while false := next(
        (
            {eye}
            for eye in eyes
            for side in view.adjacency[eye]
            if not reach(view, [side], walls | {eye}) & (chain | eyes)
        ),
        None,
    ):
        eyes -= false
    return len(chain) > 1 and (
        len(eyes) < 2 or (len(eyes) == 2 and min(eyes) in view.adjacency[max(eyes)])
    )


class _Checker:
    def __init__(self, root: Proof, question: Question, adjacency: Adjacency, suicide: bool):
        self.root, self.question, self.adjacency, self.suicide = root, question, adjacency, suicide

    def check(self, node: Proof) -> None:
        _require(node.is_well_formed, "it is malformed")
        view = self.view(node)
        _require(node.winner == self.root.winner, "the winner changes")
        _require({node.mover, node.winner} <= {BLACK, WHITE}, "it has no side to move")
        _require(node.banned is None or node.flags & Flag.KO_BAN, "it hides a ko")
        for move, child in node.branches:
            _require(move == PASS or move in node.empties, "a move is outside the lens")
            _require(child.at < node.at, "it runs in a circle")
            _require(child.mover != node.mover, "a side moves twice")
            _require(not child.flags & ~node.flags, "it hides an assumption")
            _require(not child.escape or 0 < node.escape <= child.escape, "it hides an assumption")
        if node.kind == Kind.LEAF:
            _require(not node.branches, "it is malformed")
            _require(self.is_over(node, view), "a line ends before the fight is over")
        elif node.kind == Kind.STRIKE:
            self.check_strike(node, view)
        else:
            self.check_defences(node, view)

    def view(self, node: Proof) -> View:
        colours = dict.fromkeys(node.empties, EMPTY)
        for need in node.needs:
            _require(need.colour in (BLACK, WHITE), "a stone has no colour")
            colours |= dict.fromkeys(need.stones, need.colour)
        _require(all(0 <= p < len(self.adjacency) for p in colours), "a point is off the board")
        _require(
            len(colours) == len(node.empties) + sum(len(need.stones) for need in node.needs),
            "a point has two colours",
        )
        return View(self.adjacency, colours, {frozenset(n.stones): n.liberties for n in node.needs})

    def check_strike(self, node: Proof, view: View) -> None:
        ((move, child),) = node.branches
        _require(node.mover == node.winner, "the loser's moves are pruned")
        after: View | None = view
        if move != PASS:
            _require(view.colours.get(move) == EMPTY, "the winner plays outside the lens")
            after = view.after(move, node.mover, self.suicide)
            _require(after and move in after.colours, "the winner's move may be illegal")
        assert after
        _require(after.meets(child), "the winner's move doesn't lead where it should")
        if child.banned is not None:
            is_ko = self.ko(view, move, after) == child.banned and after.around([move]) <= {
                point for point, colour in after.colours.items() if colour != node.mover
            }
            _require(is_ko and len(after.empty(after.around([move]))) == 1, "there is no ko")

    def check_defences(self, node: Proof, view: View) -> None:
        _require(node.mover != node.winner, "the winner has the loser's turn")
        covers = [child for move, child in node.branches if move == PASS]
        outside = view.after(None, node.mover, self.suicide)
        assert outside
        if node.kind == Kind.STAND:
            _require(self.stands(node, view), "the winner can't afford to wait")
            # A chain with enough liberties to count as having escaped is taken to keep them.
            safe = {part: n for part, n in view.bounds.items() if 0 < node.escape <= n}
            outside = view._replace(bounds=safe)
            _require(outside.meets(node), "moves outside the lens add up to something")
        else:
            _require(any(map(outside.meets, covers)), "a move outside the lens is not answered")
        for move in set(node.empties) - ({node.banned} - {tried for tried, _ in node.branches}):
            after = view.after(move, node.mover, self.suicide)
            if after is not None:
                answers = [child for tried, child in node.branches if tried == move] + covers
                is_met = any(
                    after.meets(child) and not self.retakes(view, move, after, child)
                    for child in answers
                )
                _require(is_met, f"the defence at point {move} is not answered")
        _require(all(child.banned is None for _, child in node.branches), "it hides a ko")

    def ko(self, before: View, move: int, after: View) -> int | None:
        """Return the stone that a move took, if it surely took one and no others that are known."""
        taken = after.empty(before.colours) - before.empty(before.colours)
        return taken.pop() if len(taken) == 1 and move != PASS else None

    def retakes(self, before: View, move: int, after: View, answer: Proof) -> bool:
        point = self.ko(before, move, after)
        if point is None or answer.move != point or answer.flags & Flag.KO_RETAKE:
            return False
        again = after.after(point, answer.mover, self.suicide)
        return again is None or self.ko(after, point, again) == move

    def joined(self, view: View) -> Stones | None:
        first, second, owner = self.question[:3]
        chain = view.chain(first) if view.colours.get(first) == owner else frozenset()
        return chain if second in chain else None

    def stands(self, node: Proof, view: View) -> bool:
        first, second, owner = self.question[:3]
        if siege := self.question.siege:
            standing = [view.chain(t) for t in siege.targets if view.colours.get(t) == owner]
            if siege.must_live:
                holds = node.winner != owner and self.has_not_lived(node, view, standing)
            else:
                holds = node.winner == owner and bool(standing)
            return holds and bool(node.flags & Flag.WAITS)
        if node.winner == owner:
            return bool(self.joined(view))
        return any(
            view.colours.get(stone) == owner
            and other not in view.chain(stone)
            and view.around(view.chain(stone)) <= view.colours.keys()
            for stone, other in ((first, second), (second, first))
        )

    def has_not_lived(self, node: Proof, view: View, standing: list[Stones]) -> bool:
        """Say whether safe chains shut the targets in a known room, with none of them alive."""
        assert self.question.siege
        room = reach(view, self.question.siege.targets, safe_stones(view, node))
        living = self.pass_alive(view, self.question.owner)
        is_alive = any(chain in living or is_safe(view, chain, node) for chain in standing)
        return view.colours.keys() >= room and not is_alive

    def pass_alive(self, view: View, owner: int) -> set[Stones]:
        """Benson's test, on the chains and the wholly known regions of a view."""
        chains = {view.chain(point) for point, colour in view.colours.items() if colour == owner}
        others = View(view.adjacency, {p: 0 for p, c in view.colours.items() if c != owner}, {})
        regions = {others.chain(point) for point in others.colours}
        while True:
            stones = set().union(*chains)
            spaces = [
                region if self.suicide else view.empty(region)
                for region in regions
                if view.around(region) <= stones
            ]
            living = {c for c in chains if sum(bool(s) and s <= view.around(c) for s in spaces) > 1}
            if living == chains:
                return living
            chains = living

    def is_over(self, node: Proof, view: View) -> bool:
        first, second, owner = self.question[:3]
        if siege := self.question.siege:
            standing = [view.chain(t) for t in siege.targets if view.colours.get(t) == owner]
            if node.winner == owner:
                living = self.pass_alive(view, owner)
                return any(c in living or is_safe(view, c, node) for c in standing)
            is_known = view.colours.keys() >= set(siege.targets)
            return is_known and all(lacks_room(view, chain, node) for chain in standing)
        if node.winner == owner:
            chain = self.joined(view)
            return bool(chain) and (
                0 < node.escape <= view.least_liberties(chain or frozenset())
                or chain in self.pass_alive(view, owner)
            )
        for point in (first, second):
            if view.colours.get(point, owner) == owner:
                continue
            if view.colours[point] != EMPTY or node.mover != owner:
                return True
            # It is the owner's turn, so he must not be able to take straight back.
            retaken = view.after(point, owner, False)
            if view.empty(view.around([point])) or retaken is None:
                return True
            if all(
                view.colours.get(other) in (owner, retaken.colours.get(other, -1))
                for other in view.around([point])
            ):
                return True
        return False
