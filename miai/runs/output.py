"""Rows as text, JSON lines or CSV. Each writer takes rows as they come."""

import csv
import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import TextIO

from graphboard.drawing.scores import score_line

from ..reviews.reviewing import headline
from .jobs import Row

Writer = Callable[[Iterable[Row], TextIO], None]

COLUMNS = (
    *("file", "index", "move_number", "to_play", "goal", "target", "result", "move", "moves"),
    *("answers", "certainty", "assumptions", "findings", "nodes", "seconds", "error"),
    *("difficulty", "rank", "verdict", "doubts", "event", "until", "colour", "played", "better"),
    *("kind", "points", "reason", "problem"),
)


def summary(row: Row) -> str:
    if "error" in row:
        return f"error: {row['error']}"
    if "scores" in row:
        count = len(row["mistakes"])
        return f"{count or 'no'} mistake{'s' * (count != 1)} found"
    if "kind" in row:
        return headline(row)
    if "problem" in row:
        task = f"{row['to_play']} to {row['goal']} {row['target']}, {row['rank']}"
        return f"move {row['move_number']}: {task}: {row['problem']}"
    if "answers" in row:
        answers = "; ".join(
            ", ".join(f"{k} = {v}" for k, v in a.items()) or "yes" for a in row["answers"]
        )
        when = f"move {row['move_number']}"
        if "event" in row:
            when += (
                f" to {row['until']}" * (row["until"] > row["move_number"]) + f", {row['event']}"
            )
        return f"{when}: {answers or 'no answer yet'} ({row['certainty']})"
    stated = f", if {' and '.join(row['assumptions'])}" if row["assumptions"] else ""
    moves = " or ".join(row.get("moves") or [row["move"]])
    task = f"{row['to_play']} to {row['goal']} {' '.join(row['targets'])}"
    return f"{task}: {moves}, {row['result']} ({row['certainty']}{stated})"


def place_of(row: Row) -> str:
    return f"{row['file']}#{row['index']}" if row["index"] else row["file"]


def finding_text(finding: Row) -> str:
    return f"{' '.join([finding['kind'], *finding['moves']])}: {finding['message']}"


def remarks(row: Row) -> Iterator[str]:
    if row.get("reason"):
        yield row["reason"]
    if "verdict" in row:
        counts = Counter(line["verdict"] for line in row["lines"])
        yield f"{row['verdict']}: {tally(counts, 'line')}".replace("_", " ")


def tally(verdicts: Counter[str], unit: str) -> str:
    parts = [f"{verdicts[name]} {name}" for name in ("verified", "refuted", "not_judged")]
    total = f"{verdicts.total()} {unit}{'s' * (verdicts.total() != 1)}"
    return f"of {total}, {', '.join(parts)}".replace("_", " ")


def _without_pictures(row: Row) -> Row:
    def plain(findings: list[Row]) -> list[Row]:
        return [{name: value for name, value in f.items() if name != "svg"} for f in findings]

    return row | {name: plain(row[name]) for name in ("findings", "doubts") if name in row}


def write_text(rows: Iterable[Row], file: TextIO) -> None:
    for row in rows:
        lines = [f"{place_of(row)}: {summary(row)}", *map(finding_text, row.get("findings", ()))]
        lines += [f"doubt: {finding_text(doubt)}" for doubt in row.get("doubts", ())]
        lines += [score_line(row["scores"])] if row.get("scores") else remarks(row)
        print("\n    ".join(lines), file=file, flush=True)


def write_json(rows: Iterable[Row], file: TextIO) -> None:
    for row in rows:
        print(json.dumps(_without_pictures(row)), file=file, flush=True)


def write_csv(rows: Iterable[Row], file: TextIO) -> None:
    writer = csv.writer(file)
    writer.writerow(COLUMNS)
    for row in map(_without_pictures, rows):
        writer.writerow(_cell(row.get(column, "")) for column in COLUMNS)
        file.flush()


def _cell(value: object) -> object:
    if isinstance(value, list):
        return json.dumps(value, ensure_ascii=False)
    is_formula = isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r"))
    return f"'{value}" if is_formula else value  # a spreadsheet would run it
