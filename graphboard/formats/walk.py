"""A place in a game's tree, and the nodes that are added there."""

from collections.abc import Iterator, Sequence

from ..errors import MiaiError
from .notation import Notation
from .sgf import MOVES, SETUP, Node, Tree, has_stones, make_node, make_tree


class Walk:
    """`path` has the branch that was taken at each node, and `variation` that at each fork."""

    def __init__(self, tree: Tree, notation: Notation) -> None:
        self.line = tree.sequence[:1]
        self.path: list[int] = []
        self.variation: list[int] = []
        self._notation = notation
        self._tree, self._offset = tree, 0

    @property
    def moves(self) -> int:
        return sum(name in node for node in self.line for name in MOVES)

    def following(self) -> list[Node]:
        rest = self._tree.sequence[self._offset + 1 : self._offset + 2]
        return rest or [child.sequence[0] for child in self._tree.children]

    def forward(self, branch: int) -> None:
        following = self.following()
        if not 0 <= branch < len(following):
            raise MiaiError("the game has no such variation")
        if self._offset + 1 < len(self._tree.sequence):
            self._offset += 1
        else:
            self._tree, self._offset = self._tree.children[branch], 0
        self.line.append(following[branch])
        self.path.append(branch)
        self.variation += [branch] * (len(following) > 1)

    def along(self, variation: Sequence[int] = ()) -> Iterator[Node]:
        """Yield each node that lies ahead, and step to it when asked for the one after."""
        branches = iter(variation)
        while following := self.following():
            branch = next(branches, 0) if len(following) > 1 else 0
            yield following[branch]
            self.forward(branch)

    def add(self, node: Node) -> None:
        """Step to a node. It is a new variation, unless it is a move that the tree has here."""
        following, move = self.following(), self._move(node)
        for branch, other in enumerate(following):
            if move and self._move(other) == move and not has_stones(other, *SETUP):
                return self.forward(branch)
        tree, cut = self._tree, self._offset + 1
        if tree.sequence[cut:]:
            tree.children = [make_tree(tree.sequence[cut:], tree.children)]
            tree.sequence = tree.sequence[:cut]
        if tree.children:
            tree.children.append(make_tree([node]))
        else:
            tree.sequence.append(node)
        return self.forward(len(following))

    def cut_off(self) -> None:
        """Remove all that follows this place."""
        del self._tree.sequence[self._offset + 1 :]
        self._tree.children = []

    def open_here(self) -> None:
        """Have the game open at this place."""
        branches = [" ".join(map(str, self.variation))] * any(self.variation)
        self.line[0] |= make_node({"OPEN": [str(self.moves), *branches]})

    def _move(self, node: Node) -> list[tuple[str, int | None]]:
        return [(name, self._notation.points.get(node[name][0])) for name in MOVES if name in node]
