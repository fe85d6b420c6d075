"""Training the strong network, in rounds.

While it learns from what has been gathered so far, another process gathers more. A folder keeps the
examples and the state, so that a run can resume.
"""

import os
import pickle
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

import torch

from graphboard.board.board import Board
from graphboard.kernel import window_shape

from ..games import Game
from . import gathering
from .batches import batches
from .examples import Example
from .losses import LOSSES, train_heads
from .network import Network

RATE, GENTLE_RATE = 0.008, 0.002
NODES_IN_BATCH = 12_000
REPEATS = 0.5  # how often a round may use each example, at most
AT_ONCE = 4_000  # examples that are drawn together


class Source(NamedTuple):
    """Each pair is for the first round and the last."""

    time: tuple[float, float]  # its share of the gathering
    training: tuple[float, float]  # and of the examples that are trained on
    kept: int  # rounds


EVERYTHING = {
    "games": Source((0.08, 0.02), (0.2, 0.03), 4),
    "boards": Source((0.04, 0.04), (0.08, 0.12), 6),
    "proofs": Source((0.3, 0.02), (0.4, 0.27), 90),
    "self-play": Source((0.08, 0.1), (0.08, 0.1), 90),
    "own-games": Source((0.5, 0.82), (0.3, 0.48), 30),
}
GAMES_ALONE = {"boards": Source((1, 1), (1, 1), 10)}
SELF_PLAY_ALONE = {"own-games": Source((1, 1), (1, 1), 20)}


class Course(NamedTuple):
    sources: dict[str, Source]
    rate: float
    games: Callable[[], Sequence[Game]] = list  # which another process calls
    board: Board | None = None  # for self-play, in place of many


def train(
    course: Course, weights: bytes, folder: Path, rounds: int, seconds: float
) -> Iterator[tuple[int, bytes, str]]:
    """Yield each round's number, the weights after it, and a line about it."""
    torch.set_num_threads(max(1, (os.cpu_count() or 1) - 1))
    network, first = Network(window_shape(), weights), 0
    folder.mkdir(exist_ok=True)
    if (saved := folder / "state.pt").exists():
        state = torch.load(saved)
        network.resume(state)
        first = state["round"]
    if rounds * seconds > 300:
        network.compile()
    kept: dict[Path, list[Example]] = {}
    with ProcessPoolExecutor(
        1, get_context("spawn"), gathering.start, (course.games, course.board)
    ) as pool:
        for done in range(first, rounds):
            progress = done / max(1, rounds - 1)
            times = {
                name: seconds * _between(s.time, progress) for name, s in course.sources.items()
            }
            gathered = pool.submit(gathering.save_round, network.weights(), times, folder, done)
            if not any(folder.glob("*.examples")):
                gathered.result()
            pools = _pools(course, folder, kept)
            report = _learn(course, network, pools, progress, time.monotonic() + seconds)
            gathered.result()
            torch.save(network.state() | {"round": done + 1}, folder / "state.new")
            (folder / "state.new").replace(saved)
            yield done + 1, network.weights(), f"round {done + 1} of {rounds}: {report}"


def _pools(
    course: Course, folder: Path, kept: dict[Path, list[Example]]
) -> dict[str, list[Example]]:
    """Read the new files of examples, remove the old, and return each source's examples."""
    pools = {}
    for name, source in course.sources.items():
        files = sorted(folder.glob(f"{name}-*.examples"))
        for file in files[: -source.kept]:
            file.unlink()
            kept.pop(file, None)
        for file in set(files[-source.kept :]).difference(kept):
            kept[file] = pickle.loads(file.read_bytes())
        pools[name] = [example for file in files[-source.kept :] for example in kept[file]]
    return {name: pool for name, pool in pools.items() if pool}


def _learn(
    course: Course,
    network: Network,
    pools: dict[str, list[Example]],
    progress: float,
    deadline: float,
) -> str:
    rate = course.rate * min(1, 1.6 * (1.01 - progress))
    losses: list[torch.Tensor] = []
    count = 0
    wanted = {
        name: int(AT_ONCE * _between(s.training, progress)) for name, s in course.sources.items()
    }
    enough = max(5 * AT_ONCE, REPEATS * sum(map(len, pools.values())))
    while (time.monotonic() < deadline and count < enough) or not losses:
        drawn = [
            pool[index]
            for name, pool in pools.items()
            for index in network.random.integers(
                len(pool), size=min(wanted[name], len(pool) // 12 + 1)
            )
        ]
        for batch in batches(drawn, network.random, NODES_IN_BATCH):
            losses.append(train_heads(network, batch, rate))
            count += len(batch.best)
            if time.monotonic() > deadline:
                break
    means = zip(LOSSES, torch.stack(losses).mean(0), strict=True)
    sizes = ", ".join(f"{len(pool):,} from {name}" for name, pool in pools.items())
    return f"{count:,} examples of {sizes}; " + ", ".join(f"{h} {loss:.3f}" for h, loss in means)


def _between(ends: tuple[float, float], progress: float) -> float:
    return ends[0] + (ends[1] - ends[0]) * progress
