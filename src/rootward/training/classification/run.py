"""Fits every candidate, keeps what does best on held-out rows, and writes the model's folder."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from pathlib import Path
from typing import Any, get_args

import msgspec
import numpy as np
import torch
from tqdm import tqdm

from rootward.analyzer.classifier import Blend
from rootward.core.arrays import Floats
from rootward.core.errors import InputError
from rootward.corpora.labelled import Labelled
from rootward.store.folder import CARD, Part, require_vacant, write_model
from rootward.training.classification import vectors as starting
from rootward.training.classification.blending import blend
from rootward.training.classification.corpus import FOLDS, Corpus
from rootward.training.classification.scorecard import Scorecard
from rootward.training.loop import fit
from rootward.training.recipe import read_recipe
from rootward.training.settings import BagMethod, BagSettings, CRNNRecipe
from rootward.training.tasks.bag import BagTask
from rootward.training.tasks.classes import ClassTask
from rootward.training.tasks.crnn import CRNNTask
from rootward.training.tasks.mean import MeanTask

_METHODS: tuple[BagMethod, ...] = get_args(BagMethod)
_ENOUGH_HELD_OUT = 190  # rows; with fewer, another fold is held out in turn
_LEAST_STEPS = 60
_MOST_CHARACTERS = 6_000_000  # that the C-RNN reads, over all its epochs


def train_classifier(
    examples: Sequence[Labelled], output: Path, vectors: Path | None = None, seed: int = 1
) -> Scorecard:
    """The folds give the figures and the blend. The saved model then learns from every row."""
    require_vacant(output)
    corpus = Corpus.of(examples)
    candidates = Candidates(corpus, vectors, seed)
    folds = list(_folds(corpus))
    answers = [
        candidates.held_out_logits(fold)
        for fold in tqdm(folds, "judging", leave=False, disable=None)
    ]
    logits = {name: np.vstack([one[name] for one in answers]) for name in answers[0]}
    labels = corpus.numbers([one for fold in folds for one in fold.dev])
    shares = blend(logits, labels)

    commonest = corpus.classes.index(Counter(one.label for one in examples).most_common(1)[0][0])
    guesses = {"majority": np.full_like(labels, commonest)} | {
        n: one.argmax(axis=1) for n, one in logits.items()
    }
    blended = np.sum([share * logits[name] for name, share in shares.items()], axis=0)
    scorecard = Scorecard(corpus.classes, labels, guesses, list(shares), blended.argmax(axis=1))

    tasks = candidates.trained(corpus, shares)
    files = Blend(corpus.classes, {name: shares.get(name, 1.0) for name in tasks}).files()
    for task in tasks.values():
        files |= task.member_files()
    parts = {name: Part(candidates.recipes[name], {}, []) for name in tasks}
    card = "\n".join(["# A Rootward classifier\n", "```text", *scorecard.lines(), "```\n"])
    write_model(
        output, parts, files, {CARD: card.encode(), "confusion.csv": scorecard.confusion_csv()}
    )
    return scorecard


def _folds(corpus: Corpus) -> Iterator[Corpus]:
    held_out = 0
    for fold in map(corpus.holding_out, range(FOLDS)):
        if fold.dev and fold.train and held_out < _ENOUGH_HELD_OUT:
            held_out += len(fold.dev)
            yield fold
    if not held_out:
        raise InputError("each class has only one text: give several different ones for each")


class Candidates:
    def __init__(self, corpus: Corpus, vectors: Path | None, seed: int) -> None:
        recipe = read_recipe("classify/c-rnn", seed=seed)
        assert isinstance(recipe, CRNNRecipe)
        steps = ceil(len(corpus.train) / recipe.training.batch_size)
        affordable = ceil(_MOST_CHARACTERS / sum(min(len(one.text), 600) for one in corpus.train))
        recipe.training.epochs = min(
            max(recipe.training.epochs, min(_LEAST_STEPS // steps, 15)), affordable
        )
        self._recipe, self._bags = recipe, BagSettings()
        self.recipes: dict[str, dict[str, Any]] = {
            "c-rnn": msgspec.to_builtins(recipe),
            "bag": {"model": msgspec.to_builtins(self._bags)},
            "mean": {},
        }
        sentences = starting.sentences_of(corpus.train)
        if vectors:
            self._vectors = starting.given(vectors, sentences, recipe.words.vocabulary)
        else:
            self._vectors = starting.shipped(sentences) or starting.word2vec(
                sentences, recipe.words.width, seed
            )

    def held_out_logits(self, fold: Corpus) -> dict[str, Floats]:
        texts = [one.text for one in fold.dev]
        tasks = self.trained(
            Corpus(fold.classes, fold.train), dict.fromkeys([*_METHODS, "mean", "c-rnn"], 1.0)
        )
        bag, logits = tasks.pop("bag"), dict[str, Floats]()
        assert isinstance(bag, BagTask)
        for method in _METHODS:
            bag.shares = {method: 1.0}
            logits[method] = bag.logits(texts)
        return logits | {name: task.logits(texts) for name, task in tasks.items()}

    def trained(self, corpus: Corpus, shares: Mapping[str, float]) -> dict[str, ClassTask]:
        tasks: dict[str, ClassTask] = {}
        if methods := {method: shares[method] for method in _METHODS if method in shares}:
            tasks["bag"] = BagTask(self._bags, corpus, methods)
        if "mean" in shares:
            tasks["mean"] = MeanTask(corpus, self._vectors)
        if "c-rnn" in shares:
            torch.manual_seed(self._recipe.training.seed)
            tasks["c-rnn"] = CRNNTask(self._recipe, corpus, self._vectors)
            fit(tasks["c-rnn"], self._recipe.training)
        return tasks
