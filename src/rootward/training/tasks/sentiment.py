"""Teaches a cell the class of every labelled phrase."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from rootward.core.arrays import Ints
from rootward.core.errors import InputError
from rootward.core.readings import schedule
from rootward.core.tree import UNLABELLED, Joined, node_depths
from rootward.corpora.parses import DependencyTrees
from rootward.evaluation.metrics import tree_accuracies
from rootward.runtime.lexicon import Lexicon
from rootward.runtime.networks import Parser
from rootward.store.folder import ModelFolder
from rootward.training.classifiers import classifier_files, node_classifier
from rootward.training.lessons import Lesson, reparsed, surprises
from rootward.training.recipe import SentimentRecipe
from rootward.training.tasks.trees import TreeTask

_TEMPERATURES = torch.linspace(0.5, 2, 151)


class SentimentTask(TreeTask):
    """A teacher's sentences are learned on the trees of the model in `parser`."""

    def __init__(
        self, recipe: SentimentRecipe, parser: ModelFolder, teacher: Path | None = None
    ) -> None:
        self._settings = settings = recipe.model
        model = node_classifier(settings, recipe.words.width)  # first, since a wrong name is quick
        super().__init__(recipe, teacher)
        self.model, self.examples = model, self.treebank
        self._dev = list(map(Lesson.of, self.dev))
        for role, lessons in ("train", self.treebank), ("dev", self._dev):
            if not any(lesson.targets.any() for lesson in lessons):
                raise InputError(f"{self.sources[role]} has no labelled phrase")

        if settings.reading == "dependency":
            parse = DependencyTrees(Path(recipe.data.parses) if recipe.data.parses else None)
            self.examples = list(reparsed(self.treebank, parse))
            self._dev = list(reparsed(self._dev, parse))
        elif self.curriculum:
            own_trees = partial(Parser(parser).parse, Lexicon.read(parser))
            self.examples = self.curriculum.for_sentiment(own_trees, settings.drills)

    def _logits(self, lesson: Lesson, nodes: Ints | slice = slice(None)) -> Tensor:
        forest = schedule(self._settings.reading, lesson.shape, nodes)
        logits: Tensor = self.model(self.words(lesson.tokens), forest)
        return logits

    def loss(self, batch: Sequence[Lesson]) -> Tensor:
        joined, settings = Lesson.join(batch), self._settings
        # Short, neutral phrases far outnumber the long ones, which users care most about.
        is_sentence = (node_depths(joined.sizes) == 0) & (joined.sizes > 1)
        weights = joined.sizes**settings.length_weight + settings.root_weight * is_sentence
        losses = surprises(self._logits(joined), torch.as_tensor(joined.targets))
        return losses @ torch.as_tensor(weights / weights.sum(), dtype=losses.dtype)

    def measure(self) -> dict[str, float]:
        dev = Lesson.join(self._dev)
        labels = np.where(dev.targets.any(axis=1), dev.targets.argmax(axis=1), UNLABELLED)
        gold = Joined(list(dev.tokens), dev.sizes, labels, list(map(len, self._dev)))
        return tree_accuracies(self._logits(dev).softmax(dim=1).numpy(), gold)

    @torch.no_grad()
    def calibrate(self) -> None:
        """Divides the logits by the temperature that best fits the dev sentences' labels."""
        dev = Lesson.join(self._dev)
        roots = (node_depths(dev.sizes) == 0).nonzero()[0]
        logits, targets = self._logits(dev, roots), torch.as_tensor(dev.targets[roots])
        best = min(_TEMPERATURES, key=lambda heat: float(surprises(logits / heat, targets).sum()))
        for weights in self.model.classifier.parameters():
            weights.div_(best)

    def files(self) -> dict[str, bytes]:
        return classifier_files(self.model, self.words.table(), self._settings.int8)
