"""The exported relatedness network."""

import hashlib
from collections.abc import Iterable

import numpy as np

from rootward.core.arrays import Floats, Ints
from rootward.core.dependencies import Shape
from rootward.core.readings import Reading, schedule
from rootward.runtime.graph import Graph
from rootward.runtime.lexicon import Lexicon, Vectors
from rootward.runtime.networks import exported_walk
from rootward.store.folder import ModelFolder
from rootward.text.dependencies import Roles
from rootward.text.spelling import normalize

_SIGNATURE = 0.7  # the length of an unknown word's, beside that of a typical word's vector


class Encoder:
    def __init__(self, folder: ModelFolder) -> None:
        settings = folder.part("relatedness").recipe["model"]
        self.reading: Reading = settings["reading"]
        self.roles: Roles | None = settings["roles"]
        self.lexicon = Lexicon.read(folder)
        self._walk, self._head = exported_walk(folder, "relatedness"), Graph(folder, "similarity")
        sample = self.lexicon(self.lexicon.vocabulary.words[::100])["relatedness"]
        self._spread = _SIGNATURE * sample.std() * settings["normalized"]

    def __call__(self, tokens: Iterable[str], shape: Shape, nodes: Ints | slice) -> Floats:
        """[chosen nodes, width]"""
        found, forest = self.words(tokens), schedule(self.reading, shape, nodes)
        if shape.roles is None:
            return self._walk(found.distinct["relatedness"], forest.over(found.places))
        return self._walk(np.column_stack([found["relatedness"], shape.roles.astype("f4")]), forest)

    def words(self, tokens: Iterable[str]) -> Vectors:
        """An unknown word gets a signature from its hash, so that it is like itself alone."""
        found, known = self.lexicon(tokens), self.lexicon.__contains__
        vectors = found.distinct["relatedness"]
        for at, token in enumerate(map(str.lower, found.words)):
            if not known(token) and token.isalnum() and not known(word := normalize(token)):
                digest = hashlib.shake_128(word.encode()).digest(vectors.shape[1])
                vectors[at] += self._spread * np.sign(np.frombuffer(digest, np.int8))
        return found

    def scores(self, a: Floats, b: Floats) -> Floats:
        """[pairs], from 1 to 5."""
        return self._head(a, b)
