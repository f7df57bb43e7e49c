"""The sentences that a student learns from, as its teacher labels them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, pairwise
from pathlib import Path
from random import Random

import numpy as np

from rootward.core.sentiment import POLARITIES
from rootward.corpora.locations import locate
from rootward.runtime.networks import ParseSentences
from rootward.store.folder import MANIFEST
from rootward.training.distillation.grammar import generate
from rootward.training.distillation.rated import read_rated
from rootward.training.distillation.sampling import LONGEST, at_random, closest
from rootward.training.distillation.teachers import Teacher
from rootward.training.distillation.vocabulary import Vocabulary
from rootward.training.lessons import Lesson, reparsed
from rootward.training.settings import ParserRecipe, SentimentRecipe

_SWAP_SHARE = 0.4  # of the longer words
_SURE, _SHORT = 0.9, 10  # the corpus sentences that the grammar builds on


class Curriculum:
    def __init__(
        self, teacher: Path, recipe: ParserRecipe | SentimentRecipe, treebank: Sequence[Lesson]
    ) -> None:
        self._teacher, self._recipe, self._treebank = Teacher(teacher), recipe, treebank
        names = chain(recipe.data.unlabelled, recipe.data.closest, recipe.data.rated)
        self._files = {name: locate(name) for name in names}
        self.sources = {path.name: path for path in self._files.values()}
        self.sources["teacher"] = teacher / MANIFEST

    @cached_property
    def lessons(self) -> list[Lesson]:
        """All that the teacher labels, on its own trees."""
        data = self._recipe.data
        swaps = self._teacher.label(list(self._swaps(data.swapped)))
        return [*self._corpus, *swaps, *self._corrected(generate(data.generated, 0, self._plain))]

    @cached_property
    def vocabulary(self) -> Vocabulary:
        source, commonest = locate(self._recipe.data.vectors), self._recipe.words.vocabulary
        return Vocabulary(self._teacher, source, commonest, self._treebank, self.lessons)

    def for_sentiment(self, parse: ParseSentences, drills: int) -> list[Lesson]:
        """Lessons on the student's own trees. Drills have only the grammar's polarity."""
        sentences = chain(self._treebank, self.lessons, generate(drills, 1, self._plain))
        parsed = map(self.vocabulary.with_word_targets, reparsed(sentences, parse))
        return [*self._treebank, *parsed, *self.vocabulary.word_lessons()]

    @cached_property
    def _corpus(self) -> list[Lesson]:
        data = self._recipe.data
        lessons = self._corrected(chain(*(read_rated(self._files[name]) for name in data.rated)))
        for name, count in data.unlabelled.items():
            lessons += self._teacher.label(at_random(self._files[name], count))
        for name, count in data.closest.items():
            treebank = (lesson.tokens for lesson in self._treebank)
            lessons += self._teacher.label(closest(self._files[name], count, treebank))
        return lessons

    @cached_property
    def _plain(self) -> dict[str, list[str]]:
        """Short sentences of the corpus whose polarity is clear."""
        found, sides = defaultdict[str, list[str]](list), np.array(POLARITIES)
        for lesson in self._corpus:
            root = lesson.targets[0]
            side = POLARITIES[root.argmax()]
            if 2 < len(lesson) <= _SHORT and root[sides == side].sum() > _SURE:
                found[side].append(" ".join(lesson.tokens))
        return found

    def _corrected(self, rated: Iterable[Lesson]) -> list[Lesson]:
        """The teacher's labels, with each root bent to the answer that is known."""
        rated = [lesson for lesson in rated if len(lesson) <= LONGEST]
        lessons = list(self._teacher.label([lesson.tokens for lesson in rated]))
        for lesson, gold in zip(lessons, rated, strict=True):
            if (both := (lesson.targets[0] + np.float32(0.01)) * gold.targets[0]).any():
                lesson.targets[0] = both / both.sum()
        return lessons

    def _swaps(self, count: int) -> Iterator[list[str]]:
        """Treebank sentences in which some words give way to others that follow the same word."""
        draw, followers = Random(0), defaultdict[str, list[str]](list)
        for lesson in self._treebank:
            for before, token in pairwise(["", *lesson.tokens]):
                followers[before] += [token] * (len(token) > 3)
        for lesson in draw.choices(self._treebank, k=count):
            yield [
                draw.choice(followers[before])
                if len(token) > 3 and draw.random() < _SWAP_SHARE
                else token
                for before, token in pairwise(["", *lesson.tokens])
            ]
