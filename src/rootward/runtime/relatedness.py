"""The exported relatedness network."""

import hashlib
from collections.abc import Sequence

import numpy as np

from rootward.core.arrays import Floats, Ints, distinct
from rootward.core.dependencies import Shape
from rootward.core.readings import Reading, schedule
from rootward.runtime.graph import Graph
from rootward.runtime.lexicon import Lexicon
from rootward.store.folder import ModelFolder
from rootward.text.dependencies import Roles
from rootward.text.spelling import normalize

_SIGNATURE = 0.7  # the length of an unknown word's, beside that of a typical word's vector


class Encoder:
    def __init__(self, folder: ModelFolder) -> None:
        settings = folder.part("relatedness").recipe["model"]
        self.reading: Reading = settings["reading"]
        self.roles: Roles | None = settings["roles"]
        self._lexicon = Lexicon.read(folder)
        self._walk, self._head = Graph(folder, "relatedness"), Graph(folder, "similarity")
        sample = self._lexicon(self._lexicon.vocabulary.words[::100])["relatedness"]
        self._spread = _SIGNATURE * sample.std() * settings["normalized"]

    def __call__(self, tokens: Sequence[str], shape: Shape, nodes: Ints | slice) -> Floats:
        """[chosen nodes, width]"""
        words, places = distinct(tokens)
        vectors, forest = self.words(words), schedule(self.reading, shape, nodes)
        if shape.roles is None:
            return self._walk(vectors, *forest.over(places))
        return self._walk(np.column_stack([vectors[places], shape.roles.astype("f4")]), *forest)

    def words(self, tokens: Sequence[str]) -> Floats:
        """An unknown word gets a signature from its hash, so that it is like itself alone."""
        vectors, known = self._lexicon(tokens)["relatedness"], self._lexicon.__contains__
        for at, token in enumerate(map(str.lower, tokens)):
            if not known(token) and token.isalnum() and not known(word := normalize(token)):
                digest = hashlib.shake_128(word.encode()).digest(vectors.shape[1])
                vectors[at] += self._spread * np.sign(np.frombuffer(digest, np.int8))
        return vectors

    def scores(self, a: Floats, b: Floats) -> Floats:
        """[pairs], from 1 to 5."""
        return self._head(a, b)
