"""A vector for every token, whether the vocabulary holds it or not."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, count, repeat
from typing import Self

import msgspec
import numpy as np
import safetensors.numpy

from rootward.core.arrays import Floats, Ints, distinct
from rootward.store.folder import ModelFolder
from rootward.text.spelling import TYPED_MARKS, UNKNOWN, pieces, stand_ins

_VOCABULARY, _VECTORS = "vocabulary.json", "vectors.safetensors"


class Vocabulary(msgspec.Struct):
    """The table's rows are the words, then the pieces. Its columns are each network's in turn."""

    widths: dict[str, int]
    words: list[str]
    pieces: list[str]


@dataclass(frozen=True, slots=True)
class Vectors:
    """Distinct words, each network's vectors of them, and each token's place among them."""

    words: list[str]
    distinct: Mapping[str, Floats]
    places: Ints

    def __getitem__(self, task: str) -> Floats:
        """[tokens, width]"""
        return self.distinct[task].take(self.places, axis=0)


class Lexicon:
    """One int8 table with a scale a row, so that one look-up serves all of a model's networks."""

    def __init__(self, vocabulary: Vocabulary, table: Ints, scales: Floats) -> None:
        self.vocabulary, self._table, self._scales = vocabulary, table, scales
        self._words = dict(zip(vocabulary.words, count()))
        self._pieces = dict(zip(vocabulary.pieces, count(len(vocabulary.words))))
        bags = {mark: self._bag(mark) for mark in TYPED_MARKS}
        self._words |= {mark: bag[0] for mark, bag in bags.items() if len(bag) == 1}
        ends = accumulate(vocabulary.widths.values())
        self._columns = {
            task: slice(end - width, end)
            for (task, width), end in zip(vocabulary.widths.items(), ends, strict=True)
        }

    @classmethod
    def quantize(cls, vocabulary: Vocabulary, vectors: Floats) -> Self:
        return cls(vocabulary, *_quantized(vectors))

    @classmethod
    def read(cls, folder: ModelFolder) -> Self:
        arrays = safetensors.numpy.load(folder[_VECTORS])
        vocabulary = msgspec.json.decode(folder[_VOCABULARY], type=Vocabulary)
        return cls(vocabulary, arrays["table"], arrays["scales"])

    def files(self) -> dict[str, bytes]:
        return {
            _VOCABULARY: msgspec.json.encode(self.vocabulary),
            _VECTORS: safetensors.numpy.save({"table": self._table, "scales": self._scales}),
        }

    def with_vectors(self, words: Sequence[str], task: str, vectors: Floats) -> Self:
        """A copy in which some words, old or new, have other vectors for one network."""
        old = self.vocabulary.words
        rows = dict(zip(dict.fromkeys([*old, *words]), count()))
        places = [len(old)] * (len(rows) - len(old))
        table, scales = np.insert(self._table, places, 0, 0), np.insert(self._scales, places, 0, 0)
        if changed := [rows[word] for word in words]:
            blocks = {**self(words).distinct, task: vectors}
            table[changed], scales[changed] = _quantized(np.hstack(list(blocks.values())))
        return type(self)(msgspec.structs.replace(self.vocabulary, words=list(rows)), table, scales)

    def tied_words(self) -> set[str]:
        """Those that share their vector with another."""
        rows = dict(zip(self.vocabulary.words, map(bytes, self._table), strict=False))
        sharers = Counter(rows.values())
        return {word for word, row in rows.items() if sharers[row] > 1}

    def __contains__(self, word: str) -> bool:
        return word in self._words

    def __call__(self, tokens: Iterable[str]) -> Vectors:
        """An unlisted token is the mean of what stands for it."""
        words, places = distinct(tokens)
        found = map(self._words.get, map(str.lower, words), repeat(-1))
        rows = np.fromiter(found, np.intp, len(words))
        vectors = self._vectors(rows)
        if missing := (rows < 0).nonzero()[0].tolist():
            bags = [self._bag(words[index]) for index in missing]
            sizes = list(map(len, bags))
            members = self._vectors(np.fromiter(chain.from_iterable(bags), np.intp))
            sums = np.add.reduceat(members, [0, *accumulate(sizes[:-1])])
            vectors[missing] = sums / np.array(sizes, np.float32)[:, None]
        blocks = {task: vectors[:, span] for task, span in self._columns.items()}
        return Vectors(words, blocks, places)

    def _vectors(self, rows: Ints) -> Floats:
        vectors = self._table.take(rows, axis=0).astype(np.float32)
        vectors *= self._scales.take(rows, axis=0)
        return vectors

    def _bag(self, token: str) -> list[int]:
        words = stand_ins(token, self._words)
        if known := [self._words[word] for word in words if word in self._words]:
            return known
        spelled = map(self._pieces.get, chain.from_iterable(map(pieces, words)))
        return list(filter(None, spelled)) or [self._words[UNKNOWN]]


def _quantized(vectors: Floats) -> tuple[Ints, Floats]:
    scales = np.abs(vectors).max(axis=1, keepdims=True).clip(min=1e-12) / np.float32(127)
    return np.rint(vectors / scales).astype(np.int8), scales
