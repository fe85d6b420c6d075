"""The kernel's network, and its training."""

from random import Random

import numpy as np
import pytest
from samples import EXAMPLES

pytest.importorskip("torch")

import miai
from bridge.library.readings import readings_on
from bridge.library.weights import built_in_weights, move_order, strong_weights
from graphboard.board.history import Cursor
from graphboard.kernel import policy_shapes, prior_shape, window_shape
from graphboard.network.windows import unpack, window_on
from graphboard.search.reader import Reader
from miai.learn.batches import Batch
from miai.learn.examples import read_examples
from miai.learn.gathering import Gatherer
from miai.learn.losses import train_heads, train_moves
from miai.learn.move_order import Questions, fit
from miai.learn.network import Network, networks
from miai.learn.positions import made_up_problem


def example_of(position, move):
    cursor = Cursor(position.board)
    priors = built_in_weights().on(position.board, cursor.seek(position.step))
    (example,) = read_examples(priors.learn(position.board.number(move), 0))
    return example


def scattered(spec):
    position, random = miai.Position(spec), Random(1)
    for _ in range(len(position.board) // 3):
        position = position.play([random.choice(position.legal_moves())])
    return position


@pytest.mark.parametrize("spec", ["9", "hex:2", "round:5"])
def test_the_trainer_sees_the_odds_that_the_kernel_does(spec):
    position = scattered(spec)
    moves = miai.Player(1, knowledge=False).advise(position).variations[:10]
    network = Network(prior_shape(), built_in_weights().network)
    (ours,), _ = network.outputs(Batch([example_of(position, moves[0].line[0])]))
    ours = ours.detach().numpy()[[position.board.number(v.line[0]) for v in moves]]
    kernels = np.log([variation.prior for variation in moves])
    assert np.std(kernels - ours) < 0.25 < np.std(kernels)  # the kernel rounds to 32nds


def test_weights_come_back_as_they_went_in():
    assert b"".join(n.weights() for n in networks(policy_shapes(), move_order())) == move_order()


def test_a_new_network_learns_the_moves_that_it_is_shown():
    positions = [scattered(spec) for spec in ("7", "9", "hex:2")]
    examples = [example_of(position, position.legal_moves()[3]) for position in positions]
    network = Network(prior_shape())
    foreseen = [train_moves(network, examples, 0.01) for _ in range(60)]
    assert (foreseen[0], foreseen[-1]) == (0, 1)


def test_learning_makes_the_search_quicker():
    games = list(miai.games(EXAMPLES / "game.sgf"))
    blank = bytes(len(move_order()))
    examples = Questions(games, Random(0)).gather(blank, 3)
    trained = networks(policy_shapes())
    for _ in range(8):
        learnt = fit(trained, examples, 0.01)
    assert {example.network for example in examples} == set(range(len(trained)))

    def nodes(weights):
        total, random = 0, Random(1)
        for position, stone in filter(None, (made_up_problem(random) for _ in range(40))):
            readings = readings_on(position.board, position.goban())
            readings.use(Reader(readings.goban, weights))
            total += position.query("dead(X)", X=stone, nodes=1000, library=False).nodes
        return total

    assert nodes(learnt) < nodes(blank)


@pytest.mark.parametrize("spec", ["9", "triangular:8", "round:5"])
def test_the_trainer_sees_the_owners_that_the_kernel_does(spec):
    position = scattered(spec)
    window = window_on(position, strong_weights())
    window.lay(range(len(position.board)))
    kernels = np.array(window.opinions(1))[:, 1]
    batch = Batch(read_examples(window.example(1, False)))
    outputs, _ = Network(window_shape(), strong_weights()).outputs(batch)
    assert np.std(kernels - np.tanh(outputs[1].detach().numpy() / 2)) < 0.08 < 0.2 < np.std(kernels)


def test_each_source_teaches_the_strong_network_its_heads():
    gatherer = Gatherer(list(miai.games(EXAMPLES / "game.sgf")), Random(0))
    gatherer.weights, examples = strong_weights(), []
    for source in gatherer.sources.values():
        examples += next(found for found in iter(source, None) if found)[:8]
    network, batch = Network(window_shape()), Batch(examples)
    first, *_, last = (train_heads(network, batch, 0.02) for _ in range(40))
    assert (last < 0.9 * first).all()


def test_training_the_strong_network_resumes(run, tmp_path):
    command = "learn", "fights", EXAMPLES / "game.sgf", "-o", "new.bin", "--seconds", 0.3
    assert run(*command, "--rounds", 1).stderr.startswith("round 1 of 1: ")
    first = unpack((tmp_path / "new.bin").read_bytes())
    assert run(*command, "--rounds", 2).stderr.startswith("round 2 of 2: ")
    assert strong_weights() != first != unpack((tmp_path / "new.bin").read_bytes())
