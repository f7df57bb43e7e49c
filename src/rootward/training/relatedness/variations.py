"""Sentences with some words changed, which show a teacher's view of words in context."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from random import Random

import numpy as np

from rootward.core.arrays import Floats

LONGEST = 18  # tokens: a short sentence costs the teacher less, and says more about each word
_FUNCTION_WORDS = 120  # the commonest words, which stay
_CANDIDATES = 30_000
_NEIGHBOURS = 40
_CHANGED = 0.4


def variations(
    sentences: Sequence[Sequence[str]], vectors: Mapping[str, Floats]
) -> Iterator[list[str]]:
    """Without end. A changed word is a near neighbour of the old one, or a neighbour's."""
    words = [word for word in vectors if word.isalpha()]
    words = words[_FUNCTION_WORDS:_CANDIDATES] or words
    rows = {word: row for row, word in enumerate(words)}
    table = np.stack([vectors[word] for word in words])
    table /= np.linalg.norm(table, axis=1, keepdims=True)
    draw, short = Random(0), [tokens for tokens in sentences if len(tokens) <= LONGEST]

    @cache
    def neighbours(row: int) -> list[int]:
        count = min(_NEIGHBOURS, len(words) - 1)
        return sorted(np.argpartition(-(table @ table[row]), count)[: count + 1].tolist())

    def changed(token: str) -> str:
        if (row := rows.get(token.lower())) is None or draw.random() > _CHANGED:
            return token
        for _ in range(draw.choice([1, 1, 2])):
            row = draw.choice(neighbours(row))
        return words[row]

    while True:
        yield list(map(changed, draw.choice(short)))
