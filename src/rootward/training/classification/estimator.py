"""`rootward classify` as a scikit-learn estimator. Needs the `classify` extra."""

import os
import tempfile
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from rootward.analyzer.batching import core_count
from rootward.analyzer.classifier import Classifier
from rootward.analyzer.columns import cells, filled
from rootward.core.arrays import Floats
from rootward.core.errors import InputError
from rootward.corpora.labelled import tidied, tidy_label
from rootward.store.folder import CARD, ModelFolder, require_vacant, write_model
from rootward.training.classification.run import train_classifier


class TextClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Takes raw texts. `vectors` is a file of word vectors; `report_` has the held-out figures."""

    def __init__(
        self, vectors: str | os.PathLike[str] | None = None, random_state: int = 1
    ) -> None:
        self.vectors, self.random_state = vectors, random_state

    def fit(self, X: Iterable[Any], y: Iterable[Any]) -> Self:
        texts, labels = list(filled(X)), list(cells(y))
        if len(texts) != len(labels):
            raise InputError(f"there are {len(texts):,} texts and {len(labels):,} labels")
        names = ["" if label is None else str(label) for label in labels]
        examples = tidied(zip(texts, names, strict=True))
        with tempfile.TemporaryDirectory() as scratch, torch.random.fork_rng(devices=[]):
            vectors = Path(self.vectors) if self.vectors else None
            scorecard = train_classifier(examples, Path(scratch), vectors, self.random_state)
            self._folder, self._card = ModelFolder(Path(scratch)), Path(scratch, CARD).read_bytes()
        self.__dict__.pop("_classifier", None)
        given = dict(zip(map(tidy_label, names), labels, strict=True))
        classes = np.array(
            [name if isinstance(given[name], str) else given[name] for name in scorecard.classes]
        )
        self._order = classes.argsort()
        self.classes_, self.report_ = classes[self._order], "\n".join(scorecard.lines())
        return self

    def predict_proba(self, X: Iterable[Any]) -> Floats:
        check_is_fitted(self)
        return self._classifier.probabilities(X)[:, self._order]

    def predict(self, X: Iterable[Any]) -> Any:
        likeliest = self.predict_proba(X).argmax(axis=1)
        return self.classes_[likeliest]

    def save(self, path: str | os.PathLike[str]) -> None:
        """A folder for `rootward.load_classifier`, which needs only the base install."""
        check_is_fitted(self)
        require_vacant(Path(path))
        manifest = self._folder.manifest
        files = {name: self._folder[name] for name in manifest.files}
        write_model(Path(path), manifest.parts, files, {CARD: self._card})

    @cached_property
    def _classifier(self) -> Classifier:
        return Classifier(self._folder, core_count())

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in super().__getstate__().items() if key != "_classifier"}

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags
