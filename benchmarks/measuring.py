"""What the benchmarks share: a clock, a table, and games to measure on."""

import json
import shutil
import statistics
import subprocess
import sys
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import miai
from bridge.library.readings import readings_on
from miai.playing.matches import Engine, set_up

EXAMPLE = Path(__file__).parent.parent / "examples" / "game.sgf"
MIAI = [sys.executable, "-m", "miai"]
GNU_GO = shutil.which("gnugo") or "/usr/games/gnugo"

Chooser = Callable[[miai.Position], str]


def seconds(job: Callable[[], object], times: int = 1) -> float:
    """Return the median time of a job."""
    taken = []
    for _ in range(times):
        start = time.perf_counter()
        job()
        taken.append(time.perf_counter() - start)
    return statistics.median(taken)


def report(measure: str, figure: str) -> None:
    print(f"| {measure} | {figure} |", flush=True)


def forget(position: miai.Position) -> None:
    """Drop the readings that this process remembers."""
    readings_on(position.board, position.goban()).recent.clear()


def resident() -> float:
    """Return this process's memory in MB."""
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 2**20


class Run(NamedTuple):
    seconds: float
    processor: float  # seconds of its own
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def from_cold(*arguments: object, text: str = "") -> Run:
    """Run a command of miai's. It reports its own peak memory, as a child inherits its parent's."""
    probe = (
        "import sys, time; from miai.cli import main; assert not main(); "
        "print('\\n', time.process_time(), open('/proc/self/status').read(), file=sys.stderr)"
    )
    command, start = [sys.executable, "-c", probe, *map(str, arguments)], time.perf_counter()
    said = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stderr
    taken = time.perf_counter() - start
    processor, peak = said.partition("Name:")[0].split()[-1], said.partition("VmHWM:")[2].split()[0]
    return Run(taken, float(processor), int(peak) / 1024)


@contextmanager
def page() -> Iterator[Callable[..., Any]]:
    """Start `miai serve`, and give a function that posts to it."""
    command = [*MIAI, "serve", "--port", "0", "--no-library", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        address = urlsplit(server.stdout.readline()).netloc

        def post(path: str, state: dict[str, Any], **request: str) -> Any:
            connection = HTTPConnection(address)
            connection.request("POST", path, json.dumps(state | request))
            reply = json.load(connection.getresponse())
            assert "error" not in reply, reply
            return reply

        time.sleep(2)  # for the first worker to start
        try:
            yield post
        finally:
            server.terminate()


def play_out(position: miai.Position, side: str, own: Chooser, other: Chooser) -> miai.Position:
    """Return the position after two passes, or before a resignation."""
    while not has_ended(position):
        move = (own if position.to_play == side else other)(position)
        if move == "resign":
            break
        position = position.play([move])
    return position


def has_ended(position: miai.Position) -> bool:
    moves = [move for _, move in position.moves]
    return moves[-2:] == ["pass", "pass"] or len(moves) > 2 * len(position.board)


def moves_of(engine: Engine, start: miai.Position) -> Chooser:
    set_up(engine, start)

    def choose(position: miai.Position) -> str:
        if len(position.moves) > len(start.moves):
            engine.send("play {} {}".format(*position.moves[-1]))
        return engine.send(f"genmove {position.to_play}").lower()

    return choose


def records(archive: str, start: int, count: int) -> Iterator[bytes]:
    """Yield 19×19 games of at least 150 moves from a zip archive."""
    with zipfile.ZipFile(archive) as games:
        for name in games.namelist()[start:]:
            game = miai.read(data := games.read(name))
            if len(game.board) == 361 and len(game) >= 150 and not game.get("HA"):
                yield data
                if not (count := count - 1):
                    return
