"""The network of `kernel/network/network.py` in PyTorch, which trains it."""

import os
from collections.abc import Sequence
from contextlib import nullcontext
from functools import cache
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import embedding_bag
from torch.overrides import TorchFunctionMode

from graphboard.kernel import Shape

from .batches import DEVICE, Graphs

DECAY = 0.03
MAX_GRADIENT = 5.0
SPARSITY = 0.0003  # the price of activity, as the kernel skips the inputs that are zero
WARM_UP, MEAN_OF = 50, 200  # steps


class Network:
    """Muon trains the layers, and AdamW the rest. It sees its weights as the kernel rounds them."""

    def __init__(self, shape: Shape, weights: bytes | None = None) -> None:
        self.shape, self.random = shape, np.random.default_rng(0)
        sizes = [shape.features, *[4 * shape.width] * shape.depth, shape.heads, 1]
        self._scales = [32, *[256] * shape.depth, 32, 16]  # the kernel's integer for a weight of 1
        if weights and any(weights):
            rows = np.frombuffer(weights, np.int8).reshape(-1, shape.width).astype(float)
        else:
            rows = self.random.normal(0, 4, (sum(sizes), shape.width))
            rows[-1], rows[-1, 0] = 0, -32
        parts = zip(
            torch.tensor(rows, device=DEVICE).float().split(sizes), self._scales, strict=True
        )
        self._parts = [(part / scale).requires_grad_() for part, scale in parts]
        self._means = [part.detach().clone() for part in self._parts]
        embedding, *layers, output, bias = self._parts
        others = [embedding, output, bias]
        self._optimisers = [  # with the factor of each one's rate. Muon doubles it for tall layers
            (torch.optim.AdamW(others, betas=(0.9, 0.995), eps=1e-5, weight_decay=DECAY), 1),
            (torch.optim.Muon(layers, momentum=0.9, weight_decay=2 * DECAY), 0.5),
        ]
        self._steps, self._layer, self._precision = 0, _layer, torch.float32

    def compile(self) -> None:
        """Spend half a minute on training twice as fast."""
        # On Arm, oneDNN takes longer to set up a small product than BLAS does to work it out.
        os.environ.setdefault("TORCH_MKLDNN_MATMUL_MIN_SIZE", "30000000")
        self._layer = _compiled_layer()
        if DEVICE.type == "cuda":
            torch.set_float32_matmul_precision("high")
        if DEVICE.type == "cuda" or torch.ops.mkldnn._is_mkldnn_bf16_supported():
            self._precision = torch.bfloat16

    def weights(self) -> bytes:
        """Return their mean over the latest steps, which does better than the last."""
        rows = torch.cat([p * scale for p, scale in zip(self._means, self._scales, strict=True)])
        return bytes(rows.round().to(torch.int8).cpu().numpy().tobytes())

    def state(self) -> dict[str, Any]:
        optimisers = [optimiser.state_dict() for optimiser, _ in self._optimisers]
        return {"parts": self._parts, "optimisers": optimisers, "steps": self._steps}

    def resume(self, state: dict[str, Any]) -> None:
        for part, mean, saved in zip(self._parts, self._means, state["parts"], strict=True):
            part.detach().copy_(mean.copy_(saved.detach()))
        for (optimiser, _), saved in zip(self._optimisers, state["optimisers"], strict=True):
            optimiser.load_state_dict(saved)
        self._steps = state["steps"]

    def outputs(self, batch: Graphs) -> tuple[Tensor, Tensor]:
        """Return a row for each head, and the price of the layers' activity."""
        embedding, *layers, output, bias = map(_rounded, self._parts, self._scales)
        features, is_used = batch.features.clamp(min=0), (batch.features >= 0).float()
        state = embedding_bag(features, embedding, mode="sum", per_sample_weights=is_used)
        shares = _shares(batch.block_sizes), _shares(batch.example_sizes)
        groups, activity = (batch.block, batch.example_of_block, *shares), 0
        for number, layer in enumerate(layers):
            links = batch.links[self.shape.hears_corners and number % 3 == 1]
            state, active = self._layer(state, layer, self._precision, links, *groups)
            activity = activity + active
        price = SPARSITY * activity * (32 / self.shape.width) ** 0.5
        return output @ state.relu().T + bias[0, : self.shape.heads, None], price

    def step(self, loss: Tensor, rate: float) -> None:
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self._parts, MAX_GRADIENT)
        self._steps += 1
        for optimiser, factor in self._optimisers:
            optimiser.param_groups[0]["lr"] = rate * factor * min(1, self._steps / WARM_UP)
            with _SinglePrecision() if DEVICE.type == "cpu" else nullcontext():
                optimiser.step()
            optimiser.zero_grad()
        for part, mean, scale in zip(self._parts, self._means, self._scales, strict=True):
            latest = part.detach().clamp_(-127 / scale, 127 / scale)
            mean.lerp_(latest, max(1 / MEAN_OF, 10 / (self._steps + 10)))


