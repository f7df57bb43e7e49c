"""Bags of word and character n-grams, and the linear classifier that reads them."""

import zlib
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import safetensors.numpy

from rootward.core.arrays import Floats, Ints
from rootward.store.folder import ModelFolder
from rootward.text.words import Words, code_points

BITS = 22  # an n-gram is hashed to a bucket; a word n-gram's is even
BAG_FILE = "bag.safetensors"
_MIXER = np.uint32(0x9E3779B1)


class Bags(NamedTuple):
    """Each text's distinct buckets in turn, with how often it holds each."""

    owners: Ints
    buckets: Ints
    counts: Ints

    @classmethod
    def of(cls, words: Words, word_order: int, letter_order: int) -> "Bags":
        return cls.counted(_keys(words, word_order, letter_order)[0])

    @classmethod
    def counted(cls, keys: Ints) -> "Bags":
        keys, counts = np.unique(keys, return_counts=True)
        return cls(keys >> BITS, keys & (2**BITS - 1), counts)


class Features:
    """The buckets that training saw, from row 1 on. Row 0 serves all others."""

    def __init__(self, buckets: Ints, rarities: Floats | None) -> None:
        self.buckets, self.rarities = buckets, rarities
        self._rows = np.zeros(2**BITS, np.int32)
        self._rows[buckets] = 1 + np.arange(len(buckets))

    def __call__(self, bags: Bags) -> tuple[Ints, Floats]:
        """Each entry's row; and its count or, with rarities, tf-idf of length 1 for each text."""
        rows, values = self._rows.take(bags.buckets), bags.counts.astype(np.float32)
        if self.rarities is not None:
            values = (1 + np.log(values)) * self.rarities.take(rows)
            values /= np.sqrt(np.bincount(bags.owners, values**2), dtype=np.float32)[bags.owners]
        return rows, values


def _keys(words: Words, word_order: int, letter_order: int) -> tuple[Ints, Ints]:
    """Each n-gram's text and bucket in one number, and the word at its middle."""
    spelled = [spelling.encode(errors="surrogatepass") for spelling in words.spellings]
    hashes = np.fromiter(map(zlib.crc32, spelled), np.uint32, len(spelled))[words.ids]
    grams = list(_grams(hashes, np.arange(len(hashes)), words.owners, range(1, word_order + 1), 0))
    if letter_order:
        # A space follows each word, and opens each text.
        spaced = np.array([f"{spelling} " for spelling in words.spellings], object)[words.ids]
        spaced[words.starts] = " " + spaced[words.starts]
        places = np.arange(len(spaced)).repeat(np.fromiter(map(len, spaced), np.intp))
        letters = code_points("".join(spaced))
        grams += _grams(letters, places, words.owners[places], range(2, letter_order + 1), 1)
    keys, middles = map(np.concatenate, zip(*grams, strict=True))
    return keys, middles


def _grams(
    codes: Ints, places: Ints, owners: Ints, orders: range, parity: int
) -> Iterator[tuple[Ints, Ints]]:
    hashes: Ints = np.ones(len(codes) + 1, np.uint32)
    for order in range(1, orders.stop):
        hashes = (hashes[:-1] ^ (hashes[:-1] >> 15) ^ codes[order - 1 :]) * _MIXER
        if order in orders:
            starts = (owners[: len(hashes)] == owners[order - 1 :]).nonzero()[0]
            buckets = hashes[starts] >> (33 - BITS) << 1 | parity
            yield owners[starts] << BITS | buckets, places[starts + order // 2]


class BagClassifier:
    def __init__(self, folder: ModelFolder) -> None:
        settings = folder.part("bag").recipe["model"]
        self._orders = settings["word_order"], settings["letter_order"]
        arrays = safetensors.numpy.load(folder[BAG_FILE])
        self._features = Features(arrays["buckets"], arrays.get("rarities"))
        self._weights, self._bias = arrays["weights"], arrays["bias"]

    def logits(self, words: Words) -> Floats:
        """[texts, classes]"""
        bags = Bags.of(words, *self._orders)
        logits: Floats = self._bias + _sums(*self._entries(bags), bags.owners, len(words.lengths))
        return logits

    def evidence(self, words: Words) -> Floats:
        """[words, classes]: each word's part of the logits."""
        keys, middles = _keys(words, *self._orders)
        weights, values = self._entries(bags := Bags.counted(keys))
        entries = (bags.owners << BITS | bags.buckets).searchsorted(keys)
        return _sums(weights[entries], (values / bags.counts)[entries], middles, len(words.ids))

    def _entries(self, bags: Bags) -> tuple[Floats, Floats]:
        rows, values = self._features(bags)
        return self._weights.take(rows, axis=0), values


def _sums(weights: Floats, values: Floats, groups: Ints, count: int) -> Floats:
    return np.column_stack([np.bincount(groups, column * values, count) for column in weights.T])
