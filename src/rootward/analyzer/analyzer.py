"""The Analyzer: text → sentences of tokens → trees → probabilities → Document."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np

from rootward.analyzer.batching import batches, checked, on_threads, thread_count
from rootward.analyzer.columns import cells, filled
from rootward.analyzer.processes import MOST_HELPERS, may_have_helpers, with_helpers
from rootward.analyzer.results import Results, Trees
from rootward.core.arrays import Floats
from rootward.core.dependencies import Shape
from rootward.core.document import Document, Sentence
from rootward.core.errors import InputError, ModelError
from rootward.core.extras import require_extra
from rootward.core.segments import Segments
from rootward.core.sentiment import SURELY_NEUTRAL
from rootward.core.tree import Tree, root_nodes
from rootward.runtime.lexicon import Lexicon
from rootward.runtime.networks import Networks
from rootward.store.folder import SHIPPED, ModelFolder
from rootward.text.sentences import Split, segment
from rootward.text.tokens import is_bare_punctuation

_CHARACTERS_A_TOKEN = 3  # fewer than most text has, so that a group of texts is mostly one batch
_LONG_JOB = 17  # groups, or a million characters: from there on, a process is worth its start


class Analyzer:
    """A loaded model. It keeps nothing between texts, and threads may share it.

    Every method takes the same two options. `split` ends sentences where a reader would ("auto"),
    at line breaks only ("lines") or nowhere ("none"). `tokenized` text is cut at white space only.
    """

    def __init__(self, folder: ModelFolder, threads: int, device: str = "cpu") -> None:
        self.threads, self.checksums = threads, folder.manifest.files
        self.parser, self.scorer, self._batch_tokens = networks_on(device, folder)
        self.lexicon, self._path = Lexicon.read(folder), folder.path.resolve()
        self._helpers = min(threads - 1, MOST_HELPERS) if device == "cpu" else 0

    def __call__(self, text: str, *, split: Split = "auto", tokenized: bool = False) -> Document:
        """The Document of one text."""
        segments = segment(checked(text), split, tokenized)
        threads = self.threads if len(segments.tokens) > self._batch_tokens else 1
        return next(self._results([segments], threads).documents())

    def pipe(
        self, texts: Iterable[str], *, split: Split = "auto", tokenized: bool = False
    ) -> Iterator[Document]:
        """A Document for each text, lazily and in order."""
        rated = partial(self._rated, split=split, tokenized=tokenized)
        for results in on_threads(rated, self._groups(map(checked, cells(texts))), self.threads):
            yield from results.documents()

    def scores(
        self, texts: Iterable[Any], *, split: Split = "auto", tokenized: bool = False
    ) -> Floats:
        """The score of each text in a list or a pandas, Polars or Arrow column; NaN if missing."""

        def scored(group: list[str]) -> Floats:
            return self._rated(group, split, tokenized).scores()

        groups = self._groups(filled(texts))
        first = list(islice(groups, _LONG_JOB))
        if len(first) == _LONG_JOB and self._helpers and may_have_helpers():
            there = partial(_helper_scores, self._path, self.checksums, split, tokenized)
            parts = with_helpers(scored, there, chain(first, groups), self._helpers)
        else:
            parts = list(on_threads(scored, chain(first, groups), self.threads))
        return np.concatenate([np.zeros(0), *parts])

    def on_trees(self, trees: Iterable[Tree]) -> Iterator[Document]:
        """A Document for each tree, with its own tokens and shape."""
        if self.scorer.reading == "dependency":
            raise InputError("this model reads dependency trees: give it text, not bracketed trees")

        def rated(batch: list[Tree]) -> Results:
            shape = Shape(np.concatenate([tree.sizes for tree in batch]))
            sentences = [tree.tokens for tree in batch]
            return Results(list(map(Segments.of, sentences)), [self._trees(sentences, shape)])

        for results in on_threads(rated, batches(trees, self._batch_tokens), self.threads):
            yield from results.documents()

    def vectors(self, sentence: Sentence) -> Floats:
        """[phrases, width]: the hidden state from which each phrase is classified."""
        shape = sentence.shape
        states = self.scorer.states(self.lexicon(sentence.words), shape)
        return states if shape.whole is None else states[shape.whole]

    def _groups(self, texts: Iterable[str]) -> Iterator[list[str]]:
        return batches(texts, _CHARACTERS_A_TOKEN * self._batch_tokens, overhead=16)

    def _rated(self, texts: list[str], split: Split, tokenized: bool) -> Results:
        return self._results([segment(text, split, tokenized) for text in texts])

    def _results(self, texts: list[Segments], threads: int = 1) -> Results:
        sentences = batches(chain.from_iterable(map(Segments.sentences, texts)), self._batch_tokens)
        return Results(texts, on_threads(self._trees, sentences, threads))

    def _trees(self, sentences: Sequence[Sequence[str]], given: Shape | None = None) -> Trees:
        vectors = self.lexicon(chain.from_iterable(sentences))
        shape = given or self.parser(vectors, sentences)
        nodes, roots = self.scorer(vectors, shape), root_nodes(map(len, sentences))
        for root, sentence in zip(roots, sentences, strict=True):
            if not sentence[0].isalnum() and is_bare_punctuation(sentence):
                tree = nodes[root : root + 2 * len(sentence) - 1]
                tree[:] = 0 * tree + SURELY_NEUTRAL  # a NaN stays
        return Trees(shape.sizes, nodes, nodes.take(roots, axis=0))


def networks_on(device: str, folder: ModelFolder) -> Networks:
    """The exported graphs for "cpu", and the torch modules for any other device."""
    if device == "cpu":
        return Networks.exported(folder)
    require_extra("gpu")
    from rootward.analyzer.device import torch_networks

    return torch_networks(folder, device)


def load(
    path: str | os.PathLike[str] | None = None, device: str = "cpu", threads: int | None = None
) -> Analyzer:
    """The shipped English model, or the model folder at `path`, on all cores unless told.

    `device` is "cpu", or one of torch's, such as "cuda".
    """
    folder = ModelFolder(SHIPPED if path is None else Path(path))
    return Analyzer(folder, thread_count(threads), str(device).lower())


_shipped, _in_helper = cache(load), lru_cache(maxsize=1)(load)


def _helper_scores(
    path: Path, checksums: dict[str, str], split: Split, tokenized: bool, texts: list[str]
) -> Floats:
    if (analyzer := _in_helper(path, threads=1)).checksums != checksums:
        raise ModelError(f"{path} has changed since it was loaded")
    return analyzer.scores(texts, split=split, tokenized=tokenized)


def analyze(text: str, *, split: Split = "auto", tokenized: bool = False) -> Document:
    """The Document of one text, by the shipped model, which is loaded on the first call."""
    return _shipped()(text, split=split, tokenized=tokenized)
