"""Labelled data on the model's own trees."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from rootward.analyzer.batching import checked
from rootward.core.arrays import Floats
from rootward.core.tree import Tree, first_tokens
from rootward.runtime.networks import ParseSentences
from rootward.text.sentences import Split, segment
from rootward.text.spelling import normalize
from rootward.training.adaptation.files import Rated
from rootward.training.lessons import CLASS_TARGETS, Lesson, reparsed

NO_TARGET = CLASS_TARGETS[-1]


@dataclass(frozen=True)
class Example:
    """Sentences, with targets at any of their nodes, and perhaps one for all of them together."""

    sentences: Sequence[Lesson]
    target: Floats

    def __len__(self) -> int:
        return sum(map(len, self.sentences))

    @property
    def lot(self) -> int:
        """A number that copies of a text share, so that none is both learned and held out."""
        return zlib.crc32(ascii(list(map(normalize, self.sentences[0].tokens))).encode())


def examples(data: Sequence[Rated | Tree], parse: ParseSentences) -> Iterator[Example]:
    """Those with some text and some label."""
    drafts = list(map(_draft, data))
    parsed = reparsed((lesson for draft in drafts for lesson in draft.sentences), parse)
    for item, draft in zip(data, drafts, strict=True):
        own = list(islice(parsed, len(draft.sentences)))
        if isinstance(item, Tree):
            own += _lost_phrases(draft.sentences[0], own[0])
        elif item.phrases:
            _mark_phrases(*own)
        if own and (draft.target.any() or any(lesson.targets.any() for lesson in own)):
            yield replace(draft, sentences=own)


def _draft(item: Rated | Tree) -> Example:
    if isinstance(item, Tree):
        return Example([Lesson.of(item)], NO_TARGET)
    if item.phrases:  # each is also learned alone, since it may be no phrase of the model's tree
        parts = [(item.text, item.target), *item.phrases]
        return Example([one for part in parts for one in _sentences(*part, "none")], NO_TARGET)
    return Example(_sentences(item.text, NO_TARGET, "auto"), item.target)


def _sentences(text: str, target: Floats, split: Split) -> list[Lesson]:
    sentences = segment(checked(text), split).sentences()
    return [Lesson.of_sentence(tokens, target) for tokens in sentences]


def _lost_phrases(given: Lesson, own: Lesson) -> list[Lesson]:
    """The given tree, if the model's own lacks a phrase that it labels."""
    return [given] if given.targets.sum() > own.targets.sum() else []


def _mark_phrases(sentence: Lesson, *phrases: Lesson) -> None:
    spans = zip(first_tokens(sentence.sizes).tolist(), sentence.sizes.tolist(), strict=True)
    words = tuple(map(normalize, sentence.tokens))
    targets = {tuple(map(normalize, phrase.tokens)): phrase.targets[0] for phrase in phrases}
    lengths = set(map(len, targets))
    for node, (first, size) in enumerate(spans):
        if size in lengths and np.any(target := targets.get(words[first : first + size])):
            sentence.targets[node] = target
