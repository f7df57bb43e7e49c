"""Teaches a cell the class of every labelled phrase."""

from collections.abc import Sequence

import onnx
import torch
from torch import Tensor

from rootward.core.errors import InputError
from rootward.core.forest import Forest
from rootward.core.tree import UNLABELLED, Joined, Tree
from rootward.evaluation.metrics import tree_accuracies
from rootward.models.cells import CELLS
from rootward.models.sentiment import SentimentModel
from rootward.training.export.walk import export_walk
from rootward.training.recipe import SentimentRecipe
from rootward.training.tasks.base import Task


class SentimentTask(Task):
    model: SentimentModel

    def __init__(self, recipe: SentimentRecipe) -> None:
        self._settings = settings = recipe.model
        if settings.cell not in CELLS:
            raise InputError(f"there is no cell {settings.cell!r}; choose from: {', '.join(CELLS)}")
        super().__init__(recipe)
        for split, trees in ("train", self.train_trees), ("dev", self.dev_trees):
            if all((tree.labels == UNLABELLED).all() for tree in trees):
                raise InputError(f"{self.sources[split]} has no labelled phrase")
        cell = CELLS[settings.cell](recipe.words.width, settings.width)
        self.model = SentimentModel(cell, settings.width, settings.dropout)

    def _logits(self, trees: Sequence[Tree]) -> tuple[Tensor, Joined]:
        gold = Joined.of(trees)
        return self.model(self.vectors(trees), Forest.of(gold.sizes)), gold

    def loss(self, trees: Sequence[Tree]) -> Tensor:
        logits, gold = self._logits(trees)
        losses = torch.nn.functional.cross_entropy(
            logits, torch.as_tensor(gold.labels), ignore_index=UNLABELLED, reduction="none"
        )
        # Short, neutral phrases far outnumber the long ones, which users care most about.
        weights = torch.as_tensor(gold.sizes) ** self._settings.length_weight
        return (weights * losses).sum() / weights.sum()

    def measure(self) -> dict[str, float]:
        logits, gold = self._logits(self.dev_trees)
        return tree_accuracies(logits.softmax(dim=1).numpy(), gold)

    def export(self) -> onnx.ModelProto:
        return export_walk(self.model, self.words.table(), self._settings.int8)
