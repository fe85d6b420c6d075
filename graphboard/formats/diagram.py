"""Text diagrams: rows of `X O .`, and Sensei's Library's `$$` form. Both become SGF trees."""

import re
from string import ascii_letters, ascii_lowercase

from ..errors import FileError
from .sgf import Tree, make_node, make_tree

# For each symbol, the SGF properties that it stands for.
FROM_DIAGRAM = "miai diagram:1"  # such a game has the usual komi of its rules
PLAIN = {
    **dict.fromkeys("Xx#●", ("AB",)),
    **dict.fromkeys("Oo0○", ("AW",)),
    **dict.fromkeys(".,+*·", ()),
}
SENSEI = {
    **dict.fromkeys(ascii_lowercase + ".,*?_0123456789", ()),
    "X": ("AB",), "B": ("AB", "CR"), "#": ("AB", "SQ"), "Y": ("AB", "TR"), "Z": ("AB", "MA"),
    "O": ("AW",), "W": ("AW", "CR"), "@": ("AW", "SQ"), "Q": ("AW", "TR"), "P": ("AW", "MA"),
    "C": ("CR",), "S": ("SQ",), "T": ("TR",), "M": ("MA",),
}  # fmt: skip
SENSEI_TITLE = re.compile(r"\$\$([BW]?)c?(\d{0,2})(?:m\d+)?(?:\s+(.*))?")
BORDER = re.compile(r"[\s+|]*-[-\s+|]*")
TO_PLAY = re.compile(r"\b(black|white)\s+to\s+(?:play|move|live|kill)", re.I)

Rows = list[tuple[int, str]]  # each with its line number


def parse_diagram(text: str) -> Tree:
    lines = [(number, line.strip()) for number, line in enumerate(text.splitlines(), 1)]
    sensei = [(number, line) for number, line in lines if line.startswith("$$")]
    return _sensei(sensei) if sensei else _plain(lines)


def _plain(lines: Rows) -> Tree:
    rows: Rows = []
    prose: Rows = []
    for number, line in lines:
        row = _plain_row(line)
        if row and set(row) <= set(PLAIN):
            rows.append((number, row))
        elif line and not BORDER.fullmatch(line):
            prose.append((number, line))
    for number, line in prose:
        # Titles and column letters may stand around the rows; a mistyped row must not pass for one.
        row = _plain_row(line)
        inside = rows and rows[0][0] < number < rows[-1][0]
        if inside or 2 * sum(symbol in PLAIN for symbol in row) > len(row):
            stray = next(symbol for symbol in row + line if symbol not in PLAIN)
            raise FileError(f"line {number}: {stray!r} is not X, O or a dot")
    if not rows:
        raise FileError("it holds neither an SGF game nor a diagram")
    comment = "\n".join(line for _, line in prose)
    side = TO_PLAY.search(comment)
    size = (_width(rows), len(rows))
    return _tree(rows, PLAIN, size, (0, 0), side[1][0].upper() if side else "B", comment)


def _plain_row(line: str) -> str:
    """Return a row's symbols, without its numbers, walls and the brackets round the last move."""
    line = re.sub(r"^[1-9]\d*|(?<=[\s|)])[1-9]\d*$", "", line)
    return re.sub(r"[\s|()]", "", line)


def _sensei(lines: Rows) -> Tree:
    title = SENSEI_TITLE.fullmatch(lines[0][1])
    if title and (title[1] or title[2] or not _is_sensei_row(title[3] or "")):
        lines = lines[1:]
    else:
        title = None
    rows: Rows = []
    top = bottom = left = right = False
    for number, line in lines:
        line = line[2:].strip()
        if BORDER.fullmatch(line):
            top, bottom = top or not rows, bool(rows)
        elif line and line[0] not in "[{":  # links and arrows
            if not _is_sensei_row(line) or bottom:
                raise FileError(f"line {number}: {line[:30]!r} is not a row of the diagram")
            left, right = left or line[0] == "|", right or line[-1] == "|"
            rows.append((number, re.sub(r"[\s|]", "", line)))
    if not rows:
        raise FileError("the diagram has no rows")

    width, height = _width(rows), len(rows)
    spans = [span for span, closed in ((width, left and right), (height, top and bottom)) if closed]
    full = int(title[2]) if title and title[2] else (spans or [19])[0]
    columns, x = _fit(width, left, right, full)
    all_rows, y = _fit(height, top, bottom, full)
    side, comment = (title[1] or "B", title[3] or "") if title else ("B", "")
    return _tree(rows, SENSEI, (columns, all_rows), (x, y), side, comment)


def _is_sensei_row(line: str) -> bool:
    """Small letters are labels, so a title can pass for a row unless it has whole words."""
    symbols = set(line) - set(" \t|")
    worded = re.search(r"[a-z]{3}", line) and "." not in line[:-1]
    return bool(BORDER.fullmatch(line) or (symbols and symbols <= set(SENSEI) and not worded))


def _fit(span: int, starts: bool, ends: bool, full: int) -> tuple[int, int]:
    """Return the board's length along one axis, and where on it a partial diagram begins."""
    if starts and ends:
        return span, 0
    full = max(full, span + 2 - starts - ends)
    return full, 0 if starts else full - span if ends else (full - span) // 2


def _width(rows: Rows) -> int:
    width = len(rows[0][1])
    for number, row in rows:
        if len(row) != width:
            raise FileError(
                f"line {number}: the row has {len(row)} points, and the first has {width}"
            )
    return width


def _tree(
    rows: Rows,
    symbols: dict[str, tuple[str, ...]],
    size: tuple[int, int],
    corner: tuple[int, int],
    side: str,
    comment: str,
) -> Tree:
    if max(size) > len(ascii_letters):
        raise FileError(f"the diagram is more than the limit of {len(ascii_letters)} points across")
    points: dict[str, list[str]] = {}
    numbered: dict[int, str] = {}
    for y, (number, row) in enumerate(rows, corner[1]):
        for x, symbol in enumerate(row, corner[0]):
            point = ascii_letters[x] + ascii_letters[y]
            for name in symbols[symbol]:
                points.setdefault(name, []).append(point)
            is_move = symbols is SENSEI and symbol.isdigit()
            if is_move and numbered.setdefault(int(symbol) or 10, point) != point:
                raise FileError(f"line {number}: move {symbol} is shown twice")
    sides = "BW" if side == "B" else "WB"
    moves = [make_node({sides[(n - 1) % 2]: point}) for n, point in sorted(numbered.items())]
    root = {"SZ": f"{size[0]}:{size[1]}", "AP": FROM_DIAGRAM, "PL": side, "C": comment}
    return make_tree([make_node({**root, **points, "OPEN": str(len(moves))}), *moves])
