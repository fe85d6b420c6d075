"""A position as SVG."""

import math
from collections.abc import Collection, Iterator
from html import escape

from ..board.history import BLACK, COLOURS, EMPTY, WHITE
from ..board.position import Position
from .scene import Mark, Overlay, Scene

UNIT = 32  # pixels across a stone
MARGIN = 1.7
NEAR_EDGE = 3.01
WAYS = ((1, 0), (-1, 0), (0, 1), (0, -1))
WOOD, INK, FAINT, LENS, ACCENT = "#e6c07b", "#3b2f1b", "#6b5630", "#5aa0d8", "#b3261e"
STONE = {"black": "#1b1b1b", "white": "#fafafa"}
CONTRAST = {"black": "#ffffff", "white": "#111111"}


def svg(position: Position, overlay: Overlay | None = None, around: Collection[str] = ()) -> str:
    """If there are points to draw `around`, the rest of the board is cropped away."""
    overlay = overlay or Overlay()
    scene = Scene(position.board)
    left, top, right, bottom = _crop(scene, around)
    longest = max(map(len, overlay.caption), default=0)
    width = max(right - left, 0.23 * longest + 1)
    height = bottom - top + 0.6 * len(overlay.caption)
    box = " ".join(_px(length) for length in (left, top, width, height))
    board = [
        *(
            _disc(scene, point, 0.56, f'fill="{LENS}" fill-opacity=".4"', "lens")
            for point in overlay.lens
        ),
        *_lines(scene),
        *_seams(scene),
        *_axes(scene),
        *_points(scene, position, overlay),
    ]
    if around:
        frame = " ".join(_px(length) for length in (left, top, right - left, bottom - top))
        inner = _shape(
            "svg", f'viewBox="{frame}"', x=left, y=top, width=right - left, height=bottom - top
        )
        board = [inner.replace("/>", ">"), *board, "</svg>"]
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_px(width)}" height="{_px(height)}"'
        f' viewBox="{box}" font-family="sans-serif" text-anchor="middle">',
        _shape("rect", f'class="wood" fill="{WOOD}"', x=left, y=top, width=width, height=height),
        *board,
        *(
            _text(left + 0.5, bottom + 0.6 * i, line, 0.4, INK, "start")
            for i, line in enumerate(overlay.caption)
        ),
        "</svg>\n",
    ]
    return "\n".join(parts)


def _crop(scene: Scene, points: Collection[str]) -> tuple[float, float, float, float]:
    """Leave a line round the points. Take in an edge that is near, with its margin."""
    places = [scene.places[scene.board.numbers[point]] for point in points] or scene.places
    xs, ys = zip(*places, strict=True)
    left, top = (least - 1.5 if least > NEAR_EDGE else -MARGIN for least in (min(xs), min(ys)))
    right, bottom = (
        most + 1.5 if most < edge - NEAR_EDGE else edge + MARGIN
        for most, edge in ((max(xs), scene.width), (max(ys), scene.height))
    )
    return left, top, right, bottom


def _lines(scene: Scene) -> Iterator[str]:
    ink = f'stroke="{INK}" stroke-linecap="round"'
    for a, b in scene.board.lines():
        if (a, b) not in scene.board.seams:
            (x1, y1), (x2, y2) = scene.places[a], scene.places[b]
            if radius := scene.ring_radius(a, b):
                clockwise = int(b - a == scene.rings)
                arc = f"M{_px(x1)} {_px(y1)}A{_px(radius)} {_px(radius)} 0 0 {clockwise}"
                yield f'<path d="{arc} {_px(x2)} {_px(y2)}" fill="none" {ink}/>'
            elif bend := scene.bend(a, b):
                x, y = (x1 + x2) / 2 + bend * (y2 - y1), (y1 + y2) / 2 - bend * (x2 - x1)
                curve = f"M{_px(x1)} {_px(y1)}Q{_px(x)} {_px(y)} {_px(x2)} {_px(y2)}"
                yield f'<path d="{curve}" fill="none" {ink}/>'
            else:
                yield _shape("line", ink, x1=x1, y1=y1, x2=x2, y2=y2)
    for point in sorted(scene.star_points()):
        yield _disc(scene, scene.board.names[point], 0.1, f'fill="{INK}"', "star")


