"""A relatedness model that starts as the shipped one, so that a few pairs are enough."""

from collections import Counter

from rootward.core.errors import InputError
from rootward.models.saved import with_weights
from rootward.models.words import WordVectors
from rootward.runtime.relatedness import Encoder
from rootward.store.folder import SHIPPED_RELATEDNESS, ModelFolder
from rootward.text.spelling import normalize
from rootward.training.tasks.relatedness import RelatednessTask
from rootward.training.vocabularies import word_vectors


class AdaptedTask(RelatednessTask):
    def _starting_words(self) -> WordVectors:
        folder = ModelFolder(SHIPPED_RELATEDNESS)
        try:
            with_weights(self.model, folder, "relatedness")
        except RuntimeError:
            raise InputError(
                "with model.adapts, the cell and widths must be the shipped ones"
            ) from None
        tokens = (token for example in self.examples for one in example[:2] for token in one.tokens)
        counts = Counter(map(normalize, tokens))
        encoder = Encoder(folder)
        found = encoder.words([*encoder.lexicon.vocabulary.words, *counts])
        start = dict(zip(found.words, found.distinct["relatedness"], strict=True))
        return word_vectors(start, counts, self.recipe.words)
