"""A binary tree as flat arrays.

Nodes are in pre-order, and a node's *size* is the number of tokens under it. The sizes alone fix
the shape: ``((very good) film)`` is ``[3, 2, 1, 1, 1]``. Trees laid end to end read the same way.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from typing import NamedTuple, Self

import numpy as np

from rootward.core.arrays import Ints

UNLABELLED = -1
MAX_TOKENS = 20_000  # in one sentence, and so in one tree


@dataclass(frozen=True, eq=False)
class Tree:
    """The n tokens of a sentence, and the size and class of each of its 2n-1 nodes."""

    tokens: Sequence[str]
    sizes: Ints
    labels: Ints

    def __len__(self) -> int:
        """The number of tokens."""
        return len(self.tokens)


class Joined(NamedTuple):
    """Trees laid end to end."""

    tokens: list[str]
    sizes: Ints
    labels: Ints
    lengths: list[int]

    @classmethod
    def of(cls, trees: Sequence[Tree]) -> Self:
        return cls(
            list(chain.from_iterable(tree.tokens for tree in trees)),
            np.concatenate([tree.sizes for tree in trees]),
            np.concatenate([tree.labels for tree in trees]),
            list(map(len, trees)),
        )


def root_nodes(lengths: Iterable[int]) -> list[int]:
    """The node at which each tree starts, from each tree's number of tokens."""
    return list(accumulate((2 * length - 1 for length in lengths), initial=0))[:-1]


def preorder(spans: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """Nested spans, each a start and an end, in the order of their nodes."""
    return sorted(spans, key=lambda span: (span[0], -span[1]))


def first_tokens(sizes: Ints) -> Ints:
    """Each node's first token: as many leaves come before the node as tokens before its span."""
    is_leaf = sizes == 1
    starts: Ints = is_leaf.cumsum() - is_leaf
    return starts


def node_depths(sizes: Ints) -> Ints:
    """Each node's distance from its root: the nodes before it, less those already closed."""
    starts = first_tokens(sizes)
    closed_before_token = np.bincount(starts + sizes).cumsum()
    depths: Ints = np.arange(len(sizes)) - closed_before_token[starts]
    return depths


def right_branching(length: int) -> Ints:
    """The sizes of the tree in which each token joins all that follows it."""
    sizes = np.ones(2 * length - 1, np.intp)
    sizes[::2] = np.arange(length, 0, -1)
    return sizes


def matching_nodes(sizes: Ints, starts: Ints, lengths: Ints) -> Ints:
    """The node over each span of tokens, or -1 where the span is no phrase of the trees."""
    keys = first_tokens(sizes) * (MAX_TOKENS + 1) - sizes  # pre-order sorts them
    wanted = starts * (MAX_TOKENS + 1) - lengths
    nodes = keys.searchsorted(wanted).clip(max=len(keys) - 1)
    return np.where(keys[nodes] == wanted, nodes, -1)


def children(firsts: Sequence[int], sizes: Sequence[int], node: int) -> list[int]:
    """A node's children, among nested spans in pre-order: two or none, if the tree is binary."""
    found, child, end = [], node + 1, firsts[node] + sizes[node]
    while child < len(firsts) and firsts[child] < end:
        found.append(child)
        child = bisect_left(firsts, firsts[child] + sizes[child], child)
    return found
