"""Cells: how a word becomes a state, and two states become their parent's."""

from abc import ABC, abstractmethod
from typing import TypeAlias

import torch
from torch import Tensor, nn

State: TypeAlias = tuple[Tensor, ...]


class Cell(nn.Module, ABC):
    """A cell knows nothing of trees. A state is tensors of [nodes, …]; the first is classified."""

    @abstractmethod
    def leaf(self, vectors: Tensor) -> State:
        """The states of [nodes, word_width] word vectors."""

    @abstractmethod
    def compose(self, children: State) -> State:
        """The states of parents, from tensors of [nodes, 2, width] with the left child first."""


class BinaryTreeLSTM(Cell):
    """The N-ary Tree-LSTM of Tai, Socher and Manning (2015), with N = 2 and words at leaves only.

    Each gate reads both children's hidden states:

        c = i ⊙ u + f_left ⊙ c_left + f_right ⊙ c_right        h = o ⊙ tanh(c)
    """

    def __init__(self, word_width: int, width: int) -> None:
        super().__init__()
        self.leaf_memory = nn.Linear(word_width, width)
        self.leaf_output = nn.Linear(word_width, width)
        self.gates = nn.Linear(2 * width, 4 * width)
        self.update = nn.Linear(2 * width, width)

    def leaf(self, vectors: Tensor) -> State:
        memory = self.leaf_memory(vectors)
        return self.leaf_output(vectors).sigmoid() * memory.tanh(), memory

    def compose(self, children: State) -> State:
        hidden, memories = children[0].flatten(1), children[1]
        width = memories.shape[2]
        admit, output, keep = self.gates(hidden).sigmoid().split([width, width, 2 * width], dim=1)
        kept = (keep.unflatten(1, (2, width)) * memories).sum(dim=1)
        memory = admit * torch.tanh(self.update(hidden)) + kept
        return output * memory.tanh(), memory


CELLS = {"binary-tree-lstm": BinaryTreeLSTM}
