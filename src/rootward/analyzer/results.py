"""A batch's probabilities, as scores or as Documents."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from rootward.analyzer.columns import Missing
from rootward.core.arrays import Floats, Ints
from rootward.core.document import Document
from rootward.core.nodes import node_table
from rootward.core.segments import Segments
from rootward.core.sentiment import LABELS, pool_sentences, score_of


class Trees(NamedTuple):
    """Sentences with their trees laid end to end."""

    sizes: Ints  # [nodes]
    nodes: Floats  # [nodes, classes]
    roots: Floats  # [sentences, classes]


_NO_TREES = Trees(np.zeros(0, np.intp), *np.zeros((2, 0, len(LABELS)), np.float32))


class Results:
    """Some texts, with the trees of all their sentences."""

    def __init__(self, texts: list[Segments], batches: Iterable[Trees]) -> None:
        trees, *more = list(batches) or [_NO_TREES]
        if more:
            trees = Trees(*map(np.concatenate, zip(trees, *more, strict=True)))
        self._texts, self._trees = texts, trees
        self._pooled = pool_sentences(trees.roots, [len(text.bounds) - 1 for text in texts])

    def scores(self) -> Floats:
        scores: Floats = score_of(self._pooled.T)
        scores[[type(text.text) is Missing for text in self._texts]] = np.nan
        return scores

    def documents(self) -> Iterator[Document]:
        lengths = [last - first for text in self._texts for first, last in pairwise(text.bounds)]
        tabulate = partial(node_table, self._trees.sizes, self._trees.nodes, lengths)
        if len(self._texts) == 1:  # it shares the cost with no other, so only if it is asked
            yield Document(self._texts[0], self._pooled[0].tolist(), tabulate)
            return
        table, end = tabulate(), 0
        for text, probabilities in zip(self._texts, self._pooled.tolist(), strict=True):
            start, end = end, end + 2 * len(text.tokens) - (len(text.bounds) - 1)
            # A copy, so that one Document does not keep its whole batch in memory.
            yield Document(text, probabilities, table[start:end].copy())
