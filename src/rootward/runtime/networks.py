"""The exported parser and sentiment networks, on sentences laid end to end."""

from collections.abc import Mapping, Sequence

from rootward.core.arrays import Floats, Ints
from rootward.core.attachment import attach, edge_places
from rootward.core.forest import Forest
from rootward.runtime.graph import Graph
from rootward.store.folder import ModelFolder


class Parser:
    def __init__(self, folder: ModelFolder) -> None:
        self._pulls = Graph(folder, "parser")

    def __call__(self, vectors: Mapping[str, Floats], lengths: Sequence[int]) -> Ints:
        """The node sizes of one tree a sentence."""
        return attach(self._pulls(vectors["parser"], edge_places(lengths)), lengths)


class Scorer:
    def __init__(self, folder: ModelFolder) -> None:
        self._probabilities = Graph(folder, "sentiment")

    def __call__(self, vectors: Mapping[str, Floats], sizes: Ints) -> Floats:
        """[nodes, classes] probabilities, in pre-order."""
        return self._probabilities(vectors["sentiment"], *Forest.of(sizes))
