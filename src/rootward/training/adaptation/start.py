"""The model that adaptation starts from, and what every fit needs to know of it."""

from dataclasses import replace

import torch
from torch import Tensor

from rootward.core.errors import ModelError
from rootward.core.readings import schedule
from rootward.core.sentiment import NEUTRAL
from rootward.models.saved import read_sentiment
from rootward.runtime.lexicon import Lexicon
from rootward.runtime.networks import exported_parser, with_lookup
from rootward.store.folder import ModelFolder
from rootward.training.distillation.grammar import generate
from rootward.training.lessons import Lesson, reparsed

_GENERAL_SENTENCES = 3_000


class Start:
    """`general` are sentences whose targets are the model's own answers."""

    def __init__(self, folder: ModelFolder) -> None:
        self.model, self.lexicon = read_sentiment(folder), Lexicon.read(folder)
        settings = folder.part("sentiment").recipe["model"]
        self.reading, self.int8 = settings["reading"], settings["int8"]
        if self.reading == "dependency":
            raise ModelError(f"{folder.path} reads dependency trees, and cannot be adapted")
        self.parse = with_lookup(exported_parser(folder), self.lexicon)
        self.tied_words = self.lexicon.tied_words()
        self.general, self.class_directions = self._general(), self._class_directions()

    @torch.no_grad()
    def _general(self) -> list[Lesson]:
        joined = Lesson.join(list(reparsed(generate(_GENERAL_SENTENCES, seed=0), self.parse)))
        vectors = torch.as_tensor(self.lexicon(joined.tokens)["sentiment"])
        answers = self.model(vectors, schedule(self.reading, joined.shape)).softmax(dim=1)
        return list(replace(joined, targets=answers.numpy()).split())

    @torch.no_grad()
    def _class_directions(self) -> Tensor:
        """[classes, width]: from the mean neutral word to the mean word of each class."""
        vectors = torch.as_tensor(self.lexicon(self.lexicon.vocabulary.words)["sentiment"])
        hidden = self.model.cell.leaf(vectors)[0]
        ways = self.model.classifier.in_features // hidden.shape[1]
        shares = self.model.answer(hidden.repeat(1, ways))
        means = (shares / shares.sum(dim=0)).T @ vectors
        return means - means[NEUTRAL]
