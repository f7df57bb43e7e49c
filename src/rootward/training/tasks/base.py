"""What every task gives the training loop."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any, Generic, TypeVar

import torch
from torch import Tensor, nn

Example = TypeVar("Example")


class Task(nn.Module, ABC, Generic[Example]):
    """Examples to learn from, a network, a loss and a metric."""

    sources: dict[str, Path]
    examples: Sequence[Example]

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def tensor(self, values: Any) -> Tensor:
        """An array, on the network's device."""
        return torch.as_tensor(values, device=self.device)

    def parameter_groups(self) -> list[dict[str, Any]]:
        """As an optimiser takes them. A group's "speed" multiplies its learning rate."""
        return [{"params": self.parameters()}]

    def epoch(self) -> Sequence[Example]:
        """What one epoch learns from. Any drawing is with torch's random numbers."""
        return self.examples

    def steps(self, example: Example) -> int:
        """How many levels an example has. A batch takes as many as its deepest."""
        return 0

    def batches(self, size: int, pool: int) -> Sequence[Sequence[Example]]:
        """With a `pool` above 1, so many batches at a time are regrouped by their `steps`."""
        examples, made = self.epoch(), list[list[Example]]()
        for part in torch.randperm(len(examples)).split(pool * size):
            drawn = [examples[index] for index in part.tolist()]
            alike = sorted(drawn, key=self.steps) if pool > 1 else drawn
            made += [alike[start : start + size] for start in range(0, len(alike), size)]
        return [made[at] for at in torch.randperm(len(made)).tolist()] if pool > 1 else made

    def precision(self) -> AbstractContextManager[Any]:
        """The arithmetic of the forward pass."""
        return nullcontext()

    def loss(self, batch: Sequence[Example]) -> Tensor:
        """The loss of a batch. A task that a library solves has no parameters, and needs none."""
        raise NotImplementedError

    @abstractmethod
    def measure(self) -> dict[str, float]:
        """Figures on the dev data. The epoch with their highest mean is kept."""

    @abstractmethod
    def files(self) -> dict[str, bytes]:
        """What the model folder keeps of the trained network."""
