"""The network of `kernel/network/network.py` in PyTorch, which trains it."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import embedding_bag

from graphboard.kernel import network_rows, network_width

from .examples import Batch, Example, batches

WIDTH = network_width()
DECAY = 0.03
MAX_GRADIENT = 5.0
SPARSITY = 0.0003  # the price of activity, as the kernel skips the inputs that are zero
WARM_UP = 50  # steps


class Network:
    """Muon trains the layers, and AdamW the rest."""

    def __init__(self, features: int, depth: int, weights: bytes | None = None) -> None:
        sizes = [features, *[4 * WIDTH] * depth, 1, 1]
        self._scales = [32, *[256] * depth, 32, 16]  # the kernel's integer for a weight of 1
        self._random = np.random.default_rng(0)
        if weights and any(weights):
            rows = np.frombuffer(weights, np.int8).reshape(-1, WIDTH).astype(float)
        else:
            rows = self._random.normal(0, 4, (sum(sizes), WIDTH))
            rows[-1] = -32
        parts = zip(torch.tensor(rows).float().split(sizes), self._scales, strict=True)
        self._parts = [(part / scale).requires_grad_() for part, scale in parts]
        self.embedding, *self.layers, self.output, self.bias = self._parts
        others = [self.embedding, self.output, self.bias]
        self._optimisers = [  # with the factor of each one's rate. Muon doubles it for tall layers
            (torch.optim.AdamW(others, betas=(0.9, 0.995), eps=1e-5, weight_decay=DECAY), 1),
            (torch.optim.Muon(self.layers, momentum=0.9, weight_decay=2 * DECAY), 0.5),
        ]
        self._steps = 0

    def weights(self) -> bytes:
        rows = torch.cat([p * scale for p, scale in zip(self._parts, self._scales, strict=True)])
        return bytes(rows.round().to(torch.int8).numpy().tobytes())

    def logits(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """Return each move's log odds against there being no good one, and the layers' activity."""
        whole = _sums(self.embedding, *batch.whole_features)
        state, activity = _sums(self.embedding, *batch.features) + whole[batch.example], 0
        for layer in self.layers:
            own = state.relu()
            own = own * (1 + own.square().mean(1, keepdim=True)).rsqrt()
            for_own, for_neighbours, for_block, for_whole = layer.split(WIDTH)
            state = state + own @ for_own + _sums(own, *batch.neighbours) @ for_neighbours
            for groups, square in (batch.block, for_block), (batch.example, for_whole):
                state = state + (_pooled(own, groups) @ square).index_select(0, groups)
            activity = activity + own.sum(1).mean()
        logits = state.relu() @ self.output[0] + self.bias[0, 0]
        return logits.masked_fill(~batch.is_move, -torch.inf), activity

    def train(self, examples: Sequence[Example], rate: float) -> float:
        """Go over the examples once. Return the share of their answers that it foresaw."""
        foreseen = 0
        for batch in batches(examples, self._random):
            logits, activity = self.logits(batch)
            floor = torch.full_like(batch.chance, -torch.inf)
            highest = floor.scatter_reduce(0, batch.example, logits.detach(), "amax")
            shift = highest.relu()
            odds = (logits - shift[batch.example]).exp()
            log_total = shift + (-shift).exp().index_add(0, batch.example, odds).log()
            best = logits[batch.best].where(batch.chance > 0, 0)
            self._step((log_total - batch.chance * best).mean() + SPARSITY * activity, rate)
            foreseen += int(torch.where(batch.chance > 0.5, best == highest, log_total < 0.7).sum())
        return foreseen / max(1, len(examples))

    def _step(self, loss: Tensor, rate: float) -> None:
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self._parts, MAX_GRADIENT)
        self._steps += 1
        for optimiser, factor in self._optimisers:
            optimiser.param_groups[0]["lr"] = rate * factor * min(1, self._steps / WARM_UP)
            optimiser.step()
            optimiser.zero_grad()
        for part, scale in zip(self._parts, self._scales, strict=True):
            part.detach().clamp_(-127 / scale, 127 / scale)


def _sums(rows: Tensor, indices: Tensor, starts: Tensor) -> Tensor:
    return embedding_bag(indices, rows, starts, mode="sum")


def _pooled(rows: Tensor, groups: Tensor) -> Tensor:
    """Sum each group's rows. A large group is scaled down, with the kernel's rounding."""
    sizes = groups.bincount()
    sums = rows.new_zeros(len(sizes), WIDTH).index_add(0, groups, rows)
    return sums * (4096 // sizes.clamp(min=16) / 1024)[:, None]


def networks(shapes: Sequence[tuple[int, int]], weights: bytes | None = None) -> list[Network]:
    """Return the networks whose weights follow one another. Those that are all zero start anew."""
    found, at = [], 0
    for features, depth in shapes:
        size = WIDTH * network_rows(features, depth)
        found.append(Network(features, depth, weights and weights[at : at + size]))
        at += size
    return found
