"""A cell with a classifier of every node."""

from torch import Tensor, nn

from rootward.core.forest import Forest
from rootward.core.sentiment import LABELS
from rootward.models.cells.base import Cell
from rootward.models.encoder import encode


class NodeClassifier(nn.Module):
    """`width` is that of a node's hidden state: of two, side by side, if it is read both ways."""

    def __init__(self, cell: Cell, width: int, dropout: float = 0.0) -> None:
        super().__init__()
        self.cell = cell
        self.dropout = nn.Dropout(dropout)
        self.classifier = nn.Linear(width, len(LABELS))

    def forward(self, vectors: Tensor, forest: Forest) -> Tensor:
        """[tokens, word_width] -> [nodes, classes] logits."""
        return self.logits(encode(self.cell, vectors, forest))

    def logits(self, hidden: Tensor) -> Tensor:
        nodes = hidden.reshape(-1, self.classifier.in_features)
        logits: Tensor = self.classifier(self.dropout(nodes))
        return logits

    def probabilities(self, hidden: Tensor) -> Tensor:
        return self.logits(hidden).softmax(dim=1)
