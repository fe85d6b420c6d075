"""Sums, regions and secure points. Usage: python benchmarks/endgames.py FINISHED.sgf..."""

import random
import statistics
import sys
from collections.abc import Callable
from contextlib import suppress

import networkx as nx
from measuring import report, seconds

import miai
from graphboard.values import local
from graphboard.values.sums import Sums
from miai import Value

Strategy = Callable[[list[Value]], tuple[int, Value]]


def separate_regions(count: int, chance: random.Random) -> miai.Position:
    """Make pieces of a grid, of up to 8 points, each in one side's wall and open to the other's."""
    graph = nx.Graph([("b", "b1"), ("b", "b2"), ("w", "w1"), ("w", "w2")])
    grid = nx.grid_2d_graph(8, 2)
    for number in range(count):
        cells = {(0, 0)}
        for _ in range(chance.randint(1, 7)):
            cells.add(chance.choice(sorted(nx.node_boundary(grid, cells))))
        names = {(x, y): f"r{number}_{x}_{y}" for x, y in cells}
        owner, other = chance.sample("bw", 2)
        graph.update(nx.relabel_nodes(grid.subgraph(cells), names))
        graph.add_edges_from([(other, names[0, 0]), *((owner, name) for name in names.values())])
    return miai.Position(graph, "b", "w", ruleset="japanese")


def regions() -> None:
    chance = random.Random(1)
    for count in (5, 10, 20):
        times, proved = [], 0
        for _ in range(5):
            position = separate_regions(count, chance)
            local.solve.cache_clear()
            times.append(seconds(position.endgame))
            proved += position.endgame().certainty == "proved"
        report(f"{count} regions", f"median {statistics.median(times):.2f} s, {proved} of 5 proved")


def random_game(chance: random.Random, depth: int, base: int = 0) -> Value:
    if not depth or chance.random() < 0.2:
        return Value(base)
    sides = (random_game(chance, depth - 1, base + s * chance.randint(1, 12)) for s in (1, -1))
    return Value.of(*([side] for side in sides))


def orderings() -> None:
    """Measure what Black's first move loses, if he goes by a rule and the rest is exact."""
    rules: dict[str, Callable[[Value], object]] = {
        "the highest temperature": lambda game: game.temperature,
        "the widest swing of stops": lambda game: game.left_stop - game.right_stop,
        "the widest swing of means": lambda game: game.lefts[0].mean - game.rights[0].mean,
    }
    chance, losses = random.Random(1), {name: [] for name in rules}
    for _ in range(300):
        games = [g for g in (random_game(chance, 3) for _ in range(6)) if not g.is_number]
        sums = Sums(10**6)
        for name, rule in rules.items() if games else ():
            place = games.index(max(games, key=rule))
            after = [*games[:place], games[place].lefts[0], *games[place + 1 :]]
            losses[name].append(sums.stop(games, 1) - sums.stop(after, -1))
    for name, lost in losses.items():
        report(f"Playing at {name}", f"loses {float(statistics.mean(lost)):.2f} points a move")


def secure(paths: list[str]) -> None:
    points = proved = 0
    for path in paths:
        with suppress(miai.MiaiError):
            position = miai.load(path)
            proved += len(position.query("secure(_, Point)").answers)
            points += len(position.board)
    report("Points proved secure", f"{proved / points:.0%}")


if __name__ == "__main__":
    regions()
    orderings()
    secure(sys.argv[1:])
