"""What every cell does."""

from abc import ABC, abstractmethod
from typing import TypeAlias

import torch
from torch import Tensor, nn

State: TypeAlias = tuple[Tensor, ...]


class Cell(nn.Module, ABC):
    """How a word becomes a state, and two states become their parent's.

    A cell knows nothing of trees. It is built as ``Cell(word_width, width, **options)``. A state is
    tensors of [nodes, any width], of which the first is classified.
    """

    @abstractmethod
    def leaf(self, vectors: Tensor) -> State:
        """The states of [nodes, word_width] word vectors."""

    @abstractmethod
    def compose(self, children: State) -> State:
        """The states of parents, from tensors of [nodes, 2, width].

        The left child comes first; in a dependency tree, the head.
        """

    def hidden_width(self, word_width: int) -> int:
        return self.leaf(torch.zeros(1, word_width))[0].shape[1]
