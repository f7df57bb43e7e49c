"""The cell of the shipped relatedness model: a wide meaning, steered by a narrow state."""

import torch
from torch import Tensor, nn

from rootward.models.cells.base import Cell, State


class GatedSum(Cell):
    """s = tanh(W [s_a;s_b])        m = g_a ⊙ m_a + g_b ⊙ m_b + U s

    A word's meaning m is its vector, so a long phrase still tells of each word. The state s is
    `width` wide. It sets the gates g, one for each of `groups` parts of m, which start at 1.
    """

    def __init__(self, word_width: int, width: int, groups: int = 16) -> None:
        super().__init__()
        if word_width % groups:
            raise ValueError(f"its words need a width that {groups} divides")
        self.groups = groups
        self.from_word, self.join = nn.Linear(word_width, width), nn.Linear(2 * width, 2 * width)
        self.gates, self.added = nn.Linear(width, 2 * groups), nn.Linear(width, word_width)
        for weights in *self.gates.parameters(), *self.added.parameters():
            nn.init.zeros_(weights)

    def leaf(self, vectors: Tensor) -> State:
        return vectors + 0, self.from_word(vectors).tanh()

    def compose(self, children: State) -> State:
        meanings, states = children
        update, choice = self.join(states.flatten(1)).tanh().chunk(2, dim=1)
        state = update + torch.lerp(states[:, 0], states[:, 1], (1 + choice) / 2) / 2
        gates = 1 + self.gates(state).tanh().unflatten(1, (2, -1, 1))
        kept = (gates * meanings.unflatten(2, (self.groups, -1))).sum(dim=1).flatten(1)
        return kept + self.added(state), state
