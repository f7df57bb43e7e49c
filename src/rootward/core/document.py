"""Results as users see them. Sentences, phrases and tokens are views, made on demand."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property, partial
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from rootward.core.arrays import Floats, Ints
from rootward.core.brackets import format_tree
from rootward.core.dependencies import Shape
from rootward.core.opinions import Opinions, mention_pattern
from rootward.core.phrase import Nodes, Phrase, Rated
from rootward.core.segments import Segments
from rootward.core.sentiment import class_of, pool_sentences
from rootward.core.tree import UNLABELLED, first_tokens

Level: TypeAlias = Literal["document", "sentence", "phrase"]


class Token(NamedTuple):
    """A word or mark, with ``document.text[start:end] == text``."""

    text: str
    start: int
    end: int


class Sentence(Rated):
    """A sentence, with its tokens and its tree. A node that is no phrase has NaN probabilities."""

    def __init__(
        self, segments: Segments, first: int, last: int, sizes: Ints, probabilities: Floats
    ) -> None:
        self._source = segments.text
        self.words = segments.tokens[first:last]
        self._offsets = segments.offsets[2 * first : 2 * last]
        self._sizes, self._probabilities = sizes, probabilities
        self.start, self.end = self._offsets[0], self._offsets[-1]

    @property
    def text(self) -> str:
        return self._source[self.start : self.end]

    @property
    def probabilities(self) -> tuple[float, ...]:
        return tuple(self._probabilities[0].tolist())

    @cached_property
    def tokens(self) -> list[Token]:
        return list(map(self.token, range(len(self.words))))

    def token(self, index: int) -> Token:
        return Token(self.words[index], self._offsets[2 * index], self._offsets[2 * index + 1])

    @cached_property
    def phrases(self) -> list[Phrase]:
        """In pre-order, the root first: 2n-1 for n tokens, or n from a dependency model."""
        return list(map(partial(Phrase, self._nodes), range(len(self._nodes.sizes))))

    @property
    def spans(self) -> tuple[list[int], list[int]]:
        """Each phrase's first token, and its number of tokens."""
        return self._nodes.firsts, self._nodes.sizes

    @property
    def shape(self) -> Shape:
        is_phrase = self._probabilities[:, 0] >= 0
        return Shape(self._sizes, None if is_phrase.all() else is_phrase)

    @property
    def key_phrases(self) -> list[Phrase]:
        """The smallest phrases that carry its sentiment, with their negations."""
        return self.opinions.key_phrases()

    @cached_property
    def opinions(self) -> Opinions:
        return Opinions(Phrase(self._nodes, 0))

    @cached_property
    def _nodes(self) -> Nodes:
        kept = self._probabilities[:, 0] >= 0
        firsts, sizes = first_tokens(self._sizes)[kept].tolist(), self._sizes[kept].tolist()
        probabilities = tuple(self._probabilities[kept].ravel().tolist())
        return Nodes(self._source, self.words, self._offsets, firsts, sizes, probabilities)

    def phrases_about(self, *names: str) -> list[Phrase]:
        """The phrases that judge the mentions of any of the names."""
        starts, ends = self._offsets[::2], self._offsets[1::2]
        mentions = mention_pattern(*names).finditer(self._source, self.start, self.end)
        spans = (
            (bisect_right(ends, mention.start()), bisect_left(starts, mention.end()) - 1)
            for mention in mentions
        )
        return list(dict.fromkeys(p for span in spans for p in self.opinions.about(*span)))

    def to_brackets(self, labels: Iterable[object] | None = None) -> str:
        """The tree on one line, as the Sentiment Treebank writes it, or with a label a phrase."""
        nodes = self._probabilities.tolist()
        given = (
            (class_of(node) for node in nodes if node[0] >= 0) if labels is None else iter(labels)
        )
        names = [next(given) if node[0] >= 0 else UNLABELLED for node in nodes]
        return format_tree(self.words, self._sizes, names)

    def _repr_html_(self) -> str:
        from rootward.render.html import notebook_view

        return notebook_view(self, [self])


class Opinion(Rated):
    """What a document says of a target, pooled from `phrases` as a document is from sentences."""

    def __init__(self, phrases: list[Phrase]) -> None:
        self.phrases = phrases

    @property
    def text(self) -> str:
        return " … ".join(phrase.text for phrase in self.phrases)

    @property
    def probabilities(self) -> tuple[float, ...]:
        each = np.array([phrase.probabilities for phrase in self.phrases])
        return tuple(pool_sentences(each, [len(each)])[0].tolist())


class Document(Rated):
    """An analysed text."""

    def __init__(
        self, segments: Segments, probabilities: list[float], sizes: Ints, nodes: Floats
    ) -> None:
        self._segments, self._sizes, self._node_probabilities = segments, sizes, nodes
        self._probabilities = tuple(probabilities)

    @property
    def text(self) -> str:
        return self._segments.text

    @property
    def probabilities(self) -> tuple[float, ...]:
        return self._probabilities

    @property
    def parts(self) -> list[str]:
        """The whole text, as gap, token, gap, …, gap."""
        return self._segments.parts

    @property
    def is_blank(self) -> bool:
        return not self._segments.tokens

    @cached_property
    def sentences(self) -> list[Sentence]:
        sentences = []
        for index, (first, last) in enumerate(pairwise(self._segments.bounds)):
            nodes = slice(2 * first - index, 2 * last - index - 1)  # n tokens have 2n-1 nodes
            sizes, probabilities = self._sizes[nodes], self._node_probabilities[nodes]
            sentences.append(Sentence(self._segments, first, last, sizes, probabilities))
        return sentences

    @property
    def key_phrases(self) -> list[Phrase]:
        """The smallest phrases that carry its sentiment, with their negations, in text order."""
        return [phrase for sentence in self.sentences for phrase in sentence.key_phrases]

    def toward(self, *names: str) -> Opinion | None:
        """Its sentiment toward a target, known by any of the names; None if it names none."""
        if not mention_pattern(*names).search(self.text):
            return None
        phrases = [phrase for s in self.sentences for phrase in s.phrases_about(*names)]
        return Opinion(phrases) if phrases else None

    def _repr_html_(self) -> str:
        from rootward.render.html import notebook_view

        return notebook_view(self, self.sentences)
