"""A student's words: where each starts, what it means alone, and which are tied together."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np
from sklearn.decomposition import PCA

from rootward.core.arrays import Floats
from rootward.core.sentiment import NEUTRAL, score_of
from rootward.corpora.vectors import read_vectors
from rootward.text.spelling import normalize, stand_ins
from rootward.training.distillation import people
from rootward.training.distillation.teachers import Teacher
from rootward.training.lessons import CLASS_TARGETS, Lesson

_LEAST_COUNT = 3  # for a word with no pretrained vector to get a row
_NEW_WORD = re.compile(r"(?!.*(.)\1\1)[a-z][a-z'-]*|\d+/\d+|\W")
_PICTURES = map(chr, chain(range(0x2600, 0x27C0), range(0x1F300, 0x1F700), range(0x1F900, 0x1FB00)))
_EMOJI = [picture for picture in _PICTURES if unicodedata.category(picture) == "So"]
_STATE_WIDTH = 128  # of the teacher's state for a word, once reduced
_WORDS_A_LESSON = 16


class Vocabulary:
    def __init__(
        self,
        teacher: Teacher,
        vectors: Path,
        commonest: int,
        treebank: Sequence[Lesson],
        lessons: Sequence[Lesson],
    ) -> None:
        sentences = [lesson.tokens for lesson in chain(treebank, lessons)]
        self.counts = Counter[str]()
        for token, count in Counter(chain.from_iterable(sentences)).items():
            self.counts[normalize(token)] += count
        known = read_vectors(vectors, commonest, self.counts)
        seen = [word for word, count in self.counts.most_common() if count >= _LEAST_COUNT]
        words = list(dict.fromkeys([*known, *filter(_NEW_WORD.fullmatch, seen), *_EMOJI]))

        targets, states = teacher.read_words(words)
        scores = dict(zip(words, score_of(targets.T), strict=True))
        start = _starting_vectors(words, known, states)
        self.ties = people.ties(known, self.counts, sentences, scores)
        self.start = {word: row for word, row in start.items() if word not in self.ties}
        for leader in self.ties.values():
            self.start.setdefault(leader, np.zeros_like(start[words[0]]))
        self._targets = dict(zip(words, targets, strict=True)) | _rated_words(treebank)
        self._targets |= dict.fromkeys([*self.ties, *self.ties.values()], CLASS_TARGETS[NEUTRAL])

    def with_word_targets(self, lesson: Lesson) -> Lesson:
        """A lesson whose leaves are rated as the words are alone, not in their context."""
        targets, leaves = lesson.targets.copy(), lesson.sizes == 1
        words = map(normalize, lesson.tokens)
        targets[leaves] = list(map(self._targets.get, words, targets[leaves]))
        return replace(lesson, targets=targets)

    def word_lessons(self) -> Iterator[Lesson]:
        """Every word alone."""
        words = [word for word in self.start if word in self._targets]
        for first in range(0, len(words), _WORDS_A_LESSON):
            some = words[first : first + _WORDS_A_LESSON]
            yield Lesson(some, np.ones(len(some), int), np.stack([self._targets[w] for w in some]))


def _starting_vectors(
    words: list[str], known: Mapping[str, Floats], states: Floats
) -> dict[str, Floats]:
    """The pretrained vector, then the teacher's state for the word alone."""
    blank = np.zeros_like(next(iter(known.values())))
    parts = ([known.get(part, blank) for part in stand_ins(word, known)] for word in words)
    pretrained = np.stack([sum(part, blank) / max(len(part), 1) for part in parts])
    reduced = PCA(min(_STATE_WIDTH, *states.shape), random_state=0).fit_transform(states)
    reduced /= np.sqrt(reduced.std(axis=0) + 1e-6)  # halfway to whitening
    start = np.hstack([pretrained, reduced * pretrained.std() / reduced.std()], dtype=np.float32)
    return dict(zip(words, start, strict=True))


def _rated_words(treebank: Sequence[Lesson]) -> dict[str, Floats]:
    whole, ratings = Lesson.join(treebank), defaultdict[str, list[Floats]](list)
    for token, target in zip(whole.tokens, whole.targets[whole.sizes == 1], strict=True):
        if target.any():
            ratings[normalize(token)].append(target)
    return {word: np.mean(targets, axis=0) for word, targets in ratings.items()}
