"""The commands about collections, and `ask_all`, as Python functions."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from os import PathLike
from typing import Any, Unpack

from bridge.library.library import library_at
from bridge.prolog.engine import engine
from bridge.prolog.messages import QueryError
from bridge.query.asking import check_goal
from bridge.query.rulebook import Rules, read_rules, rulebook
from bridge.workers.spreading import Failure, each
from graphboard.board.board import Board
from graphboard.errors import FileWarning, MiaiError
from graphboard.formats import graphs
from graphboard.formats.text import FilePath

from ..games import Overrides
from ..position import Position
from ..problems.checking import fault
from ..problems.solving import Given
from ..result import Result
from ..reviews.mining import Wanted
from .jobs import Check, Find, Job, Mine, Review, Row, Sheet, Solve
from .output import place_of
from .sources import Piece, pieces

Paths = FilePath | Iterable[FilePath]


class Settings(Overrides, total=False):
    """`seconds` is for each problem or position. `scheduler` is Dask's address, or a `Client`."""

    rules: Rules
    seconds: float | None
    library: FilePath | bool
    workers: int | None
    scheduler: Any


class Run:
    """The rows of a job, in the order of its input, as they are worked out."""

    def __init__(self, job: Job, paths: Paths, settings: Settings) -> None:
        self.job = job
        self.paths = [paths] if isinstance(paths, str | PathLike) else list(paths)
        self._settings = settings
        self._seen: dict[str, Row] = {}

    def __iter__(self) -> Iterator[Row]:
        for rows in self.by_piece(pieces(self.paths)):
            yield from self.finished(rows)

    def conditions(self) -> tuple[object, ...]:
        """Return all that a piece's rows depend on, but for the piece."""
        from importlib.metadata import version  # slow to import

        with engine() as prolog:
            rulebook(prolog).use(self.job.keywords["rules"])
            included = rulebook(prolog).included
        board = self.job.overrides.get("board")
        lines = (board.names, board.adjacency) if isinstance(board, Board) else None
        return version("miai"), self.job, lines, included

    def by_piece(self, todo: Iterable[Piece]) -> Iterator[list[Row]]:
        readings = 400 if isinstance(self.job, Find | Review | Mine) else 8
        for rows in _each(self.job, todo, self._settings, readings):
            if isinstance(rows, Failure):
                rows = [{"file": rows.item.file, "index": rows.item.first, "error": rows.reason}]
            yield rows

    def finished(self, rows: list[Row]) -> Iterator[Row]:
        for row in rows:
            if "warning" in row:
                warnings.warn(FileWarning(f"{place_of(row)}: {row['warning']}"), stacklevel=2)
            elif not isinstance(self.job, Mine):
                yield self._finish(row) if "fingerprint" in row else row
            elif not self._earlier(row):
                yield row

    def _finish(self, row: Row) -> Row:
        """Add what takes more than one problem to see."""
        picture = {"svg": row.pop("svg")} if "svg" in row else {}
        if first := self._earlier(row):
            message = f"it is the same as {first['file']}, problem {first['index']}"
            row["findings"].append(fault("duplicate", [], message) | {"of": first} | picture)
        return row

    def _earlier(self, row: Row) -> Row | None:
        """Return the place of an earlier problem that is the same."""
        place = {"file": row["file"], "index": row["index"]}
        fingerprint = row.pop("fingerprint", None)
        first = self._seen.setdefault(fingerprint, place) if fingerprint else place
        return None if first is place else first


def solve(
    paths: Paths,
    *,
    goal: str | None = None,
    target: str | Sequence[str] = (),
    to_play: str | None = None,
    every_move: bool = False,
    tree: bool = False,
    explain: bool = False,
    pictures: bool = False,
    **settings: Unpack[Settings],
) -> Run:
    """Solve each problem. `every_move` adds all the `moves` that work, and `tree` an `sgf`.

    `explain` adds a `reason`, and with `pictures` its `figures`.
    """
    wanted: dict[str, Any] = {
        "every_move": every_move,
        "tree": tree,
        "explain": explain,
        "pictures": pictures,
    }
    job = Solve(given=_given(goal, target, to_play), **wanted | _job(settings))
    return Run(job, paths, settings)