def _seams(scene: Scene) -> Iterator[str]:
    """Draw a stub at each end of a seam: away from the other end, where nothing else is drawn."""
    taken = {(2 * round(x), 2 * round(y)) for x, y in scene.places}
    for seam in sorted(scene.board.seams):
        for point, other in (seam, seam[::-1]):
            x, y = scene.places[point]
            ways = sorted(WAYS, key=lambda d: -math.dist((x + d[0], y + d[1]), scene.places[other]))
            for dx, dy in ways:
                stub, beyond = ((2 * round(x) + n * dx, 2 * round(y) + n * dy) for n in (1, 2))
                if stub not in taken and beyond not in taken:
                    taken.add(stub)
                    dashed = f'class="seam" stroke="{INK}" stroke-dasharray="2 3"'
                    yield _shape("line", dashed, x1=x, y1=y, x2=x + 0.7 * dx, y2=y + 0.7 * dy)
                    break


def _axes(scene: Scene) -> Iterator[str]:
    for letter, x in scene.columns.items():
        for y in (-1.05, scene.height + 1.05):
            yield _text(x, y, letter, 0.42, FAINT)
    for number, y in scene.rows.items():
        for x_margin in (-1.1, scene.width + 1.1):
            yield _text(x_margin, y, number, 0.42, FAINT)


def _points(scene: Scene, position: Position, overlay: Overlay) -> Iterator[str]:
    last_move = position.last_move
    for name, (x, y), colour in zip(scene.board.names, scene.places, position.colours, strict=True):
        mark = overlay.marks.get(name)
        side = COLOURS[colour]
        if colour in (BLACK, WHITE):
            yield _disc(scene, name, 0.48, f'fill="{STONE[side]}" stroke="#111"', side)
        if name == last_move:
            yield _disc(
                scene, name, 0.38, f'fill="none" stroke="{ACCENT}" stroke-width="2"', "last"
            )
        if mark:
            yield from _mark(x, y, mark, None if colour == EMPTY else side)
        elif not scene.has_axes:
            if colour == EMPTY:
                yield _disc(scene, name, 0.3, f'fill="{WOOD}"', "empty")
            yield _text(x, y, name, min(0.34, 1.4 / len(name)), CONTRAST.get(side, FAINT))


def _mark(x: float, y: float, mark: Mark, stone: str | None) -> Iterator[str]:
    ink = CONTRAST[stone] if stone else CONTRAST.get(mark.colour or "", "#ffffff")
    if not stone:
        paint = f'class="mark" fill="{STONE.get(mark.colour or "", ACCENT)}" rx="3"'
        yield _shape("rect", paint, x=x - 0.28, y=y - 0.28, width=0.56, height=0.56)
    yield _text(x, y, mark.text, min(0.46, 0.8 / len(mark.text or " ")), ink)


def _disc(scene: Scene, name: str, radius: float, paint: str, kind: str) -> str:
    x, y = scene.places[scene.board.numbers[name]]
    return _shape(
        "circle", f'class="{kind}" data-point="{escape(name)}" {paint}', cx=x, cy=y, r=radius
    )


def _text(x: float, y: float, text: str, size: float, ink: str, anchor: str = "middle") -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    place = f'x="{_px(x)}" y="{_px(y + 0.35 * size)}" text-anchor="{anchor}"'
    return f'<text {place} font-size="{_px(size)}" fill="{ink}">{escape(printable)}</text>'


def _shape(tag: str, paint: str, **lengths: float) -> str:
    sizes = " ".join(f'{key}="{_px(length)}"' for key, length in lengths.items())
    return f"<{tag} {sizes} {paint}/>"


def _px(length: float) -> str:
    return f"{round(length * UNIT, 1):g}"
