"""A position as text, in colour or not. Without an overlay, a grid reads back as a diagram."""

import math
import os
import sys

from ..board.history import COLOURS, EMPTY
from ..board.position import Position
from .scene import Overlay, Scene

SYMBOLS, GLYPHS = ".XO", "·●●"
WOOD, LENS = "48;5;179", "48;5;110"
INKS = {"empty": "38;5;94", "black": "38;5;16", "white": "38;5;231", None: "38;5;124"}
MAX_CHARACTERS = 4_000_000

Canvas = dict[tuple[int, int], tuple[str, str]]  # row and column: a character and its style


def wants_colour() -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    is_terminal = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    return is_terminal or bool(os.environ.get("FORCE_COLOR"))


def text(position: Position, overlay: Overlay | None = None, colour: bool = False) -> str:
    overlay = overlay or Overlay()
    scene = Scene(position.board)
    labels = _labels(scene, position, overlay, colour)
    width = max(sum(len(text) for text, _ in label) for label in labels)
    canvas = _lattice(scene, labels, width) if scene.has_axes else _free(scene, labels, width)
    return "\n".join([*_rows(canvas, colour), *overlay.caption, f"{position.to_play} to play"])


def _labels(
    scene: Scene, position: Position, overlay: Overlay, colour: bool
) -> list[list[tuple[str, str]]]:
    """Return what stands for each point, in pieces that each have a style."""
    stars, lens, last_move = scene.star_points(), set(overlay.lens), position.last_move
    labels = []
    for point, (name, content) in enumerate(zip(scene.board.names, position.colours, strict=True)):
        ground = (LENS if name in lens else WOOD) + (";4" if name == last_move else "")
        symbol = (
            "+" if content == EMPTY and point in stars else (GLYPHS if colour else SYMBOLS)[content]
        )
        label = [(symbol, f"{ground};{INKS[COLOURS[content]]}")]
        if not scene.has_axes:
            label = [*label[: content != EMPTY], (name, label[0][1])]
        if mark := overlay.marks.get(name):
            tag = (
                mark.text if scene.has_axes else f":{mark.text}",
                f"{ground};1;{INKS[mark.colour]}",
            )
            label = [tag] if scene.has_axes and content == EMPTY else [*label, tag]
        labels.append(label)
    return labels


def _write(canvas: Canvas, row: int, column: int, label: list[tuple[str, str]]) -> None:
    for piece, style in label:
        for character in piece:
            canvas[row, column] = (character, style)
            column += 1


def _lattice(scene: Scene, labels: list[list[tuple[str, str]]], width: int) -> Canvas:
    canvas: Canvas = {}
    pitch = max(width, *(len(letter) + 1 for letter in scene.columns))
    margin = max(map(len, scene.rows)) + 1
    faint = f"{WOOD};{INKS['empty']}"
    for letter, x in scene.columns.items():
        _write(canvas, 0, margin + pitch * x, [(letter, faint)])
    for number, y in scene.rows.items():
        _write(canvas, y + 1, 0, [(number.rjust(margin - 1), faint)])
    for (x_place, y_place), label in zip(scene.places, labels, strict=True):
        _write(canvas, round(y_place) + 1, margin + pitch * round(x_place), label)
    return canvas


def _free(scene: Scene, labels: list[list[tuple[str, str]]], width: int) -> Canvas:
    """Draw points by name where they lie, as large as it takes for no names to overlap."""
    scale = 2.0
    while (2.1 * scale * scene.width + width) * (scale * scene.height + 1) < MAX_CHARACTERS:
        cells = [(round(scale * y), round(2.1 * scale * x)) for x, y in scene.places]
        if len({(row, column + i) for row, column in cells for i in range(width)}) == width * len(
            cells
        ):
            break
        scale *= 1.15
    else:  # too crowded for a picture: list the points
        cells = [(i // 10, (width + 1) * (i % 10)) for i in range(len(labels))]
        scale = 0

    canvas: Canvas = {}
    for a, b in scene.board.lines() if scale else ():
        (y1, x1), (y2, x2) = cells[a], cells[b]
        dots = 0 if (a, b) in scene.board.seams else math.ceil(max(abs(y2 - y1), abs(x2 - x1) / 2))
        for i in range(1, dots):
            spot = (round(y1 + (y2 - y1) * i / dots), round(x1 + (x2 - x1) * i / dots) + 1)
            canvas[spot] = ("·", f"{WOOD};{INKS['empty']}")
    for (row, column), label in zip(cells, labels, strict=True):
        _write(canvas, row, column, label)
    return canvas


def _rows(canvas: Canvas, colour: bool) -> list[str]:
    height, width = (max(cell[axis] for cell in canvas) + 1 for axis in (0, 1))
    rows = []
    for row in range(height):
        line, current = "", None
        for column in range(width + 1):
            character, style = canvas.get((row, column), (" ", WOOD))
            if colour and style != current:
                line, current = f"{line}\x1b[0;{style}m", style
            line += character
        rows.append(f"{line}\x1b[0m" if colour else line.rstrip())
    return rows
