"""What the parser's and the sentiment model's tasks share: a treebank, and word vectors."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from rootward.corpora.locations import locate
from rootward.corpora.treebanks import read_trees
from rootward.corpora.vectors import read_vectors
from rootward.models.words import WordVectors, projection
from rootward.text.spelling import UNKNOWN, normalize
from rootward.training.lessons import Lesson
from rootward.training.recipe import ParserRecipe, SentimentRecipe, Words
from rootward.training.tasks.base import Task

if TYPE_CHECKING:
    from rootward.training.distillation.curriculum import Curriculum


class TreeTask(Task[Lesson]):
    ignore_labels: ClassVar[bool] = False

    def __init__(self, recipe: ParserRecipe | SentimentRecipe, teacher: Path | None) -> None:
        super().__init__()
        data = recipe.data
        self.sources = {role: locate(getattr(data, role)) for role in ("train", "dev", "vectors")}
        train, self.dev = (
            read_trees(self.sources[role], ignore_labels=self.ignore_labels)
            for role in ("train", "dev")
        )
        self.treebank = list(map(Lesson.of, train))
        self.curriculum: Curriculum | None = None
        if teacher:
            from rootward.training.distillation import curriculum

            self.curriculum = curriculum.Curriculum(teacher, recipe, self.treebank)
            self.sources |= self.curriculum.sources
        self.words = self._word_vectors(recipe.words)

    def _word_vectors(self, settings: Words) -> WordVectors:
        if self.curriculum:
            vocabulary = self.curriculum.vocabulary
            counts, start, ties = vocabulary.counts, vocabulary.start, vocabulary.ties
            learnable = [word for word in start if counts[word] > 1]
        else:
            counts = Counter(normalize(token) for one in self.treebank for token in one.tokens)
            start, ties = read_vectors(self.sources["vectors"], settings.vocabulary, counts), {}
            # A word with no vector and one example is better served by its pieces.
            learnable = [word for word, count in counts.items() if word in start or count > 1]
        tuned = learnable if settings.tuned else []
        words = list(dict.fromkeys([*tuned, *start, UNKNOWN]))
        blank = np.zeros_like(next(iter(start.values())))
        table = np.stack([start.get(word, blank) for word in words])
        project = projection(len(blank), settings.hidden_width, settings.width, settings.dropout)
        return WordVectors(words, table, len(tuned), project, settings.offset_dropout, ties)
