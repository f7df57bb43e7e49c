"""What the tasks that give a whole text one class share."""

from abc import abstractmethod
from collections.abc import Sequence

from torch import Tensor

from rootward.core.arrays import Floats
from rootward.corpora.labelled import Labelled
from rootward.training.classification.corpus import Corpus
from rootward.training.tasks.base import Task

ABSENT_LOGIT = -5.0  # of a class that the training rows lack


class ClassTask(Task[Labelled]):
    def __init__(self, corpus: Corpus) -> None:
        super().__init__()
        self.corpus, self.examples, self.sources = corpus, corpus.train, dict(corpus.sources)

    @abstractmethod
    def logits(self, texts: Sequence[str]) -> Floats:
        """[texts, classes]"""

    def loss(self, batch: Sequence[Labelled]) -> Tensor:
        raise TypeError("a library solves this task: it has no parameters for the loop to move")

    def measure(self) -> dict[str, float]:
        if not (dev := self.corpus.dev):
            return {}
        guesses = self.logits([one.text for one in dev]).argmax(axis=1)
        return {"accuracy": 100 * float((guesses == self.corpus.numbers(dev)).mean())}
