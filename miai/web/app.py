"""The server: who may call it, and what each request does."""

import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from importlib.resources import files
from itertools import islice
from typing import Any

from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from graphboard.board.board import Board
from graphboard.board.families import from_spec
from graphboard.board.handicap import HANDICAP_KOMI
from graphboard.board.history import COLOURS
from graphboard.errors import MiaiError
from graphboard.formats.graphs import parse_board
from graphboard.formats.records import parse_records
from graphboard.formats.saving import record_of

from ..games import Game, make_game
from ..playing.facts import game_facts
from ..playing.player import Player
from ..position import Position
from ..shell import manual
from .jobs import OF_GAMES, OF_POSITIONS, Job, Reply
from .study import Study
from .trying import Attempt
from .views import attempt_view, points_of, record_view
from .workers import Workers

MAX_UPLOAD = 2 * 2**20
MAX_GAMES = 2_000
BOARDS = {
    "9": "9×9",
    "13": "13×13",
    "19": "19×19",
    "round:9": "Round-Go",
    "torus:9": "Torus",
    "hex:5": "Honeycomb",
}
POLICY = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"


class Guard:
    """Refuses other sites, and large uploads before they are read."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["content-security-policy"] = POLICY
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal or self.app)(scope, receive, send_with_policy)

    def _refusal(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        own = f"http://{headers.get('host')}"
        if headers.get("origin", own) != own:
            return JSONResponse({"error": "this server answers only its own page"}, 403)
        if scope["method"] == "POST" and int(headers.get("content-length", 2**62)) > MAX_UPLOAD:
            return JSONResponse({"error": f"the limit is {MAX_UPLOAD >> 20} MB"}, 413)
        return None


def application(first: str | None, options: dict[str, Any]) -> Starlette:
    """`first` is the SGF that the page opens with, and `options` are those of a query."""

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[dict[str, Any]]:
        workers = Workers()
        yield {"workers": workers, "first": first, "options": options | {"workers": 1}}
        workers.close()

    handlers = {
        "start": _start,
        "new": _new,
        "graph": _graph,
        "open": _open,
        "view": _view,
        "job": _job,
    }
    return Starlette(
        routes=[
            *(Route(f"/{name}", _endpoint(to), methods=["POST"]) for name, to in handlers.items()),
            Mount("/", StaticFiles(directory=str(files("miai.web") / "page"), html=True)),
        ],
        middleware=[
            Middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"]),
            Middleware(Guard),
        ],
        lifespan=lifespan,
    )


def _endpoint(
    handler: Callable[[Request], Awaitable[Reply]],
) -> Callable[[Request], Awaitable[Response]]:
    async def respond(request: Request) -> Response:
        try:
            return JSONResponse(await handler(request))
        except MiaiError as error:
            return JSONResponse({"error": str(error)}, 422)
        except (LookupError, TypeError, ValueError, AttributeError, RecursionError):
            return JSONResponse({"error": "the request is not one that the page makes"}, 400)

    return respond


async def _start(request: Request) -> Reply:
    first, entries = request.state.first, manual.entries()
    return {
        "first": first and {"sgf": first, "is_problem": _game(first).is_problem},
        "goals": [
            re.sub("[?+:-]", "", entry.modes.partition(" is ")[0])
            for entry in entries
            if entry.level.startswith(("exact", "judged"))
        ],
        "boards": [
            {"spec": spec, "name": name, "svg": Position(spec).svg()}
            for spec, name in BOARDS.items()
        ],
    }


def _board(wish: dict[str, Any]) -> Board:
    return parse_board(wish["graph"]) if wish.get("graph") else from_spec(wish["board"])


async def _graph(request: Request) -> Reply:
    board = _board(await request.json())
    lines = [[board.names[end] for end in line] for line in board.lines()]
    return {"points": points_of(board), "lines": lines}


async def _new(request: Request) -> Reply:
    board = _board(wish := await request.json())
    stones = int(wish["handicap"] or 0)
    position, opponent = (
        Position(board, ruleset=wish["ruleset"]),
        Player(int(wish.get("level", 10))),
    )
    if stones > 1:
        position = opponent.with_handicap(position, stones)
    usual = HANDICAP_KOMI if stones else position.komi
    position = position.under(komi=float(wish["komi"] or usual))
    names = (opponent.name if wish.get("engine") == side else "Human" for side in COLOURS[1:])
    return {"games": [record_of(position, game_facts(*names)).sgf()]}


async def _open(request: Request) -> Reply:
    """The body is a file as it was saved. A game that can't be read is named, and left out."""
    games: list[str] = []
    faults: list[Exception] = []
    records = list(islice(parse_records(await request.body()), MAX_GAMES + 1))
    if len(records) > MAX_GAMES:
        raise MiaiError(f"the page takes up to {MAX_GAMES:,} games at a time")
    for index, record in enumerate(records):
        try:
            game = make_game(record, f"game {index + 1}", {}, faults.append)
            game.position()
            games.append(game.sgf())
        except MiaiError as error:
            faults.append(error)
    if not games:
        raise faults[0]
    is_problem = _game(games[0]).is_problem
    return {"games": games, "faults": list(map(str, faults)), "is_problem": is_problem}


def _game(sgf: str) -> Game:
    return make_game(next(parse_records(sgf)), "the game", {}, lambda _: None)  # said once


def _study(state: dict[str, Any]) -> Study:
    game = _game(state["sgf"])
    return Study.opened(game) if state.get("path") is None else Study(game, state["path"])


async def _view(request: Request) -> Reply:
    if "tried" in (state := await request.json()):
        return attempt_view(Attempt(_game(state["sgf"]), state.get("task"), state["tried"]))
    study = _study(state)
    if state.get("branch_off"):
        study = study.branched_off()
    if state.get("end"):
        study.to_the_end()
    if "move" in state:
        study = study.at_move(int(state["move"]))
    if "take_back" in state:
        study = study.taken_back(state["take_back"])
    if "play" in state:
        study.play(state["play"])
    if "edit" in state:
        study.edit(*state["edit"])
    if "resign" in state:
        study.resign(state["resign"])
    if "count" in state:
        study.count(*state["count"])
    return record_view(study)


async def _job(request: Request) -> Reply:
    name = (state := await request.json())["job"]
    if name not in OF_POSITIONS | OF_GAMES:
        raise KeyError(name)
    subject = _game(state["sgf"]) if name in OF_GAMES else _study(state).position
    job = Job(name, subject, state.get("argument"), request.state.options)
    reply: Reply = await request.state.workers.do(job, request.is_disconnected)
    if "error" in reply:
        raise MiaiError(reply["error"])
    return reply
