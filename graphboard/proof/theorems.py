"""Theorems. To make one is to check it, so there is none that the checker has not accepted."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256
from typing import Any, NamedTuple, final

from ..board.board import Board
from ..board.history import BLACK, WHITE
from ..kernel.proof import (
    Checker,
    Connection,
    Goal,
    Inconclusive,
    JointLife,
    Life,
    Refuted,
    Stated,
    endless_threats,
)
from .assumptions import FEWEST_LIBERTIES, FEWEST_THREATS, Assumptions
from .facts import NO_FACTS
from .goals import Question
from .outcomes import Outcome
from .proofs import Proof

ENDLESS = endless_threats()
REPLAYS_KEPT = 4096  # for each board

__all__ = [
    "ENDLESS",
    "Conclusion",
    "Inconclusive",
    "Lens",
    "Refuted",
    "Theorem",
    "conclude",
    "replay",
]


class Lens(NamedTuple):
    """A position, as far as a theorem may look at it."""

    board: Board
    colours: Mapping[int, int]
    suicide: bool = False
    ko: int | None = None  # where the mover may not retake
    earlier: Sequence[bytes] = ()  # the positions that superko bans


class Replay(NamedTuple):
    """What is true of a proof wherever it applies."""

    threats_needed: int  # by its winner. Each lets him retake a ko at once
    threats_borne: int  # the most of the loser's that he has an answer to
    escape: int
    moves: frozenset[int]  # the winner's
    spared: frozenset[int]  # the targets that a proof of death says nothing of


@final
@dataclass(frozen=True)
class Theorem:
    """In a position, one side wins a fight: if he has the ko threats that he needs, the other has
    no more than he can bear, and the assumptions hold. Raises Refuted if the proof doesn't show it.
    """

    proof: Proof
    question: Question
    lens: Lens

    winner: int = field(init=False)
    threats_needed: int = field(init=False)
    threats_borne: int = field(init=False)
    assumptions: Assumptions = field(init=False)
    may_repeat: bool = field(init=False)  # superko might forbid one of the winner's moves

    def __post_init__(self) -> None:
        proof, question, lens = self.proof, self.question, self.lens
        checker, replays = _checker(lens.board, lens.suicide)
        goal, ko = _goal(question), -2 if lens.ko is None else lens.ko
        facts = question.formula.facts if question.formula else NO_FACTS
        if facts is not NO_FACTS:  # they are too large to keep
            replays = OrderedDict()
        key = sha256(proof.data).digest(), proof.at, question._replace(mover=0)
        with _refuting_damage():
            if key not in replays:
                replays[key] = Replay(*checker.replay(proof.data, proof.at, goal))
                if len(replays) > REPLAYS_KEPT:
                    replays.popitem(last=False)
            needed, borne, escape, moves, spared = replays[key]
            chains = checker.apply(proof.data, proof.at, goal, lens.colours, question.mover, ko)
        if any(lens.colours.get(stone, question.owner) == question.owner for stone in spared):
            raise Refuted("a line ends before the fight is over")
        needed += proof.move == ko
        # A threat and its answer make any position a new one.
        may_repeat = not needed and any(
            checker.may_repeat(proof.data, proof.at, position)
            for position in lens.earlier
            if any(position[move] == proof.winner for move in moves)
        )
        assumed = Assumptions(_safe_stones(chains, question), escape)
        if isinstance(goal, Stated):
            assumed |= facts.assumptions(goal.used)
        findings = {
            "winner": proof.winner,
            "threats_needed": needed,
            "threats_borne": borne,
            "assumptions": assumed,
            "may_repeat": may_repeat,
        }
        vars(self).update(findings)

    def __reduce__(self) -> tuple[Any, ...]:
        """What another process sends is checked again."""
        return Theorem, (self.proof, self.question, self.lens)

    def answers(self, question: Question) -> bool:
        """Say whether a question is this one, though it may name other stones of the chains."""
        ours, theirs = self.question, question
        if ours == theirs or ours.formula or theirs.formula:
            return ours == theirs
        chain_of = {stone: need for need in self.proof.needs for stone in need.stones}

        def essence(q: Question) -> object:
            chains = {chain_of.get(stone, stone) for stone in q.targets}
            return chains, q.owner, q.mover, q.life and q.life[1:], q.avoided

        return essence(ours) == essence(theirs)


class Conclusion(NamedTuple):
    outcome: Outcome  # for the owner
    assumptions: Assumptions
    theorems: tuple[Theorem, ...]


def conclude(question: Question, theorems: Sequence[Theorem]) -> Conclusion | None:
    """Return the outcome that theorems show, if they show one.

    A win is outright if it needs no ko threats and bears any number, or in a fight for life at
    least a few. A ko is two theorems: one side wins without threats, and the other with them.
    """
    assumed = Assumptions()
    for theorem in theorems:
        assumed |= theorem.assumptions
        if theorem.may_repeat or not theorem.answers(question):
            return None
    if not theorems or theorems[0].threats_needed or 0 < assumed.escape < FEWEST_LIBERTIES:
        return None
    first, *rivals = theorems
    loser = BLACK + WHITE - first.winner
    if [rival.winner for rival in rivals] == [loser]:
        outcome = Outcome.GOOD_KO
    elif rivals or first.threats_borne < (FEWEST_THREATS if question.life else ENDLESS):
        return None
    else:
        outcome = Outcome.SUCCESS
        assumed = assumed.with_threats(loser, first.threats_borne % ENDLESS)
    is_owners = first.winner == question.owner
    return Conclusion(outcome if is_owners else outcome.for_opponent(), assumed, tuple(theorems))


def replay(
    proof: Proof, question: Question, adjacency: Sequence[Sequence[int]], suicide: bool
) -> Replay:
    """Check a proof afresh, for wherever its own lens is met. Raise Refuted if it fails."""
    with _refuting_damage():
        found = Replay(*Checker(adjacency, suicide).replay(proof.data, proof.at, _goal(question)))
    if found.spared:
        raise Refuted("a line ends before the fight is over")
    return found


@lru_cache(maxsize=4)
def _checker(board: Board, suicide: bool) -> tuple[Checker, OrderedDict[object, Replay]]:
    return Checker(board.adjacency, suicide), OrderedDict()


def _goal(question: Question) -> Goal:
    if formula := question.formula:
        moves = ENDLESS if formula.moves is None else formula.moves
        tests = formula.side, formula.packed, formula.facts.data, moves, formula.least_escape
        return Stated(question.owner, question.avoided, *tests)
    if question.life and question.life.needs_all:
        return JointLife(question.owner, question.targets, question.avoided)
    if question.life:
        return Life(question.owner, question.targets, question.avoided, question.life.must_live)
    return Connection(question.owner, question.targets, question.avoided)


def _safe_stones(chains: list[list[int]], question: Question) -> frozenset[int]:
    allowed = set(question.life.safe if question.life else ())
    if any(allowed.isdisjoint(chain) for chain in chains):
        raise Refuted("a chain has too few liberties")
    return frozenset(min(allowed.intersection(chain)) for chain in chains)


@contextmanager
def _refuting_damage() -> Iterator[None]:
    try:
        yield
    except IndexError as error:
        raise Refuted("it names a point that is not on the board") from error
