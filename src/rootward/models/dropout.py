"""Dropout that draws eight masks from one random number: torch's own is slow on a CPU."""

import torch
from torch import Tensor, nn


class Dropout(nn.Module):
    """`share` is rounded to 256ths."""

    def __init__(self, share: float) -> None:
        super().__init__()
        self._dropped = min(round(256 * share), 255)

    def forward(self, values: Tensor) -> Tensor:
        if not (self.training and self._dropped):
            return values
        numbers = values.new_empty(values.numel() // 8 + 1, dtype=torch.int64)
        draws = numbers.random_(-(2**63), None).view(torch.uint8)[: values.numel()]
        kept = draws.view(values.shape).ge_(self._dropped).to(values.dtype)
        return values * kept.mul_(256 / (256 - self._dropped))
