"""The DT-RNN and SDT-RNN of Socher et al. (2014), which Tai et al. compare with."""

import torch
from torch import Tensor, nn

from rootward.core.dependencies import ROLE_COUNT
from rootward.models.cells.base import Cell, State


class DependencyRNN(Cell):
    """h = tanh((W x + Σ_k size_k W_role(k) h_k) / size)

    A word's role comes as the last value of its vector. A state is (h, the sum as it stands, the
    size, the role).
    """

    def __init__(self, word_width: int, width: int) -> None:
        super().__init__()
        self.from_word = nn.Linear(word_width - 1, width)
        noise = 0.01 * torch.randn(ROLE_COUNT, width * width)
        self.by_role = nn.Parameter(torch.eye(width).flatten() + noise)

    def leaf(self, vectors: Tensor) -> State:
        total, role = self.from_word(vectors[:, :-1]), vectors[:, -1:]
        return total.tanh(), total, torch.ones_like(role), role + 0

    def compose(self, children: State) -> State:
        hidden, totals, sizes, roles = children
        role = roles[:, 1, 0].long().clamp(0, ROLE_COUNT - 1)
        matrices = self.by_role.index_select(0, role).unflatten(1, (hidden.shape[2], -1))
        total = totals[:, 0] + sizes[:, 1] * (hidden[:, 1:] @ matrices)[:, 0]
        size = sizes.sum(dim=1)
        return (total / size).tanh(), total, size, roles[:, 0]
