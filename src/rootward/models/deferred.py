"""Computes a linear layer's weight gradient once for a whole walk, not once at each level.

A level has few rows, and its own gradient of a large matrix costs more to write and add up than to
compute. Here each level only notes its input, and later the gradient of its output.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

_LARGE = 20_000  # weights


class _Ledger(torch.autograd.Function):
    """Its output stands for a layer's bias, so its backward pass runs after every level's."""

    @staticmethod
    def forward(
        context: Any, entries: list[tuple[Tensor, Tensor]], weight: Tensor, bias: Tensor
    ) -> Tensor:
        context.entries = entries
        return bias.clone()

    @staticmethod
    def backward(context: Any, *bias_gradient: Tensor) -> tuple[Tensor | None, ...]:
        inputs, gradients = map(torch.cat, zip(*context.entries, strict=True))
        context.entries.clear()
        return None, gradients.T @ inputs, *bias_gradient


def _forward(
    entries: list[tuple[Tensor, Tensor]], transposed: Tensor, bias: Tensor, inputs: Tensor
) -> Tensor:
    rows = inputs if inputs.ndim == 2 else inputs.flatten(0, -2)
    outputs, noted = torch.addmm(bias, rows, transposed), rows.detach()
    outputs.register_hook(lambda gradient: entries.append((noted, gradient)))
    return outputs if inputs.ndim == 2 else outputs.unflatten(0, inputs.shape[:-1])


@contextmanager
def deferred_weights(module: nn.Module) -> Iterator[None]:
    layers = [
        layer
        for layer in module.modules()
        if type(layer) is nn.Linear and layer.weight.requires_grad and layer.weight.numel() > _LARGE
    ] * torch.is_grad_enabled()
    for layer in layers:
        entries: list[tuple[Tensor, Tensor]] = []
        bias = layer.weight.new_zeros(layer.out_features) if layer.bias is None else layer.bias
        bias = _Ledger.apply(entries, layer.weight, bias)  # type: ignore[no-untyped-call]
        vars(layer)["forward"] = partial(_forward, entries, layer.weight.detach().T, bias)
    try:
        yield
    finally:
        for layer in layers:
            del vars(layer)["forward"]
