"""Finding a labelled graph on a board, by backtracking.

Each node is a colour, with black for the owner; whether it stands for a whole chain; whether it is
closed; and the earlier nodes that it touches. A match is one-to-one and keeps colours, edges and
non-edges, and a closed node gains no outside neighbour. A *near* match may leave a few nodes out,
as where a stone stands on a point that was empty, and closes nothing.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import cython

if not cython.compiled:
    from ..board.chains import EMPTY, opponent
    from ..scalars import Bool, Int
    from .ground import Ground

MOST_STEPS = cython.declare(cython.const[Int], 20_000)
NEAR_STEPS = cython.declare(cython.const[Int], 30)  # for each node


@cython.final
@cython.cclass
class Matching:
    ground: Any
    nodes: list[Any]
    empties: list[int]  # how many of those next to each are empty
    owner: Int
    anchors: list[Any]
    images: list[tuple[int, ...]]
    node_at: dict[int, int]
    found: list[list[tuple[int, ...]]]
    most: Int
    steps: Int
    is_near: Bool

    def __init__(self, ground: Ground, nodes: Sequence[Any], owner: Int) -> None:
        self.ground, self.nodes, self.owner = ground, list(nodes), owner
        self.empties = [0] * len(nodes)
        for number, (colour, _, _, earlier) in enumerate(nodes):
            for other in earlier:
                self.empties[other] += colour == EMPTY
                self.empties[number] += nodes[other][0] == EMPTY

    def matches(
        self, anchors: Sequence[Iterable[int]], most: Int, slack: Int = 0
    ) -> list[list[tuple[int, ...]]]:
        """Return the points for each node, in some matches whose first nodes are among their
        anchors. With `slack`, so many others may get none."""
        self.anchors, self.most, self.is_near = list(anchors), most, slack > 0
        self.images, self.node_at, self.found = [], {}, []
        self.steps = NEAR_STEPS * len(self.nodes) if slack else MOST_STEPS
        self._extend(slack)
        return self.found

    @cython.cfunc
    def _extend(self, slack: Int) -> Int:
        number: Int = len(self.images)
        self.steps -= 1
        if self.steps < 0 or len(self.found) == self.most:
            return 0
        if number == len(self.nodes):
            if self.is_near or self._is_closed():
                self.found.append(list(self.images))
            return 0
        colour, is_chain, is_closed, touched = self.nodes[number]
        earlier = [other for other in touched if self.images[other]]
        for image in self._candidates(number, colour, is_chain, earlier):
            if self._fits(image, earlier) and (not is_closed or self._could_close(number, image)):
                self.images.append(image)
                for point in image:
                    self.node_at[point] = number
                self._extend(slack)
                for point in self.images.pop():
                    del self.node_at[point]
        if self.is_near and number >= len(self.anchors) and (slack or not earlier):
            self.images.append(())
            self._extend(slack - bool(earlier))
            self.images.pop()
        return 0

    @cython.cfunc
    def _candidates(self, number: Int, colour: Int, is_chain: Bool, earlier: list[int]) -> Any:
        if number < len(self.anchors):
            points = self.anchors[number]
        else:
            points = self.ground.around(self.images[earlier[len(earlier) - 1]]) if earlier else ()
        wanted: Int = (EMPTY, self.owner, opponent(self.owner))[colour]
        return {
            self.ground.unit(point) if is_chain else (point,): None
            for point in points
            if self.ground.colours[point] == wanted
        }

    @cython.cfunc
    def _fits(self, image: tuple[int, ...], earlier: list[int]) -> Bool:
        for point in image:
            if point in self.node_at:
                return False
        beside = {self.node_at[p] for p in self.ground.around(image) if p in self.node_at}
        return beside == set(earlier)

    @cython.cfunc
    def _could_close(self, number: Int, image: tuple[int, ...]) -> Bool:
        empties: Int = 0
        for point in self.ground.around(image):
            empties += self.ground.colours[point] == EMPTY
        return self.is_near or empties == self.empties[number]

    @cython.cfunc
    def _is_closed(self) -> Bool:
        for number, (_, _, is_closed, _) in enumerate(self.nodes):
            for point in self.ground.around(self.images[number]) if is_closed else ():
                if point not in self.node_at:
                    return False
        return True
