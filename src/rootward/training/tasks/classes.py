"""What the tasks that give a whole text one class share."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from rootward.analyzer.classifier import Blend
from rootward.core.arrays import Floats
from rootward.corpora.labelled import Labelled
from rootward.training.classification.corpus import Corpus
from rootward.training.tasks.base import Task

ABSENT_LOGIT = -5.0  # of a class that the training rows lack


class ClassTask(Task[Labelled]):
    member: ClassVar[str]  # its name in a blend

    def __init__(self, corpus: Corpus) -> None:
        super().__init__()
        self.corpus, self.examples, self.sources = corpus, corpus.train, dict(corpus.sources)

    @abstractmethod
    def logits(self, texts: Sequence[str]) -> Floats:
        """[texts, classes]"""

    @abstractmethod
    def member_files(self) -> dict[str, bytes]:
        """Its part of a classifier's folder."""

    def files(self) -> dict[str, bytes]:
        return self.member_files() | Blend(self.corpus.classes, {self.member: 1}).files()

    def measure(self) -> dict[str, float]:
        if not (dev := self.corpus.dev):
            return {}
        guesses = self.logits([one.text for one in dev]).argmax(axis=1)
        return {"accuracy": 100 * float((guesses == self.corpus.numbers(dev)).mean())}
