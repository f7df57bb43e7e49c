"""Teaches the parser to pull each gold phrase toward its sibling."""

from collections.abc import Sequence

import numpy as np
import onnx
import torch
from torch import Tensor

from rootward.core.arrays import Ints
from rootward.core.attachment import attach, edge_places
from rootward.core.tree import Joined, Tree, first_tokens
from rootward.evaluation.metrics import bracket_f1
from rootward.models.parser import ParserModel
from rootward.training.export.graphs import export_graph
from rootward.training.recipe import ParserRecipe
from rootward.training.tasks.base import Task

_REACH = 32  # how far from a joint its contests go


class ParserTask(Task):
    ignore_labels = True
    model: ParserModel

    def __init__(self, recipe: ParserRecipe) -> None:
        super().__init__(recipe)
        self.model = ParserModel(recipe.words.width, recipe.model.dilations, recipe.model.dropout)
        self._int8 = recipe.model.int8
        self._contests = {tree: contests(tree.sizes) for tree in self.train_trees}

    def _inputs(self, trees: Sequence[Tree]) -> tuple[Tensor, Tensor]:
        return self.vectors(trees), torch.as_tensor(edge_places(list(map(len, trees))))

    def loss(self, trees: Sequence[Tree]) -> Tensor:
        pulls = self.model(*self._inputs(trees))
        first, last, side = torch.as_tensor(np.hstack([self._contests[tree] for tree in trees]))
        starts = np.cumsum([0, *map(len, trees[:-1])])
        shift = torch.as_tensor(starts.repeat([self._contests[tree].shape[1] for tree in trees]))
        margins = side.sign() * (pulls[last + shift, 1] - pulls[first + shift, 0])
        losses: Tensor = side.abs() * torch.nn.functional.softplus(-margins)
        return losses.sum() / len(pulls)

    def measure(self) -> dict[str, float]:
        pulls = self.model(*self._inputs(self.dev_trees)).numpy()
        gold = Joined.of(self.dev_trees)
        return {"bracket_f1": bracket_f1(attach(pulls, gold.lengths), gold.sizes)}

    def export(self) -> onnx.ModelProto:
        sample = self._inputs(self.train_trees[:1000])
        return export_graph(self.model, self.model, sample, self._int8)


def contests(sizes: Ints) -> Ints:
    """[3, contests]: a span's first and last token, and the side that it should be pulled to.

    The side is positive for right and negative for left, and its size is the contest's weight.
    Every span that starts or ends at a joint of the tree, inside the phrase that the joint splits,
    should be pulled away from that joint. Whole phrases, which decoding meets, weigh most.
    """
    starts = first_tokens(sizes).tolist()
    phrases = set(zip(starts, sizes.tolist(), strict=True))
    found = []
    for node in (sizes > 1).nonzero()[0].tolist():
        start, end = starts[node], starts[node] + int(sizes[node])
        joint = start + int(sizes[node + 1])
        found += [(first, joint - 1, -1) for first in range(max(start + 1, joint - _REACH), joint)]
        found += [(joint, last, 1) for last in range(joint, min(end - 1, joint + _REACH))]
    weighted = [
        (first, last, side * (3 if (first, last - first + 1) in phrases else 1))
        for first, last, side in found
    ]
    return np.array(weighted, np.int64).reshape(-1, 3).T
