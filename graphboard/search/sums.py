"""A kill as a sum. Where a chain divides its own room, each part is read alone.

The attacker wins if, moving second in each, he leaves one part at most one eye, and the others no
eye and no way out. The chain is taken to last meanwhile, since its capture would win too. So a kill
that rests on a shortage of its liberties is not found this way, and the search goes on as before.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ..board.board import components
from ..board.history import BLACK, EMPTY, WHITE
from ..kernel import Search
from ..proof.goals import LifeGoal
from ..proof.proofs import AMPLE, Flag, Proof
from .attempts import ENDLESS
from .searches import Searches

REACH = 4  # moves from the chain, beyond which the parts are not followed
MOST_CHANCE = 0.3  # the owner's, for a sum to be worth a try
SHARE = 0.1  # of the work that a position has had, that each of its parts may take

Points = tuple[int, ...]


class Tried(NamedTuple):
    proof: Proof | None
    nodes: float  # that it was allowed, which is endless if the search came to an end


class Sums:
    """Reads parts with a search of its own, whose nodes count as the `main` one's. It keeps each
    part's proof for wherever that part recurs."""

    def __init__(self, searches: Searches, main: Search, owner: int, life: LifeGoal) -> None:
        self._searches, self._main, self._owner, self._life = searches, main, owner, life
        self._tried: dict[object, Tried] = {}

    def __call__(self, mover: int, chance: float, work: float) -> bytes | None:
        """Return a proof of death in the goban's position, as `Search.consult` takes it."""
        if mover != self._owner or chance > MOST_CHANCE:
            return None
        goban = self._searches.goban
        colours, chains = goban.stones(), [stones for stones, _ in goban.chains()]
        standing = {stone for stone in self._life.targets if colours[stone] == mover}
        chain, *others = (tuple(c) for c in chains if not standing.isdisjoint(c))
        if others or len(chain) == 1:
            return None
        safe = {stone for stone in self._life.safe if colours[stone] != mover}
        walls = {stone for stones in chains if not safe.isdisjoint(stones) for stone in stones}
        parts = self._parts(chain, walls, colours)
        if len(parts) < 2:
            return None
        with_eye, barren = None, []
        for part in parts:
            apart = [point for other in parts if other is not part for point in other]
            setting = chain, apart, (part, bytes(colours[point] for point in part)), SHARE * work
            is_last = part is parts[-1] and not with_eye
            if not is_last and (proof := self._read(*setting, is_barren=True)):
                barren.append(proof)
            elif with_eye or not (with_eye := self._read(*setting, is_barren=False)):
                return None
        assert with_eye
        return self._added_up(chain, [with_eye, *barren], colours)

    def _parts(self, chain: Points, walls: set[int], colours: bytes) -> list[Points]:
        """Return those that might have an eye, the likeliest last."""
        links = self._searches.adjacency
        steps, reached = dict.fromkeys(chain, 0), list(chain)
        for point in reached:
            for other in links[point] if steps[point] < REACH else ():
                if other not in steps and other not in walls:
                    steps[other] = steps[point] + (colours[other] != self._owner)
                    reached.append(other)
        rooms = {
            part: sum(steps[point] ** -3 for point in part if walls.isdisjoint(links[point]))
            for part in components(reached[len(chain) :], links)
        }
        return sorted(filter(rooms.get, rooms), key=rooms.__getitem__)

    def _read(
        self, chain: Points, apart: list[int], part: object, nodes: float, *, is_barren: bool
    ) -> Proof | None:
        search, owner, key = self._searches.for_parts, self._owner, (chain, part, is_barren)
        search.set_life_goal(owner, chain[:1], self._life.safe, self._life.exits, False, False)
        search.set_part(chain, apart, is_barren)
        proof, allowed = self._tried.get(key, (None, 0))
        if proof and search.find(proof.data, proof.at, owner, 0):
            return proof
        if not proof and nodes < 3 * allowed:
            return None
        search.pose(chain[0], chain[0], owner, owner)
        search.start(owner, ENDLESS, owner, 0, False)  # the other parts are full of ko threats
        start, proof = search.nodes, None
        winner = search.run(int(nodes))
        if winner == BLACK + WHITE - owner:
            proof = Proof.of(search.extract(search.result()))
            proof = None if proof.flags & ~Flag.PART else proof
        self._main.nodes += search.nodes - start
        self._tried[key] = Tried(proof, math.inf if winner else nodes)
        return proof

    def _added_up(self, chain: Points, proofs: Sequence[Proof], colours: bytes) -> bytes | None:
        """A proof may count on liberties that it doesn't name. Each must have its own."""
        taken = [point for proof in proofs for point in proof.empties]
        links, parts = self._searches.adjacency, []
        for proof in proofs:
            own = set(proof.empties)
            for _, count, stones in proof.needs:
                if count < AMPLE and chain[0] not in stones:
                    beside = (point for stone in stones for point in links[stone])
                    liberties = {point for point in beside if colours[point] == EMPTY}
                    missing = max(0, count - len(liberties & own))
                    free = sorted(liberties.difference(taken))[:missing]
                    if len(free) < missing:
                        return None
                    own.update(free)
                    taken += free
            parts.append((proof.data, sorted(own)))
        is_apart = len(set(taken)) == len(taken)
        return self._searches.for_parts.add_up(chain[0], parts) if is_apart else None