def check(
    paths: Paths,
    *,
    goal: str | None = None,
    target: str | Sequence[str] = (),
    to_play: str | None = None,
    pictures: bool = False,
    **settings: Unpack[Settings],
) -> Run:
    """Solve each problem, and list the `findings` against the answers in its file.

    With `pictures`, each has an `svg`.
    """
    return Run(
        Check(given=_given(goal, target, to_play), pictures=pictures, **_job(settings)),
        paths,
        settings,
    )


def find(
    goal: str,
    paths: Paths,
    *,
    events: bool = False,
    pictures: bool = False,
    **settings: Unpack[Settings],
) -> Run:
    """Ask a goal of every position of every game. There is a row for each that has answers.

    With `events` there is one for each tactic, which says if its `Move` was played or missed.
    """
    job = Find(goal=goal, by_event=events, pictures=pictures, **_job(settings))
    check_goal(Position(1), goal, job.keywords["rules"])
    return Run(job, paths, settings)


def review(
    paths: Paths,
    *,
    overview: bool = False,
    pictures: bool = False,
    record: bool = False,
    **settings: Unpack[Settings],
) -> Run:
    """Yield a row for each mistake of each game, the worst first. `pictures` adds its `figures`.

    With `overview` a game first has a row of its `scores`, and with `record` too its annotated SGF.
    """
    job = Review(overview=overview or record, pictures=pictures, record=record, **_job(settings))
    return Run(job, paths, settings)


def mine(
    paths: Paths,
    *,
    themes: Sequence[str] = (),
    difficulty: tuple[float, float] = (0, 1000),
    **settings: Unpack[Settings],
) -> Run:
    """Yield a row with an `sgf` for each problem that is found in games. `themes` are goals."""
    return Run(Mine(wanted=Wanted(tuple(themes), difficulty), **_job(settings)), paths, settings)


def sheet(
    paths: Paths,
    *,
    goal: str | None = None,
    target: str | Sequence[str] = (),
    to_play: str | None = None,
    **settings: Unpack[Settings],
) -> Run:
    """Solve each problem, and add its `task` and `svg`, and its answer's `reason` and `figures`."""
    return Run(Sheet(given=_given(goal, target, to_play), **_job(settings)), paths, settings)


def ask_all(
    questions: Iterable[tuple[Position, str]], **settings: Unpack[Settings]
) -> Iterator[Result]:
    """Ask each position its goal, in parallel, and yield the results in order."""
    for result in _each(partial(_ask, _job(settings)["keywords"]), questions, settings, 1):
        if isinstance(result, Failure):
            raise QueryError(f"{result.item[1]}: {result.reason}")
        if isinstance(result, MiaiError):
            raise result
        yield result


def _ask(keywords: dict[str, Any], question: tuple[Position, str]) -> Result | MiaiError:
    try:
        return question[0].query(question[1], **keywords)
    except MiaiError as error:
        return error


def _each(function: Any, items: Iterable[Any], settings: Settings, queries: int) -> Iterator[Any]:
    timeout = 30 + queries * (settings.get("seconds") or 30)
    return each(function, items, settings.get("workers"), settings.get("scheduler"), timeout)


def _given(goal: str | None, target: str | Sequence[str], to_play: str | None) -> Given:
    stones = target.replace(",", " ").split() if isinstance(target, str) else list(target)
    return Given(goal, stones, to_play and Position(1, to_play=to_play).to_play)


def _job(settings: Settings) -> dict[str, Any]:
    """Return what a job needs, with nothing left to look up on a worker's disk."""
    library, board = settings.get("library", True), settings.get("board")
    keywords: dict[str, Any] = {
        "rules": read_rules(settings.get("rules")),
        "seconds": settings.get("seconds"),
        "library": library and str(library_at(library).store.path),
        "workers": 1,
    }
    Position(1).query("true", **keywords)  # bad rules are one error, and not one for each game
    overrides = Overrides(
        board=None if board is None else graphs.board(board),
        ruleset=settings.get("ruleset"),
        komi=settings.get("komi"),
    )
    return {"keywords": keywords, "overrides": overrides}
