"""The sequential LSTM, for the readings "forward" and "both-ways"."""

import torch
from torch import Tensor, nn

from rootward.models.cells.base import Cell, State
from rootward.models.cells.tree_lstm import shown


class LSTM(Cell):
    """The left child is all that was read, and the right child the next word.

    A state is (every layer's h, every layer's c, the word's input to the first layer's gates).
    """

    def __init__(
        self, word_width: int, width: int, layers: int = 1, output_gate: bool = True
    ) -> None:
        super().__init__()
        self.width, gates = width, (3 + output_gate) * width
        inputs = [word_width] + [width] * (layers - 1)
        self.from_below = nn.ModuleList(nn.Linear(size, gates) for size in inputs)
        self.from_before = nn.ModuleList(nn.Linear(width, gates, bias=False) for _ in inputs)

    def leaf(self, vectors: Tensor) -> State:
        return self._step(self.from_below[0](vectors))

    def compose(self, children: State) -> State:
        return self._step(children[2][:, 1], children[0][:, 0], children[1][:, 0])

    def _step(self, word: Tensor, *before: Tensor) -> State:
        hidden: list[Tensor] = []
        memories: list[Tensor] = []
        earlier = [part.split(self.width, dim=1) for part in before]
        for layer, from_before in enumerate(self.from_before):
            gates = self.from_below[layer](hidden[-1]) if layer else word
            if before:
                gates = gates + from_before(earlier[0][layer])
            update, admit, keep, *output = gates.split(self.width, dim=1)
            memory = admit.sigmoid() * update.tanh()
            memories.append(memory + keep.sigmoid() * earlier[1][layer] if before else memory)
            hidden.append(shown(memories[-1], *map(torch.sigmoid, output)))
        return torch.cat(hidden, dim=1), torch.cat(memories, dim=1), word
