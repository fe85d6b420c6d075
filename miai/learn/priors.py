"""Learning the player's weights from games."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from graphboard.board.history import PASS, Cursor
from graphboard.board.position import Position
from graphboard.kernel import prior_shape
from graphboard.network.priors import Weights

from .examples import Example, read_examples
from .losses import train_moves
from .network import Network

NODES_AT_ONCE = 8_000_000  # in the examples that are shuffled together


def learn(
    games: Sequence[Callable[[], Position | None]], start: Weights
) -> Iterator[tuple[Weights, float]]:
    """Go once over the moves that led to each game's end. Now and then, yield the weights so far
    and how many of the latest moves were foreseen. No move is learnt before it is guessed."""
    weights = start._replace(patterns=start.patterns[:])
    network = Network(prior_shape(), start.network)
    rate = 0.0015 if any(start.network) else 0.004
    examples: list[Example] = []
    nodes = 0
    for done, fresh in enumerate(_examples((game() for game in games), weights), 1):
        examples += fresh
        nodes += sum(example.count for example in fresh)
        if nodes > NODES_AT_ONCE or done == len(games):
            foreseen = train_moves(network, examples, rate * (1.02 - (done - 1) / len(games)))
            yield weights._replace(network=network.weights()), foreseen
            examples, nodes = [], 0


def _examples(ends: Iterable[Position | None], weights: Weights) -> Iterator[list[Example]]:
    count = 0
    for last in ends:
        log = []
        if last:
            cursor = Cursor(last.board)
            priors = weights.on(last.board, cursor.goban)
            for step in last.steps():
                is_move = step.changes is None and step.point != PASS
                if is_move and step.colour == cursor.goban.to_play():
                    log.append(priors.learn(step.point, 0.02 + 0.1 * 50_000 / (50_000 + count)))
                    count += 1
                cursor.seek(step)
        yield read_examples(b"".join(log))
