"""How SGF writes a board, its points and komi.

A grid is ordinary SGF. Any other board travels in the root as node-link JSON, in BOARD, and its
points are written by name. Such a game has GM[miai-1], where 1 is the format's version, so that
other programs refuse it and don't show it on the wrong board.
"""

import re
import unicodedata
from contextlib import suppress
from functools import lru_cache
from string import ascii_letters

from ..board.board import Board
from ..board.families import cell_name, family_board, from_spec, grid_size
from ..board.history import PASS
from ..errors import BoardError, FileError
from .graphs import board_json, parse_board
from .sgf import Node, text_of

GRAPH_GAME = "miai-1"
Q5GO_GAME = "q5go-1"
Q5GO_FAMILIES = {"0": "grid", "1": "cylinder", "2": "tube", "3": "torus"}  # by its TO property


class Notation:
    """The SGF value for each point of a board: two letters if it is within `size`, or its name."""

    def __init__(self, board: Board, size: tuple[int, int] | None) -> None:
        self.board = board
        self.size = size
        self.points = {b"": PASS, b"pass": PASS}
        if size:
            columns, rows = size
            if max(size) <= 19:
                self.points[b"tt"] = PASS
            for x in range(columns):
                for y in range(rows):
                    point = board.numbers.get(cell_name(x, rows - 1 - y))
                    if point is not None:
                        self.points[(ascii_letters[x] + ascii_letters[y]).encode()] = point
        lettered = set(self.points.values())
        self.points |= {name.encode(): i for i, name in enumerate(board.names) if i not in lettered}
        self.values = {point: value.decode() for value, point in self.points.items()} | {PASS: ""}

    def point(self, value: bytes) -> int:
        """Return the point that a value names, or PASS."""
        point = self.points.get(value)
        if point is None:
            value = b"".join(value.split())
            has_capitals = self.size and max(self.size) > 26
            point = self.points.get(value, None if has_capitals else self.points.get(value.lower()))
        if point is None:
            raise BoardError(f"[{value.decode()[:20]}] is not a point of the board")
        return point

    def point_list(self, values: list[bytes]) -> list[int]:
        """Return the points of a list in which `aa:cc` is a rectangle."""
        points = []
        for value in values:
            corners = [self.point(corner) for corner in value.split(b":", 1)]
            if len(corners) == 2 and self.size and all(self.values[c].isalpha() for c in corners):
                (x0, y0), (x1, y1) = (map(ascii_letters.index, self.values[c]) for c in corners)
                corners = [
                    self.point((x + y).encode())
                    for x in ascii_letters[min(x0, x1) : max(x0, x1) + 1]
                    for y in ascii_letters[min(y0, y1) : max(y0, y1) + 1]
                ]
            points += [point for point in corners if point != PASS]
        return points

    def header(self) -> dict[str, str]:
        """Return the root properties that declare the board."""
        if self.size is None:
            family = {"SPEC": self.board.spec} if self.board.spec else {}
            return {"GM": GRAPH_GAME, "BOARD": board_json(self.board)} | family
        columns, rows = self.size
        return {"GM": "1", "SZ": str(columns) if columns == rows else f"{columns}:{rows}"}


def notation_for(board: Board) -> Notation:
    size = grid_size(board)
    return _notation(board, size if size and max(size) <= len(ascii_letters) else None)


def read_notation(header: Node, board: Board | None = None) -> Notation:
    """Return the notation that a game's header declares, on its own board or on the one given."""
    game = text_of(header, "GM").lower()
    if game == GRAPH_GAME:
        return Notation(board or _carried_board(header), _size(header) if "SZ" in header else None)
    if game.startswith("miai-"):
        raise FileError(f"GM[{game}] was saved by a newer miai")
    if game not in ("", "1", "go", Q5GO_GAME):
        raise FileError(f"GM[{game[:20]}] is not a game of Go, which is GM[1]")
    size = _size(header)
    wrap = text_of(header, "TO") if game == Q5GO_GAME else ""
    if (wrap or "0") not in Q5GO_FAMILIES:
        raise FileError(f"TO[{wrap[:20]}] is not a way to wrap the board")
    return _notation(board or family_board(Q5GO_FAMILIES[wrap or "0"], *size), size)


def _size(header: Node) -> tuple[int, int]:
    text = text_of(header, "SZ") or "19"
    match = re.fullmatch(r"(\d\d?)(?:\s*[:xX×]\s*(\d\d?))?", text)
    size = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
    if min(size) < 1 or max(size) > len(ascii_letters):
        raise FileError(f"SZ[{text[:20]}] is not a board size from 1 to 52")
    return size


def _notation(board: Board, size: tuple[int, int] | None) -> Notation:
    # Equal boards may be drawn differently, so only those with a spec are shared.
    return _shared(board, board.spec, size) if board.spec else Notation(board, size)


@lru_cache(maxsize=32)
def _shared(board: Board, _spec: str, size: tuple[int, int] | None) -> Notation:
    return Notation(board, size)


def read_komi(header: Node) -> float:
    """Return the komi in points. Chinese records count it in stones, and Fox in hundredths."""
    nihon_kiin = "KM" not in header and "目" in text_of(header, "KO")
    written = text_of(header, "KO" if nihon_kiin else "KM")
    if not written or written.lower() in ("none", "?", "-", "null"):
        return 0
    text = unicodedata.normalize("NFKC", written).replace(",", ".").replace("−", "-")
    text = re.sub(r"目?半|\s*1[/⁄]2", ".5", text)
    numbers = re.findall(r"-?(?:\d{1,6}(?:\.\d*)?|\.\d+)", text)
    if len(numbers) != 1:
        raise FileError(f"KM[{written[:20]}] is not a number")
    komi = float(numbers[0])
    if text_of(header, "AP").startswith("miai"):
        return komi
    is_foxs = any(b"foxwq" in name.lower() for name in header.get("AP", ()))
    if komi % 25 == 0 and (is_foxs or 275 <= komi <= 800):
        komi /= 100
        return 2 * komi if komi % 0.5 or 2.75 <= abs(komi) < 4 else komi
    return 2 * komi if komi in (2.75, 3.25, 3.75) else komi


def _carried_board(header: Node) -> Board:
    """SPEC only says what family the board is of, so that it is drawn as that family is."""
    board = parse_board(text_of(header, "BOARD"))
    with suppress(BoardError):
        if (named := from_spec(text_of(header, "SPEC"))) == board:
            return named
    return board
