"""The results at the nodes of trees, as columns: worked out for a whole batch at once."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rootward.core.arrays import Floats, Ints
from rootward.core.sentiment import LABELS, POLARITIES, class_of, score_of
from rootward.core.tree import UNLABELLED, first_tokens

NodeTable: TypeAlias = NDArray[np.void]

_NODE = np.dtype(
    [("first", "i4"), ("size", "i4"), ("class", "i4"), ("chances", "f4", 5), ("score", "f8")]
)


def node_table(sizes: Ints, probabilities: Floats, lengths: Sequence[int]) -> NodeTable:
    """A row for each node of trees of these lengths. One with NaN is no phrase, and unlabelled."""
    table, by_class = np.empty(len(sizes), _NODE), probabilities.T.astype(np.float64, order="C")
    counts = np.array(lengths, np.intp)
    table["first"] = first_tokens(sizes) - (counts.cumsum() - counts).repeat(2 * counts - 1)
    table["size"], table["chances"], table["score"] = sizes, probabilities, score_of(by_class)
    table["class"] = np.where(by_class[0] >= 0, class_of(by_class), UNLABELLED)
    return table


class Nodes:
    """The phrases of one sentence, as lists. See `Segments` for `offsets`."""

    __slots__ = "chances", "classes", "firsts", "offsets", "scores", "sizes", "source", "words"

    def __init__(
        self, source: str, words: list[str], offsets: Sequence[int], table: NodeTable
    ) -> None:
        self.source, self.words, self.offsets = source, words, offsets
        self.classes: list[int] = table["class"].tolist()
        if UNLABELLED in self.classes:
            table = table[table["class"] != UNLABELLED]
            self.classes = table["class"].tolist()
        self.firsts: list[int] = table["first"].tolist()
        self.sizes: list[int] = table["size"].tolist()
        self.scores: list[float] = table["score"].tolist()
        self.chances: Floats = table["chances"]

    def spans(self) -> tuple[list[int], list[int], Iterator[str]]:
        """Each phrase's start, end and text. A deep tree's texts are too many to hold at once."""
        offsets, spans = list(self.offsets), zip(self.firsts, self.sizes, strict=True)
        starts = [offsets[2 * first] for first in self.firsts]
        ends = [offsets[2 * (first + size) - 1] for first, size in spans]
        return starts, ends, (self.source[a:b] for a, b in zip(starts, ends, strict=True))

    def verdicts(self) -> tuple[list[float], list[Any], list[Any]]:
        """Each phrase's score, label and polarity."""
        labels = [LABELS[number] for number in self.classes]
        return self.scores, labels, [POLARITIES[number] for number in self.classes]
