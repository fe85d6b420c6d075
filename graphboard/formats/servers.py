"""The records of two servers, Tygem's GIB and WBaduk's NGF, as SGF trees.

Neither has a specification. They are read as Sabaki and KaTrain read them.
"""

import re
from string import ascii_lowercase

from ..errors import FileError
from .sgf import Node, Tree, make_node, make_tree

GIB = re.compile(r"^[ \t]*\\[HG]S[ \t]*$", re.M)
NGF = re.compile(r"^[ \t]*PM[A-Z]{2}[BW][A-Z]{2,4}[ \t]*$", re.M | re.I)
HEADING = 10_000  # characters, within which GIB has its facts
GIB_RESULTS = {"0": "B+", "1": "W+", "3": "B+R", "4": "W+R", "7": "B+T", "8": "W+T"}


def parse_gib(text: str) -> Tree:
    """Komi and margins are in tenths, and points are counted from 0 at the top left."""

    def field(*patterns: str) -> str:
        return next((found[1] for p in patterns if (found := re.search(p, text[:HEADING]))), "")

    size = int(field(r"\bLINE:(\d\d?)\b") or 19)
    komi = int(field(r"GONGJE[:=](-?\d{1,4})", r"GAMETAG=.*?,G(\d{1,4}),") or 0) / 10
    result = GIB_RESULTS.get(field(r"GRLT:(\d+)", r"GAMETAG=.*?,W(\d+),"), "")
    margin = field(r"ZIPSU[:=](\d{1,5})", r"GAMETAG=.*?,Z(\d{1,5}),")
    if result.endswith("+") and margin:
        result += f"{int(margin) / 10:g}"
    facts = {"RE": result, "DT": _date(field(r"G(?:AME)?DATE[:=](.*)", r",\s*C(\d{4}:.*)"))}
    for side, colour in (("B", "BLACK"), ("W", "WHITE")):
        player = field(rf"GAME{colour}NAME=(.*)\\\]", rf"\b{side}NICK:([^,\n]*)")
        named = re.fullmatch(r"(.*)\(([^()]*)\)\s*", player)
        facts[f"P{side}"], facts[f"{side}R"] = named.groups() if named else (player, "")
    handicap = int(field(r"(?m)^\s?INI \d+ \d+ (\d\d?)\b") or 0)

    moves, side = [], "B" if handicap > 1 else "W"
    for number, line in enumerate(text.split("\n"), 1):
        match line.split():
            case ["STO", _, _, "1" | "2" as colour, x, y, *_] if (x + y).isdecimal():
                side = "B" if colour == "1" else "W"
                moves.append(make_node({side: _point(int(x[:9]), int(y[:9]), size, number)}))
            case ["SKI", *_]:
                side = "W" if side == "B" else "B"
                moves.append(make_node({side: ""}))
            case ["STO", *_]:
                raise FileError(f"line {number}: {line.strip()[:30]!r} is not a move of GIB")
    return _tree(size, handicap, komi, facts, moves)


def parse_ngf(text: str) -> Tree:
    """Each fact has a line of its own. Points are lettered from B at the top left."""
    lines = [(n, line.strip()) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    first = next(i for i, (_, line) in enumerate(lines) if NGF.match(line))
    if first < 11:
        raise FileError(f"line {lines[first][0]}: the moves of NGF start before its heading ends")
    heading = lines[max(0, first - 12) : first] if first > 11 else [(0, ""), *lines[:first]]

    def fact(place: int, name: str, pattern: str = r"\d\d?") -> float:
        number, line = heading[place]
        if not re.fullmatch(pattern, line):
            raise FileError(f"line {number}: {line[:30]!r} is not the {name}, which NGF has here")
        return float(line.replace(",", "."))

    size, handicap = int(fact(1, "board's size")), int(fact(5, "handicap"))
    komi = fact(7, "komi", r"-?\d{1,3}([.,]\d+)?")
    if not handicap and komi.is_integer():  # an even game's half point is left unsaid
        komi += 0.5
    facts = {"DT": _date(heading[8][1]), "RE": _ngf_result(heading[10][1].lower())}
    for side, (_, player) in zip("WB", heading[2:4], strict=True):
        name, *rank = player.rsplit(maxsplit=1)
        facts[f"P{side}"], facts[f"{side}R"] = name, "".join(rank).rstrip("*")

    moves = []
    for number, line in lines[first:]:
        if NGF.match(line):
            side, x, y = map(str.upper, line[4:7])
            point = "" if x == y == "A" else _point(ord(x) - 66, ord(y) - 66, size, number)
            moves.append(make_node({side: point}))
        elif line.upper().startswith("PM"):
            raise FileError(f"line {number}: {line[:30]!r} is not a move of NGF")
    return _tree(size, handicap, komi, facts, moves)


def _ngf_result(words: str) -> str:
    named = re.search(r"(black|[黑黒흑])|white|[白백]", words)
    if not named:
        return ""
    winner = "B" if bool(named[1]) != bool(re.search("los[et]", words)) else "W"
    if re.search("resign|불계|中[盘盤押]", words):
        return f"{winner}+R"
    if re.search("time|시간|[时時][间間]|超[时時]", words):
        return f"{winner}+T"
    margin = re.search(r"\d{1,3}(\.\d+)?", re.sub("(?:집 ?반|目半)", ".5", words))
    return f"{winner}+{margin[0] if margin else ''}"


def _date(text: str) -> str:
    date = re.match(r"(\d{4})\D{0,3}(\d\d?)\D{0,3}(\d\d?)", text)
    return "{}-{:0>2}-{:0>2}".format(*date.groups()) if date else ""


def _point(x: int, y: int, size: int, line: int) -> str:
    if not 0 <= min(x, y) <= max(x, y) < min(size, len(ascii_lowercase)):
        raise FileError(f"line {line}: the move is off the board")
    return ascii_lowercase[x] + ascii_lowercase[y]


def _tree(size: int, handicap: int, komi: float, facts: dict[str, str], moves: list[Node]) -> Tree:
    """Both servers count by territory, but for games with China's komi."""
    root = {"FF": "4", "GM": "1", "SZ": str(size), "KM": f"{komi:g}"}
    root |= {"RU": "Chinese" if komi == 7.5 else "Korean", "HA": str(handicap) * (handicap > 1)}
    known = {name: value.strip() for name, value in (root | facts).items() if value.strip()}
    return make_tree([make_node(known), *moves])
