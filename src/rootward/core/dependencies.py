"""Dependency trees as binary trees, so that one engine runs both kinds.

A head takes in its dependents one at a time. The last of those steps is the word's *whole*
subtree, which is a phrase; the steps before it are partial.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from rootward.core.arrays import Bools, Ints
from rootward.core.tree import preorder

ROOT = -1  # the head of a word that has none
ROLE_COUNT = 64  # ways in which a word may stand to its head


class Shape(NamedTuple):
    """The sizes of trees laid end to end.

    Dependency trees also tell which nodes are whole and, for a cell that asks, each token's role.
    """

    sizes: Ints
    whole: Bools | None = None
    roles: Ints | None = None

    @classmethod
    def join(cls, shapes: Sequence["Shape"]) -> "Shape":
        fields: Iterable[Any] = zip(*shapes, strict=True)
        return cls(*(np.concatenate(parts) for parts in fields if parts[0] is not None))


def binarize(heads: Sequence[int]) -> Shape:
    """The tree of words with the given heads, counted from 0.

    A phrase has no gaps, so a word whose arc crosses another joins its neighbour instead. Further
    roots depend on the first.
    """
    root = heads.index(ROOT)
    heads = [root if head == ROOT and word != root else head for word, head in enumerate(heads)]
    last_dependent = {head: word for word, head in enumerate(heads)}
    spans: dict[tuple[int, int], bool] = {}
    stack: list[tuple[int, int]] = []  # the first token and the head of each open phrase
    for token in range(len(heads)):
        stack.append((token, token))
        spans[token, token + 1] = False
        while len(stack) > 1:
            (start, left), (middle, right) = stack[-2:]
            is_complete = last_dependent.get(right, 0) <= token and ROOT < heads[right] < middle
            if middle <= heads[left] <= token or right == root:
                spans[start, middle], head = True, right
            elif is_complete or token == len(heads) - 1:
                spans[middle, token + 1], head = True, left
            else:
                break
            stack[-2:] = [(start, head)]
            spans[start, token + 1] = False
    spans[0, len(heads)] = True
    nodes = preorder(spans)
    sizes = np.array([end - start for start, end in nodes])
    return Shape(sizes, np.array([spans[span] for span in nodes]))
