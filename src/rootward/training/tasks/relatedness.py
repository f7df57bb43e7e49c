"""Teaches a cell and a similarity head the scores of sentence pairs."""

from collections.abc import Iterable, Sequence
from itertools import chain
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from msgspec.structs import asdict
from torch import Tensor

from rootward.analyzer.batching import batches
from rootward.core.dependencies import Shape
from rootward.core.readings import schedule
from rootward.core.tree import root_nodes
from rootward.corpora.locations import locate
from rootward.corpora.pairs import Pair, read_pairs
from rootward.evaluation.metrics import correlations
from rootward.models.cells import make_cell
from rootward.models.relatedness import RelatednessModel
from rootward.models.saved import weight_file
from rootward.models.words import WordVectors
from rootward.runtime.networks import BATCH_TOKENS
from rootward.training.export.graphs import export_graph
from rootward.training.export.lexicons import make_lexicon
from rootward.training.export.walk import WalkExport
from rootward.training.relatedness.sentences import Parsed, SentenceReader
from rootward.training.settings import RelatednessRecipe
from rootward.training.tasks.base import Task
from rootward.training.vocabularies import words_of

_FEWEST_TO_SPLIT = 100  # pairs; with no dev file, a tenth of so many are held out


class Example(NamedTuple):
    a: Parsed
    b: Parsed
    score: float


class RelatednessTask(Task[Example]):
    def __init__(self, recipe: RelatednessRecipe) -> None:
        super().__init__()
        self.recipe, data, settings = recipe, recipe.data, recipe.model
        cell, width = make_cell(recipe.words.width + bool(settings.roles), **asdict(settings))
        self.model = RelatednessModel(cell, width, settings.head_width, settings.normalized)
        self.read = SentenceReader(settings, data.parses)
        self.sources = {"train": locate(data.train)} | (
            {"dev": locate(data.dev)} if data.dev else {}
        )
        train, *dev = (
            self.read_pairs(read_pairs(path, data.scale)) for path in self.sources.values()
        )
        if not dev and len(train) >= _FEWEST_TO_SPLIT:
            Random(0).shuffle(train)
            train, dev = train[len(train) // 10 :], [train[: len(train) // 10]]
        self.examples, self.dev = train, list(chain(*dev))
        self.words = self._starting_words()

    def _starting_words(self) -> WordVectors:
        if not self.recipe.words.random:
            self.sources["vectors"] = locate(self.recipe.data.vectors)
        sentences = (one.tokens for example in self.examples for one in example[:2])
        return words_of(sentences, self.sources.get("vectors"), self.recipe.words)

    def read_pairs(self, pairs: Sequence[Pair]) -> list[Example]:
        parsed = self.read([text for pair in pairs for text in pair[:2]])
        return list(map(Example, parsed[::2], parsed[1::2], (pair.score for pair in pairs)))

    def encode(self, sentences: Sequence[Parsed]) -> Tensor:
        """[sentences, width]"""
        shape = Shape.join([one.shape for one in sentences])
        vectors = self.words(chain.from_iterable(one.tokens for one in sentences))
        if shape.roles is not None:
            vectors = torch.column_stack([vectors, self.tensor(shape.roles).to(vectors)])
        roots = np.array(root_nodes(map(len, sentences)))
        encoded: Tensor = self.model(vectors, schedule(self.recipe.model.reading, shape, roots))
        return encoded

    def encode_all(self, sentences: Iterable[Parsed]) -> Tensor:
        return torch.cat(list(map(self.encode, batches(sentences, BATCH_TOKENS))))

    def loss(self, batch: Sequence[Example]) -> Tensor:
        a, b, scores = zip(*batch, strict=True)
        left, right = self.encode(a + b).chunk(2)
        return self.divergence(left, right, self.tensor(scores))

    def divergence(self, a: Tensor, b: Tensor, scores: Tensor) -> Tensor:
        """From the distribution over the two whole numbers around each score."""
        targets = (1 - (torch.arange(1, 6, device=a.device) - scores[:, None]).abs()).clamp(min=0)
        guesses = self.model.head(a, b).log_softmax(dim=1)
        return torch.nn.functional.kl_div(guesses, targets, reduction="batchmean")

    def scores(self, examples: Sequence[Example]) -> Tensor:
        a, b, _ = zip(*examples, strict=True)
        return self.model.head.scores(*self.encode_all(a + b).chunk(2))

    def measure(self) -> dict[str, float]:
        if not self.dev:
            return {}
        gold = np.array([example.score for example in self.dev])
        return correlations(self.scores(self.dev).numpy(force=True), gold)

    @torch.no_grad()
    def files(self) -> dict[str, bytes]:
        model, settings = self.model, self.recipe.model
        table = torch.nn.functional.pad(self.words.table(), (0, int(bool(settings.roles))))
        head = export_graph(model.head, model.head.scores, list(torch.randn(2, 3, model.width)))
        return {
            "similarity.onnx": head.SerializeToString(),
            "relatedness.onnx": WalkExport(model, table, settings.int8).answers(),
            **weight_file(model, "relatedness"),
            **make_lexicon(self.words, "relatedness", self.recipe.words.pieces).files(),
        }
