"""The kernel's network, and its training."""

from random import Random

import numpy as np
import pytest

import miai
from graphboard import learning
from graphboard.history import Cursor
from graphboard.kernel import prior_shape
from miai.playing.player import built_in_weights


def lesson_of(position, move):
    cursor = Cursor(position.board)
    priors = built_in_weights().on(position.board, cursor.seek(position.step))
    (lesson,) = learning.read_lessons(priors.learn(position.board.number(move), 0))
    return lesson


def scattered(spec):
    position, random = miai.Position(spec), Random(1)
    for _ in range(len(position.board) // 3):
        position = position.play([random.choice(position.legal_moves())])
    return position


@pytest.mark.parametrize("spec", ["9", "hex:2", "round:5"])
def test_the_trainer_sees_the_odds_that_the_kernel_does(spec):
    position = scattered(spec)
    moves = miai.Player(1, knowledge=False).advise(position).variations[:10]
    pupil = learning.Pupil(*prior_shape(), built_in_weights().network)
    losses = np.array([pupil.study([lesson_of(position, v.line[0])], 0)[0] for v in moves])
    logits = np.log([variation.prior for variation in moves])
    assert np.std(logits + losses / 0.9) < 0.25 < np.std(logits)  # the kernel rounds to 32nds


def test_the_gradient_is_the_slope_of_the_loss(monkeypatch):
    monkeypatch.setattr(learning, "THRIFT", 0)
    position, pupil = scattered("7"), learning.Pupil(*prior_shape())
    pupil.rows = pupil.rows.astype(float) * 3
    lessons = [lesson_of(position, move) for move in position.legal_moves()[:3]]
    batch = learning.Batch(lessons, pupil.features)
    gradient, before, _ = pupil.gradient(batch)
    step = np.random.default_rng(0).normal(0, 1e-7, pupil.rows.shape)
    pupil.rows += step
    change = (pupil.gradient(batch)[1] - before) / len(lessons)
    assert change == pytest.approx((gradient * step).sum(), rel=1e-3)
