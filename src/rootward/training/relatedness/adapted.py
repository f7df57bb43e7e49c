"""A relatedness model that starts as the shipped one, so that a few pairs are enough."""

from collections import Counter

import safetensors.torch

from rootward.core.errors import InputError
from rootward.models.words import WordVectors
from rootward.runtime.lexicon import Lexicon
from rootward.runtime.relatedness import Encoder
from rootward.store.folder import SHIPPED_RELATEDNESS, ModelFolder
from rootward.text.spelling import normalize
from rootward.training.tasks.relatedness import RelatednessTask
from rootward.training.vocabularies import word_vectors


class AdaptedTask(RelatednessTask):
    def _starting_words(self) -> WordVectors:
        folder = ModelFolder(SHIPPED_RELATEDNESS)
        try:
            self.model.load_state_dict(safetensors.torch.load(folder["relatedness.safetensors"]))
        except RuntimeError:
            raise InputError(
                "with model.adapts, the cell and widths must be the shipped ones"
            ) from None
        tokens = (token for example in self.examples for one in example[:2] for token in one.tokens)
        counts = Counter(map(normalize, tokens))
        words = list(dict.fromkeys([*Lexicon.read(folder).vocabulary.words, *counts]))
        start = dict(zip(words, Encoder(folder).words(words), strict=True))
        return word_vectors(start, counts, self.recipe.words)
