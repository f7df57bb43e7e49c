"""Runs a cell up a forest and classifies every node."""

import torch
from torch import Tensor, nn

from rootward.core.forest import Forest
from rootward.core.sentiment import LABELS
from rootward.models.cells import Cell, State


class SentimentModel(nn.Module):
    def __init__(self, cell: Cell, width: int, dropout: float = 0.0) -> None:
        super().__init__()
        self.cell = cell
        self.dropout = nn.Dropout(dropout)
        self.classifier = nn.Linear(width, len(LABELS))

    def forward(self, vectors: Tensor, forest: Forest) -> Tensor:
        """[tokens, word_width] -> [nodes, classes] logits, in pre-order."""
        hidden = encode(self.cell, self.dropout(vectors), forest)
        logits: Tensor = self.classifier(self.dropout(hidden))
        return logits


def encode(cell: Cell, vectors: Tensor, forest: Forest) -> Tensor:
    """Every node's hidden state, [nodes, width] in pre-order, with one call of the cell a level.

    Each level is a tensor of its own: backpropagating through one shared buffer would cost the
    whole buffer at every level.
    """
    tokens, children, places = (
        torch.as_tensor(indexes, device=vectors.device)
        for indexes in (forest.tokens, forest.children, forest.places)
    )
    leaves = cell.leaf(vectors.index_select(0, tokens))
    level_leaves = zip(*(part.split(forest.leaf_counts.tolist()) for part in leaves), strict=True)
    level_children = children.split(forest.branch_counts.tolist())[1:]
    levels: list[State] = [next(level_leaves)]
    for own_leaves, pairs in zip(level_leaves, level_children, strict=True):
        levels.append(climb(cell, levels[-1], own_leaves, pairs))
    return torch.cat([state[0] for state in levels]).index_select(0, places)


def climb(cell: Cell, below: State, leaves: State, children: Tensor) -> State:
    """A level's state, from its leaves and its branches' [branches, 2] rows in the level below."""
    branches = cell.compose(tuple(nn.functional.embedding(children, part) for part in below))
    return tuple(torch.cat(parts) for parts in zip(leaves, branches, strict=True))
