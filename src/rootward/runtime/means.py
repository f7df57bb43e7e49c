"""A linear classifier of the mean word vector, kept as each word's own logits."""

import numpy as np
import safetensors.numpy

from rootward.core.arrays import Floats
from rootward.store.folder import ModelFolder
from rootward.text.words import Words

MEAN_WORDS, MEAN_WEIGHTS = "mean-words.txt", "mean.safetensors"


def known_mean_terms(words: Words, rows: dict[str, int], table: Floats) -> Floats:
    """[words, width]: each word's row of the table, over the number in its text that have one."""
    found = np.array([rows.get(form, -1) for form in words.forms])[words.ids]
    counts = np.bincount(words.owners, found >= 0).clip(min=1)
    terms: Floats = table[found] * ((found >= 0) / counts[words.owners]).astype(np.float32)[:, None]
    return terms


class MeanClassifier:
    def __init__(self, folder: ModelFolder) -> None:
        self._rows = {word: row for row, word in enumerate(folder[MEAN_WORDS].decode().split("\n"))}
        arrays = safetensors.numpy.load(folder[MEAN_WEIGHTS])
        self._table, self._bias = arrays["table"], arrays["bias"]

    def logits(self, words: Words) -> Floats:
        """[texts, classes]"""
        logits: Floats = self._bias + np.add.reduceat(self.evidence(words), words.starts)
        return logits

    def evidence(self, words: Words) -> Floats:
        """[words, classes]: each word's part of the logits."""
        return known_mean_terms(words, self._rows, self._table)
