"""Training the strong network, in rounds.

While it learns from what has been gathered so far, other processes gather more. A folder keeps the
examples and the state, so that a run can resume.
"""

import gc
import os
import pickle
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
from contextlib import ExitStack
from itertools import accumulate, pairwise
from multiprocessing import get_context
from pathlib import Path
from random import choices
from typing import NamedTuple

import torch

from graphboard.board.board import Board
from graphboard.kernel import window_shape

from ..games import Game
from . import gathering
from .batches import DEVICE, Batch
from .examples import Example
from .losses import LOSSES, train_heads
from .network import Network

RATE, GENTLE_RATE = 0.008, 0.001
HAS_GPU = DEVICE.type == "cuda"
BATCH = 1_024 if HAS_GPU else 100  # examples
REPEATS = 0.7  # how often a round may use each example, at most
LEAST_STEPS = 150  # of a round, if there is time
MEMORY = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 3  # bytes, for examples


class Source(NamedTuple):
    time: float  # its share of the gathering
    training: float  # and of the examples that are trained on
    kept: int  # rounds, if they fit in that share of the MEMORY


EVERYTHING = {
    "games": Source(0.4 / 15, 0.12, 10),
    "boards": Source(0.15 / 15, 0.05, 14),
    "proofs": Source(4.45 / 15, 0.21, 45),
    "self-play": Source(6 / 15, 0.35, 36),
    "own-games": Source(4 / 15, 0.27, 30),
}
GAMES_ALONE = {"boards": Source(1, 1, 10)}
SELF_PLAY_ALONE = {"own-games": Source(1, 1, 20)}


class Course(NamedTuple):
    sources: dict[str, Source]
    rate: float
    games: Callable[[], Sequence[Game]] = list  # which another process calls
    board: Board | None = None  # for self-play, in place of many


def train(
    course: Course, weights: bytes, folder: Path, rounds: int, seconds: float
) -> Iterator[tuple[int, bytes, str]]:
    """Yield each round's number, the weights after it, and a line about it."""
    cores = os.cpu_count() or 1
    gatherers = max(1, cores - 1 if HAS_GPU else cores // 2)
    torch.set_num_threads(max(1, cores - gatherers))
    network, first = Network(window_shape(), weights), 0
    folder.mkdir(exist_ok=True)
    if (saved := folder / "state.pt").exists():
        state = torch.load(saved, DEVICE)
        network.resume(state)
        first = state["round"]
    if rounds * seconds > 300:
        network.compile()
    kept: dict[Path, list[Example]] = {}
    shifts = list(_shifts(course, gatherers, seconds))
    with ExitStack() as stack:
        # Each has a pool of its own, as its unfinished games go on in the next round.
        setup = get_context("spawn"), gathering.start, (course.games, course.board, HAS_GPU)
        workers = [stack.enter_context(ProcessPoolExecutor(1, *setup)) for _ in shifts]
        for done in range(first, rounds):
            weights, deadline = network.weights(), time.monotonic() + seconds
            gathered = [
                worker.submit(gathering.save_round, weights, shift, folder, f"{done:05}-{number}")
                for number, (worker, shift) in enumerate(zip(workers, shifts, strict=True))
            ]
            if not any(folder.glob("*.examples")):
                wait(gathered, return_when=FIRST_COMPLETED)
                deadline = time.monotonic() + seconds
            rate = course.rate * min(1, 1.6 * (1.01 - done / max(1, rounds - 1)))
            report = _learn(course, network, _pools(course, folder, done, kept), rate, deadline)
            for future in gathered:
                future.result()
            torch.save(network.state() | {"round": done + 1}, folder / "state.new")
            (folder / "state.new").replace(saved)
            yield done + 1, network.weights(), f"round {done + 1} of {rounds}: {report}"


def _shifts(course: Course, gatherers: int, seconds: float) -> Iterator[dict[str, float]]:
    """Lay the sources' times end to end, and give each gatherer the next stretch."""
    ends = list(accumulate((s.time * gatherers for s in course.sources.values()), initial=0.0))
    for start in range(gatherers):
        shares = (min(last, start + 1) - max(first, start) for first, last in pairwise(ends))
        named = zip(course.sources, shares, strict=True)
        yield {name: share * seconds for name, share in named if share > 0.001}


def _pools(
    course: Course, folder: Path, done: int, kept: dict[Path, list[Example]]
) -> dict[str, list[Example]]:
    """Read the new files of examples, remove the old, and return each source's examples."""
    pools: dict[str, list[Example]] = {name: [] for name in course.sources}
    for name, source in course.sources.items():
        room = MEMORY * source.training
        for file in sorted(folder.glob(f"{name}-*.examples"), reverse=True):
            if room < 0 or int(file.stem.split("-")[-2]) < done - source.kept:
                file.unlink()
                kept.pop(file, None)
                continue
            if file not in kept:
                kept[file] = pickle.loads(file.read_bytes())
            pools[name] += kept[file]
            room -= file.stat().st_size
    gc.freeze()  # or it would go through millions of examples again and again
    return {name: pool for name, pool in pools.items() if pool}


def _learn(
    course: Course, network: Network, pools: dict[str, list[Example]], rate: float, deadline: float
) -> str:
    """A source that has few examples as yet gives fewer to a batch, and the steps are shorter."""
    if not pools:
        return "no game has ended yet"
    wanted = {
        name: min(round(BATCH * course.sources[name].training), len(pool) // 20 + 1)
        for name, pool in pools.items()
    }
    size, losses = sum(wanted.values()), []
    for _ in range(max(LEAST_STEPS, int(REPEATS * sum(map(len, pools.values())) / size))):
        drawn = [e for name, count in wanted.items() for e in choices(pools[name], k=count)]
        losses.append(train_heads(network, Batch(drawn), rate * size / BATCH))
        if time.monotonic() > deadline:
            break
    means = zip(LOSSES, torch.stack(losses).mean(0), strict=True)
    sizes = ", ".join(f"{len(pool):,} from {name}" for name, pool in pools.items())
    figures = ", ".join(f"{head} {loss:.3f}" for head, loss in means)
    return f"{size * len(losses):,} examples of {sizes}; {figures}"
