"""The Analyzer: text → sentences of tokens → trees → probabilities → Document."""

import os
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from rootward.analyzer.batching import batches, checked, read_ahead, thread_count
from rootward.analyzer.columns import cells
from rootward.core.arrays import Floats, Ints
from rootward.core.dependencies import Shape
from rootward.core.document import Document, Sentence
from rootward.core.errors import InputError
from rootward.core.segments import Segments
from rootward.core.sentiment import LABELS, SURELY_NEUTRAL, pool_sentences, score_of
from rootward.core.tree import Tree, root_nodes
from rootward.runtime.lexicon import Lexicon
from rootward.runtime.networks import DependencyParser, Parser, Scorer
from rootward.store.folder import SHIPPED, ModelFolder
from rootward.text.sentences import Split, segment
from rootward.text.tokens import is_bare_punctuation

_GROUP_CHARACTERS = 28_000  # texts are taken in groups of this size, and
BATCH_TOKENS = 9_000  # a group's sentences are run in batches of this size: mostly just one
_THREADED_TOKENS = 500  # fewer are done before a thread has started


class _Rated(NamedTuple):
    """Sentences with their trees laid end to end."""

    sizes: Ints  # [nodes]
    nodes: Floats  # [nodes, classes]
    roots: Floats  # [sentences, classes]


_NO_SENTENCES = _Rated(np.zeros(0, np.intp), *np.zeros((2, 0, len(LABELS)), np.float32))


class _Group:
    """Texts whose sentences are being rated, in batches, perhaps on other threads."""

    def __init__(self, texts: list[Segments], batches: Iterable[_Rated]) -> None:
        self.texts, self._batches = texts, batches

    def _finish(self) -> tuple[_Rated, Floats]:
        rated, *more = self._batches
        if more:
            rated = _Rated(*map(np.concatenate, zip(rated, *more, strict=True)))
        return rated, pool_sentences(rated.roots, [len(text.bounds) - 1 for text in self.texts])

    def scores(self) -> Floats:
        scores: Floats = score_of(self._finish()[1].T)
        return scores

    def documents(self) -> Iterator[Document]:
        (sizes, nodes, _), pooled = self._finish()
        end = 0
        for text, probabilities in zip(self.texts, pooled.tolist(), strict=True):
            start, end = end, end + 2 * len(text.tokens) - (len(text.bounds) - 1)
            # Copies, so that one Document does not keep its whole batch in memory.
            yield Document(text, probabilities, sizes[start:end].copy(), nodes[start:end].copy())


class Analyzer:
    """A loaded model. It keeps nothing between texts, and threads may share it.

    Every method takes the same two options. `split` ends sentences where a reader would ("auto"),
    at line breaks only ("lines") or nowhere ("none"). `tokenized` text is cut at white space only.
    """

    def __init__(self, folder: ModelFolder, threads: int) -> None:
        self.threads, self.checksums = threads, folder.manifest.files
        self.scorer, self.lexicon = Scorer(folder), Lexicon.read(folder)
        self.parser = DependencyParser() if self.scorer.reading == "dependency" else Parser(folder)

    def __call__(self, text: str, *, split: Split = "auto", tokenized: bool = False) -> Document:
        """The Document of one text."""
        if len(checked(text)) > _GROUP_CHARACTERS:  # long enough to share among the cores
            (document,) = self.pipe([text], split=split, tokenized=tokenized)
        else:
            (document,) = self._start([text], split, tokenized).documents()
        return document

    def pipe(
        self, texts: Iterable[str], *, split: Split = "auto", tokenized: bool = False
    ) -> Iterator[Document]:
        """A Document for each text, lazily and in order."""
        for group in self._groups(cells(texts), split, tokenized):
            yield from group.documents()

    def scores(
        self, texts: Iterable[Any], *, split: Split = "auto", tokenized: bool = False
    ) -> Floats:
        """The score of each text in a list or a pandas, Polars or Arrow column; NaN if missing."""
        missing = []

        def filled() -> Iterator[str]:
            for row, text in enumerate(cells(texts)):
                if text is None:
                    missing.append(row)
                yield "" if text is None else text

        parts = [group.scores() for group in self._groups(filled(), split, tokenized)]
        scores: Floats = np.concatenate([[], *parts])
        scores[missing] = np.nan
        return scores

    def on_trees(self, trees: Iterable[Tree]) -> Iterator[Document]:
        """A Document for each tree, with its own tokens and shape."""
        if self.scorer.reading == "dependency":
            raise InputError("this model reads dependency trees: give it text, not bracketed trees")
        for batch in batches(trees, BATCH_TOKENS):
            shape = Shape(np.concatenate([tree.sizes for tree in batch]))
            rated = self._rate([tree.tokens for tree in batch], shape)
            yield from _Group([Segments.of(tree.tokens) for tree in batch], [rated]).documents()

    def vectors(self, sentence: Sentence) -> Floats:
        """[phrases, width]: the hidden state from which each phrase is classified."""
        shape = sentence.shape
        states = self.scorer.states(self.lexicon(sentence.words), shape)
        return states if shape.whole is None else states[shape.whole]

    def _groups(self, texts: Iterable[object], split: Split, tokenized: bool) -> Iterator[_Group]:
        """This thread cuts text while the pool's threads rate the sentences of earlier groups."""
        groups = batches(map(checked, texts), _GROUP_CHARACTERS, overhead=16)
        if self.threads == 1:
            yield from (self._start(group, split, tokenized) for group in groups)
            return
        with ThreadPoolExecutor(self.threads) as pool:
            started = (self._start(group, split, tokenized, pool) for group in groups)
            yield from read_ahead(started, 2 * self.threads)

    def _start(
        self, texts: list[str], split: Split, tokenized: bool, pool: Executor | None = None
    ) -> _Group:
        segmented = [segment(text, split, tokenized) for text in texts]
        sentences = [tokens for segments in segmented for tokens in segments.sentences()]
        if sum(map(len, sentences)) <= _THREADED_TOKENS:
            return _Group(segmented, [self._rate(sentences) if sentences else _NO_SENTENCES])
        work = batches(sentences, BATCH_TOKENS)
        return _Group(segmented, pool.map(self._rate, work) if pool else map(self._rate, work))

    def _rate(self, sentences: Sequence[Sequence[str]], given: Shape | None = None) -> _Rated:
        vectors = self.lexicon(list(chain.from_iterable(sentences)))
        shape = given or self.parser(vectors, sentences)
        nodes, roots = self.scorer(vectors, shape), root_nodes(map(len, sentences))
        for root, sentence in zip(roots, sentences, strict=True):
            if is_bare_punctuation(sentence):
                tree = nodes[root : root + 2 * len(sentence) - 1]
                tree[:] = 0 * tree + SURELY_NEUTRAL  # a NaN stays
        return _Rated(shape.sizes, nodes, nodes.take(roots, axis=0))


def load(
    path: str | os.PathLike[str] | None = None, device: str = "cpu", threads: int | None = None
) -> Analyzer:
    """The shipped English model, or the model folder at `path`, on all cores unless told."""
    if device != "cpu":
        raise InputError(f'this version runs on device "cpu" only, not {device!r}')
    return Analyzer(ModelFolder(SHIPPED if path is None else Path(path)), thread_count(threads))


_shipped = cache(load)


def analyze(text: str, *, split: Split = "auto", tokenized: bool = False) -> Document:
    """The Document of one text, by the shipped model, which is loaded on the first call."""
    return _shipped()(text, split=split, tokenized=tokenized)
