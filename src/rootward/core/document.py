"""Results as users see them. Sentences, phrases and tokens are views, made on demand."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import pairwise, repeat
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from rootward.core.brackets import format_tree
from rootward.core.dependencies import Shape
from rootward.core.nodes import Nodes, NodeTable
from rootward.core.opinions import Opinions, mention_pattern
from rootward.core.phrase import Phrase, Rated
from rootward.core.segments import Segments
from rootward.core.sentiment import pool_sentences
from rootward.core.tree import UNLABELLED

Level: TypeAlias = Literal["document", "sentence", "phrase"]


class Token(NamedTuple):
    """A word or mark, with ``document.text[start:end] == text``."""

    text: str
    start: int
    end: int


class Sentence(Rated):
    """A sentence, with its tokens and its tree."""

    def __init__(self, segments: Segments, first: int, last: int, table: NodeTable) -> None:
        self._source, self._table = segments.text, table
        self.words = segments.tokens[first:last]
        self._offsets = segments.offsets[2 * first : 2 * last]
        self.start, self.end = self._offsets[0], self._offsets[-1]

    @property
    def text(self) -> str:
        return self._source[self.start : self.end]

    @property
    def probabilities(self) -> tuple[float, ...]:
        return tuple(self._table["chances"][0].tolist())

    @property
    def score(self) -> float:
        return float(self._table["score"][0])

    @property
    def class_number(self) -> int:
        return int(self._table["class"][0])

    @cached_property
    def tokens(self) -> list[Token]:
        return list(map(Token, *self.token_columns()))

    def token_columns(self) -> tuple[Sequence[str], Sequence[int], Sequence[int]]:
        return self.words, self._offsets[::2], self._offsets[1::2]

    def token(self, index: int) -> Token:
        return Token(self.words[index], self._offsets[2 * index], self._offsets[2 * index + 1])

    @cached_property
    def phrases(self) -> list[Phrase]:
        """In pre-order, the root first: 2n-1 for n tokens, or n from a dependency model."""
        return list(map(Phrase, repeat(self.nodes), range(len(self.nodes.sizes))))

    @property
    def shape(self) -> Shape:
        is_phrase = self._table["class"] != UNLABELLED
        return Shape(self._table["size"].astype(np.intp), None if is_phrase.all() else is_phrase)

    @property
    def key_phrases(self) -> list[Phrase]:
        """The smallest phrases that carry its sentiment, with their negations."""
        return self.opinions.key_phrases()

    @cached_property
    def opinions(self) -> Opinions:
        return Opinions(Phrase(self.nodes, 0))

    @cached_property
    def nodes(self) -> Nodes:
        """Its phrases as columns, for writers of many."""
        return Nodes(self._source, self.words, self._offsets, self._table)

    def phrases_about(self, *names: str) -> list[Phrase]:
        """The phrases that judge the mentions of any of the names."""
        _, starts, ends = self.token_columns()
        mentions = mention_pattern(*names).finditer(self._source, self.start, self.end)
        spans = (
            (bisect_right(ends, mention.start()), bisect_left(starts, mention.end()) - 1)
            for mention in mentions
        )
        return list(dict.fromkeys(p for span in spans for p in self.opinions.about(*span)))

    def to_brackets(self, labels: Iterable[object] | None = None) -> str:
        """The tree on one line, as the Sentiment Treebank writes it, or with a label a phrase."""
        names = self._table["class"].tolist()
        if labels is not None:
            given = iter(labels)
            names = [name if name == UNLABELLED else next(given) for name in names]
        return format_tree(self.words, self._table["size"], names)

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
        self,
        segments: Segments,
        probabilities: list[float],
        table: NodeTable | Callable[[], NodeTable],
    ) -> None:
        self._segments, self._probabilities, self._table = segments, tuple(probabilities), table

    @property
    def text(self) -> str:
        return self._segments.text

    @property
    def probabilities(self) -> tuple[float, ...]:
        return self._probabilities

    @property
    def parts(self) -> list[str]:
        """The whole text, as gap, token, gap, …, gap."""
        return self._segments.parts()

    @property
    def is_blank(self) -> bool:
        return not self._segments.tokens

    @cached_property
    def sentences(self) -> list[Sentence]:
        sentences, table = [], self._table() if callable(self._table) else self._table
        for index, (first, last) in enumerate(pairwise(self._segments.bounds)):
            nodes = slice(2 * first - index, 2 * last - index - 1)  # n tokens have 2n-1 nodes
            sentences.append(Sentence(self._segments, first, last, table[nodes]))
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
