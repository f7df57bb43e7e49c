"""What five class probabilities mean: a score, a label, a polarity, a document's verdict."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rootward.core.arrays import Floats

LABELS = ("very negative", "negative", "neutral", "positive", "very positive")
POLARITIES = ("negative", "negative", "neutral", "positive", "positive")
NEUTRAL = 2
SURELY_NEUTRAL = (0.0, 0.0, 1.0, 0.0, 0.0)


def score_of(probabilities: Sequence[float] | Floats) -> Any:
    """The expected class, rescaled to -1…1, of five numbers or of a [classes, …] array."""
    very_negative, negative, _, positive, very_positive = probabilities
    return very_positive - very_negative + (positive - negative) / 2


def class_of(probabilities: Sequence[float] | Floats) -> Any:
    """The likeliest class on the likeliest side, of five numbers or of a [classes, …] array.

    Labels and polarities both come from here, so they agree. A side that the score's sign
    disputes is a near-tie, and neutral.
    """
    very_negative, negative, neutral, positive, very_positive = probabilities
    below, above = very_negative + negative, positive + very_positive
    score = score_of(probabilities)
    down = ((below > neutral) & (below > above) & (score < 0)) * (1 + (very_negative > negative))
    up = ((above > neutral) & (above > below) & (score > 0)) * (1 + (very_positive > positive))
    return NEUTRAL - down + up


def sentence_weights(sentences: Any) -> Any:
    """Each one's chance of not being neutral, from a [sentences, classes] array or tensor."""
    return 1 + 1e-6 - sentences[:, NEUTRAL]


def pool_sentences(sentences: Floats, counts: Sequence[int]) -> Floats:
    """[documents, classes] from [sentences, classes] and each document's number of sentences.

    A document is the weighted mean of its sentences, so that plain facts do not water an opinion
    down. With no sentences it is neutral.
    """
    if counts.count(1) == len(counts):
        return sentences.astype(np.float64)
    owners = np.arange(len(counts)).repeat(counts)
    weights = sentence_weights(sentences.astype(np.float64))
    weights /= np.bincount(owners, weights)[owners]
    documents = np.zeros((len(counts), len(LABELS)))
    documents[:, NEUTRAL] = np.logical_not(counts)
    np.add.at(documents, owners, weights[:, None] * sentences)
    return documents
