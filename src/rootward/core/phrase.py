"""Rated text, and phrases: views of a sentence's tree, made on demand."""

from dataclasses import dataclass
from typing import Any

from rootward.core.nodes import Nodes
from rootward.core.sentiment import LABELS, POLARITIES, class_of, score_of
from rootward.core.tree import children


class Rated:
    """A text with its sentiment."""

    __slots__ = ()

    @property
    def text(self) -> str:
        raise NotImplementedError

    @property
    def probabilities(self) -> tuple[float, ...]:
        """The chance of each class, from very negative to very positive."""
        raise NotImplementedError

    @property
    def score(self) -> float:
        """The expected class, from -1 (very negative) to 1 (very positive)."""
        return float(score_of(self.probabilities))

    @property
    def class_number(self) -> int:
        """The label, from 0 (very negative) to 4 (very positive)."""
        return int(class_of(self.probabilities))

    @property
    def label(self) -> str:
        """One of five classes, "very negative" to "very positive", on the polarity's side."""
        return LABELS[self.class_number]

    @property
    def polarity(self) -> str:
        """The side with the most probability: "negative", "neutral" or "positive"."""
        return POLARITIES[self.class_number]

    def verdict(self) -> tuple[float, Any, Any]:
        """The score, label and polarity at once, for writers of many."""
        number = self.class_number
        return self.score, LABELS[number], POLARITIES[number]

    def __repr__(self) -> str:
        text = self.text if len(self.text) <= 60 else self.text[:59] + "…"
        return f"<{type(self).__name__} {self.score:+.2f} {self.label}: {text!r}>"


@dataclass(unsafe_hash=True, slots=True, repr=False)
class Phrase(Rated):
    """A node of a sentence's tree, with ``document.text[start:end] == text``.

    Attributes:
        index: its place in the sentence's `phrases`.
    """

    _nodes: Nodes
    index: int

    @property
    def first(self) -> int:
        """The place of its first token in the sentence's `tokens`."""
        return self._nodes.firsts[self.index]

    @property
    def last(self) -> int:
        return self._nodes.firsts[self.index] + self._nodes.sizes[self.index] - 1

    @property
    def start(self) -> int:
        return self._nodes.offsets[2 * self._nodes.firsts[self.index]]

    @property
    def end(self) -> int:
        return self._nodes.offsets[2 * self.last + 1]

    @property
    def text(self) -> str:
        return self._nodes.source[self.start : self.end]

    @property
    def words(self) -> list[str]:
        """The text of each of its tokens."""
        return self._nodes.words[self.first : self.last + 1]

    @property
    def probabilities(self) -> tuple[float, ...]:
        return tuple(self._nodes.chances[self.index].tolist())

    @property
    def score(self) -> float:
        return self._nodes.scores[self.index]

    @property
    def class_number(self) -> int:
        return self._nodes.classes[self.index]

    @property
    def children(self) -> tuple["Phrase", ...]:
        """Its left and right part, or a head's dependents; none for a single token."""
        nodes = self._nodes
        return tuple(Phrase(nodes, at) for at in children(nodes.firsts, nodes.sizes, self.index))
