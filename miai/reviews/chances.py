"""The fights of a game: stones that go to whoever plays there first, as the network sees it or as
a short proof shows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bridge.library.weights import strong_weights
from graphboard.board.board import components
from graphboard.board.history import BLACK, PASS
from graphboard.network.ownership import Ownership, ownership

from ..position import Position

IN_PLAY, AT_STAKE = 0.12, 0.25  # the swing of a point that is part of a fight, and of a target
MOST_TARGETS = 3  # chains
LARGE, SHORT, NODES = 4, 3, 3_000  # the stones and liberties of a chain that is read, and how far
UNSETTLED = "certainty(best(capturable(X, _)), proved), best(escapes(X, _))"


class Fight(NamedTuple):
    points: frozenset[int]
    targets: list[str]  # a stone of each chain at stake, the most first
    stake: float  # in points


class Turn(NamedTuple):
    """A move of a game, and the owners before and after it."""

    number: int
    before: Position
    after: Position
    owners: Ownership
    later: Ownership

    @property
    def point(self) -> int:
        return self.after.step.point

    @property
    def played(self) -> str:
        return self.after.move_name(self.point)

    @property
    def stakes(self) -> Ownership:
        """The owners before the move, with what it has itself given the opponent to take."""
        (own, before), (_, after) = self._firsts(self.owners), self._firsts(self.later)
        theirs = list(map(min if self._sign > 0 else max, before, after))
        return Ownership(*(own, theirs)[:: self._sign])

    def loss(self, fight: Fight) -> float:
        """Return what the mover could have had of a fight, less what he gets now."""
        own, _ = self._firsts(self.owners)
        _, theirs = self._firsts(self.later)
        return self._sign * sum(own[point] - theirs[point] for point in fight.points)

    def worth(self, apart_from: frozenset[int]) -> float:
        """Return what the move gains elsewhere, or what it threatens to, if that is more."""
        if self.point == PASS:
            return 0
        near = {self.point}
        for _ in range(5):
            near |= self.before.board.rim(near)
        (_, idle), (follow_up, answered) = self._firsts(self.owners), self._firsts(self.later)
        gain = sum(answered[point] - idle[point] for point in near - apart_from)
        threat = sum(follow_up[point] - answered[point] for point in near - apart_from)
        return max(self._sign * gain, 0.7 * self._sign * threat)

    @property
    def _sign(self) -> int:
        return 1 if self.before.step.to_play == BLACK else -1

    def _firsts(self, owners: Ownership) -> tuple[list[float], list[float]]:
        """Return the owners if the mover plays first in each place, and if the opponent does."""
        return (owners[0], owners[1]) if self._sign > 0 else (owners[1], owners[0])


def turns(positions: Sequence[Position]) -> Iterator[Turn]:
    """A record may set up stones between its moves."""
    latest: dict[bytes, Ownership] = {}
    for number, position in enumerate(positions[1:], 1):
        step = next(step for step in reversed(position.steps()) if step.changes is None)
        assert step.previous
        after, before = position.at(step), position.at(step.previous).after_edit((), step.colour)
        owners, later = latest.get(before.colours) or _owners(before), _owners(after)
        latest = {after.colours: later}
        yield Turn(number, before, after, owners, later)


def _owners(position: Position) -> Ownership:
    """The network may overlook that a large chain, which it counts as living, can be captured."""
    owners = ownership(position, strong_weights())
    for stones, liberties in position.goban().chains():
        stone, is_black = stones[0], position.colours[stones[0]] == BLACK
        hold = owners.black_first[stone] if is_black else -owners.white_first[stone]
        if len(stones) >= LARGE and len(liberties) <= SHORT and hold > 0.4:
            name = position.board.names[stone]
            if position.query(UNSETTLED, X=name, nodes=NODES, library=False):
                for stone in stones:
                    owners.black_first[stone], owners.white_first[stone] = 1, -1
    return owners


def fights(position: Position, owners: Ownership) -> list[Fight]:
    """Return them, the largest first."""
    in_play = tuple(p for p in range(len(position.board)) if owners.swing(p) > IN_PLAY)
    chains = [stones for stones, _ in position.goban().chains()]
    shares = {stones[0]: sum(map(owners.swing, stones)) for stones in chains}
    at_stake = [stones[0] for stones in chains if shares[stones[0]] > AT_STAKE * len(stones)]
    found = []
    for points in map(frozenset, components(in_play, position.board.adjacency) if at_stake else ()):
        ranked = sorted(points.intersection(at_stake), key=lambda stone: (-shares[stone], stone))
        targets = [position.board.names[stone] for stone in ranked[:MOST_TARGETS]]
        found += [Fight(points, targets, 2 * sum(map(owners.swing, points)))] * bool(targets)
    return sorted(found, key=lambda fight: -fight.stake)
