"""The exported parser and sentiment networks, on sentences laid end to end."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from rootward.core.arrays import Floats
from rootward.core.attachment import attach, edge_places
from rootward.core.dependencies import Shape
from rootward.core.readings import Reading, schedule
from rootward.runtime.graph import Graph
from rootward.runtime.lexicon import Lexicon, Vectors
from rootward.store.folder import ModelFolder
from rootward.text.dependencies import parse, shape_of, spacy_pipeline


class Parser:
    def __init__(self, folder: ModelFolder) -> None:
        folder.part("parser")
        self._pulls = Graph(folder, "parser")

    def __call__(self, vectors: Vectors, sentences: Sequence[Sequence[str]]) -> Shape:
        lengths = list(map(len, sentences))
        return Shape(attach(self._pulls(vectors["parser"], edge_places(lengths)), lengths))

    def parse(self, lexicon: Lexicon, sentences: Sequence[Sequence[str]]) -> Shape:
        return self(lexicon(list(chain.from_iterable(sentences))), sentences)


class DependencyParser:
    def __init__(self) -> None:
        spacy_pipeline()

    def __call__(self, vectors: Vectors, sentences: Sequence[Sequence[str]]) -> Shape:
        return shape_of(parse(sentences))


class Scorer:
    def __init__(self, folder: ModelFolder) -> None:
        self.reading: Reading = folder.part("sentiment").recipe["model"]["reading"]
        self._walk = Graph(folder, "sentiment")

    def __call__(self, vectors: Vectors, shape: Shape) -> Floats:
        """[nodes, classes] probabilities, in pre-order; NaN for a node that is no phrase."""
        probabilities = self._run(vectors, shape, output=0)
        if shape.whole is not None:
            probabilities[~shape.whole] = np.nan
        return probabilities

    def states(self, vectors: Vectors, shape: Shape) -> Floats:
        """[nodes, width]: what the classifier reads."""
        return self._run(vectors, shape, output=1).reshape(len(shape.sizes), -1)

    def _run(self, vectors: Vectors, shape: Shape, output: int) -> Floats:
        forest = schedule(self.reading, shape).over(vectors.places)
        return self._walk(vectors.distinct["sentiment"], *forest, output=output)
