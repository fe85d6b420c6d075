"""What a problem's file says: who plays, to what end, and which lines are right.

There is no standard, so one convention is chosen for each file from the marks that it uses.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from graphboard.board.history import BLACK
from graphboard.errors import MiaiError
from graphboard.formats import remarks as words
from graphboard.formats.sgf import MOVES, Node, every_node, remarks, text_of

from ..games import Game

GOALS = {  # in the order that they are looked for: "kill" wins over "life and death"
    "race": r"capturing race|semeai|攻め?合|对杀|對殺",
    "kill": r"\bkill|黑先白死|白先黑死|黒先白死|白先黒死|[黑黒白]先[杀殺]|흑선\s?백사|백선\s?흑사",
    "live": r"\bliv(e|ing)\b|[黑黒白]先[黑黒白]?[活生]|[흑백]선\s?[흑백]?[활생]",
    "connect": r"\bconnect|\blink|連絡|联络|渡",
    "cut": r"\b(cut|separate|disconnect)\b(?! stones)|切断",
    "escape": r"\b(escape|rescue|save)\b",
    "capture": r"\b(capture|catch)\b",
}


class Mark(NamedTuple):
    """A node of an answer tree. `is_own` if the last move is by `side`, whose problem it is."""

    node: Node
    side: int
    is_own: bool


Verdict = Callable[[Mark], bool | None]  # right, wrong, or nothing said


def _saying(right: str, wrong: str = "(?!)") -> Verdict:
    """Where a comment has both, the first is about the line itself."""

    def verdict(mark: Mark) -> bool | None:
        text = remarks(mark.node)
        found = [(m.start(), p == right) for p in (wrong, right) if (m := re.search(p, text))]
        return min(found)[1] if found else None

    return verdict


def _annotated(mark: Mark) -> bool | None:
    """TE, IT, BM and DO judge a move, whoever made it. GB and GW judge the position."""
    good, bad = ("GB", "GW") if mark.side == BLACK else ("GW", "GB")
    if mark.node.keys() & {bad, *("BM", "DO") * mark.is_own}:
        return False
    return True if mark.node.keys() & {good, *("TE", "IT") * mark.is_own} else None


def _hero(mark: Mark) -> bool | None:
    return text_of(mark.node, "C")[:1] == "+" or "S" in mark.node or None


def _grinder(mark: Mark) -> bool | None:
    moves = (mark.node[name][0] for name in MOVES if name in mark.node)
    return False if "WV" in mark.node or any(m in mark.node.get("TR", ()) for m in moves) else None


CONVENTIONS: dict[str, Verdict] = {
    "goproblems": _saying(words.RIGHT),
    "Go Game Guru": _saying(words.CORRECT, words.INCORRECT),
    "tsumego-hero": _hero,
    "正解": _saying(words.CJK_RIGHT, words.CJK_WRONG),
    "move annotations": _annotated,
    "GoGrinder": _grinder,
}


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
    return game.position().to_play if len(game) or game.named_side else None


def stated_goal(game: Game) -> str | None:
    heading = game.heading
    return next((goal for goal, said in GOALS.items() if re.search(said, heading, re.I)), None)


def marked_stones(game: Game) -> list[str]:
    position, setup = game.position(0), game.setup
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
    branches, parents = [Branch()], [0]
    marks: list[tuple[int, Mark]] = []  # each with its branch
    above: dict[int, int] = {-1: 0}
    for number, (parent, node) in enumerate(every_node(game.tree)):
        here = above[parent]
        for name in MOVES.keys() & node.keys():
            branches.append(Branch(MOVES[name], node[name][0]))
            branches[here].children.append(branches[-1])
            parents.append(here)
            here = len(branches) - 1
        above[number] = here
        branches[here].remark += remarks(node)
        if here:
            side = branches[1].colour
            marks.append((here, Mark(node, side, branches[here].colour == side)))

    convention, said = _convention(marks)
    # A mark holds for the line below it, until another. If none says right, the rest are.
    verdicts = [bool(said) and not any(said.values())]
    for number in range(1, len(branches)):
        verdicts.append(said.get(number, verdicts[parents[number]]))
    for number, branch in reversed(list(enumerate(branches))[1:]):
        branch.is_right |= verdicts[number] and (number in said or not branch.children)
        branches[parents[number]].is_right |= branch.is_right
    return branches[0], convention


def _convention(marks: list[tuple[int, Mark]]) -> tuple[str | None, dict[int, bool]]:
    """Return the first that calls a line right, and its verdicts by branch.

    If there is none, any that call lines wrong are taken together.
    """
    used: str | None = None
    wrong: dict[int, bool] = {}
    for name, verdict in CONVENTIONS.items():
        said = {branch: v for branch, mark in marks if (v := verdict(mark)) is not None}
        if any(said.values()):
            return name, said
        if said:
            used, wrong = name, wrong | said
    return used, wrong
