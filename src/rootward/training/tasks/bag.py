"""Linear classifiers of bags of n-grams, which scikit-learn solves in one go."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
import safetensors.numpy
from scipy.sparse import csr_array
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC

from rootward.core.arrays import Bools, Floats
from rootward.runtime.bags import BAG_FILE, Bags, Features
from rootward.text.words import Words
from rootward.training.classification.corpus import Corpus
from rootward.training.settings import BagMethod, BagSettings
from rootward.training.tasks.classes import ABSENT_LOGIT, ClassTask

_WORD_WEIGHT = 1.5  # a word n-gram's, beside one of the far more numerous letter n-grams


class BagTask(ClassTask):
    """`shares` weighs the methods' logits. All read the same features, so a blend is one matrix."""

    member = "bag"

    def __init__(
        self, settings: BagSettings, corpus: Corpus, shares: Mapping[BagMethod, float] | None = None
    ) -> None:
        super().__init__(corpus)
        self._settings, examples = settings, corpus.phrases or corpus.train
        self.shares = shares or {settings.method: 1.0}
        bags = self._bags([one.text for one in examples])
        buckets, holders = np.unique(bags.buckets, return_counts=True)
        rarities = 1 + np.log((1 + len(examples)) / np.append(1, 1 + holders), dtype=np.float32)
        rarities[1:][buckets % 2 == 0] *= _WORD_WEIGHT
        self._features = Features(buckets, rarities if settings.tf_idf else None)
        self._examples, self._labels = self._matrix(bags), corpus.numbers(examples)
        self._solved = cache(self._solve)

    def _bags(self, texts: Sequence[str]) -> Bags:
        return Bags.of(Words(texts), self._settings.word_order, self._settings.letter_order)

    def _matrix(self, bags: Bags) -> Any:
        rows, values = self._features(bags)
        return csr_array(
            (values, (bags.owners.astype(np.int32), rows)),
            (bags.owners[-1] + 1, 1 + len(self._features.buckets)),
        )

    def _solve(self, method: BagMethod) -> Floats:
        """[1 + features, classes]: the bias, then the weights."""
        weights = np.zeros((1 + self._examples.shape[1], len(self.corpus.classes)), np.float32)
        weights[0], seen = ABSENT_LOGIT, np.unique(self._labels)
        if len(seen) == 1:
            weights[0, seen] = 0
        elif method == "nb":
            found = MultinomialNB(alpha=self._settings.smoothing).fit(self._examples, self._labels)
            weights[:, seen] = np.vstack([found.class_log_prior_, found.feature_log_prob_.T])
            weights[1:, seen] -= weights[1:, seen].mean(axis=1, keepdims=True)
        else:
            weights[:, seen] = np.column_stack(list(self._margins(method, seen.tolist())))
        weights[1] = 0
        return weights

    def _margins(self, method: BagMethod, classes: list[int]) -> Iterator[Floats]:
        """Each class against the rest."""
        for label in classes[: 1 if len(classes) == 2 else None]:
            is_member = self._labels == label
            scales = self._leanings(is_member) if method == "nb-svm" else np.float32(1)
            machine = LinearSVC(C=self._settings.cost, dual=True, tol=0.02, random_state=0)
            machine.fit((self._examples * scales).tocsr(), is_member)
            yield (margin := np.append(machine.intercept_, machine.coef_[0] * scales))
        if len(classes) == 2:
            yield -margin

    def _leanings(self, is_member: Bools) -> Floats:
        """How much likelier each n-gram is in the class (Wang and Manning 2012)."""
        inside, outside = (1 + side @ self._examples.sign() for side in (is_member, ~is_member))
        leanings: Floats = np.log(inside / inside.sum() / outside * outside.sum())
        return leanings

    def _weights(self) -> Floats:
        weights: Floats = np.sum([s * self._solved(m) for m, s in self.shares.items()], axis=0)
        return weights

    def logits(self, texts: Sequence[str]) -> Floats:
        weights = self._weights()
        logits: Floats = weights[0] + self._matrix(self._bags(texts)) @ weights[1:]
        return logits

    def member_files(self) -> dict[str, bytes]:
        weights = self._weights()
        arrays = {
            "buckets": self._features.buckets.astype(np.int32),
            "bias": weights[0],
            "weights": weights[1:],
        }
        rarities = {} if self._features.rarities is None else {"rarities": self._features.rarities}
        return {BAG_FILE: safetensors.numpy.save(arrays | rarities)}
