"""A moving average of a task's weights, which is steadier than any one step's."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch import nn

_EVERY = 10  # steps; a table of words is too large to average at each


class Average:
    """Over about `epochs` epochs. With 0, the weights stay as they are."""

    def __init__(self, task: nn.Module, epochs: float) -> None:
        self._epochs = epochs
        self._live = [part for part in task.parameters() if part.requires_grad and epochs]
        self.weights = [part.detach().clone() for part in self._live]

    @torch.no_grad()
    def update(self, step: int, steps_an_epoch: int) -> None:
        if self._live and step % _EVERY == 0:
            span = min(self._epochs * steps_an_epoch, step / 3)  # the first weights fade quickly
            for mean, part in zip(self.weights, self._live, strict=True):
                mean.lerp_(part, _EVERY / (span + _EVERY))

    @contextmanager
    def in_use(self) -> Iterator[None]:
        self._swap()
        yield
        self._swap()

    def _swap(self) -> None:
        for mean, part in zip(self.weights, self._live, strict=True):
            mean.data, part.data = part.data, mean.data
