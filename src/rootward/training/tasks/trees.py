"""What the parser's and the sentiment model's tasks share: a treebank, and word vectors."""

from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from rootward.corpora.locations import locate
from rootward.corpora.treebanks import read_trees
from rootward.training.lessons import Lesson
from rootward.training.settings import ParserRecipe, SentimentRecipe
from rootward.training.tasks.base import Task
from rootward.training.vocabularies import word_vectors, words_of

if TYPE_CHECKING:
    from rootward.training.distillation.curriculum import Curriculum


class TreeTask(Task[Lesson]):
    ignore_labels: ClassVar[bool] = False

    def __init__(self, recipe: ParserRecipe | SentimentRecipe, teacher: Path | None) -> None:
        super().__init__()
        data, self.pieces = recipe.data, recipe.words.pieces
        roles = ["train", "dev"] if recipe.words.random else ["train", "dev", "vectors"]
        self.sources = {role: locate(getattr(data, role)) for role in roles}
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
            found = self.curriculum.vocabulary
            learnable = [word for word in found.start if found.counts[word] > 1]
            self.words = word_vectors(found.start, learnable, recipe.words, found.ties)
        else:
            sentences = (tree.tokens for tree in train)
            self.words = words_of(sentences, self.sources.get("vectors"), recipe.words)
