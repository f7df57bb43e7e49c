"""What is made of a cell's states: a class for every node, or a score for a pair."""

import torch
from torch import Tensor, nn

from rootward.core.forest import Forest
from rootward.core.sentiment import LABELS
from rootward.models.cells.base import Cell
from rootward.models.dropout import Dropout
from rootward.models.encoder import encode


class NodeClassifier(nn.Module):
    """`width` is that of a node's hidden state: of two, side by side, if it is read both ways."""

    def __init__(
        self, cell: Cell, width: int, dropout: float = 0.0, classes: int = len(LABELS)
    ) -> None:
        super().__init__()
        self.cell = cell
        self.dropout = Dropout(dropout)
        self.classifier = nn.Linear(width, classes)

    def forward(self, vectors: Tensor, forest: Forest) -> Tensor:
        """[tokens, word_width] -> [nodes, classes] logits."""
        return self.logits(encode(self.cell, vectors, forest))

    def logits(self, hidden: Tensor) -> Tensor:
        nodes = hidden.reshape(-1, self.classifier.in_features)
        logits: Tensor = self.classifier(self.dropout(nodes))
        return logits

    def answer(self, hidden: Tensor) -> Tensor:
        """[nodes, classes] probabilities."""
        return self.logits(hidden).softmax(dim=1)


class SimilarityHead(nn.Module):
    """Tai et al.'s: softmax(W σ(W× (a ⊙ b) + W+ |a − b|)), over the scores 1 to 5."""

    def __init__(self, width: int, hidden_width: int) -> None:
        super().__init__()
        self.compare, self.rate = nn.Linear(2 * width, hidden_width), nn.Linear(hidden_width, 5)

    def forward(self, a: Tensor, b: Tensor) -> Tensor:
        """Two of [pairs, width] -> [pairs, 5] logits."""
        logits: Tensor = self.rate(self.compare(torch.cat([a * b, (a - b).abs()], 1)).sigmoid())
        return logits

    def scores(self, a: Tensor, b: Tensor) -> Tensor:
        return self.forward(a, b).softmax(dim=1) @ torch.arange(1.0, 6.0, device=a.device)
