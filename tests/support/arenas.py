"""Boards, or parts of them, that the exhaustive solver can solve whole."""

from contextlib import suppress
from itertools import combinations, pairwise
from typing import NamedTuple

import networkx as nx
from exhaustive import BLACK, WHITE, Solver

import miai

TINY = ["2x3", "round:2x3", "hex:1", "triangular:3", "1x7", "2x4", "cube:2", "3", "2x5", "torus:3"]
REAL = ["9", "9", "9", "19", "hex:4", "round:9", "triangular:12", "cylinder:9"]
SIDES = {BLACK: "black", WHITE: "white"}


class Arena(NamedTuple):
    kind: str
    board: miai.Board
    points: list[list[str]]  # what each of the solver's points stands for
    fixed: dict[str, int]  # the stones outside them
    ruleset: str
    solver: Solver
    owner: int  # of the first point, which is what is asked about

    def position(self, colours, to_play):
        stones = self.fixed | {
            n: c for names, c in zip(self.points, colours, strict=True) for n in names
        }
        black, white = ([n for n, c in stones.items() if c == side] for side in (BLACK, WHITE))
        with suppress(miai.IllegalMove):
            return miai.Position(
                self.board, black, white, to_play=SIDES[to_play], ruleset=self.ruleset
            ).declaring(handicap=0)
        return None


def arena(random, kind, board, points, fixed, owner):
    number = {name: i for i, names in enumerate(points) for name in names}
    graph = board.graph
    adjacency = [
        {number[other] for name in names for other in graph[name] if other in number} - {i}
        for i, names in enumerate(points)
    ]
    walls = {
        side: [number[n] for n in number if any(fixed.get(other) == side for other in graph[n])]
        for side in (BLACK, WHITE)
    }
    ruleset = random.choice(["chinese", "chinese", "japanese", "tromp-taylor"])
    heavy = [i for i, names in enumerate(points) if len(names) > 1]
    solver = Solver(adjacency, ruleset == "tromp-taylor", walls, heavy, ruleset == "japanese")
    return Arena(kind, board, points, fixed, ruleset, solver, owner)


def sparse_graph(random, size):
    lines = random.randint(size - 1, random.choice([size + 3, 2 * size]))
    return nx.gnm_random_graph(size, lines, random.getrandbits(30))


def tiny_graph(random, size):
    """A whole board."""
    boards = [board for board in map(miai.board, TINY) if len(board) == size]
    is_known = boards and random.random() < 0.3
    board = random.choice(boards) if is_known else miai.board(sparse_graph(random, size))
    points = [[name] for name in random.sample(board.names, size)]
    return arena(random, "tiny graph", board, points, {}, random.choice([BLACK, WHITE]))


def walled_graphs(random, size):
    """Yield a chain beside a pass-alive wall, and then the same but for a line or two.

    What the library has learnt of the first then nearly matches.
    """
    graph = nx.relabel_nodes(sparse_graph(random, size), "p{}".format)
    points = [[name] for name in graph]
    points[0] += ["more"] * (random.random() < 0.6)
    owner = random.choice([BLACK, WHITE])
    fixed = {"wall": BLACK + WHITE - owner} | ({"friend": owner} if random.random() < 0.2 else {})
    for wall, share in zip(fixed, (0.45, 0.15), strict=False):
        graph.add_edges_from((wall, name) for name, *_ in points[1:] if random.random() < share)
        graph.add_edges_from([(wall, f"{wall}1"), (wall, f"{wall}2")])
    nx.add_path(graph, [*points[0], "wall"] if points[0][1:] else ["p0", "p1"])
    for _ in range(3):
        yield arena(random, "walled graph", miai.board(graph), points, fixed, owner)
        ends = random.sample([names[0] for names in points[1:]] + ["wall"], 2)
        (graph.remove_edge if graph.has_edge(*ends) else graph.add_edge)(*ends)


def divided_graph(random, size):
    """A chain that parts its room in two or three, beside a pass-alive wall."""
    graph = nx.Graph([("chain", "more"), ("more", "wall"), ("wall", "wall1"), ("wall", "wall2")])
    names = [f"p{number}" for number in range(size - 1)]
    ends = [0, *sorted(random.sample(range(2, size - 2), random.choice([1, 1, 2]))), size - 1]
    for start, end in pairwise(ends):
        part = names[start:end]
        nx.add_path(graph, ["chain", *part])
        graph.add_edges_from(pair for pair in combinations(part, 2) if random.random() < 0.15)
        for other, share in (("wall", 0.45), ("chain", 0.2)):
            graph.add_edges_from((other, name) for name in part if random.random() < share)
    points, owner = [["chain", "more"], *([name] for name in names)], random.choice([BLACK, WHITE])
    fixed = {"wall": BLACK + WHITE - owner}
    return arena(random, "divided graph", miai.board(graph), points, fixed, owner)


def walled_corner(random, size):
    """A group round an eye space at the edge of a real board, in a wall that faces the open."""
    while True:
        board = miai.board(random.choice(REAL))
        graph = board.graph

        def rim(points, graph=graph):
            return set(nx.node_boundary(graph, points))

        starts = random.sample(board.names, 30)
        space = {min(starts, key=lambda name: len(rim(rim({name}) | {name})))}
        for _ in range(size - 2 - random.randint(0, 3)):
            growth = random.choices(sorted(rim(space)), k=3)
            space.add(min(growth, key=lambda name: len(rim(space | {name}))))
        joints = {n for n in rim(space | rim(space)) if len(rim(space) & set(graph[n])) > 1}
        group = sorted(rim(space) | joints)
        gaps = random.sample(group, min(len(group) - 2, size - 1 - len(space)))
        chain = sorted(set(group) - set(gaps))
        inside = space | set(group)
        wall = rim(inside) | rim(inside | rim(inside))
        is_solid = all(part and nx.is_connected(graph.subgraph(part)) for part in (chain, wall))
        if is_solid and len(graph) - len(inside | wall) > 25:
            owner = random.choice([BLACK, WHITE])
            points = [chain, *([name] for name in sorted(space) + gaps)]
            fixed = dict.fromkeys(sorted(wall), BLACK + WHITE - owner)
            return arena(random, "walled corner", board, points, fixed, owner)
