"""Rows as text, JSON lines, CSV, or an HTML report. Each writer takes rows as they come."""

import csv
import json
from collections.abc import Callable, Iterable
from html import escape
from typing import TextIO

from .jobs import Row

Writer = Callable[[Iterable[Row], TextIO], None]

COLUMNS = (
    *("file", "index", "move_number", "to_play", "goal", "target", "result", "move", "moves"),
    *("answers", "certainty", "assumptions", "findings", "nodes", "seconds", "error"),
)
PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>miai report</title>
<style>
body { font: 16px/1.4 system-ui, sans-serif; max-width: 60em; margin: 2em auto; padding: 0 1em }
section { border-top: 1px solid #ccc; padding: .3em 0 } h2 { font-size: 1em; margin: .3em 0 }
.fault h2 { color: #b3261e } figure { display: inline-block; margin: .5em 1em .5em 0; width: 22em }
svg { width: 100%; height: auto }
</style>
<h1>miai report</h1>
"""


def summary(row: Row) -> str:
    if "error" in row:
        return f"error: {row['error']}"
    if "answers" in row:
        answers = "; ".join(
            ", ".join(f"{k} = {v}" for k, v in a.items()) or "yes" for a in row["answers"]
        )
        return f"move {row['move_number']}: {answers or 'no answer yet'} ({row['certainty']})"
    stated = f", if {' and '.join(row['assumptions'])}" if row["assumptions"] else ""
    moves = " or ".join(row.get("moves") or [row["move"]])
    task = f"{row['to_play']} to {row['goal']} {' '.join(row['targets'])}"
    return f"{task}: {moves}, {row['result']} ({row['certainty']}{stated})"


def place_of(row: Row) -> str:
    return f"{row['file']}#{row['index']}" if row["index"] else row["file"]


def _finding(finding: Row) -> str:
    return f"{' '.join([finding['kind'], *finding['moves']])}: {finding['message']}"


def _without_pictures(row: Row) -> Row:
    findings = [{k: v for k, v in f.items() if k != "svg"} for f in row.get("findings", ())]
    return row | {"findings": findings} if findings else row


def write_text(rows: Iterable[Row], file: TextIO) -> None:
    for row in rows:
        lines = [f"{place_of(row)}: {summary(row)}", *map(_finding, row.get("findings", ()))]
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


def write_html(rows: Iterable[Row], file: TextIO) -> None:
    file.write(PAGE)
    count = faulty = 0
    for row in rows:
        is_faulty = bool("error" in row or row.get("findings"))
        count, faulty = count + 1, faulty + is_faulty
        file.write(f'<section class="{"fault" * is_faulty}"><h2>{escape(place_of(row))}</h2>')
        file.write(f"<p>{escape(summary(row))}</p>")
        for finding in row.get("findings", ()):
            caption = f"<figcaption>{escape(_finding(finding))}</figcaption>"
            file.write(f"<figure>{finding.get('svg', '')}{caption}</figure>")
        file.write("</section>\n")
    file.write(f"<p>{count} rows, {faulty} with a fault or an error.</p></html>\n")


WRITERS: dict[str, Writer] = {
    ".txt": write_text,
    ".json": write_json,
    ".jsonl": write_json,
    ".csv": write_csv,
    ".html": write_html,
}
