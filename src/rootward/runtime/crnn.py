"""The exported C-RNN, and the inputs that it shares with training."""

from collections.abc import Sequence

import numpy as np

from rootward.core.arrays import Floats, Ints, counts_up_to
from rootward.core.forest import Forest
from rootward.core.readings import chains
from rootward.runtime.graph import Graph
from rootward.runtime.lexicon import Lexicon
from rootward.runtime.networks import exported_walk
from rootward.store.folder import ModelFolder
from rootward.text.spelling import UNKNOWN
from rootward.text.words import Words, code_points

LETTERS = 4093  # a letter's row is its code point modulo this prime, with 0 for no letter
_SPELLED = 14  # a longer word keeps its two ends
_READ = 100  # words of a text


def letters_of(spellings: Sequence[str]) -> Ints:
    """[words, places]"""
    half = _SPELLED // 2
    short = (word if len(word) <= _SPELLED else word[:half] + word[-half:] for word in spellings)
    padded = "".join(f"<{word}>".ljust(_SPELLED + 2, "\0") for word in short)
    return (code_points(padded) % LETTERS).reshape(len(spellings), -1).astype(np.int64)


def prefixes(words: Words) -> tuple[Forest, Ints]:
    """A forest over `words.distinct` with a place after each word that is read, and those words."""
    lengths = words.lengths.clip(max=_READ)
    starts, steps = words.starts.repeat(lengths), counts_up_to(lengths)
    forest = chains(starts, steps + 1)
    return forest.over(words.ids), starts + steps


def shares(words: Words, read: Ints, lateness: float) -> Floats:
    """[words that are read, 1]: each one's part in its text's mean, by its place to a power."""
    owners = words.owners[read]
    weights = (1.0 + read - words.starts[owners]) ** lateness
    return (weights / np.bincount(owners, weights)[owners]).astype(np.float32)[:, None]


class CRNNClassifier:
    def __init__(self, folder: ModelFolder) -> None:
        self._lexicon = Lexicon.read(folder)
        settings = folder.part("c-rnn").recipe["model"]
        self._geometric, self._lateness = settings["geometric"], settings["lateness"]
        self._spell, self._walk = Graph(folder, "spelling"), exported_walk(folder, "c-rnn")

    def logits(self, words: Words) -> Floats:
        """[texts, classes]: the log of the plain or geometric mean of the words' probabilities."""
        probabilities, read = self._probabilities(words)
        probabilities = probabilities.clip(min=1e-37)
        terms = np.log(probabilities) if self._geometric else probabilities
        terms *= shares(words, read, self._lateness)
        means: Floats = np.add.reduceat(terms, read.searchsorted(words.starts))
        return means if self._geometric else np.log(means + 1e-9)

    def evidence(self, words: Words) -> Floats:
        """[words, classes]: how far each word moves the probabilities."""
        probabilities, read = self._probabilities(words)
        before = np.roll(probabilities, 1, axis=0)
        before[read.searchsorted(words.starts)] = 1 / before.shape[1]
        evidence = np.zeros((len(words.ids), before.shape[1]))
        evidence[read] = probabilities - before
        return evidence

    def _probabilities(self, words: Words) -> tuple[Floats, Ints]:
        forms = (form if form in self._lexicon else UNKNOWN for form in words.forms)
        vectors = self._lexicon(forms)["c-rnn"]
        forest, read = prefixes(words)
        return self._walk(self._spell(vectors, letters_of(words.spellings)), forest), read
