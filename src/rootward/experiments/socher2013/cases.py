"""The phrases of a treebank that test contrast and negation, and how a model does on them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from rootward.core.arrays import Floats, Ints
from rootward.core.sentiment import NEUTRAL
from rootward.core.tree import Tree, first_tokens, root_nodes

_NEGATORS = {"not", "n't", "never", "no"}


class Case(NamedTuple):
    """Nodes among trees laid end to end, and the gold sides (−1, 0 or 1) that they should have."""

    nodes: tuple[int, ...]
    sides: tuple[int, ...]


def contrasts(trees: Sequence[Tree]) -> Iterator[Case]:
    """X, Y, and the lowest node over "but" and Y, in the first "X but Y" of each sentence.

    X and Y are the longest phrases that touch "but", or the comma before it, and differ in side.
    """
    for root, tree in zip(root_nodes(map(len, trees)), trees, strict=True):
        starts, sides = first_tokens(tree.sizes), _sides(tree.labels)
        ends = starts + tree.sizes
        for at in (at for at in range(2, len(tree) - 1) if tree.tokens[at] == "but"):
            x = int((ends == at - (tree.tokens[at - 1] == ",")).argmax())
            y = int((starts == at + 1).argmax())
            over = int(((starts <= at) & (ends >= ends[y])).nonzero()[0][-1])
            if sides[x] != sides[y]:
                yield Case((root + x, root + y, root + over), tuple(sides[[x, y, y]]))
                break


def negations(trees: Sequence[Tree]) -> Iterator[Case]:
    """A phrase that is not neutral, and its parent, which adds "not", "is n't" or the like."""
    for root, tree in zip(root_nodes(map(len, trees)), trees, strict=True):
        starts, sides = first_tokens(tree.sizes), _sides(tree.labels)
        for parent in (tree.sizes > 1).nonzero()[0].tolist():
            left = tree.sizes[parent + 1]
            right = parent + 2 * left
            if left <= 2 and sides[right] and tree.tokens[starts[right] - 1].lower() in _NEGATORS:
                yield Case((root + right, root + parent), tuple(sides[[right, parent]]))


def share_right(cases: Sequence[Case], probabilities: Floats) -> float | None:
    """The cases in which every node has its side, in percent."""
    found = _sides(probabilities.argmax(axis=1))
    return _mean([100 * (tuple(found[list(case.nodes)]) == case.sides) for case in cases])


def negation_figures(cases: Sequence[Case], probabilities: Floats) -> list[float | None]:
    """Accuracy on negated positives and on negated negatives; then the change in P(positive)."""
    negative = probabilities[:, :NEUTRAL].sum(axis=1)
    positive = probabilities[:, NEUTRAL + 1 :].sum(axis=1)
    praise, blame = negation_sets(cases)
    return [
        share_right([Case(case.nodes[1:], (-1,)) for case in praise], probabilities),
        _mean([100 * (negative[after] < negative[before]) for (before, after), _ in blame]),
        *(
            _mean([100 * (positive[after] - positive[before]) for (before, after), _ in chosen])
            for chosen in (praise, blame)
        ),
    ]


def negation_sets(cases: Sequence[Case]) -> tuple[list[Case], list[Case]]:
    """Positive phrases that turn negative; negative ones that stop being so."""
    praise = [case for case in cases if case.sides == (1, -1)]
    return praise, [case for case in cases if case.sides[0] == -1 and case.sides[1] >= 0]


def _sides(labels: Ints) -> Ints:
    sides: Ints = np.sign(labels - NEUTRAL)
    return sides


def _mean(values: Sequence[float]) -> float | None:
    return float(np.mean(values)) if values else None
