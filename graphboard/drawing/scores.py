"""The score through a game, as SVG and as a line of text."""

from collections.abc import Collection, Sequence

from .svg import ACCENT, FAINT, INK

WIDTH, HEIGHT, MARGIN = 720, 160, 34
BARS = "▁▂▃▄▅▆▇█"
COLUMNS = 60


def score_graph(scores: Sequence[float], marked: Collection[int] = ()) -> str:
    """Black's lead goes up. The moves that are `marked` get a dot."""
    most, (_, step) = _extent(scores), move_places(scores)
    places = [
        (MARGIN + step * number, HEIGHT / 2 * (1 - 0.9 * score / most))
        for number, score in enumerate(scores)
    ]
    line = " ".join(f"{x:.1f},{y:.1f}" for x, y in places)
    text = f'font-size="11" fill="{FAINT}"'
    return "".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT + 14}"'
            ' role="img" aria-label="The score through the game" font-family="sans-serif">',
            f'<path d="M{MARGIN} {HEIGHT / 2}H{WIDTH}" stroke="{FAINT}" stroke-dasharray="3 3"/>',
            f'<text y="14" {text}>B+{most}</text><text y="{HEIGHT - 4}" {text}>W+{most}</text>',
            *(
                f'<text x="{places[number][0]:.1f}" y="{HEIGHT + 11}" {text}>{number}</text>'
                for number in range(0, len(scores) - 3, 50 if len(scores) > 100 else 10)
            ),
            f'<polyline points="{line}" fill="none" stroke="{INK}" stroke-width="1.5"/>',
            *(
                f'<circle cx="{places[n][0]:.1f}" cy="{places[n][1]:.1f}" r="4" fill="{ACCENT}"/>'
                for n in marked
            ),
            "</svg>",
        ]
    )


def move_places(scores: Sequence[float]) -> tuple[float, float]:
    """Return where the graph starts, and how far apart its moves are."""
    return MARGIN, (WIDTH - MARGIN - 8) / max(1, len(scores) - 1)


def score_line(scores: Sequence[float]) -> str:
    most, count = _extent(scores), min(COLUMNS, len(scores))
    shown = (scores[(len(scores) - 1) * column // max(1, count - 1)] for column in range(count))
    bars = "".join(BARS[min(7, int(4 + 4 * score / most))] for score in shown)
    return f"score, from W+{most} to B+{most}: {bars}"


def _extent(scores: Sequence[float]) -> int:
    return 10 * (1 + int(max(map(abs, scores), default=0) / 10))
