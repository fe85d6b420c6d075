"""Random positions by the thousand, against the oracle and the checker.

One exhaustive search answers a question for every position of a tiny graph. On larger boards there
is only the checker.
"""

from collections import Counter
from contextlib import suppress
from itertools import product

import networkx as nx
from oracle import Oracle

import miai
from miai import exercises

TINY = ["2x3", "round:2x3", "hex:1", "triangular:3", "1x7", "2x4", "cube:2"]
LARGER = ["5", "7", "torus:5", "round:4x6", "hex:2", "triangular:6", "cube:3", "klein:5"]
# By goal: who moves first and wins if it is true, where the stones are Black's.
ONE_STONE = {"capturable(X, _)": "white", "escapes(X, _)": "black"}
ONE_CHAIN = {"kills(X, _)": "white", "lives(X, _)": "black"}
TWO_STONES = {"cut(X, Y, _)": "white", "connects(X, Y, _)": "black"}
NODES = 2_000
HEAVIEST = 60  # nodes of a proof that is replayed


class Sweep:
    """`check_every` proved answer is also replayed by the checker."""

    def __init__(self, random, check_every=1):
        self.random, self.check_every = random, check_every
        self.counts, self.faults = Counter(), []

    def tiny_graph(self, most=400):
        random, size = self.random, self.random.randint(5, 8)
        graph = nx.gnm_random_graph(
            size, random.randint(size - 1, 2 * size), random.getrandbits(30)
        )
        board = miai.board(random.choice(TINY) if random.random() < 0.1 else graph)
        goals = self._goals()
        first, second = random.sample(range(len(board)), 2)
        second = second if goals is TWO_STONES else first
        self._colour_in(board, goals, (first, second), most)

    def walled_graph(self, most=400):
        """A chain beside a pass-alive wall, where it can be dead long before it is captured."""
        random, size = self.random, self.random.randint(6, 8)
        graph = nx.gnm_random_graph(
            size, random.randint(size - 1, size + 4), random.getrandbits(30)
        )
        graph.add_edges_from((size, point) for point in range(size) if random.random() < 0.45)
        graph.add_edges_from([(0, 1), (size, size + 1), (size, size + 2)])
        self._colour_in(miai.board(graph), ONE_CHAIN, (0, 0), most, wall=(2, 0, 0))

    def _colour_in(self, board, goals, targets, most, wall=()):
        """The `wall` gives the colours of the last points, which are never played on."""
        random, (first, second), size = self.random, targets, len(board) - len(wall)
        ruleset = random.choice(["chinese", "chinese", "nz"])
        colourings = [
            c + wall for c in product((0, 1, 2), repeat=size) if c[first] == c[second] == 1
        ]
        positions = {}
        for colours in random.sample(colourings, min(most, len(colourings))):
            stones = (
                [n for n, c in zip(board.names, colours, strict=True) if c == s] for s in (1, 2)
            )
            with suppress(miai.IllegalMove):
                positions[colours] = miai.Position(board, *stones, ruleset=ruleset)
        oracle = Oracle(board.adjacency, first, second, 1, ruleset == "nz", range(size, len(board)))
        winners = oracle.winners(list(product(positions, (1, 2))))
        for colours, position in positions.items():
            chain, _ = oracle.chain(colours, first)
            if (goals is TWO_STONES and second in chain) or (goals is ONE_CHAIN and not chain[1:]):
                continue
            self.counts["positions"] += 1
            goal, side = random.choice(list(goals.items()))
            result = self._ask(position, goal, board.names[first], board.names[second])
            winner = winners[colours, 1 if side == "black" else 2]
            self.counts["decided by the oracle"] += bool(winner)
            # A death needs no capture, and with suicide the loser can play on for ever.
            must_be_sure = not result.assumptions and ruleset != "nz" and goals is not ONE_CHAIN
            is_wrong = bool(result) != (winner == side) if winner else must_be_sure
            if result.certainty == "proved" and is_wrong:
                self._blame(position, f"{goal} of {board.names[first]}: the oracle says {winner}")

    def larger_board(self):
        random = self.random
        position = miai.Position(random.choice(LARGER), ruleset=random.choice(["chinese", "nz"]))
        for _ in range(int(len(position.board) * random.uniform(0.4, 1.2))):
            position = position.play([random.choice(position.legal_moves() or ["pass"])])
        if random.random() < 0.3 and (problem := exercises.made_up_problem(random)):
            position = problem[0]
        if position.black:
            self.counts["positions"] += 1
            goal = random.choice(list(self._goals()))
            self._ask(position, goal, *random.choices(position.black, k=2), always_checks=True)

    def _goals(self):
        return self.random.choice([ONE_STONE, ONE_CHAIN, TWO_STONES])

    def _ask(self, position, goal, x, y, always_checks=False):
        result = position.query(goal, nodes=NODES, X=x, **({"Y": y} if "Y" in goal else {}))
        self.counts[result.certainty] += 1
        is_due = always_checks or self.random.randrange(self.check_every) == 0
        for finding in result.proofs if is_due else ():
            if finding.certainty == "proved" and finding.reading.proof.weight <= HEAVIEST:
                self.counts["replayed"] += 1
                try:
                    finding.check()
                except miai.MiaiError as error:
                    self._blame(position, f"{goal} of {x} {y}: {error}")
        return result

    def _blame(self, position, complaint):
        self.faults.append(f"{complaint}\n{position.sgf()}")
