"""The exported parser and sentiment networks, on sentences laid end to end."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple, Self, TypeAlias

import numpy as np

from rootward.core.arrays import Floats
from rootward.core.attachment import attach, edge_places
from rootward.core.dependencies import Shape
from rootward.core.forest import Forest
from rootward.core.readings import Reading, schedule
from rootward.runtime.graph import Graph
from rootward.runtime.lexicon import Lexicon, Vectors
from rootward.store.folder import ModelFolder
from rootward.text.dependencies import parse, shape_of, spacy_pipeline

BATCH_TOKENS = 20_000

Sentences: TypeAlias = Sequence[Sequence[str]]
Parser: TypeAlias = Callable[[Vectors, Sentences], Shape]
ParseSentences: TypeAlias = Callable[[Sentences], Shape]
Walk: TypeAlias = Callable[[Floats, Forest], Floats]  # word vectors to a row for each place


def exported_parser(folder: ModelFolder) -> Parser:
    folder.part("parser")
    pulls = Graph(folder, "parser")

    def shape(vectors: Vectors, sentences: Sentences) -> Shape:
        lengths = list(map(len, sentences))
        return Shape(attach(pulls(vectors["parser"], edge_places(lengths)), lengths))

    return shape


def dependency_parser() -> Parser:
    spacy_pipeline()
    return lambda _, sentences: shape_of(parse(sentences))


def with_lookup(parser: Parser, lexicon: Lexicon) -> ParseSentences:
    """A parser that looks its own words up."""
    return lambda sentences: parser(lexicon(chain.from_iterable(sentences)), sentences)


def sentence_parser(folder: ModelFolder) -> ParseSentences:
    return with_lookup(exported_parser(folder), Lexicon.read(folder))


def exported_walk(folder: ModelFolder, name: str) -> Walk:
    graph = Graph(folder, name)
    return lambda vectors, forest: graph(vectors, *forest)


class Scorer:
    def __init__(self, reading: Reading, answers: Walk, states: Walk) -> None:
        self.reading, self._answers, self._states = reading, answers, states

    def __call__(self, vectors: Vectors, shape: Shape) -> Floats:
        """[nodes, classes] probabilities, in pre-order; NaN for a node that is no phrase."""
        probabilities = self._run(self._answers, vectors, shape)
        if shape.whole is not None:
            probabilities[~shape.whole] = np.nan
        return probabilities

    def states(self, vectors: Vectors, shape: Shape) -> Floats:
        """[nodes, width]: what the classifier reads."""
        return self._run(self._states, vectors, shape).reshape(len(shape.sizes), -1)

    def _run(self, walk: Walk, vectors: Vectors, shape: Shape) -> Floats:
        forest = schedule(self.reading, shape).over(vectors.places)
        return walk(vectors.distinct["sentiment"], forest)


class Networks(NamedTuple):
    """A sentiment model's two networks, and the size of batch that suits where they run."""

    parser: Parser
    scorer: Scorer
    batch_tokens: int

    @classmethod
    def exported(cls, folder: ModelFolder) -> Self:
        reading = folder.part("sentiment").recipe["model"]["reading"]
        parser = dependency_parser() if reading == "dependency" else exported_parser(folder)
        walks = (exported_walk(folder, name) for name in ("sentiment", "states"))
        return cls(parser, Scorer(reading, *walks), BATCH_TOKENS)
