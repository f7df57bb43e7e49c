"""The word vectors that a classifier starts from."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path

import numpy as np
from gensim.models import Word2Vec

from rootward.core.arrays import Floats
from rootward.corpora.labelled import Labelled
from rootward.corpora.vectors import read_vectors
from rootward.runtime.lexicon import Lexicon
from rootward.store.folder import SHIPPED, SHIPPED_RELATEDNESS, ModelFolder
from rootward.text.words import Words

_WORD2VEC_WORDS = 1_500_000  # how many it reads, over all its epochs
_SPREAD = 0.4  # of GloVe's values, which other vectors are scaled to
_ENGLISH = 0.8  # the share of a corpus's words that the shipped model must know


def sentences_of(examples: Sequence[Labelled]) -> list[list[str]]:
    words = Words(one.text for one in examples)
    forms = np.array(words.forms, object)[words.ids]
    return [part.tolist() for part in np.split(forms, words.starts[1:])]


def given(path: Path, sentences: Sequence[list[str]], commonest: int) -> Mapping[str, Floats]:
    return read_vectors(path, commonest, set(chain.from_iterable(sentences)))


def shipped(sentences: Sequence[list[str]]) -> Mapping[str, Floats] | None:
    """Each word's meaning, then its sentiment; None unless the corpus is English."""
    meanings = Lexicon.read(ModelFolder(SHIPPED_RELATEDNESS))
    known = [word in meanings for word in chain.from_iterable(sentences) if word.isalpha()]
    if sum(known) <= _ENGLISH * len(known):
        return None
    words = meanings.vocabulary.words
    meaning = meanings(words)["relatedness"]
    meaning /= np.sqrt(np.linalg.norm(meaning, axis=1, keepdims=True) + 1e-6)  # "who" matters too
    sentiment = Lexicon.read(ModelFolder(SHIPPED))([word or "." for word in words])["sentiment"]
    return dict(zip(words, np.hstack([_scaled(meaning), _scaled(sentiment) / 2]), strict=True))


def word2vec(sentences: Sequence[list[str]], width: int, seed: int) -> Mapping[str, Floats]:
    """Skip-grams, trained on the corpus itself."""
    counts = Counter(chain.from_iterable(sentences))
    epochs = min(max(_WORD2VEC_WORDS // counts.total(), 1), 20)
    least = min(2, max(counts.values()))
    found = Word2Vec(
        sentences, vector_size=width, min_count=least, sg=1, epochs=epochs, seed=seed, workers=1
    ).wv
    return dict(zip(found.index_to_key, _scaled(found.vectors), strict=True))


def _scaled(table: Floats) -> Floats:
    centred: Floats = table - table.mean(axis=0)
    return _SPREAD / (float(centred.std()) + 1e-9) * centred
