"""Rows as HTML that needs no other file: a report, or a worksheet to print."""

from collections.abc import Iterable
from html import escape
from typing import TextIO

from graphboard.drawing.scores import score_graph

from .jobs import Row
from .output import finding_text, place_of, remarks, summary

PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>{title}</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body {{ font: 16px/1.4 system-ui, sans-serif; max-width: 60em; margin: 2em auto; padding: 0 1em }}
section {{ border-top: 1px solid #ccc; padding: .3em 0; break-inside: avoid }}
h2 {{ font-size: 1em; margin: .3em 0 }} .fault h2 {{ color: #b3261e }}
figure {{ display: inline-block; vertical-align: top; margin: .5em 1em .5em 0; width: 17em }}
figure > svg, section > svg {{ width: 100%; height: auto }} figure > svg {{ max-height: 17em }}
.exercises figure {{ width: 30%; break-inside: avoid }} .answers {{ break-before: page }}
.answers figure {{ width: 13em; font-size: .85em }}
@media print {{ body {{ margin: 0; font-size: 11pt }} .wood {{ fill: white }} }}
</style>
<h1>{title}</h1>
"""


def write_report(rows: Iterable[Row], file: TextIO) -> None:
    file.write(PAGE.format(title="miai report"))
    count = faulty = 0
    for row in rows:
        is_faulty = bool("error" in row or row.get("findings"))
        count, faulty = count + 1, faulty + is_faulty
        file.write(f'<section class="{"fault" * is_faulty}"><h2>{escape(place_of(row))}</h2>')
        file.writelines(f"<p>{escape(text)}</p>" for text in (summary(row), *remarks(row)))
        if row.get("scores"):
            file.write(score_graph(row["scores"], row["mistakes"]))
        for finding in (*row.get("findings", ()), *row.get("doubts", ())):
            file.write(_figure(finding.get("svg", ""), finding_text(finding)))
        file.write(f"{_figures(row)}</section>\n")
    file.write(f"<p>{count} rows, {faulty} with a fault or an error.</p></html>\n")


def write_sheet(rows: Iterable[Row], file: TextIO, title: str) -> None:
    """The answers start on a new page."""
    file.write(PAGE.format(title=escape(title)) + '<div class="exercises">')
    answers = []
    for number, row in enumerate(rows, 1):
        file.write(_figure(row["svg"], f"{number}. {row['task']} ({row['rank']})"))
        doubt = " This is an estimate." * (row["certainty"] == "estimated")
        heading = f"<h2>{number}. {escape(row['to_play'].capitalize())} {escape(row['move'])}</h2>"
        reason = f"<p>{escape(row['reason'])}{doubt}</p>"
        answers.append(f"<section>{heading}{reason}{_figures(row)}</section>\n")
    file.writelines(['</div><div class="answers"><h1>Answers</h1>', *answers, "</div></html>\n"])


def _figures(row: Row) -> str:
    return "".join(_figure(figure["svg"], figure["caption"]) for figure in row.get("figures", ()))


def _figure(svg: str, caption: str) -> str:
    return f"<figure>{svg}<figcaption>{escape(caption)}</figcaption></figure>"
