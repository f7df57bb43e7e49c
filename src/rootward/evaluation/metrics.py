"""Accuracy, calibration, correlation and F1, in percent."""

from collections.abc import Callable, Set
from typing import Any, TypeAlias

import numpy as np

from rootward.core.arrays import Floats, Ints
from rootward.core.sentiment import NEUTRAL, class_of
from rootward.core.tree import UNLABELLED, Joined, first_tokens, root_nodes

Decide: TypeAlias = Callable[[Floats], Any]  # from [classes, nodes] probabilities to classes


def likeliest(probabilities: Floats) -> Any:
    """The papers' way to decide."""
    return probabilities.argmax(axis=0)


def accuracies(
    name: str, probabilities: Floats, labels: Ints, decide: Decide = class_of
) -> dict[str, float]:
    """Five-class and binary accuracy over the labelled nodes; a figure with no nodes is left out.

    Five-class judges, by default, the label that users see. Binary skips nodes whose gold label is
    neutral, and compares P(3) + P(4) with P(0) + P(1).
    """
    probabilities, labels = probabilities[labels != UNLABELLED], labels[labels != UNLABELLED]
    guesses = decide(probabilities.T.astype(np.float64))
    positive = probabilities[:, NEUTRAL + 1 :].sum(axis=1) > probabilities[:, :NEUTRAL].sum(axis=1)
    hits = {
        f"{name}_five_class": guesses == labels,
        f"{name}_binary": (positive == (labels > NEUTRAL))[labels != NEUTRAL],
    }
    return {key: 100 * float(right.mean()) for key, right in hits.items() if len(right)}


def tree_accuracies(nodes: Floats, gold: Joined, decide: Decide = class_of) -> dict[str, float]:
    """Accuracy at the roots and on all nodes, from the probabilities of the gold trees' nodes."""
    roots = root_nodes(gold.lengths)
    at_roots = accuracies("root", nodes[roots], gold.labels[roots], decide)
    return at_roots | accuracies("all_nodes", nodes, gold.labels, decide)


def target_accuracies(probabilities: Floats, targets: Floats) -> dict[str, float]:
    """Accuracy against targets that may be a class, lie between two, or allow several.

    With no neutral target, polarity is binary. Five-class needs a target of one class.
    """
    guesses = class_of(probabilities.T.astype(np.float64))
    sides = np.sign(np.arange(targets.shape[1]) - NEUTRAL)
    wanted = np.sign(targets.argmax(axis=1) - NEUTRAL)
    found = sides[guesses] if (wanted == 0).any() else np.sign(probabilities @ sides)
    figures = {"polarity": 100 * float((found == wanted).mean())}
    if (targets.sum(axis=1) < 1.5).all():
        figures["five_class"] = 100 * float((guesses == targets.argmax(axis=1)).mean())
    return figures


def calibration_error(probabilities: Floats, labels: Ints, bins: int = 10) -> float:
    """The mean gap between the likeliest class's probability and how often that class is right."""
    probabilities, labels = probabilities[labels != UNLABELLED], labels[labels != UNLABELLED]
    confidence, is_right = probabilities.max(axis=1), probabilities.argmax(axis=1) == labels
    gaps = np.bincount((confidence * bins).astype(int).clip(max=bins - 1), confidence - is_right)
    return 100 * float(np.abs(gaps).sum()) / len(labels)


def correlations(found: Floats, gold: Floats) -> dict[str, float]:
    """Pearson's r and Spearman's ρ; 0 where either side is constant."""

    def ranks(values: Floats) -> Floats:
        _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
        means: Floats = (counts.cumsum() - counts / 2)[places]
        return means

    def pearson(a: Floats, b: Floats) -> float:
        return 100 * float(np.corrcoef(a, b)[0, 1]) if np.ptp(a) and np.ptp(b) else 0.0

    return {"pearson": pearson(found, gold), "spearman": pearson(ranks(found), ranks(gold))}


def f1(found: Set[tuple[int, int]], gold: Set[tuple[int, int]]) -> float:
    return 200 * len(found & gold) / (len(found) + len(gold)) if found or gold else 100.0


def bracket_f1(found: Ints, gold: Ints) -> float:
    """Unlabelled F1 over the spans of two tokens or more, roots included, from node sizes."""
    return f1(_brackets(found), _brackets(gold))


def _brackets(sizes: Ints) -> set[tuple[int, int]]:
    is_branch = sizes > 1
    return set(zip(first_tokens(sizes)[is_branch].tolist(), sizes[is_branch].tolist(), strict=True))
