"""Finding the diagrams in a text: the rows of each, its edges, its coordinates and its words.

Each line is given a letter for its kind, and a diagram is a pattern in those letters:
r a row, e an edge, d dashes that may be one, c column letters, t the title of a `$$` diagram,
p prose, and a space for a blank line.
"""

import re
import unicodedata
from dataclasses import dataclass, field
from itertools import pairwise
from string import ascii_lowercase
from typing import NamedTuple

from ..board.families import LETTERS, column_name
from .remarks import side_named

# Lines that are drawn through the points show the edges too.
TOP, BOTTOM, LEFT, RIGHT = "┌┬┐┏┯┳┓", "└┴┘┗┷┻┛", "┌├└┏┠┣┗", "┐┤┘┓┨┫┛"
WALLS = "|│┃"
# For each symbol, the SGF properties that it stands for.
PLAIN = {
    **dict.fromkeys("Xx#●", ("AB",)),
    **dict.fromkeys("Oo0○◯〇", ("AW",)),
    **dict.fromkeys(".,+*·・┼╋" + TOP + BOTTOM + LEFT + RIGHT, ()),
}
SENSEI = {
    **dict.fromkeys(ascii_lowercase + ".,*?_0123456789", ()),
    "X": ("AB",), "B": ("AB", "CR"), "#": ("AB", "SQ"), "Y": ("AB", "TR"), "Z": ("AB", "MA"),
    "O": ("AW",), "W": ("AW", "CR"), "@": ("AW", "SQ"), "Q": ("AW", "TR"), "P": ("AW", "MA"),
    "C": ("CR",), "S": ("SQ",), "T": ("TR",), "M": ("MA",),
}  # fmt: skip
SENSEI_TITLE = re.compile(r"\$\$([BW]?)c?(\d{0,2})(?:m\d+)?(?:\s+(.*))?")
EDGE = re.compile(r"[\s+|┌└┏┗]*[-─━][-─━\s+|┐┘┓┛]*|[\s+]*(?:={3,}+|_{3,}+)[\s+]*")
NUMBERING = re.compile(r"(?:#+|no\.?)\s*\d+\W?|\d+[.):]|\*[* ]{2,}", re.I)
FIGURE = re.compile(r"(?:t *+)?c?(?:e *+)?c?r+(?:c?e|c? ++e(?! *+c?r))?(?:c(?!e?r))?")
COLUMNS = [column_name(column) for column in range(2 * len(LETTERS) + 2)]


class Row(NamedTuple):
    line: int
    points: str
    label: int | None  # its number
    left: bool
    right: bool


@dataclass
class Figure:
    start: int  # its lines are from here to before `end`
    end: int
    rows: list[Row]
    top: bool
    bottom: bool
    is_sensei: bool
    title: re.Match[str] | None
    letters: list[str]
    words: list[str] = field(default_factory=list)

    @property
    def width(self) -> int:
        return len(self.rows[0].points)

    @property
    def left(self) -> bool:
        return any(row.left for row in self.rows)

    @property
    def right(self) -> bool:
        return any(row.right for row in self.rows)

    @property
    def first_column(self) -> int | None:
        return COLUMNS.index(self.letters[0]) if len(self.letters) == self.width else None

    @property
    def first_row(self) -> int | None:
        """How many rows lie below the diagram, if its own are numbered from the bottom up."""
        lowest = self.rows[-1].label or 0
        labels = list(range(lowest, lowest + len(self.rows)))
        return lowest - 1 if [row.label for row in reversed(self.rows)] == labels else None


def figures(text: str) -> list[Figure]:
    lines = [line.strip() for line in unicodedata.normalize("NFKC", text).splitlines()]
    is_sensei = any(line.startswith("$$") for line in lines)
    kinds = _sensei_kinds(lines) if is_sensei else _plain_kinds(lines)
    # Double spacing is taken out, though the lines keep their numbers.
    spacing = min((len(gap) for gap in re.findall(r"(?<=r) *(?=r)", kinds)), default=0)
    blanks = (range(*gap.span())[:spacing] for gap in re.finditer(" +", kinds))
    numbers = sorted(set(range(len(lines))).difference(*blanks))
    lines, kinds = [lines[n] for n in numbers], "".join(kinds[n] for n in numbers)
    kinds = _with_edges(lines, kinds)

    found: list[Figure] = []
    for match in FIGURE.finditer(kinds):
        figure = _figure(match, lines, numbers, is_sensei)
        last = found[-1] if found else None
        if last and kinds[last.end : figure.start].isspace() and _goes_on(last, figure):
            last.rows += figure.rows
            last.end, last.bottom = figure.end, figure.bottom
        else:
            found.append(figure)
    found = [figure for figure in found if not _is_ornament(figure)] or found[:1]
    _give_words(found, [line * (kind == "p") for line, kind in zip(lines, kinds, strict=True)])
    return found


def _plain_kinds(lines: list[str]) -> str:
    kinds = [_plain_kind(line) for line in lines]
    for between in re.finditer(r"(?<=r)[pc](?=r)", "".join(kinds)):
        line = lines[between.start()]
        is_heading = side_named(line) or re.search(r"\w{2}.*\d|^\W*\d+\W*$", line[:80])
        if not is_heading and between[0] == "p":  # a mistyped row must not part a diagram in two
            kinds[between.start()] = "r"
    return "".join(kinds)


def _plain_kind(line: str) -> str:
    points = _points(line, is_sensei=False)
    known = sum(symbol in PLAIN for symbol in points)
    if not line or line.startswith("```"):
        return " "
    if EDGE.fullmatch(line):
        return "d" if set(line) <= set("-─━=_ ") else "e"
    if 2 * known > len(points) and not NUMBERING.fullmatch(line):
        return "r"
    return "c" if _letters(line) else "p"


