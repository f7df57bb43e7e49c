"""The treebank's phrases by length: their labels, each model's accuracy, and its extremes."""

from collections.abc import Mapping, Sequence

import numpy as np

from rootward.core.arrays import Floats
from rootward.core.sentiment import LABELS, score_of
from rootward.core.tree import Joined, Tree, first_tokens
from rootward.experiments.page import Page, quoted

_LONGEST = 30  # longer phrases are too few to count by length
_SHOWN_LENGTHS = 1, 2, 3, 5, 8
_COLOURS = "#b2182b", "#ef8a62", "#dddddd", "#67a9cf", "#2166ac"


def label_shares(page: Page, trees: Sequence[Tree]) -> None:
    gold = Joined.of(trees)
    counts = np.zeros((len(LABELS), _LONGEST + 1))
    np.add.at(counts, (gold.labels, gold.sizes.clip(max=_LONGEST)), 1)
    with page.figure("labels", "Each label's share by phrase length") as (axes,):
        shares = 100 * counts[:, 1:] / counts[:, 1:].sum(axis=0).clip(min=1)
        axes.stackplot(range(1, _LONGEST + 1), shares, labels=LABELS, colors=_COLOURS)
        axes.set(xlabel="tokens", ylabel="% of training phrases", xlim=(1, _LONGEST), ylim=(0, 100))
        axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False, reverse=True)


def accuracy_by_length(page: Page, trees: Sequence[Tree], models: Mapping[str, Floats]) -> None:
    gold = Joined.of(trees)
    lengths = gold.sizes.clip(max=_LONGEST) - 1
    counts = np.bincount(lengths)
    seen = counts.nonzero()[0]
    with page.figure("lengths", "Accuracy by phrase length", panels=2) as (plain, cumulative):
        for name, probabilities in models.items():
            right = 100 * np.bincount(lengths, probabilities.argmax(axis=1) == gold.labels)
            plain.plot(seen + 1, right[seen] / counts[seen], label=name)
            cumulative.plot(seen + 1, (right.cumsum() / counts.cumsum())[seen])
        plain.set(xlabel="tokens", ylabel="five-class accuracy, %")
        cumulative.set(xlabel="at most this many tokens")


def extremes(page: Page, trees: Sequence[Tree], models: Mapping[str, Floats]) -> None:
    gold = Joined.of(trees)
    starts = first_tokens(gold.sizes)
    by_length = {length: (gold.sizes == length).nonzero()[0] for length in _SHOWN_LENGTHS}

    def ends(probabilities: Floats, length: int) -> list[str]:
        nodes = by_length[length]
        ranked = starts[nodes[score_of(probabilities[nodes].T).argsort(kind="stable")]]
        return [quoted(" ".join(gold.tokens[at : at + length])) for at in ranked[[-1, 0]]]

    page.table(
        ["Tokens", "Model", "Most positive", "Most negative"],
        (
            [length, name, *ends(probabilities, length)]
            for length, nodes in by_length.items()
            for name, probabilities in models.items()
            if len(nodes)
        ),
    )
