"""Each feature through each interface, on fresh positions from 9×9 to a graph of 5,000 points.

Usage: python benchmarks/interfaces.py [SEED]

The API, GTP and the page are timed once they are running. The command line and the shell are timed
from cold, with their peak memory. GNU Go is timed where it has the command and the board.
"""

import random
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import networkx as nx
from measuring import GNU_GO, MIAI, forget, from_cold, page, report, seconds

import miai
from miai.playing.matches import Engine

QUIET = ["--no-library", "--workers", "1"]


class Feature(NamedTuple):
    goal: str  # about the stone X
    gtp: str | None = None
    is_in_gnu_go: bool = True


FEATURES = {
    "liberties": Feature("liberties({}, N)"),
    "capture": Feature("best(capturable({}, Move))", "attack {}"),
    "life": Feature("main_stones({}, _Group), best(kills(_Group, Move))", "owl_attack {}"),
    "territory": Feature("territory(Colour, Points)", "miai-points territory", False),
    "score": Feature("score(Lead)", "final_score"),
}


def boards(chance: random.Random) -> dict[str, miai.Board]:
    graph = nx.grid_2d_graph(50, 100)
    graph.remove_edges_from(chance.sample(list(graph.edges), 500))
    nx.set_node_attributes(graph, {node: node for node in graph}, "pos")
    named = {f"{size}×{size}": miai.board(size) for size in (9, 19, 37)}
    return named | {"5,000 points": miai.board(graph)}


def fresh_position(board: miai.Board, chance: random.Random) -> miai.Position:
    """Draw moves by the network's priors, until two fifths of the board or 500 are played."""
    position, player = miai.Position(board), miai.Player(1, knowledge=False)
    for _ in range(min(500, len(board) * 2 // 5)):
        options = player.advise(position).variations
        position = position.play(chance.choices(options, [o.prior for o in options])[0].line[:1])
    return position


def milliseconds(job: Callable[[], object]) -> str:
    return f"{seconds(job) * 1e3:,.1f} ms"


def measure(name: str, position: miai.Position, file: Path, post: Callable[..., object]) -> None:
    position.save(file)
    stone = min(position.chains, key=lambda c: (abs(len(c.liberties) - 3), -len(c.stones))).stones[
        0
    ]
    position.query("chain(_, _)")
    commands = {"GTP": [*MIAI, "gtp", str(file), *QUIET]}
    if len(position.board) <= 361:
        commands["GNU Go"] = [GNU_GO, "--mode", "gtp", "--infile", str(file)]
    engines = {key: Engine(" ".join(command)) for key, command in commands.items()}
    engines["GTP"].send(f"attack {position.chains[0].stones[0]}")  # which starts Prolog
    for engine in engines.values():
        engine.send("name")
    for title, feature in FEATURES.items():
        goal = feature.goal.format(stone)
        forget(position)
        cells = {
            "API": milliseconds(partial(position.query, goal, library=False, workers=1)),
            "command": from_cold("query", goal, file, *QUIET),
            "shell": from_cold("shell", file, *QUIET, text=f"once(({goal})).\n"),
        }
        for key, engine in engines.items():
            if feature.gtp and (feature.is_in_gnu_go or key == "GTP"):
                cells[key] = milliseconds(partial(engine.send, feature.gtp.format(stone)))
        state = {"sgf": file.read_text(), "path": [0] * len(position.moves)}
        cells["page"] = milliseconds(partial(post, "/job", state, job="goal", argument=goal))
        report(f"{name}, {title}", "; ".join(f"{key} {cell}" for key, cell in cells.items()))
    report(
        f"{name}, a move at level 5", milliseconds(partial(miai.Player(5, 600).advise, position))
    )
    for engine in engines.values():
        engine.close()


if __name__ == "__main__":
    chance = random.Random(sys.argv[1] if sys.argv[1:] else None)
    with TemporaryDirectory() as folder, page() as post:
        for name, board in boards(chance).items():
            measure(name, fresh_position(board, chance), Path(folder, "game.sgf"), post)
