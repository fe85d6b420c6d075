"""The proof checker. It shares no code with the search, or with the kernel's rules of play.

Each node of a proof claims a win wherever its lens is met. The checker knows only what that lens
says, plays each move with everything else unknown, and sees that what is then certain meets the
lens of the next node. Branches lead only to earlier nodes, so every line ends.
"""

import math
from collections.abc import Mapping

from ..history import BLACK, EMPTY, PASS, WHITE
from .fates import lacks_room, living, reach, safe_stones
from .proof import NO_PROOF, Flag, Kind, Proof, Question
from .view import Adjacency, Stones, View


class Refuted(Exception):
    """The proof doesn't show what it claims."""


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
        room = reach(view, self.question.siege.targets, safe_stones(view, node, node.winner))
        return view.colours.keys() >= room and not self.has_lived(node, view, standing)

    def has_lived(self, node: Proof, view: View, chains: list[Stones]) -> bool:
        stones = living(view, node, self.question.owner, self.suicide)
        return any(chain <= stones for chain in chains)

    def is_over(self, node: Proof, view: View) -> bool:
        first, second, owner = self.question[:3]
        if siege := self.question.siege:
            standing = [view.chain(t) for t in siege.targets if view.colours.get(t) == owner]
            if node.winner == owner:
                return self.has_lived(node, view, standing)
            is_known = view.colours.keys() >= set(siege.targets)
            return is_known and all(lacks_room(view, chain, node) for chain in standing)
        if node.winner == owner:
            chain = self.joined(view)
            return chain is not None and (
                0 < node.escape <= view.least_liberties(chain)
                or self.has_lived(node, view, [chain])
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
