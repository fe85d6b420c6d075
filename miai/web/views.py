"""What the page shows of a place in a game."""

import zlib
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from graphboard.board.board import Board
from graphboard.drawing import svg
from graphboard.drawing.scene import Mark, Overlay, Scene
from graphboard.errors import MiaiError
from graphboard.formats.sgf import MOVES, Node, text_of

from ..games import Game
from ..position import Position
from .study import Study
from .trying import Attempt

SIGNS = {"TR": "△", "SQ": "□", "CR": "○", "MA": "×"}
ABOUT = {
    "GN": "Name",
    "EV": "Event",
    "DT": "Date",
    "PC": "Place",
    "RE": "Result",
    "HA": "Handicap",
    "GC": "Remarks",
}


def record_view(study: Study) -> dict[str, Any]:
    """Return all that the page shows, and all that it must send back."""
    game, position = study.game, study.position
    rest = Study(game, study.path)
    rest.to_the_end()
    about = {words: game.get(name) for name, words in ABOUT.items() if game.get(name).strip("?")}
    main_line = repr([node.get(name) for node in game.nodes() for name in MOVES]).encode()
    return position_view(game, position, _marks(game, study.line[-1])) | {
        "sgf": game.sgf(),
        "path": study.path,
        "length": rest.moves,
        "has_more": bool(study.following()),
        "forks": study.forks(),
        "comment": text_of(study.line[-1], "C"),
        "dead": study.dead(position),
        "about": about | {"Rules": f"{position.ruleset.title()}, komi {position.komi:g}"},
        "main_line": zlib.crc32(main_line + repr(game.setup.get("AB")).encode()),
    }


def attempt_view(attempt: Attempt) -> dict[str, Any]:
    """Only the part of the board that has the problem and its answer is drawn."""
    start, position = attempt.start, attempt.position
    marked = [stone for stone in attempt.task.get("marked", ()) if position[stone] == start[stone]]
    answer = [move for line in attempt.book for move in line[-1:] if move != "pass"]
    around = [*start.black, *start.white, *position.black, *position.white, *answer]
    return position_view(attempt.game, position, dict.fromkeys(marked, Mark("×")), around)


def position_view(
    game: Game, position: Position, marks: dict[str, Mark], around: Collection[str] = ()
) -> dict[str, Any]:
    moves = [move for _, move in position.moves]
    players = {
        side: " ".join(filter(None, (game.get(f"P{c}"), game.get(f"{c}R"))))
        for side, c in (("black", "B"), ("white", "W"))
    }
    board = position.board.spec or f"{len(position.board)} points"
    who = " against ".join(filter(None, players.values())) or game.get("GN")
    kind = "Problems" if game.is_problem else f"{len(game)} moves"
    stones = (
        f"{side.capitalize()}: {' '.join(getattr(position, side)) or 'no stones'}."
        for side in players
    )
    return {
        "svg": svg.svg(position, Overlay(marks), around),
        "points": [
            point | {"stone": position[point["name"]]} for point in points_of(position.board)
        ],
        "description": " ".join(["The board.", *stones]),
        "to_play": position.to_play,
        "move_number": len(moves),
        "last_move": moves[-1] if moves else None,
        "has_two_passes": moves[-2:] == ["pass", "pass"],
        "prisoners": position.prisoners,
        "players": players,
        "result": game.get("RE"),
        "is_problem": game.is_problem,
        "title": ", ".join(filter(None, [who, f"board {board}", kind, game.get("RE").strip("?")])),
    }


def points_of(board: Board) -> list[dict[str, Any]]:
    """Return each point's place, and its neighbours `across` a seam."""
    across = defaultdict(list)
    for a, b in board.seams:
        across[a].append(board.names[b])
        across[b].append(board.names[a])
    return [
        {
            "name": name,
            "x": round(x * svg.UNIT, 1),
            "y": round(y * svg.UNIT, 1),
            "across": across[i],
        }
        for i, (name, (x, y)) in enumerate(zip(board.names, Scene(board).places, strict=True))
    ]


def _marks(game: Game, node: Node) -> dict[str, Mark]:
    """A mark that is off the board is left out."""
    marks: dict[str, Mark] = {}
    names = game.board.names
    for name, sign in SIGNS.items():
        with suppress(MiaiError):
            marks |= {names[p]: Mark(sign) for p in game.notation.point_list(node.get(name, []))}
    for value in node.get("LB", []):
        point, _, label = value.partition(b":")
        if (number := game.notation.points.get(point, -1)) >= 0:
            marks[names[number]] = Mark(text_of({"LB": [label]}, "LB")[:4])
    return marks
