"""Logistic regression on the mean word vector, which needs the fewest examples of all."""

from collections.abc import Mapping, Sequence

import numpy as np
import safetensors.numpy
from sklearn.linear_model import LogisticRegression

from rootward.analyzer.batching import batches
from rootward.core.arrays import Floats
from rootward.runtime.means import MEAN_WEIGHTS, MEAN_WORDS, known_mean_terms
from rootward.text.words import Words
from rootward.training.classification.corpus import Corpus
from rootward.training.tasks.classes import ABSENT_LOGIT, ClassTask

_COST = 3.0
_CHARACTERS = 200_000  # whose vectors are held at once


class MeanTask(ClassTask):
    member = "mean"

    def __init__(self, corpus: Corpus, vectors: Mapping[str, Floats]) -> None:
        super().__init__(corpus)
        self._rows = {word: row for row, word in enumerate(vectors)}
        self._table = np.stack(list(vectors.values()))
        means, labels = (
            self._means([one.text for one in corpus.train]),
            corpus.numbers(corpus.train),
        )
        centre, spread = means.mean(axis=0), np.sqrt(means.var(axis=0).sum()) + 1e-9
        self._weights = np.zeros((means.shape[1], len(corpus.classes)), np.float32)
        self._bias = np.full(len(corpus.classes), ABSENT_LOGIT, np.float32)
        if len(seen := np.unique(labels)) > 1:
            found = LogisticRegression(C=_COST, tol=1e-3, max_iter=500).fit(
                (means - centre) / spread, labels
            )
            sides = np.array([-0.5, 0.5]) if len(seen) == 2 else 1  # two classes get one column
            self._weights[:, seen] = found.coef_.T / spread * sides
            self._bias[seen] = found.intercept_ * sides - centre @ self._weights[:, seen]

    def _means(self, texts: Sequence[str]) -> Floats:
        def means(words: Words) -> Floats:
            return np.add.reduceat(known_mean_terms(words, self._rows, self._table), words.starts)

        return np.vstack([means(Words(batch)) for batch in batches(texts, _CHARACTERS)])

    def logits(self, texts: Sequence[str]) -> Floats:
        logits: Floats = self._means(texts) @ self._weights + self._bias
        return logits

    def member_files(self) -> dict[str, bytes]:
        arrays: dict[str, Floats] = {"table": self._table @ self._weights, "bias": self._bias}
        return {
            MEAN_WORDS: "\n".join(self._rows).encode(),
            MEAN_WEIGHTS: safetensors.numpy.save(arrays),
        }
