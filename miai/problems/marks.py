"""What a problem's file says: who plays, to what end, and which lines are right.

There is no standard, so one convention is chosen for each file from the marks that it uses.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from graphboard.errors import MiaiError
from graphboard.formats.game import MOVES, has_move
from graphboard.formats.sgf import Node, text_of

from ..games import Game

GOALS = {  # in the order that they are looked for: "kill" wins over "life and death"
    "race": r"capturing race|semeai|攻め?合|对杀|對殺",
    "kill": r"\bkill|黑先白死|白先黑死|黒先白死|白先黒死|[黑黒白]先[杀殺]",
    "live": r"\bliv(e|ing)\b|[黑黒白]先[黑黒白]?[活生]",
    "connect": r"\bconnect|\blink|連絡|联络|渡",
    "cut": r"\b(cut|separate|disconnect)\b(?! stones)|切断",
    "escape": r"\b(escape|rescue|save)\b",
    "capture": r"\b(capture|catch)\b",
}
SIDE = re.compile(
    r"\b(black|white)(?:'s turn| to \w+| first| plays| lives| kills)|([黑黒白])先", re.I
)


class Convention(NamedTuple):
    name: str
    is_right: Callable[[Node], object]
    is_wrong: Callable[[Node], object] = lambda _: False


def remarks(node: Node) -> str:
    return f"{text_of(node, 'C')}\n{text_of(node, 'N')}".strip()


def _says(pattern: str) -> Callable[[Node], object]:
    return lambda node: re.search(pattern, remarks(node))


CONVENTIONS = (
    Convention("goproblems", _says(r"\bRIGHT")),
    Convention("Go Game Guru", _says(r"(?m)^(Correct|(Also|This is also) correct)\b")),
    Convention("tsumego-hero", lambda node: text_of(node, "C")[:1] == "+" or "S" in node),
    Convention("正解", _says("正解"), _says("失[敗败]")),
    Convention(
        "move annotations",
        lambda node: node.keys() & {"TE", "GB", "IT"},
        lambda node: node.keys() & {"BM", "DO"},
    ),
)
GOGRINDER = Convention(
    "GoGrinder",
    has_move,
    lambda node: "WV" in node or any(node[m][0] in node.get("TR", ()) for m in MOVES if m in node),
)


@dataclass
class Branch:
    """A move of the answer tree. `is_right` says that some right line passes through it."""

    colour: int = 0
    value: bytes = b""
    remark: str = ""
    is_right: bool = False
    children: list["Branch"] = field(default_factory=list)


def side_to_play(game: Game) -> str | None:
    """Return the side that the file gives, by PL, the first move or its words."""
    if game.get("PL") or len(game):
        return game.position().to_play
    said = SIDE.search(_heading(game))
    return said and ("white" if (said[1] or said[2]).lower() in ("white", "白") else "black")


def stated_goal(game: Game) -> str | None:
    heading = _heading(game)
    return next((goal for goal, words in GOALS.items() if re.search(words, heading, re.I)), None)


def marked_stones(game: Game) -> list[str]:
    position, setup = game.position(0), _setup(game)
    for name in ("MA", "TR", "SQ", "CR"):
        try:
            points = game.notation.point_list(setup.get(name, []))
        except MiaiError:
            continue
        if stones := [game.board.names[point] for point in points if position.colours[point]]:
            return stones
    return []


def answer_tree(game: Game) -> tuple[Branch, str | None]:
    """Return the file's answers, and the name of its convention if it marks any."""
    nodes = [node for _, node in _walk(game)][1:]
    convention = next((c for c in CONVENTIONS if any(map(c.is_right, nodes))), None)
    if convention is None and any(map(GOGRINDER.is_wrong, nodes)):
        convention = GOGRINDER

    branches = [Branch()]
    parents, verdicts = [0], [False]  # a mark holds for the line below it, until another
    above: dict[int, int] = {-1: 0}
    for number, (parent, node) in enumerate(_walk(game)):
        here = above[parent]
        for name in MOVES.keys() & node.keys():
            branches.append(Branch(MOVES[name], node[name][0]))
            branches[here].children.append(branches[-1])
            parents.append(here)
            verdicts.append(verdicts[here] if here else convention is GOGRINDER)
            here = len(branches) - 1
        above[number] = here
        branches[here].remark += remarks(node)
        if here and convention and convention.is_wrong(node):
            verdicts[here] = False
        elif here and convention and convention is not GOGRINDER and convention.is_right(node):
            verdicts[here] = True
            branches[here].is_right = True
    for number in reversed(range(1, len(branches))):
        branches[number].is_right |= verdicts[number] and not branches[number].children
        branches[parents[number]].is_right |= branches[number].is_right
    return branches[0], convention and convention.name


def _walk(game: Game) -> Iterator[tuple[int, Node]]:
    """Yield each node after its parent, with the parent's place in that order."""
    pending, number = [(-1, game.tree)], 0
    while pending:
        parent, tree = pending.pop()
        for node in tree.sequence:
            yield parent, node
            parent, number = number, number + 1
        pending += [(parent, child) for child in reversed(tree.children)]


def _setup(game: Game) -> Node:
    setup: Node = {}
    for node in game.nodes():
        if has_move(node):
            break
        setup |= node
    return setup


def _heading(game: Game) -> str:
    setup = _setup(game)
    return "\n".join(
        re.sub(r"https?://\S+", "", text_of(setup, name)) for name in ("G", "C", "GN", "N")
    )
