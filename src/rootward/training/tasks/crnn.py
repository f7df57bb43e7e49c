"""Teaches the C-RNN the class of each text."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np
import torch
from torch import Tensor

from rootward.analyzer.batching import batches
from rootward.core.arrays import Floats
from rootward.corpora.labelled import Labelled
from rootward.corpora.locations import locate
from rootward.models.cells.lstm import LSTM
from rootward.models.crnn import CRNN, Spelling
from rootward.models.heads import NodeClassifier
from rootward.models.saved import weight_file
from rootward.runtime.crnn import LETTERS, letters_of, prefixes, shares
from rootward.text.spelling import UNKNOWN
from rootward.text.words import Words
from rootward.training.classification.corpus import Corpus
from rootward.training.classification.vectors import given, sentences_of, word2vec
from rootward.training.export.graphs import export_graph
from rootward.training.export.lexicons import make_lexicon
from rootward.training.export.walk import WalkExport
from rootward.training.settings import CRNNRecipe
from rootward.training.tasks.classes import ClassTask
from rootward.training.vocabularies import word_vectors

_MEASURED_CHARACTERS = 50_000


class CRNNTask(ClassTask):
    """Words start from `vectors`; or else the recipe's; or else word2vec's, from the corpus."""

    member = "c-rnn"

    def __init__(
        self, recipe: CRNNRecipe, corpus: Corpus, vectors: Mapping[str, Floats] | None = None
    ) -> None:
        super().__init__(corpus)
        self._settings = settings = recipe.model
        sentences = sentences_of(corpus.train)
        counts = Counter(chain.from_iterable(sentences))
        if vectors is None and recipe.data.vectors:
            self.sources["vectors"] = locate(recipe.data.vectors)
            vectors = given(self.sources["vectors"], sentences, recipe.words.vocabulary)
        vectors = vectors or word2vec(sentences, recipe.words.width, recipe.training.seed)
        learnable = [word for word, count in counts.items() if word in vectors or count > 1]
        self.words = word_vectors(vectors, learnable, recipe.words)
        self._known = set(self.words.words)
        cell = LSTM(self.words.width + settings.filters, settings.width)
        reader = NodeClassifier(cell, settings.width, settings.dropout, len(corpus.classes))
        self.model = CRNN(Spelling(LETTERS, settings.filters) if settings.filters else None, reader)

    def epoch(self) -> Sequence[Labelled]:
        phrases, count = self.corpus.phrases, round(self._settings.phrases * len(self.examples))
        return [
            *self.examples,
            *(phrases[at] for at in torch.randperm(len(phrases))[:count].tolist()),
        ]

    def steps(self, example: Labelled) -> int:
        return len(example.text)

    def _read(self, texts: Sequence[str]) -> tuple[Tensor, Tensor]:
        """[texts, classes] log-probabilities, and the convolution's activations."""
        words = Words(texts)
        forms = (form if form in self._known else UNKNOWN for form in words.forms)
        letters = self.tensor(letters_of(words.spellings))
        vectors, activations = self.model.extend(self.words(forms), letters)
        forest, read = prefixes(words)
        counts = self.tensor(np.bincount(words.owners[read]))
        logits, geometric = self.model.reader(vectors, forest), self._settings.geometric
        terms = logits if geometric else logits.softmax(dim=1)
        terms = terms * self.tensor(shares(words, read, self._settings.lateness))
        means = torch.segment_reduce(terms, "sum", lengths=counts)
        return means.log_softmax(dim=1) if geometric else (means + 1e-9).log(), activations

    def loss(self, batch: Sequence[Labelled]) -> Tensor:
        guesses, activations = self._read([one.text for one in batch])
        surprise = torch.nn.functional.nll_loss(guesses, self.tensor(self.corpus.numbers(batch)))
        return surprise + self._settings.sparsity * activations.mean()

    @torch.no_grad()
    def logits(self, texts: Sequence[str]) -> Floats:
        groups = batches(texts, _MEASURED_CHARACTERS, overhead=4)
        return torch.cat([self._read(group)[0] for group in groups]).numpy(force=True)

    @torch.no_grad()
    def member_files(self) -> dict[str, bytes]:
        def extended(vectors: Tensor, letters: Tensor) -> Tensor:
            return self.model.extend(vectors, letters)[0]

        sample = torch.zeros(64, self.words.width), self.tensor(letters_of(["word"] * 64))
        return {
            "spelling.onnx": export_graph(self.model, extended, sample).SerializeToString(),
            "c-rnn.onnx": WalkExport(self.model.reader, extended(*sample), int8=False).answers(),
            **weight_file(self.model, "c-rnn"),
            **make_lexicon(self.words, "c-rnn", piece_count=0).files(),
        }
