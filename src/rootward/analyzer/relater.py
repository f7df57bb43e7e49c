"""The Relater: texts and phrases as vectors, and how related two texts are."""

import os
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from rootward.analyzer.analyzer import Analyzer, load
from rootward.analyzer.batching import batches, checked, on_threads
from rootward.analyzer.columns import filled
from rootward.core.arrays import Floats, Ints
from rootward.core.dependencies import Shape
from rootward.core.document import Sentence
from rootward.core.errors import InputError
from rootward.core.tree import MAX_TOKENS, root_nodes
from rootward.runtime.relatedness import Encoder
from rootward.store.folder import SHIPPED_RELATEDNESS, ModelFolder
from rootward.text.dependencies import parse, shape_of
from rootward.text.sentences import segment

_BATCH_CHARACTERS = 12_000
_PAIRS = 10_000  # whose vectors are held at once


class Relater:
    """A loaded relatedness model. It reads a text as one sentence, with `analyzer`'s parser."""

    def __init__(self, folder: ModelFolder, analyzer: Analyzer) -> None:
        self.analyzer, self.encoder = analyzer, Encoder(folder)
        self.checksums = {"relatedness": folder.manifest.files, "sentiment": analyzer.checksums}

    def __call__(self, a: str, b: str) -> float:
        """From 1 (unrelated) to 5 (the same meaning)."""
        vectors = self._encode([checked(a), checked(b)])
        if np.isnan(vectors).any():
            raise InputError("an empty text is related to nothing: give two texts")
        return float(self.encoder.scores(vectors[:1], vectors[1:])[0])

    def scores(self, a: Iterable[Any], b: Iterable[Any]) -> Floats:
        """For two lists or columns, row by row; NaN where a text is missing or empty."""
        left, right = list(filled(a)), list(filled(b))
        if len(left) != len(right):
            raise InputError(f"the columns have {len(left):,} and {len(right):,} texts")

        def score(rows: slice) -> Floats:
            return self.encoder.scores(self.vectors(left[rows]), self.vectors(right[rows]))

        parts = (score(slice(at, at + _PAIRS)) for at in range(0, len(left), _PAIRS))
        scores: Floats = np.concatenate([[], *parts])
        return scores

    def vectors(self, texts: Iterable[Any]) -> Floats:
        """[texts, width], with NaN for a missing or empty text."""
        work = batches(filled(texts), _BATCH_CHARACTERS, overhead=4)
        parts = list(on_threads(self._encode, work, self.analyzer.threads))
        return np.concatenate(parts) if parts else self._encode([""])[:0]

    def phrase_vectors(self, *sentences: Sentence) -> Floats:
        """[phrases, width], in the order of each sentence's `phrases`."""
        return self._on_trees(sentences, slice(None))

    def sentence_vectors(self, *sentences: Sentence) -> Floats:
        """[sentences, width], without parsing them again."""
        if self.encoder.reading == "dependency":
            return self.vectors(sentence.text for sentence in sentences)
        return self._on_trees(sentences, np.array(root_nodes(len(one.words) for one in sentences)))

    def _on_trees(self, sentences: Sequence[Sentence], nodes: Ints | slice) -> Floats:
        shape = Shape.join([sentence.shape for sentence in sentences])
        if self.encoder.reading == "dependency" or shape.whole is not None:
            raise InputError("with dependency trees, only whole sentences have vectors")
        return self.encoder(chain.from_iterable(one.words for one in sentences), shape, nodes)

    def _encode(self, texts: Sequence[str]) -> Floats:
        found = [segment(text, "none").tokens for text in texts]
        if max(map(len, found)) > MAX_TOKENS:
            raise InputError(f"a text to relate may have at most {MAX_TOKENS:,} tokens")
        sentences = [tokens or ["."] for tokens in found]
        tokens = list(chain.from_iterable(sentences))
        if self.encoder.reading == "dependency":
            shape = shape_of(parse(sentences), self.encoder.roles)
        else:
            shape = self.analyzer.parser(self.analyzer.lexicon(tokens), sentences)
        vectors = self.encoder(tokens, shape, np.array(root_nodes(map(len, sentences))))
        vectors[[not tokens for tokens in found]] = np.nan
        return vectors


def load_relater(path: str | os.PathLike[str] | None = None, threads: int | None = None) -> Relater:
    """The shipped relatedness model, or the model folder at `path`, on all cores unless told."""
    folder = ModelFolder(SHIPPED_RELATEDNESS if path is None else Path(path))
    return Relater(folder, load(threads=threads))


_shipped = cache(load_relater)


def relatedness(a: str, b: str) -> float:
    """From 1 (unrelated) to 5 (the same meaning), by the shipped model."""
    return _shipped()(a, b)
