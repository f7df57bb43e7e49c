"""Moves a trained model toward a user's labels, and holds it to its old answers elsewhere."""

import copy
from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
import torch
from torch import Tensor

from rootward.core.readings import schedule
from rootward.core.sentiment import sentence_weights
from rootward.core.tree import root_nodes
from rootward.evaluation.metrics import target_accuracies
from rootward.models.words import WordVectors
from rootward.text.spelling import normalize
from rootward.training.adaptation.examples import Example
from rootward.training.adaptation.start import Start
from rootward.training.adaptation.words import learnable_words
from rootward.training.export.walk import sentiment_files
from rootward.training.lessons import Lesson, surprises
from rootward.training.tasks.base import Task

_WORD_SPEED = 5.0  # words learn this much faster than the cell
_CLASS_SPEED = 5.0  # and this much faster again toward a class
_REPLAYED = 16  # general sentences beside each batch
_REPLAY_WEIGHT = 4.0
_MEASURED_TOGETHER = 256


class AdaptationTask(Task[Example]):
    def __init__(
        self, start: Start, examples: Sequence[Example], unseen: Sequence[Example] = ()
    ) -> None:
        super().__init__()
        self.model, self.examples, self._start = copy.deepcopy(start.model), examples, start
        learned = [lesson.tokens for example in examples for lesson in example.sentences]
        self._tuned = learnable_words(learned, start.lexicon.vocabulary.words, start.tied_words)
        others = chain(start.general, *(example.sentences for example in (*examples, *unseen)))
        tokens = dict.fromkeys(token for lesson in others for token in lesson.tokens)
        spelling = {normalize(token): token for token in tokens} | {w: w for w in self._tuned}
        words = list(dict.fromkeys([*self._tuned, *spelling]))
        vectors = start.lexicon([spelling[word] for word in words])["sentiment"]
        # A word moves fastest toward the words of a class, so that it works in new contexts too.
        toward = _CLASS_SPEED * start.class_directions
        self._basis = torch.cat([torch.eye(vectors.shape[1]), toward])
        self.words = WordVectors(
            words, np.pad(vectors, [(0, 0), (0, len(toward))]), len(self._tuned)
        )

    def parameter_groups(self) -> list[dict[str, Any]]:
        return [
            {"params": self.model.parameters()},
            {"params": self.words.parameters(), "speed": _WORD_SPEED},
        ]

    def _logits(self, lesson: Lesson) -> Tensor:
        forest = schedule(self._start.reading, lesson.shape)
        logits: Tensor = self.model(self.words(lesson.tokens) @ self._basis, forest)
        return logits

    def _answers(self, batch: Sequence[Example], logits: Tensor) -> tuple[Tensor, Tensor]:
        """The logits and the target of each label: of documents first, then of nodes."""
        sentences = [lesson for example in batch for lesson in example.sentences]
        roots = logits[root_nodes(map(len, sentences))].softmax(dim=1)
        weighted = roots * sentence_weights(roots)[:, None]
        counts = torch.tensor([len(example.sentences) for example in batch])
        documents = torch.segment_reduce(weighted, "sum", lengths=counts).log()
        parts = [np.stack([one.target for one in batch]), *(one.targets for one in sentences)]
        targets = torch.as_tensor(np.concatenate(parts, dtype=np.float32))
        is_labelled = targets.any(dim=1)
        return torch.cat([documents, logits])[is_labelled], targets[is_labelled]

    def loss(self, batch: Sequence[Example]) -> Tensor:
        drawn = torch.randint(len(self._start.general), (_REPLAYED,)).tolist()
        replay = Lesson.join([self._start.general[index] for index in drawn])
        logits = self._logits(Lesson.join([replay, *chain(*(one.sentences for one in batch))]))
        old, new = logits.tensor_split([len(replay.sizes)])
        kept = surprises(old, torch.as_tensor(replay.targets)).mean()
        return surprises(*self._answers(batch, new)).mean() + _REPLAY_WEIGHT * kept

    def measure(self) -> dict[str, float]:
        return {}  # no epoch is chosen, so the held-out examples stay unseen

    @torch.no_grad()
    def accuracies(self, examples: Sequence[Example]) -> dict[str, float]:
        self.eval()
        answers = []
        for start in range(0, len(examples), _MEASURED_TOGETHER):
            batch = examples[start : start + _MEASURED_TOGETHER]
            logits = self._logits(Lesson.join([*chain(*(one.sentences for one in batch))]))
            answers.append(self._answers(batch, logits))
        logits, targets = map(torch.cat, zip(*answers, strict=True))
        return target_accuracies(logits.softmax(dim=1).numpy(), targets.numpy())

    def files(self) -> dict[str, bytes]:
        vectors = (self.words.table()[: len(self._tuned)] @ self._basis).numpy()
        lexicon = self._start.lexicon.with_vectors(self._tuned, "sentiment", vectors)
        table = torch.as_tensor(lexicon(lexicon.vocabulary.words)["sentiment"])
        return sentiment_files(self.model, table, self._start.int8) | lexicon.files()
