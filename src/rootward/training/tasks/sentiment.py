"""Teaches a cell the class of every labelled phrase."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from msgspec.structs import asdict
from torch import Tensor

from rootward.analyzer.batching import batches
from rootward.core.arrays import Floats, Ints, distinct
from rootward.core.errors import InputError
from rootward.core.readings import schedule
from rootward.core.sentiment import NEUTRAL
from rootward.core.tree import UNLABELLED, Joined, Tree, node_depths
from rootward.corpora.locations import locate
from rootward.corpora.parses import DependencyTrees
from rootward.evaluation.metrics import tree_accuracies
from rootward.models.cells import make_cell
from rootward.models.heads import NodeClassifier
from rootward.runtime.lexicon import Lexicon
from rootward.runtime.networks import sentence_parser
from rootward.store.folder import SHIPPED, ModelFolder
from rootward.training.export.lexicons import make_lexicon, with_parser
from rootward.training.export.walk import sentiment_files
from rootward.training.lessons import Lesson, reparsed, surprises
from rootward.training.settings import SentimentRecipe
from rootward.training.tasks.trees import TreeTask

_TEMPERATURES = torch.linspace(0.5, 2, 151)
_MEASURED_TOKENS = 3_000


class SentimentTask(TreeTask):
    """A teacher's sentences are learned on the trees of the model in `parser`."""

    def __init__(
        self, recipe: SentimentRecipe, parser: Path = SHIPPED, teacher: Path | None = None
    ) -> None:
        self.settings = settings = recipe.model
        # First, since a wrong name is quick to find.
        model = NodeClassifier(*make_cell(recipe.words.width, **asdict(settings)), settings.dropout)
        super().__init__(recipe, teacher)
        self.model, self._parser, self._dependencies = model, ModelFolder(parser), None
        if settings.reading == "dependency":
            self._dependencies = DependencyTrees(
                locate(recipe.data.parses) if recipe.data.parses else None
            )
        self.examples, self._dev = (
            self._as_read(self.treebank),
            self._as_read(map(Lesson.of, self.dev)),
        )
        for role, lessons in ("train", self.examples), ("dev", self._dev):
            if not any(lesson.targets.any() for lesson in lessons):
                raise InputError(f"{self.sources[role]} has no labelled phrase")

        if self.curriculum and not self._dependencies:
            own_trees = sentence_parser(self._parser)
            self.examples = self.curriculum.for_sentiment(own_trees, settings.drills)
        if settings.classes == 3:
            polar = (lesson for lesson in self.examples if not lesson.targets[0, NEUTRAL])
            self.examples = [lesson.by_polarity() for lesson in polar]

    def _as_read(self, lessons: Iterable[Lesson]) -> list[Lesson]:
        return list(reparsed(lessons, self._dependencies) if self._dependencies else lessons)

    def parameter_groups(self) -> list[dict[str, Any]]:
        if (decay := self.settings.cell_decay) is None:
            return super().parameter_groups()
        others = [*self.model.classifier.parameters(), *self.words.parameters()]
        return [{"params": self.model.cell.parameters(), "weight_decay": decay}, {"params": others}]

    def steps(self, example: Lesson) -> int:
        is_tree = self.settings.reading in ("constituency", "dependency")
        return example.depth if is_tree else len(example)

    def _logits(self, lesson: Lesson, nodes: Ints | slice = slice(None)) -> Tensor:
        words, places = distinct(lesson.tokens)
        forest = schedule(self.settings.reading, lesson.shape, nodes).over(places)
        logits: Tensor = self.model(self.words(words), forest)
        return logits

    def loss(self, batch: Sequence[Lesson]) -> Tensor:
        joined, settings = Lesson.join(batch), self.settings
        # Short, neutral phrases far outnumber the long ones, which users care most about.
        is_sentence = (node_depths(joined.sizes) == 0) & (joined.sizes > 1)
        weights = joined.sizes**settings.length_weight + settings.root_weight * is_sentence
        losses = surprises(self._logits(joined), self.tensor(joined.targets))
        weights = weights / (len(batch) if settings.summed else weights.sum())
        return losses @ self.tensor(weights.astype(np.float32))

    def measure(self) -> dict[str, float]:
        figures = tree_accuracies(*self._answers(self._dev))
        unlearned = "five_class" if self.settings.classes == 3 else "nothing"
        return {name: value for name, value in figures.items() if unlearned not in name}

    def answers(self, trees: Sequence[Tree]) -> tuple[Floats, Joined]:
        """[nodes, classes] probabilities, and the trees as this model reads them."""
        return self._answers(self._as_read(map(Lesson.of, trees)))

    @torch.no_grad()
    def _answers(self, lessons: Sequence[Lesson]) -> tuple[Floats, Joined]:
        logits = [self._logits(Lesson.join(batch)) for batch in batches(lessons, _MEASURED_TOKENS)]
        whole = Lesson.join(lessons)
        labels = np.where(whole.targets.any(axis=1), whole.targets.argmax(axis=1), UNLABELLED)
        gold = Joined(list(whole.tokens), whole.sizes, labels, list(map(len, lessons)))
        return torch.cat(logits).softmax(dim=1).numpy(force=True), gold

    @torch.no_grad()
    def _calibrate(self) -> None:
        """Divides the logits by the temperature that best fits the dev sentences' labels."""
        dev = Lesson.join(self._dev)
        roots = (node_depths(dev.sizes) == 0).nonzero()[0]
        logits, targets = self._logits(dev, roots), self.tensor(dev.targets[roots])
        best = min(_TEMPERATURES, key=lambda heat: float(surprises(logits / heat, targets).sum()))
        for weights in self.model.classifier.parameters():
            weights.div_(best)

    def files(self) -> dict[str, bytes]:
        """With a copy of the parser."""
        if self.settings.calibrate:
            self._calibrate()
        lexicon = make_lexicon(self.words, "sentiment", self.pieces)
        return {
            **sentiment_files(self.model, self.words.table(), self.settings.int8),
            **{name: self._parser[name] for name in ("parser.onnx", "parser.safetensors")},
            **with_parser(lexicon, Lexicon.read(self._parser), self.pieces).files(),
        }
