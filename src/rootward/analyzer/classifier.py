"""The Classifier: a user's own classes, for text in any language."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec
import numpy as np

from rootward.analyzer.batching import batches, on_threads, thread_count
from rootward.analyzer.columns import filled
from rootward.core.arrays import Floats
from rootward.core.errors import ModelError
from rootward.runtime.bags import BagClassifier
from rootward.runtime.crnn import CRNNClassifier
from rootward.runtime.means import MeanClassifier
from rootward.store.folder import ModelFolder
from rootward.text.words import Words

T = TypeVar("T")

BLEND_FILE = "classes.json"
_MEMBERS: dict[str, type[BagClassifier | CRNNClassifier | MeanClassifier]] = {
    "bag": BagClassifier,
    "c-rnn": CRNNClassifier,
    "mean": MeanClassifier,
}
_BATCH_CHARACTERS = 40_000
_KEY_WORDS = 5


class Blend(msgspec.Struct):
    """The classes, and the weight of each network's logits."""

    classes: list[str]
    shares: dict[str, float]

    def files(self) -> dict[str, bytes]:
        return {BLEND_FILE: msgspec.json.encode(self)}


class Prediction(NamedTuple):
    """A missing or empty text has no `label`. `words` drove the answer, the strongest first."""

    label: str | None
    confidence: float | None
    words: tuple[str, ...] = ()


class Classifier:
    """A loaded classifier. It takes a list, or a pandas, Polars or Arrow column."""

    def __init__(self, folder: ModelFolder, threads: int) -> None:
        if BLEND_FILE not in folder.manifest.files:
            raise ModelError(
                f"{folder.path} is no classifier: make one with rootward classify train"
            )
        blend = msgspec.json.decode(folder[BLEND_FILE], type=Blend)
        self.classes, self.threads = blend.classes, threads
        self._members = [(_MEMBERS[name](folder), share) for name, share in blend.shares.items()]

    def probabilities(self, texts: Iterable[Any]) -> Floats:
        """[texts, classes], in the order of `classes`."""
        parts = self._by_batch(lambda batch: self._probabilities(Words(batch)), texts)
        return np.vstack([np.zeros((0, len(self.classes))), *parts])

    def predict(self, texts: Iterable[Any], *, explain: bool = False) -> list[Prediction]:
        """One for each text; with `explain`, each has its `words`."""

        def predictions(batch: list[str]) -> list[Prediction]:
            found = self._probabilities(words := Words(batch))
            labels = [self.classes[number] for number in found.argmax(axis=1).tolist()]
            reasons = self._key_words(words, found) if explain else [()] * len(batch)
            every = map(Prediction, labels, found.max(axis=1).tolist(), reasons)
            return [
                one if text.strip() else Prediction(None, None)
                for one, text in zip(every, batch, strict=True)
            ]

        return [one for part in self._by_batch(predictions, texts) for one in part]

    def _by_batch(self, work: Callable[[list[str]], T], texts: Iterable[Any]) -> Iterator[T]:
        return on_threads(work, batches(filled(texts), _BATCH_CHARACTERS, overhead=4), self.threads)

    def _probabilities(self, words: Words) -> Floats:
        logits = np.sum([share * member.logits(words) for member, share in self._members], axis=0)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        probabilities: Floats = odds / odds.sum(axis=1, keepdims=True)
        return probabilities

    def _key_words(self, words: Words, probabilities: Floats) -> Iterator[tuple[str, ...]]:
        """Those that favour the answer over the other classes by a third of the most, or more."""
        evidence = np.sum(
            [share * member.evidence(words) for member, share in self._members], axis=0
        )
        answers = probabilities.argmax(axis=1)[words.owners]
        pulls = evidence[np.arange(len(answers)), answers] - evidence.mean(axis=1)
        strong = (
            pulls > np.maximum.reduceat(pulls, words.starts).clip(min=0)[words.owners] / 3
        ).nonzero()[0]
        strong = strong[np.lexsort((-pulls[strong], words.owners[strong]))]
        for ids in np.split(
            words.ids[strong], words.owners[strong].searchsorted(range(1, len(words.starts)))
        ):
            yield tuple(dict.fromkeys(words.distinct[at] for at in ids.tolist()))[:_KEY_WORDS]


def load_classifier(path: str | os.PathLike[str], threads: int | None = None) -> Classifier:
    """The folder that ``rootward classify train`` wrote, on all cores unless told."""
    return Classifier(ModelFolder(Path(path)), thread_count(threads))
