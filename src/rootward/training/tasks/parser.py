"""Teaches the parser the trees of a treebank, and those of a teacher."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from rootward.core.attachment import attach, edge_places
from rootward.core.tree import Joined, Tree
from rootward.evaluation.metrics import bracket_f1
from rootward.models.parser import ParserModel
from rootward.models.saved import weight_file
from rootward.training.contests import attachment_loss
from rootward.training.export.graphs import export_graph
from rootward.training.export.lexicons import make_lexicon
from rootward.training.lessons import Lesson
from rootward.training.settings import ParserRecipe
from rootward.training.tasks.trees import TreeTask

_TREEBANK_REPEATS = 6  # in an epoch of a teacher's trees


class ParserTask(TreeTask):
    ignore_labels = True

    def __init__(self, recipe: ParserRecipe, teacher: Path | None = None) -> None:
        super().__init__(recipe, teacher)
        self.model = ParserModel(recipe.words.width, recipe.model.dilations, recipe.model.dropout)
        self._int8, self.examples = recipe.model.int8, self.treebank
        if self.curriculum:
            self.examples = _TREEBANK_REPEATS * self.treebank + self.curriculum.lessons

    def _inputs(self, trees: Sequence[Tree | Lesson]) -> tuple[Tensor, Tensor]:
        vectors = self.words(token for tree in trees for token in tree.tokens)
        return vectors, self.tensor(edge_places(list(map(len, trees))))

    def loss(self, batch: Sequence[Lesson]) -> Tensor:
        pulls = self.model(*self._inputs(batch))
        sizes = np.concatenate([lesson.sizes for lesson in batch], dtype=np.intp)
        return attachment_loss(pulls, sizes) / len(pulls)

    def measure(self) -> dict[str, float]:
        pulls, gold = self.model(*self._inputs(self.dev)).numpy(force=True), Joined.of(self.dev)
        return {"bracket_f1": bracket_f1(attach(pulls, gold.lengths), gold.sizes)}

    @torch.no_grad()
    def files(self) -> dict[str, bytes]:
        sample = self._inputs(self.examples[:: len(self.examples) // 2000 + 1])
        graph = export_graph(self.model, self.model, sample, self._int8)
        return {
            "parser.onnx": graph.SerializeToString(),
            **weight_file(self.model, "parser"),
            **make_lexicon(self.words, "parser", self.pieces).files(),
        }
