"""What every task gives the training loop and the exporter."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from rootward.core.tree import Tree
from rootward.corpora.treebanks import find_treebank, read_trees
from rootward.corpora.vectors import find_vectors, read_vectors
from rootward.models.words import WordVectors
from rootward.runtime.lexicon import UNKNOWN
from rootward.text.spelling import normalize
from rootward.training.recipe import Recipe, Words


class Task(nn.Module, ABC):
    """Trees to learn from, word vectors, a network, a loss and a metric."""

    ignore_labels: ClassVar[bool] = False
    model: nn.Module

    def __init__(self, recipe: Recipe) -> None:
        super().__init__()
        train, dev = find_treebank(recipe.data.train), find_treebank(recipe.data.dev)
        vectors = find_vectors(recipe.data.vectors)
        self.sources = {"train": train, "dev": dev, "vectors": vectors}
        self.train_trees = read_trees(train, ignore_labels=self.ignore_labels)
        self.dev_trees = read_trees(dev, ignore_labels=self.ignore_labels)

        self.words = _word_vectors(self.train_trees, vectors, recipe.words)
        self._rows = {
            tree: self.words.rows(map(normalize, tree.tokens))
            for tree in self.train_trees + self.dev_trees
        }

    def vectors(self, trees: Sequence[Tree]) -> Tensor:
        """[tokens, word_width] for the trees laid end to end."""
        vectors: Tensor = self.words(torch.cat([self._rows[tree] for tree in trees]))
        return vectors

    @abstractmethod
    def loss(self, trees: Sequence[Tree]) -> Tensor:
        """The loss of a batch."""

    @abstractmethod
    def measure(self) -> dict[str, float]:
        """Figures on the dev trees. The epoch with their highest mean is kept."""

    @abstractmethod
    def export(self) -> onnx.ModelProto:
        """The network as the runtime runs it."""


def _word_vectors(trees: Sequence[Tree], source: Path, settings: Words) -> WordVectors:
    counts = Counter(normalize(token) for tree in trees for token in tree.tokens)
    pretrained = read_vectors(source, settings.vocabulary, counts)
    # A word with no vector and one example is better served by its pieces.
    learnable = (word for word, count in counts.most_common() if word in pretrained or count > 1)
    tuned = list(learnable) if settings.tuned else []
    words = list(dict.fromkeys([*tuned, *pretrained, UNKNOWN]))
    blank = np.zeros_like(next(iter(pretrained.values())))
    table = np.stack([pretrained.get(word, blank) for word in words])
    return WordVectors(
        words, table, len(tuned), settings.width, settings.hidden_width, settings.dropout
    )