def _sensei_kinds(lines: list[str]) -> str:
    kinds = " "
    for line in lines:
        rest, title = line[2:].strip(), SENSEI_TITLE.fullmatch(line)
        # Small letters are labels, so a title can pass for a row unless it has whole words.
        is_worded = re.search(r"[a-z]{3}", rest) and not re.search(r"(?<![a-z])\.|[a-z]\.\w", rest)
        is_row = set(rest) <= {*SENSEI, *" \t|"} and not is_worded
        if not line.startswith("$$"):
            kinds += "p" if line and not line.startswith("```") else " "
        elif not rest or rest[0] in "[{":  # links and arrows
            kinds += " "
        elif re.fullmatch(r"[\s+|]*-[-\s+|]*", rest):
            kinds += "e"
        elif title and (title[1] or title[2] or not title[3] or not (is_row or kinds[-1] == "r")):
            kinds += "r" if rest[0] != "|" and line[2] == " " and is_row else "t"
        else:
            kinds += "r"
    return kinds[1:]


def _with_edges(lines: list[str], kinds: str) -> str:
    """Dashes are an edge if they lie along one diagram. Others underline a heading, or part two."""

    def judged(dashes: re.Match[str]) -> str:
        at = dashes.start()
        rows = [n for n in (at - 1, at + 1) if n >= 0 and kinds[n : n + 1] == "r"]
        if len(rows) != 1:
            return " "
        row, length = lines[rows[0]], len(lines[at])
        underlines = kinds[at - 1 : at] == "p" and len(lines[at - 1]) == length
        is_along = abs(len(row.strip("123456789 ")) - length) <= 4 and not underlines
        return "e" if is_along or set(row) & set(WALLS) else " "

    return re.sub("d", judged, kinds)


def _figure(match: re.Match[str], lines: list[str], numbers: list[int], is_sensei: bool) -> Figure:
    start, end = match.span()
    first, last = start + match[0].index("r"), start + match[0].rindex("r")
    rows = [_row(numbers[n] + 1, lines[n], is_sensei) for n in range(first, last + 1)]
    kinds = match.string
    figure = Figure(
        start,
        end,
        rows,
        top="e" in kinds[max(0, min(start, first - 1)) : first] or _has(rows[0], TOP),
        bottom="e" in kinds[last:end] or _has(rows[-1], BOTTOM),
        is_sensei=is_sensei,
        title=SENSEI_TITLE.fullmatch(lines[start]) if kinds[start] == "t" else None,
        letters=next((_letters(lines[n]) for n in range(start, end) if kinds[n] == "c"), []),
    )
    figure.words += filter(None, [figure.title and figure.title[3]])
    return figure


def _row(number: int, line: str, is_sensei: bool) -> Row:
    label = None if is_sensei else re.match(r"[1-9]\d?\b|.*[\s|)]([1-9]\d?)$", line)
    inner = line[2:].strip() if is_sensei else _unnumbered(line).strip()
    return Row(
        number,
        _points(line, is_sensei),
        int(label[1] or label[0]) if label else None,
        left=inner.startswith((*WALLS, *LEFT)),
        right=inner.endswith((*WALLS, *RIGHT)),
    )


def _unnumbered(line: str) -> str:
    return re.sub(rf"^[1-9]\d*|(?<=[\s){WALLS}])[1-9]\d*$", "", line)


def _points(line: str, is_sensei: bool) -> str:
    """Return a row's symbols, without its numbers, walls and the brackets round the last move."""
    if is_sensei:
        return re.sub(r"[\s|]", "", line[2:])
    return re.sub(rf"[\s()─━{WALLS}]", "", _unnumbered(line))


def _letters(line: str) -> list[str]:
    """Return a line's names of columns, if it is a run of them."""
    names = line.lower().split() if " " in line else list(line.lower())
    first = COLUMNS.index(names[0]) if names and names[0] in COLUMNS else 0
    return names if names == COLUMNS[first : first + len(names)] else []


def _has(row: Row, symbols: str) -> bool:
    return not set(row.points).isdisjoint(symbols)


def _goes_on(above: Figure, below: Figure) -> bool:
    """Say whether the blank lines between two sets of rows have only strayed into one diagram."""
    if above.bottom or below.top or below.title or above.width != below.width:
        return False
    one, other = above.rows[-1].label, below.rows[0].label
    if one and other:
        return abs(one - other) == 1 and len({above.rows[0].label, other}) == 2
    return min(len(above.rows), len(below.rows)) == 1 or (above.top and below.bottom)


def _is_ornament(figure: Figure) -> bool:
    """A line such as `...` or `Too` has the look of a row."""
    points = set(figure.rows[0].points)
    is_bare = len(figure.rows) == 1 and not (figure.is_sensei or figure.top or figure.letters)
    return is_bare and (len(points) == 1 or not points <= PLAIN.keys())


def _give_words(found: list[Figure], prose: list[str]) -> None:
    """Words head the next diagram, unless they hang from one, or all the captions are below."""
    if not found:
        return
    before, after = prose[: found[0].start], prose[found[-1].end :]
    are_below = side_named(" ".join(after)) and not side_named(" ".join(before))
    found[0].words += filter(None, before)
    for above, below in pairwise(found):
        between = prose[above.end : below.start]
        hanging = between.index("") if "" in between else 0
        if are_below and not hanging:
            hanging = len(between)
        above.words += filter(None, between[:hanging])
        below.words += filter(None, between[hanging:])
    found[-1].words += filter(None, after)
