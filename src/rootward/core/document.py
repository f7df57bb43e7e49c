"""Results as users see them. Sentences, phrases and tokens are views, made on demand."""

from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from rootward.core.arrays import Floats, Ints
from rootward.core.brackets import format_tree
from rootward.core.segments import Segments
from rootward.core.sentiment import LABELS, POLARITIES, class_of, score_of
from rootward.core.tree import Tree, children, first_tokens

Level: TypeAlias = Literal["document", "sentence", "phrase"]


class Token(NamedTuple):
    """A word or mark, with ``document.text[start:end] == text``."""

    text: str
    start: int
    end: int


class Rated:
    """A text with the chance of each class, from very negative to very positive."""

    probabilities: tuple[float, ...]

    @property
    def text(self) -> str:
        raise NotImplementedError

    @property
    def score(self) -> float:
        """The expected class, from -1 (very negative) to 1 (very positive)."""
        return float(score_of(self.probabilities))

    @property
    def label(self) -> str:
        """One of five classes, "very negative" to "very positive", on the polarity's side."""
        return LABELS[class_of(self.probabilities)]

    @property
    def polarity(self) -> str:
        """The side with the most probability: "negative", "neutral" or "positive"."""
        return POLARITIES[class_of(self.probabilities)]

    def __repr__(self) -> str:
        text = self.text if len(self.text) <= 60 else self.text[:59] + "…"
        return f"<{type(self).__name__} {self.score:+.2f} {self.label}: {text!r}>"


class Span(Rated):
    """A part of a document, with ``document.text[start:end] == text``."""

    _source: str
    start: int
    end: int

    @property
    def text(self) -> str:
        return self._source[self.start : self.end]


class Phrase(Span):
    """A node of a sentence's tree: one token, or the two phrases in `children`."""

    def __init__(self, source: str, start: int, end: int, probabilities: list[float]) -> None:
        self._source, self.start, self.end = source, start, end
        self.probabilities = tuple(probabilities)
        self.children: tuple[Phrase, ...] = ()


class Sentence(Span):
    """A sentence, with its tokens and its tree of phrases."""

    def __init__(
        self, segments: Segments, first: int, last: int, sizes: Ints, probabilities: Floats
    ) -> None:
        self._source = segments.text
        self._words = segments.tokens[first:last]
        self._offsets = segments.offsets[2 * first : 2 * last]
        self._sizes, self._node_probabilities = sizes, probabilities
        self.start, self.end = self._offsets[0], self._offsets[-1]
        self.probabilities = tuple(probabilities[0].tolist())

    @cached_property
    def tokens(self) -> list[Token]:
        return list(map(Token, self._words, self._offsets[::2], self._offsets[1::2]))

    @cached_property
    def phrases(self) -> list[Phrase]:
        """All 2n-1 phrases of the n tokens, in pre-order: the root, its left side, its right."""
        sizes, offsets = self._sizes.tolist(), self._offsets
        nodes = zip(
            first_tokens(self._sizes).tolist(),
            sizes,
            self._node_probabilities.tolist(),
            strict=True,
        )
        phrases = [
            Phrase(self._source, offsets[2 * first], offsets[2 * (first + size) - 1], probabilities)
            for first, size, probabilities in nodes
        ]
        for node, size in enumerate(sizes):
            if size > 1:
                left, right = children(sizes, node)
                phrases[node].children = phrases[left], phrases[right]
        return phrases

    @cached_property
    def tree(self) -> Tree:
        """The phrases as flat arrays, labelled 0 to 4."""
        labels = np.array([class_of(node) for node in self._node_probabilities.tolist()])
        return Tree(self._words, self._sizes, labels)

    def to_brackets(self) -> str:
        """The tree on one line, as the Sentiment Treebank writes it."""
        return format_tree(self.tree)

    def _repr_html_(self) -> str:
        from rootward.render.html import notebook_view

        return notebook_view(self, [self])


class Document(Rated):
    """An analysed text."""

    def __init__(
        self, segments: Segments, probabilities: list[float], sizes: Ints, nodes: Floats
    ) -> None:
        self._segments, self._sizes, self._node_probabilities = segments, sizes, nodes
        self.probabilities = tuple(probabilities)

    @property
    def text(self) -> str:
        return self._segments.text

    @cached_property
    def sentences(self) -> list[Sentence]:
        sentences = []
        for index, (first, last) in enumerate(pairwise(self._segments.bounds)):
            nodes = slice(2 * first - index, 2 * last - index - 1)  # n tokens have 2n-1 nodes
            sizes, probabilities = self._sizes[nodes], self._node_probabilities[nodes]
            sentences.append(Sentence(self._segments, first, last, sizes, probabilities))
        return sentences

    def _repr_html_(self) -> str:
        from rootward.render.html import notebook_view

        return notebook_view(self, self.sentences)
