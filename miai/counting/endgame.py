"""The value of each region of a position, and the best move among them."""

from __future__ import annotations

import math
import time
from fractions import Fraction
from typing import Any, NamedTuple

from bridge.library.library import library_at
from bridge.prolog import requests
from bridge.query.regions import local
from graphboard.board.history import BLACK, COLOURS, WHITE
from graphboard.board.position import Position, colour_number
from graphboard.drawing import svg, thermographs
from graphboard.drawing.scene import Mark, Overlay
from graphboard.values.games import Value
from graphboard.values.regions import Local, best_move

from .score import counted, written
from .searching import tried_out


class Play(NamedTuple):
    point: str
    kind: str  # "sente" or "gote"


class Region(NamedTuple):
    """`value` is a guess unless it equals `low` and `high`, which are true if the walls hold."""

    points: list[str]
    value: Value
    low: Value
    high: Value
    moves: dict[str, Play]  # each side's best
    certainty: str

    @property
    def mean(self) -> Fraction:
        return self.value.mean

    @property
    def temperature(self) -> Fraction:
        return self.value.temperature

    def json(self) -> dict[str, Any]:
        numbers = {name: str(getattr(self, name)) for name in ("value", "mean", "temperature")}
        return {
            "points": self.points,
            **numbers,
            "bounds": [str(self.low.mean), str(self.high.mean)],
            "moves": {side: play._asdict() for side, play in self.moves.items()},
            "certainty": self.certainty,
        }

    def __str__(self) -> str:
        moves = ", ".join(f"{side} {play.point} {play.kind}" for side, play in self.moves.items())
        value = str(self.value) if len(str(self.value)) < 60 else "{…}"
        figures = f"temperature {self.temperature}, mean {self.mean}, {value}"
        return f"{moves or self.points[0]}: {figures} ({self.certainty})"


class Endgame(NamedTuple):
    position: Position
    regions: list[Region]  # the hottest first
    move: str
    score: float  # Black's lead after best play, with komi
    certainty: str

    def json(self) -> dict[str, Any]:
        regions = [region.json() for region in self.regions]
        return {"regions": regions} | {name: getattr(self, name) for name in self._fields[2:]}

    def overlay(self) -> Overlay:
        """Mark each region's temperature where the side to play would move in it."""
        side = self.position.to_play
        marks = {
            region.moves[side].point: Mark(f"{float(region.temperature):.2g}", side)
            for region in self.regions
            if side in region.moves
        }
        shaded = [point for region in self.regions for point in region.points]
        return Overlay(marks, shaded)

    def svg(self) -> str:
        """Return the marked board, and the thermographs of the hottest regions."""
        named = [
            ("/".join(dict.fromkeys(play.point for play in r.moves.values())), r.value.thermograph)
            for r in self.regions
            if r.temperature
        ]
        return thermographs.beside(svg.svg(self.position, self.overlay()), named)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        best = f"{self.position.to_play} plays {self.move}, for {written(self.score)}"
        return "\n".join([*map(str, self.regions), f"{best} ({self.certainty})"])


def endgame(position: Position, options: dict[str, Any]) -> Endgame:
    start, seconds = time.monotonic(), options.get("seconds") or math.inf
    layout = counted(position, "miai_subgames:layout(Regions, Rest)", options)
    answer = layout.answers[0]
    library = library_at(named) if (named := options.get("library", True)) else None
    # With a time, the small regions are the likeliest to be solved in it, so they come first.
    answer["Regions"].sort(key=lambda found: len(found[1]) if seconds < math.inf else 0)
    parts = [
        local(
            position, position.goban(), library, start + 0.6 * seconds, requests.Region(*found[1:])
        )
        for found in answer["Regions"]
    ]
    is_walled = [region[0] == "pass_alive" for region in answer["Regions"]]
    regions = [
        _region(position, part, is_sure)
        for part, is_sure in zip(parts, is_walled, strict=True)
        if not part.value.is_number or not part.bounds.is_exact
    ]
    regions.sort(key=lambda region: -region.temperature)
    legal = {position.board.numbers[name] for name in position.legal_moves()}
    choice = best_move(parts, colour_number(position.to_play), legal)
    move = "pass" if choice.point is None else position.move_name(choice.point)
    if move != "pass" and not all(is_walled):
        left = max(0.01, start + seconds - time.monotonic()) if seconds < math.inf else None
        move = _tried_out(position, move, regions, left)
    total = float(choice.total) + answer["Rest"]
    return Endgame(
        position, regions, move, total, _certainty(choice.is_exact and layout.certainty == "proved")
    )


def _tried_out(position: Position, move: str, regions: list[Region], seconds: float | None) -> str:
    """Exact values yield only to a clear gain, as the network is too rough for a small one."""
    side = position.to_play
    others = [region.moves[side].point for region in regions[:5] if side in region.moves]
    is_exact = all(region.low == region.high for region in regions)
    return tried_out(position, move, others, 1.5 * is_exact, seconds and 0.8 * seconds)


def _region(position: Position, part: Local, is_walled: bool) -> Region:
    moves = {
        COLOURS[colour]: Play(position.move_name(move.point), "sente" if move.is_sente else "gote")
        for colour in (BLACK, WHITE)
        for move in part.best(colour)
    }
    low, value, high = part.bounds
    points = [position.move_name(point) for point in part.points]
    return Region(points, value, low, high, moves, _certainty(is_walled and part.is_exact))


def _certainty(is_proved: bool) -> str:
    return "proved" if is_proved else "estimated"
