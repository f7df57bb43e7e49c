"""The Tree-LSTMs of Tai, Socher and Manning (2015). Both end with

    c = i ⊙ u + Σ_k f_k ⊙ c_k        h = o ⊙ tanh(c)

The authors' relatedness models have no output gate o.
"""

import torch
from torch import Tensor, nn

from rootward.models.cells.base import Cell, State
from rootward.models.dropout import Dropout


class BinaryTreeLSTM(Cell):
    """The N-ary Tree-LSTM, with N = 2 and words at leaves only. Each gate reads both children.

    `dropout` is on u, where it loses no memory (Semeniuta et al. 2016).
    """

    def __init__(
        self, word_width: int, width: int, output_gate: bool = True, dropout: float = 0.0
    ) -> None:
        super().__init__()
        self.dropout = Dropout(dropout)
        self.leaf_memory = nn.Linear(word_width, width)
        self.leaf_output = nn.Linear(word_width, width) if output_gate else None
        self.gates = nn.Linear(2 * width, (3 + output_gate) * width)
        self.update = nn.Linear(2 * width, width)

    def leaf(self, vectors: Tensor) -> State:
        memory = self.leaf_memory(vectors)
        output = [self.leaf_output(vectors).sigmoid()] if self.leaf_output else []
        return shown(memory, *output), memory

    def compose(self, children: State) -> State:
        hidden, memories = children[0].flatten(1), children[1]
        width = memories.shape[2]
        widths = [width] * (2 if self.leaf_output else 1) + [2 * width]
        admit, *output, keep = self.gates(hidden).sigmoid().split(widths, dim=1)
        kept = (keep.unflatten(1, (2, width)) * memories).sum(dim=1)
        memory = admit * self.dropout(self.update(hidden).tanh()) + kept
        return shown(memory, *output), memory


class ChildSumTreeLSTM(Cell):
    """i, o and u read W x + U Σ_k h_k + b, and each f_k reads W x + U h_k + b.

    A head takes in one dependent at a time, so its state carries those sums as they stand:
    (h, c, the input of u, i and o, the word's input to f, Σ_k f_k ⊙ c_k).
    """

    def __init__(self, word_width: int, width: int, output_gate: bool = True) -> None:
        super().__init__()
        self.widths = [(2 + output_gate) * width, width]
        self.from_word = nn.Linear(word_width, sum(self.widths))
        self.from_child = nn.Linear(width, sum(self.widths), bias=False)

    def leaf(self, vectors: Tensor) -> State:
        gates, forget = self.from_word(vectors).split(self.widths, dim=1)
        return self._state(gates, forget, torch.zeros_like(forget))

    def compose(self, children: State) -> State:
        hidden, memory = (part[:, 1] for part in children[:2])
        gates, forget, kept = (part[:, 0] for part in children[2:])
        child_gates, child_forget = self.from_child(hidden).split(self.widths, dim=1)
        kept = kept + (forget + child_forget).sigmoid() * memory
        return self._state(gates + child_gates, forget, kept)

    def _state(self, gates: Tensor, forget: Tensor, kept: Tensor) -> State:
        update, admit, *output = gates.split(kept.shape[1], dim=1)
        memory = admit.sigmoid() * update.tanh() + kept
        return shown(memory, *map(torch.sigmoid, output)), memory, gates, forget, kept


def shown(memory: Tensor, output: Tensor | None = None) -> Tensor:
    """The hidden state h, from c and any output gate."""
    return memory.tanh() if output is None else output * memory.tanh()
