"""The kernel's network, and its training."""

from functools import partial
from itertools import cycle
from random import Random

import numpy as np
import pytest
from samples import EXAMPLES

pytest.importorskip("torch")

import torch

import miai
from bridge.library.readings import readings_on
from bridge.library.weights import move_order, strong_weights
from graphboard.kernel import WindowSearch, policy_shapes, window_shape
from graphboard.network.windows import unpack, window_on
from graphboard.search.reader import Reader
from miai.learn.batches import Batch, Graphs
from miai.learn.gathering import Gatherer
from miai.learn.gating import share_won
from miai.learn.lockstep import Lockstep
from miai.learn.losses import train_heads
from miai.learn.move_order import Questions, fit
from miai.learn.network import Network, networks
from miai.learn.positions import made_up_problem


def scattered(spec):
    position, random = miai.Position(spec), Random(1)
    for _ in range(len(position.board) // 3):
        position = position.play([random.choice(position.legal_moves())])
    return position


def test_weights_come_back_as_they_went_in():
    assert b"".join(n.weights() for n in networks(policy_shapes(), move_order())) == move_order()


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


@pytest.mark.parametrize("spec", ["9", "hex:3", "round:7"])
def test_the_trainer_sees_the_odds_and_owners_that_the_kernel_does(spec):
    position = scattered(spec)
    window = window_on(position, strong_weights())
    window.lay(range(len(position.board)))
    odds, kernels, *_ = np.array(window.opinions(1)).T
    batch = Graphs([window.table(1, False)])
    outputs, _ = Network(window_shape(), strong_weights()).outputs(batch)
    owners = np.tanh(outputs[1].detach().numpy() / 2)
    assert np.std(kernels - owners) < 0.03 < 0.14 < np.std(kernels)
    logits = np.log(odds[odds > 0])
    assert np.std(logits - outputs[0].detach().numpy()[odds > 0]) < 0.2 < 1 < np.std(logits)


def test_searches_in_lockstep_like_the_moves_that_they_do_alone(monkeypatch):
    def likeliest(windows):
        search = WindowSearch(window := windows(next(starts)), [], 1, 0, 0, 1)
        window.lay(range(window.goban.points))
        return [max(search.edges(search.here()), key=lambda edge: edge[3])[0]]

    monkeypatch.setattr(Network, "compile", lambda _: None)
    positions = [scattered(spec) for spec in ("9", "hex:3", "round:7")]
    starts = cycle(positions)
    alone = [likeliest(partial(window_on, weights=strong_weights()))[0] for _ in positions]
    assert Lockstep(likeliest, 3).step(strong_weights()) == alone


def test_each_source_teaches_the_strong_network_its_heads():
    gatherer = Gatherer(list(miai.games(EXAMPLES / "game.sgf")), Random(0))
    gatherer.weights, examples = strong_weights(), []
    for source in gatherer.sources.values():
        examples += next(found for found in iter(source, None) if found)[:8]
    network, batch = Network(window_shape()), Batch(examples)
    first, *_, last = (train_heads(network, batch, 0.02) for _ in range(40))
    assert (last < 0.9 * first).all()


def test_training_the_strong_network_resumes(run, tmp_path):
    command = "learn", "network", EXAMPLES / "game.sgf", "-o", "new.bin", "--seconds", 0.3
    assert run(*command, "--rounds", 1).stderr.startswith("round 1 of 1: ")
    assert run(*command, "--rounds", 2).stderr.startswith("round 2 of 2: ")
    assert torch.load(tmp_path / "new.bin.training/state.pt")["steps"] >= 2


def test_learning_from_games_makes_their_moves_likelier(run, tmp_path):
    def prior(**options):
        variations = miai.Player(1, **options).advise(start).variations
        return next(variation.prior for variation in variations if variation.line == move)

    start = miai.Position("hex:3")
    move = miai.Player(1).advise(start).variations[-2].line
    (tmp_path / "games.sgf").write_text(start.play(move).sgf())
    flags = "-o", "own.bin", "--rounds", 2, "--seconds", 4, "--afresh"
    done = run("learn", "priors", "games.sgf", *flags)
    assert done.returncode == 0 and prior(priors=tmp_path / "own.bin") > 2 * prior()


def test_weights_from_self_play_are_kept_only_if_they_win(run, tmp_path):
    flags = "--board", "hex:2", "--rounds", 1, "--seconds", 2, "--afresh"
    assert run("learn", "play", "-o", "own.bin", *flags).stderr.endswith(": not kept\n")
    assert unpack((tmp_path / "own.bin").read_bytes()) == strong_weights()
    assert run("learn", "play", "-o", "own.bin", *flags, "--rounds", 2).stderr.startswith("round 2")
    blank = bytes(len(strong_weights()))
    assert share_won(miai.board(6), strong_weights(), blank, 2, Random(0)) == 1
