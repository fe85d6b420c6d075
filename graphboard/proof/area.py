"""Theorems about a whole small board, by area and under positional superko."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any, final

from ..board.board import Board
from ..board.history import BLACK, EMPTY, WHITE
from ..kernel.proof import StrategyChecker

MOST_POINTS = 62
WORTH_MIRRORING = 12  # empty points
MOST_SYMMETRIES = 48


@dataclass(frozen=True)
class WholeBoard:
    """A position, and all of its history that the rest of the game depends on."""

    board: Board
    colours: bytes
    earlier: Sequence[bytes]
    mover: int
    passes: int  # that have just been made
    suicide: bool

    @cached_property
    def mirrored(self) -> int:
        """A bit for each point that a symmetry of the whole history takes to an earlier point."""
        if self.colours.count(EMPTY) < WORTH_MIRRORING:
            return 0
        import networkx as nx

        graph: nx.Graph[int] = nx.from_dict_of_lists(dict(enumerate(self.board.adjacency)))
        for point, history in enumerate(zip(self.colours, *self.earlier, strict=True)):
            graph.nodes[point]["history"] = history
        symmetries = islice(nx.vf2pp_all_isomorphisms(graph, graph, "history"), MOST_SYMMETRIES)
        return sum({1 << point for image in symmetries for point in image if image[point] < point})


@final
@dataclass(frozen=True)
class AreaTheorem:
    """A side ends at least `lead` ahead, before komi. Raises Refuted for a strategy that fails."""

    game: WholeBoard
    side: int
    strategy: Any = field(repr=False)  # an array of 64-bit integers
    root: int
    lead: int = field(init=False)

    def __post_init__(self) -> None:
        game = self.game
        checker = StrategyChecker(game.board.adjacency, game.suicide, self.strategy)
        stones, *earlier = map(self._stones, (game.colours, *game.earlier))
        turn = game.mover == self.side, game.passes
        vars(self)["lead"] = checker.replay(self.root, stones, earlier, *turn, game.mirrored)

    def _stones(self, colours: bytes) -> tuple[int, int]:
        def bits(side: int) -> int:
            return sum(1 << point for point, colour in enumerate(colours) if colour == side)

        return bits(self.side), bits(BLACK + WHITE - self.side)
