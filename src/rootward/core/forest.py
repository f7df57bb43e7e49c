"""The schedule that lets one call of a cell serve many trees."""

from typing import NamedTuple, Self

import numpy as np

from rootward.core.arrays import Bools, Ints
from rootward.core.tree import node_depths


class Forest(NamedTuple):
    """Trees laid end to end, with their nodes sorted into levels by depth, the deepest first.

    A node's children are then always on the level just below, so a walk needs no other. Within a
    level come its leaves, then its *branches*: the nodes that have children.

    Attributes:
        tokens: [tokens] the token of each leaf, level by level.
        leaf_counts: [levels]
        children: [branches, 2] each branch's children, as rows of the level below.
        branch_counts: [levels], starting with 0.
        places: [nodes] where each node, in pre-order, stands in the levels laid end to end.
    """

    tokens: Ints
    leaf_counts: Ints
    children: Ints
    branch_counts: Ints
    places: Ints

    @classmethod
    def of(cls, sizes: Ints, whole: Bools | None = None) -> Self:
        """With a dependency tree's `whole` nodes, each pair of children has the head first."""
        depths = node_depths(sizes)
        deepest = int(depths[depths.argmax()])
        levels = (deepest - depths).astype(np.uint16)  # which NumPy sorts in linear time
        is_leaf = sizes == 1
        groups = levels + levels + ~is_leaf
        places = np.empty_like(depths)
        places[groups.argsort(kind="stable")] = np.arange(len(sizes))
        counts = np.bincount(groups, minlength=2 * deepest + 2)
        level_starts = (counts.cumsum() - counts)[::2]

        # Siblings are neighbours among the nodes of their level, in the order of their parents.
        siblings = levels.argsort(kind="stable")[: level_starts[-1]].reshape(-1, 2)
        if whole is not None:
            siblings = np.where(whole[siblings[:, :1]], siblings[:, ::-1], siblings)
        children = (places - level_starts.take(levels)).take(siblings)
        tokens = levels[is_leaf].argsort(kind="stable")
        return cls(tokens, counts[::2], children, counts[1::2], places)

    def over(self, words: Ints) -> Self:
        """With leaves that read each token's row among distinct words, so each is read once."""
        return self._replace(tokens=words.take(self.tokens))
