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

    def parameter_groups(self) -> list[dict[str, Any]]:
        """As an optimiser takes them. A group's "speed" multiplies its learning rate."""
        return [{"params": self.parameters()}]

    def batches(self, size: int) -> Sequence[Sequence[Example]]:
        """One epoch, drawn with torch's random numbers."""
        order = torch.randperm(len(self.examples)).split(size)
        return [[self.examples[index] for index in batch.tolist()] for batch in order]

    def precision(self) -> AbstractContextManager[Any]:
        """The arithmetic of the forward pass."""
        return nullcontext()

    @abstractmethod
    def loss(self, batch: Sequence[Example]) -> Tensor:
        """The loss of a batch."""

    @abstractmethod
    def measure(self) -> dict[str, float]:
        """Figures on the dev data. The epoch with their highest mean is kept."""

    @abstractmethod
    def files(self) -> dict[str, bytes]:
        """What the model folder keeps of the trained network."""
