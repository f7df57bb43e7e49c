"""Runs a cell up a forest."""

import torch
from torch import Tensor, nn

from rootward.core.forest import Forest
from rootward.models.cells.base import Cell, State
from rootward.models.deferred import deferred_weights


def encode(cell: Cell, vectors: Tensor, forest: Forest) -> Tensor:
    """The hidden state at each of the forest's places, with one call of the cell a level.

    Each level is a tensor of its own: backpropagating through one shared buffer would cost the
    whole buffer at every level.
    """
    tokens, children, places = (
        torch.as_tensor(indexes, device=vectors.device)
        for indexes in (forest.tokens, forest.children, forest.places)
    )
    leaves = (part.index_select(0, tokens) for part in cell.leaf(vectors))
    level_leaves = zip(*(part.split(forest.leaf_counts.tolist()) for part in leaves), strict=True)
    level_children = children.split(forest.branch_counts.tolist())[1:]
    levels: list[State] = [next(level_leaves)]
    with deferred_weights(cell):
        for own_leaves, pairs in zip(level_leaves, level_children, strict=True):
            levels.append(climb(cell, levels[-1], own_leaves, pairs))
    return torch.cat([state[0] for state in levels]).index_select(0, places)


def climb(cell: Cell, below: State, leaves: State, children: Tensor) -> State:
    """A level's state, from its leaves and its branches' [branches, 2] rows in the level below."""
    branches = cell.compose(tuple(nn.functional.embedding(children, part) for part in below))
    return tuple(torch.cat(parts) for parts in zip(leaves, branches, strict=True))
