"""Fine-tunes a transformer to parse, and to label whole sentences and their phrases."""

import random
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from rootward.core.attachment import attach
from rootward.core.tree import Joined, first_tokens, root_nodes
from rootward.corpora.locations import locate
from rootward.corpora.treebanks import read_trees
from rootward.evaluation.metrics import bracket_f1, tree_accuracies
from rootward.models.saved import weight_file
from rootward.training.contests import attachment_loss
from rootward.training.distillation.grammar import generate
from rootward.training.distillation.rated import read_rated
from rootward.training.distillation.teachers import pretrained_teacher, spelled_out
from rootward.training.lessons import Lesson, surprises
from rootward.training.settings import TeacherRecipe
from rootward.training.tasks.base import Task

_LONGEST = 64  # tokens in a rated sentence
_LONGEST_PHRASE = 6
_HEAD_RATE = 20  # the new layers learn this much faster than the pretrained ones
_PARSING_WEIGHT = 0.3


class TeacherTask(Task[Lesson]):
    def __init__(self, recipe: TeacherRecipe) -> None:
        super().__init__()
        data, self._settings = recipe.data, recipe.model
        self.sources = {"train": locate(data.train), "dev": locate(data.dev)}
        self.sources |= {f"rated {number}": locate(name) for number, name in enumerate(data.rated)}
        train, dev, *rated = self.sources.values()
        self.examples, self._dev = list(map(Lesson.of, read_trees(train))), read_trees(dev)
        self._parsed = set(map(id, self.examples))
        self._rated = [[one for one in read_rated(path) if len(one) <= _LONGEST] for path in rated]
        self.model = pretrained_teacher(self._settings.pretrained)
        self.model.encoder.embeddings.requires_grad_(False)
        self.model.encoder.encoder.layer[: self._settings.frozen_layers].requires_grad_(False)

    def parameter_groups(self) -> list[dict[str, Any]]:
        head = [part for part in self.model.parameters() if part.requires_grad]
        encoder = set(self.model.encoder.parameters())
        return [
            {"params": [part for part in head if part in encoder]},
            {"params": [part for part in head if part not in encoder], "speed": _HEAD_RATE},
        ]

    def precision(self) -> torch.autocast:
        """bfloat16, where the processor has it."""
        if self.device.type == "cuda":
            return torch.autocast("cuda", torch.bfloat16, torch.cuda.is_bf16_supported(False))
        return torch.autocast("cpu", enabled=bool(torch.cpu.get_capabilities().get("avx512_bf16")))

    def batches(self, size: int, pool: int) -> Sequence[Sequence[Lesson]]:
        """The treebank, with fresh draws of the rest, in batches of like length."""
        settings, seed = self._settings, int(torch.randint(2**31, ()))
        draw = random.Random(seed)
        lessons = [*self.examples, *self._phrases(draw), *generate(settings.generated, seed)]
        for rated in self._rated:
            lessons += draw.sample(rated, min(settings.rated, len(rated)))
        lessons.sort(
            key=lambda lesson: len("".join(lesson.tokens)) / 9 + len(lesson) + draw.random()
        )
        batches = [lessons[start : start + size] for start in range(0, len(lessons), size)]
        return draw.sample(batches, len(batches))

    def _phrases(self, draw: random.Random) -> list[Lesson]:
        """Short phrases alone, as the treebank's raters saw them."""
        whole = Lesson.join(self.examples)
        starts = first_tokens(whole.sizes)
        nodes = ((whole.sizes <= _LONGEST_PHRASE) & whole.targets.any(axis=1)).nonzero()[0]
        phrases = (whole.subtree(node, starts[node]) for node in nodes.tolist())
        distinct = list({tuple(phrase.tokens): phrase for phrase in phrases}.values())
        return draw.sample(distinct, min(self._settings.phrases, len(distinct)))

    def loss(self, batch: Sequence[Lesson]) -> Tensor:
        batch = sorted(batch, key=lambda lesson: id(lesson) not in self._parsed)
        joined, lengths = Lesson.join(batch), np.array(list(map(len, batch)))
        states = self.model.read([spelled_out(lesson.tokens) for lesson in batch])
        # A root weighs about as much as all its phrases together.
        weights = (joined.sizes**0.5 / lengths.repeat(2 * lengths - 1) / 2).astype(np.float32)
        weights[root_nodes(lengths)] = 1
        losses = surprises(self.model.logits(states, joined.sizes), self.tensor(joined.targets))
        loss = (self.tensor(weights) * losses).sum() / len(batch)
        if parsed := [lesson.sizes for lesson in batch if id(lesson) in self._parsed]:
            parsing = attachment_loss(self.model.pulls(states), np.concatenate(parsed))
            loss = loss + _PARSING_WEIGHT * parsing / len(states)
        return loss

    def measure(self) -> dict[str, float]:
        trees = sorted(self._dev, key=len)
        sentences, gold = [spelled_out(tree.tokens) for tree in trees], Joined.of(trees)
        batches = (sentences[start : start + 32] for start in range(0, len(trees), 32))
        states = torch.cat(list(map(self.model.read, batches)))
        nodes = self.model.logits(states, gold.sizes).float().softmax(dim=1).numpy(force=True)
        found = attach(self.model.pulls(states).float().numpy(force=True), gold.lengths)
        return tree_accuracies(nodes, gold) | {"bracket_f1": bracket_f1(found, gold.sizes)}

    def files(self) -> dict[str, bytes]:
        return weight_file(self.model, "teacher")
