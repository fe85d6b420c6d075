"""Learning the search's move order: questions from games, and what it proves about them."""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random

from bridge.library.readings import readings_on
from graphboard.errors import MiaiError
from graphboard.kernel import policy_shapes, tactical_networks
from graphboard.search.reader import Reader

from ..games import Game
from ..position import Position
from .examples import Example
from .losses import train_moves
from .network import Network, networks
from .positions import CRAMPED, cropped, made_up_problem, made_up_race, shaken, some_position

NODES = 1_500  # for each question
WORTH_REPLAYING = 16  # nodes that an example took to solve
GENERATIONS, VARIANTS = 3, 3  # of a good problem. With no end to them, a few would take over
KEPT = 1_200_000  # examples
TACTICS = [
    "liberties(X, _N), _N < 5, (safe(X) ; captured(X))",
    "once(near(X, _Y)), (best(cut(X, _Y, _)) ; best(connects(X, _Y, _)))",
]
LIFE = "main_stones(X, _Chains), (with_ko(unsettled(_Chains)) -> true ; alive(_Chains), fail)"
GROUP = "group_stones(X, _Chains), with_ko(unsettled(_Chains))"
RACE = (
    "findall(_N-_Y, (touches(X, _Y), liberties(_Y, _N), _N > 1), _All), keysort(_All, _Sorted),"
    "once(( member(_-_R, _Sorted), adjacent(_R, _Next), same_chain(_R, _Next) )),"
    "(wins_race(_R, X, _) -> survives_race(X, _R, _))"
)
SECURE = "miai_parts:survives(X, [part([], [], [])], [])"


def train(games: Sequence[Game], weights: bytes, rounds: int, seconds: float) -> Iterator[bytes]:
    """Yield better weights after each round of reading with the last."""
    questions, trained = Questions(games, Random()), networks(policy_shapes(), weights)
    kept: deque[Example] = deque(maxlen=KEPT)
    for done in range(rounds):
        fresh = questions.gather(weights, seconds)
        kept += [x for x in fresh if x.importance >= WORTH_REPLAYING and x.chance in (0, 1)]
        replayed = questions.random.sample(list(kept), min(len(kept) // 4, len(fresh)))
        weights = fit(trained, fresh + replayed, 0.004 * (1.03 - done / rounds))
        yield weights


def fit(trained: Sequence[Network], examples: Sequence[Example], rate: float) -> bytes:
    for number, network in enumerate(trained):
        train_moves(network, [each for each in examples if each.network == number], rate)
    return b"".join(network.weights() for network in trained)


class Questions:
    """Sets questions. A group is set again a little changed, often if it is hard and unsettled."""

    def __init__(self, games: Sequence[Game], random: Random) -> None:
        self.games, self.random = games, random

    def gather(self, weights: bytes, seconds: float) -> list[Example]:
        examples: list[Example] = []
        deadline = time.monotonic() + seconds
        readings_on.cache_clear()
        pending: list[tuple[Position, str, str, int]] = []
        while time.monotonic() < deadline:
            pending = pending or [(*question, GENERATIONS) for question in self._questions()]
            position, goal, stone, generations = pending.pop()
            presses, learnt = self._ask(position, goal, stone, weights)
            examples += learnt
            for press in presses if generations else ():
                variant = shaken(position, stone, 3, self.random, press)
                pending.append((variant, goal, stone, generations - 1))
        readings_on.cache_clear()
        return examples

    def _ask(
        self, position: Position, goal: str, stone: str, weights: bytes
    ) -> tuple[list[float], list[Example]]:
        """Return how hard to press in each variant of a question, and a sample of its examples."""
        readings = readings_on(position.board, position.goban())
        if not readings.reader.search.is_sampling:
            readings.use(Reader(readings.goban, weights, is_sampling=True))
        readings.recent.clear()
        nodes = NODES * self.random.choice([1, 1, 1, 4])
        result = position.query(goal, X=stone, nodes=nodes, library=False)
        logged = [Example(*each) for each in readings.reader.searches.take_examples()]
        logged.sort(key=lambda example: self.random.random() ** (example.importance**-0.5))
        if goal in TACTICS:
            return [], logged[-int(2 + 2 * result.nodes**0.5) :]
        # The glances that frame a fight for life would crowd out the other tactics.
        logged = [example for example in logged if example.network >= tactical_networks()]
        logged = logged[-int(4 * result.nodes**0.5) :]
        if not result.proofs or any(proof.reading.footprint for proof in result.proofs):
            return [], logged
        if not result:  # it is settled, so help the side that loses
            return [float(result.proofs[-1].winner == position[stone])], logged
        return [0.5] * VARIANTS * (result.nodes > self.random.uniform(50, 500)), logged

    def _questions(self) -> Iterator[tuple[Position, str, str]]:
        random = self.random
        groups = list(filter(None, (made_up_problem(random) for _ in range(6))))
        try:
            position = some_position(self.games, random)
        except MiaiError:
            position = Position(9, "e5")
        stones = position.black + position.white
        for goal in TACTICS if stones else ():
            yield position, goal, random.choice(stones)
        for stone in random.sample(stones, min(2, len(stones))):
            if position.query(CRAMPED, X=stone):
                alone = shaken(cropped(position, stone, random), stone, 5, random, 0.7)
                groups.append((random.choice([position, alone, alone]), stone))
        with suppress(MiaiError, IndexError):
            game = random.choice(self.games)
            end = game.position(len(game))
            yield end, SECURE, random.choice(end.black + end.white)
        for race in filter(None, (made_up_race(random) for _ in range(3))):
            yield race[0], RACE, race[1]
        for problem, stone in groups:
            yield problem, random.choice([LIFE, LIFE, GROUP, GROUP, GROUP, RACE]), stone
