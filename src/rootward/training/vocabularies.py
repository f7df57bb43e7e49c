"""The words that a network starts with, as a recipe's word settings say."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
import torch

from rootward.core.arrays import Floats
from rootward.core.errors import InputError
from rootward.corpora.vectors import read_vectors
from rootward.models.dropout import Dropout
from rootward.models.words import WordVectors, projection
from rootward.text.spelling import UNKNOWN, normalize
from rootward.training.settings import Words

_SPREAD = 0.05  # of an unprojected word that the pretrained vectors lack


def words_of(
    sentences: Iterable[Sequence[str]], vectors: Path | None, settings: Words
) -> WordVectors:
    """For the training sentences, and for the commonest words of any pretrained `vectors`."""
    counts = Counter(normalize(token) for tokens in sentences for token in tokens)
    start = read_vectors(vectors, settings.vocabulary, counts) if vectors else {}
    if settings.projected and start:
        # A word with no vector and one example is better served by its pieces.
        learnable = [word for word, count in counts.items() if word in start or count > 1]
        return word_vectors(start, learnable, settings)
    if (width := len(next(iter(start.values()), range(settings.width)))) != settings.width:
        raise InputError(f"{vectors} is {width} wide, so without a projection words.width must be")
    missing = [word for word in counts if word not in start]
    noise = (2 * torch.rand(len(missing), width) - 1) * (settings.random or _SPREAD)
    return word_vectors(start | dict(zip(missing, noise.numpy(), strict=True)), counts, settings)


def word_vectors(
    start: Mapping[str, Floats],
    learnable: Iterable[str],
    settings: Words,
    ties: Mapping[str, str] | None = None,
) -> WordVectors:
    tuned = list(learnable) if settings.tuned else []
    words = list(dict.fromkeys([*tuned, *start, UNKNOWN]))
    blank = np.zeros_like(next(iter(start.values())))
    table = np.stack([start.get(word, blank) for word in words])
    project: torch.nn.Module = Dropout(settings.dropout)
    if settings.projected:
        project = projection(len(blank), settings.hidden_width, settings.width, settings.dropout)
    return WordVectors(words, table, len(tuned), project, settings.offset_dropout, ties)
