"""Sums, regions and secure points. Usage: python benchmarks/endgames.py FINISHED.sgf..."""

import random
import statistics
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import networkx as nx
from measuring import report, seconds

import miai
from graphboard.values import forest, local
from graphboard.values.games import Number
from graphboard.values.sums import Sums
from miai import Value

Strategy = Callable[[list[forest.Tree]], int]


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


def corridors(chance: random.Random) -> miai.Position:
    """Cut a corridor of up to 8 points into each row of a 19×19 board, by turns in each side."""
    rows = []
    for row in range(19):
        black, white = ("." if row in (2, 8) else "X") + "X" * 9, "O" * 8 + "O."[row in (3, 9)]
        length = chance.randint(2, 8 - row % 2)
        if row % 2:
            white = ("." * (length - 1) + chance.choice("..X")) + white[length:]
        else:
            black = black[:-length] + chance.choice("..O") + "." * (length - 1)
        rows.append(" ".join(black + white))
    return miai.diagram("\n".join(rows), ruleset="japanese")


def regions() -> None:
    chance = random.Random(1)
    kinds = {f"{n} regions": partial(separate_regions, n) for n in (5, 10, 20)}
    for name, make in (kinds | {"19 corridors on 19×19": corridors}).items():
        times, proved = [], 0
        for _ in range(5):
            position = make(chance)
            local.solve.cache_clear()
            times.append(seconds(partial(position.endgame, library=False)))
            proved += position.endgame(library=False).certainty == "proved"
        report(name, f"median {statistics.median(times):.2f} s, {proved} of 5 proved")


def random_game(chance: random.Random, depth: int, base: int = 0) -> Value:
    if not depth or chance.random() < 0.2:
        return Value(base)
    sides = (random_game(chance, depth - 1, base + s * chance.randint(1, 12)) for s in (1, -1))
    return Value.of(*([side] for side in sides))


def orderings() -> None:
    """Measure what Black loses if he plays a whole sum by a rule, and White plays it exactly."""
    rules: dict[str, Strategy] = {
        name: lambda trees, name=name: forest.ordered(trees, 1, name)[0]
        for name in forest.ORDERINGS
    }
    rules["alpha-beta on the forest"] = lambda trees: forest.search(trees, 1)[1]
    chance, losses = random.Random(1), {name: [] for name in rules}
    for _ in range(200):
        start, sums = [random_game(chance, 3) for _ in range(6)], Sums(10**7)
        for name, rule in rules.items():
            losses[name].append(sums.stop(start, 1) - played_out(start, rule, sums))
    for name, lost in losses.items():
        report(f"Playing by {name}", f"loses {float(statistics.mean(lost)):.2f} points a game")


def played_out(games: list[Value], rule: Strategy, sums: Sums) -> Number:
    while not all(game.is_number for game in games):
        place = rule([forest.binary(game) for game in games])
        games = [*games[:place], games[place].lefts[0], *games[place + 1 :]]
        replies = [[*games[:i], o, *games[i + 1 :]] for i, g in enumerate(games) for o in g.rights]
        games = min(replies, key=lambda after: sums.stop(after, 1), default=games)
    return sum(game.left_stop for game in games)


def secure(paths: list[str]) -> None:
    points = proved = 0
    for path in paths:
        with suppress(miai.MiaiError):
            position = miai.load(path)
            proved += len(position.query("secure(_, Point)", library=False).answers)
            points += len(position.board)
    report("Points proved secure", f"{proved / points:.0%}")


if __name__ == "__main__":
    regions()
    orderings()
    secure(sys.argv[1:])
