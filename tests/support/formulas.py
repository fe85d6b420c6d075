"""Random compound goals, each with the states of the exhaustive solver in which it holds."""

from typing import NamedTuple

import numpy as np
from exhaustive import BLACK, NO_MOVE, WHITE, Goal
from truths import SIDES


class Formula(NamedTuple):
    text: str
    holds: np.ndarray


class Formulas:
    """Most of a formula's points are drawn from the first three, so that its parts interact."""

    def __init__(self, random, solver, names):
        self.random, self.solver, self.names = random, solver, names

    def make(self, depth=2, may_nest=True):
        random = self.random
        if depth == 0 or random.random() < 0.15:
            is_nested = may_nest and random.random() < 0.06
            text, holds = self._nested() if is_nested else self._plain()
            text = f"call({text})" if random.random() < 0.08 else text
        else:
            one, other = self.make(depth - 1, may_nest), self.make(depth - 1, may_nest)
            text, holds = random.choice(
                [
                    (f"({one.text}, {other.text})", one.holds & other.holds),
                    (f"({one.text} ; {other.text})", one.holds | other.holds),
                    (f"({one.text} ; {other.text})", one.holds | other.holds),
                    (f"({one.text} -> {other.text} ; true)", ~one.holds | other.holds),
                ]
            )
        return Formula(f"(\\+ {text})", ~holds) if random.random() < 0.35 else Formula(text, holds)

    def reading(self, kind, side, formula, moves, by_ko=False, lost=False):
        """Return where a reading holds, whoever's turn it is."""
        foe = BLACK + WHITE - side
        holder = side if by_ko else foe
        if kind == "keeps":
            return ~self.turned(
                self.solver.reaches(foe, ~formula.holds, holder, moves, lost=lost), foe
            )
        won = self.solver.reaches(side, formula.holds, holder, moves, lost=lost)
        return self.turned(won, side if kind == "forces" else foe)

    def turned(self, holds, side):
        return np.where(self.solver.mover == side, holds, holds[self.solver.moves[:, -1]])

    def _point(self):
        point = self.random.randrange(3 if self.random.random() < 0.8 else self.solver.size)
        return point, self.names[point]

    def _has(self, point, side):
        return self.solver.stones[side] >> point & 1 == 1

    def _plain(self):
        random, solver = self.random, self.solver
        (p, a), (q, b) = self._point(), self._point()
        side, count = random.choice([BLACK, WHITE]), random.randint(1, 3)
        chain = solver.chain(p, BLACK) | solver.chain(p, WHITE)
        free = solver.around[chain] & solver.empty
        liberties = sum(free >> point & 1 for point in range(solver.size))
        colour, stone = SIDES[side], self._has(p, side)
        return random.choice(
            [
                *[(f"stone({a}, {colour})", stone)] * 8,
                *[(f"same_chain({a}, {b})", chain >> q & 1 == 1)] * 3,
                (f"stone({a}, _)", chain != 0),
                (f"empty({a})", chain == 0),
                (f"atari({a})", liberties == 1),
                (f"liberties({a}, {count})", liberties == count),
                (f"(\\+ \\+ (liberties({a}, _N), _N > {count}))", liberties > count),
                (f"liberty({a}, {b})", free >> q & 1 == 1),
                (f"to_play({colour})", solver.mover == side),
                (f"taken({a}, {colour})", ~stone & ~solver._takes_back(p, side)),
                (
                    f"forall(adjacent({a}, _P), stone(_P, {colour}))",
                    solver.around[1 << p] & ~solver.stones[side] == 0,
                ),
            ]
        )

    def _nested(self):
        random, solver = self.random, self.solver
        (p, a), side = self._point(), random.choice([BLACK, WHITE])
        foe, stone = BLACK + WHITE - side, f"stone({a}, {SIDES[side]})"
        kind = random.choice(["capturable", "safe", "pass_alive", "legal", "assured", "keeps"])
        if kind == "pass_alive":
            return f"({stone}, pass_alive({a}))", solver.pass_alive(p, side)
        if kind == "legal":
            return f"legal({SIDES[side]}, {a})", self.turned(solver.moves[:, p] != NO_MOVE, side)
        if kind in ("assured", "keeps"):
            inner = self.make(1, may_nest=False)
            return f"{kind}({SIDES[side]}, {inner.text})", self.reading(kind, side, inner, None)
        is_safe = kind == "safe"
        stays = solver.wins(Goal("join", side, (p, p)), foe if is_safe else side)[-1]
        holds = self._has(p, side) & self.turned(stays == is_safe, foe)
        return f"({stone}, {f'safe({a})' if is_safe else f'capturable({a}, _)'})", holds