class _SinglePrecision(TorchFunctionMode):  # type: ignore[misc]
    """Muon works in bfloat16, which takes it twenty times as long on a CPU."""

    def __torch_function__(
        self, call: Any, _: Any, arguments: Any = (), keywords: Any = None
    ) -> Any:
        return (Tensor.clone if call is Tensor.bfloat16 else call)(*arguments, **keywords or {})


@cache
def _compiled_layer() -> Any:
    return torch.compile(_layer, dynamic=True)


def _layer(
    state: Tensor,
    weights: Tensor,
    precision: Any,
    links: Tensor,
    block: Tensor,
    example_of_block: Tensor,
    block_shares: Tensor,
    example_shares: Tensor,
) -> tuple[Tensor, Tensor]:
    """Return the next state, and a node's mean activity."""
    if torch.compiler.is_compiling():
        torch._dynamo.mark_static(weights)  # only the numbers of nodes, blocks and examples vary
    width = weights.shape[1]
    own = state.relu()
    own = own * (1 + own.square().mean(1, keepdim=True)).rsqrt()
    blocks = own.new_zeros(block_shares.shape[0], width).index_add(0, block, own)
    wholes = own.new_zeros(example_shares.shape[0], width).index_add(0, example_of_block, blocks)
    whole = ((wholes * example_shares) @ weights[3 * width :])[example_of_block]
    heard = (blocks * block_shares) @ weights[2 * width : 3 * width] + whole
    near = torch.cat([own, _LinkSums.apply(own, links)], 1)
    said = near.to(precision) @ weights[: 2 * width].to(precision)
    return state + said.float() + heard[block], own.sum(1).mean()


class _LinkSums(torch.autograd.Function):  # type: ignore[misc]
    """Links run both ways, so the gradient is the same sum, which is quicker than a scatter."""

    @staticmethod
    def forward(context: Any, rows: Tensor, links: Tensor) -> Tensor:
        context.save_for_backward(links)
        return _link_sums(rows, links)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return _link_sums(gradient, *context.saved_tensors), None


def _link_sums(rows: Tensor, links: Tensor) -> Tensor:
    return sum(rows[column] * (column >= 0)[:, None] for column in links.unbind(1))


def _shares(sizes: Tensor) -> Tensor:
    """A large group's sum is scaled down, with the kernel's rounding."""
    return (4096 // sizes.clamp(min=16) / 1024)[:, None]


def _rounded(part: Tensor, scale: int) -> Tensor:
    return part + ((part * scale).round() / scale - part).detach()


def networks(shapes: Sequence[Shape], weights: bytes | None = None) -> list[Network]:
    """Return the networks whose weights follow one another. Those that are all zero start anew."""
    found, at = [], 0
    for shape in shapes:
        size = shape.width * shape.rows
        found.append(Network(shape, weights and weights[at : at + size]))
        at += size
    return found
