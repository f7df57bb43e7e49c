"""Ties together the words that say who someone is, so that no one is judged by them.

The lists in ``recipes/english/people.txt`` are seeds. Every proper noun joins them, and so does any
word that is much like them, and is rare or has no sentiment of its own.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize as unit_rows

from rootward.core.arrays import Bools, Floats
from rootward.text.spelling import NAME, normalize
from rootward.training.distillation.grammar import read_rules
from rootward.training.recipe import BUILT_IN

_IDENTITIES = "american", "gay", "americans", "autism"  # the groups that grow by likeness
_WORD = re.compile(r"(?!.*(.)\1\1)[^\W\d]")  # and not a stretched one
_CAPITAL_SHARE = 0.75
_LEAST_SIGHTINGS = 4
_LEAST_LIKENESS = 0.56  # the mean cosine to the three nearest seeds
_MOST_SENTIMENT = 0.3
_RARE = 5  # sightings


def ties(
    vectors: Mapping[str, Floats],
    counts: Counter[str],
    sentences: Iterable[Sequence[str]],
    scores: Mapping[str, float],
) -> dict[str, str]:
    """The leader of each tied word. `scores` gives every word's sentiment alone."""
    groups = read_rules([BUILT_IN / "english" / "people.txt"])
    exempt = set(groups.pop(""))
    words = [word for word in scores if _WORD.match(word) and word not in exempt]
    blank = np.zeros_like(next(iter(vectors.values())))
    table = unit_rows(np.stack([vectors.get(word, blank) for word in words]))
    seeds = [vectors.get(word, blank) for name in _IDENTITIES for word in groups[name]]
    likeness = np.sort(table @ unit_rows(np.stack(seeds)).T)[:, -3:].mean(axis=1)
    is_plain = np.abs([scores[word] for word in words]) < _MOST_SENTIMENT
    is_rare = np.array([counts[word] for word in words]) < _RARE
    is_alike = (likeness > _LEAST_LIKENESS) & (is_plain | is_rare)
    is_tied = is_alike | _are_proper(words, table, sentences)

    tied = {word: NAME for word, chosen in zip(words, is_tied, strict=True) if chosen}
    for name, members in groups.items():
        tied |= dict.fromkeys([name, *members], NAME if name in _IDENTITIES else name)
    return {word: leader for word, leader in tied.items() if word != leader}


def _are_proper(words: list[str], table: Floats, sentences: Iterable[Sequence[str]]) -> Bools:
    """By their capitals inside sentences; or, for words seldom seen, by their vectors."""
    capital, plain = Counter[str](), Counter[str]()
    for tokens in sentences:
        capitals = [token for token in tokens[1:] if token.istitle()]
        if tokens[0].istitle() and 3 * len(capitals) < len(tokens):  # cased, and not a headline
            capital.update(map(normalize, capitals))
            plain.update(map(normalize, filter(str.islower, tokens[1:])))
    counts = np.array([(capital[word], plain[word]) for word in words])
    is_seen = counts.sum(axis=1) >= _LEAST_SIGHTINGS
    is_capital: Bools = (counts[:, 0] >= _CAPITAL_SHARE * counts.sum(axis=1)) & counts.any(axis=1)
    if len(set(is_capital[is_seen])) < 2:  # too little text to learn from
        return is_capital
    guesses = LogisticRegression(C=3).fit(table[is_seen], is_capital[is_seen]).predict(table)
    is_likely = np.where(
        table.any(axis=1), guesses & (counts[:, 1] <= counts[:, 0] + 1), is_capital
    )
    is_proper: Bools = np.where(is_seen, is_capital, is_likely)
    return is_proper
