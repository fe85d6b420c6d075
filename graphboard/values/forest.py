"""Chen's model of a game: a forest of binary trees, each with one move for each side.

Keh-Hsun Chen, "Soft decomposition search in the game of Go". It stands in for exact play where a
sum is too large to search. `sign` is 1 for Black to move, and -1 for White.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from .games import MEMORY, Number, Value

DEPTH, BREADTH = 4, 4  # of the search


class Tree(NamedTuple):
    """`first` has Black's score if he starts and they alternate, and then if White starts."""

    first: tuple[Number, Number]
    after: tuple[Tree, ...]  # each side's move, or nothing if the tree is a number
    temperature: Fraction

    def stop(self, sign: int) -> Number:
        return self.first[sign < 0]

    def move(self, sign: int) -> Tree:
        return self.after[sign < 0]

    @property
    def inner_swing(self) -> Number:
        """The basic value of a move."""
        return self.first[0] - self.first[1]

    @property
    def outer_swing(self) -> Number:
        """What lies between Black making every move, and White making every one."""
        return self._alone(1) - self._alone(-1)

    def sente_value(self, sign: int) -> Number:
        """What a side's move threatens."""
        return self.move(sign).inner_swing

    def _alone(self, sign: int) -> Number:
        return self.move(sign)._alone(sign) if self.after else self.first[0]


def best_option(options: Sequence[Value], sign: int) -> Value:
    """Return the option that stands for all of a side's."""
    if sign > 0:
        return max(options, key=lambda game: (game.mean, game.right_stop, game.left_stop))
    return min(options, key=lambda game: (game.mean, game.left_stop, game.right_stop))


@lru_cache(MEMORY)
def binary(game: Value) -> Tree:
    if game.is_number:
        return Tree((game.left_stop, game.left_stop), (), game.temperature)
    black, white = binary(best_option(game.lefts, 1)), binary(best_option(game.rights, -1))
    return Tree((black.stop(-1), white.stop(1)), (black, white), game.temperature)


def is_sente(tree: Tree, sign: int, forest: Sequence[Tree]) -> bool:
    """A move is sente if it threatens as much as any other is worth."""
    others = (other.inner_swing for other in forest if other is not tree)
    return tree.sente_value(sign) >= max(others, default=0) and tree.sente_value(sign) > 0


Ordering = Callable[[Tree, int, Sequence[Tree]], tuple[Number, ...]]
ORDERINGS: dict[str, Ordering] = {
    "sente first": lambda tree, sign, forest: (is_sente(tree, sign, forest), tree.inner_swing),
    "own threat": lambda tree, sign, _: (2 * tree.inner_swing + tree.sente_value(sign),),
    "both threats": lambda tree, sign, _: (
        4 * tree.inner_swing + 2 * tree.sente_value(sign) + tree.sente_value(-sign),
    ),
    "hottest first": lambda tree, _, __: (tree.temperature, tree.outer_swing),
}
BEST_ORDERING = "hottest first"  # as benchmarks/endgames.py finds


def ordered(forest: Sequence[Tree], sign: int, ordering: str = BEST_ORDERING) -> list[int]:
    """Return the places of the trees that have a move, the most pressing first."""
    places = [place for place, tree in enumerate(forest) if tree.after]
    key = ORDERINGS[ordering]
    return sorted(places, key=lambda place: key(forest[place], sign, forest), reverse=True)


def evaluate(forest: Sequence[Tree], sign: int) -> Number:
    """Each side gets its own sente. They share the double sente in turn, and then the gote."""
    score: Number = sum(tree.stop(sign) for tree in forest if not tree.after)
    shared: dict[bool, list[Tree]] = {True: [], False: []}
    for tree in sorted((t for t in forest if t.after), key=lambda tree: -tree.inner_swing):
        black, white = is_sente(tree, 1, forest), is_sente(tree, -1, forest)
        if black == white:
            shared[black].append(tree)
        else:
            score += tree.stop(1 if black else -1)
    for trees in shared.values():
        score += sum(tree.stop(-sign if turn % 2 else sign) for turn, tree in enumerate(trees))
    return score


def search(
    forest: Sequence[Tree], sign: int, depth: int = DEPTH, enough: Number | float = math.inf
) -> tuple[Number, int | None]:
    """Return Black's score by alpha-beta, and the tree to play in. `enough` is the mover's."""
    best: tuple[Number, int | None] | None = None
    for place in ordered(forest, sign)[:BREADTH] if depth else ():
        after = [*forest[:place], forest[place].move(sign), *forest[place + 1 :]]
        score, _ = search(after, -sign, depth - 1, -sign * best[0] if best else math.inf)
        if best is None or sign * score > sign * best[0]:
            best = score, place
        if sign * best[0] >= enough:
            break
    return best or (evaluate(forest, sign), None)
