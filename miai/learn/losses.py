"""What the networks are trained for."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, huber_loss

from .batches import DEVICE, Batch, batches
from .examples import Example
from .network import Network

LOSSES = ("move", "owner", "survival", "proof", "score")
WEIGHTS = torch.tensor([1.0, 3.0, 0.3, 0.1, 0.15], device=DEVICE)


def train_moves(network: Network, examples: Sequence[Example], rate: float) -> float:
    """Teach a small network each example's best move, or that there is no good one. Return the
    share of the answers that it foresaw."""
    foreseen = 0
    for batch in batches(examples, network.random):
        (logits,), price = network.outputs(batch)
        highest, log_total = _totals(batch, logits, 0)
        best = logits[batch.best].where(batch.chance > 0, 0)
        network.step((log_total - batch.chance * best).mean() + price, rate)
        foreseen += int(torch.where(batch.chance > 0.5, best == highest, log_total < 0.7).sum())
    return foreseen / max(1, len(examples))


def train_heads(network: Network, batch: Batch, rate: float) -> Tensor:
    """Teach the strong network a batch's labels. Return each of the LOSSES."""
    (outputs, price), count = network.outputs(batch), len(batch.counts)
    _, log_total = _totals(batch, outputs[0], -30)
    surprises = batch.labels[0] * batch.is_move * (log_total[batch.example] - outputs[0])
    is_known, labels = ~batch.labels[1:].isnan(), batch.labels[1:].nan_to_num()
    errors = torch.cat(
        [
            binary_cross_entropy_with_logits(outputs[1:3], labels[:2], reduction="none"),
            huber_loss(outputs[3:], labels[2:], reduction="none"),
        ]
    )
    # An example counts as much if a few of its points are labelled as if all are.
    known = labels.new_zeros(3, count).index_add(1, batch.example, is_known.float())
    errors = errors * is_known / known[:, batch.example].clamp(min=1)
    # A search compares sums of owners, in which small errors that all lean one way add up.
    surplus = (outputs[1].sigmoid() - labels[0]) * is_known[0]
    sums = labels.new_zeros(count).index_add(0, batch.example, surplus)
    score = huber_loss(4 * sums / (known[0] + 1).sqrt(), torch.zeros_like(sums), reduction="sum")
    losses = torch.cat([torch.cat([surprises[None], errors]).sum(1), score[None]]) / count
    network.step(losses @ WEIGHTS + price, rate)
    return losses.detach()


def _totals(batch: Batch, logits: Tensor, none: float) -> tuple[Tensor, Tensor]:
    """Return each example's highest log odds, and the log of all its odds with those of `none`."""
    logits = logits.masked_fill(~batch.is_move, -torch.inf)
    floor = logits.new_full((len(batch.counts),), -torch.inf)
    highest = floor.scatter_reduce(0, batch.example, logits.detach(), "amax")
    shift = highest.clamp(min=none)
    odds = (logits - shift[batch.example]).exp()
    return highest, shift + (none - shift).exp().index_add(0, batch.example, odds).log()
