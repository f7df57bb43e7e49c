"""Tabulates word vectors, with character n-grams that read an unknown word from its spelling."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor

from rootward.core.arrays import Floats
from rootward.models.words import WordVectors
from rootward.runtime.lexicon import Lexicon, Vocabulary
from rootward.text.spelling import pieces

_RIDGE = 0.02  # keeps rare pieces from memorising their few words
_STEPS = 30


def make_lexicon(vectors: WordVectors, task: str, piece_count: int) -> Lexicon:
    return _lexicon(vectors.words, {task: vectors.table().numpy()}, piece_count)


def _lexicon(words: Sequence[str], tables: Mapping[str, Floats], piece_count: int) -> Lexicon:
    """From each network's [words, width] table."""
    vectors = torch.as_tensor(np.hstack(list(tables.values())))
    word_pieces, piece_vectors = _fit_pieces(words, vectors, piece_count)
    widths = {task: table.shape[1] for task, table in tables.items()}
    vocabulary = Vocabulary(widths, list(words), word_pieces)
    return Lexicon.quantize(vocabulary, torch.cat([vectors, piece_vectors]).numpy())


def with_parser(lexicon: Lexicon, donor: Lexicon, piece_count: int) -> Lexicon:
    """A lexicon with the words of both, and the donor's parser vectors beside its own."""
    words = list(dict.fromkeys(lexicon.vocabulary.words + donor.vocabulary.words))
    return _lexicon(
        words, {"parser": donor(words)["parser"], **lexicon(words).distinct}, piece_count
    )


def _fit_pieces(words: Sequence[str], vectors: Tensor, count: int) -> tuple[list[str], Tensor]:
    """The commonest pieces, with vectors whose mean over a word is near that word's vector."""
    spelled = {row: pieces(word) for row, word in enumerate(words) if word.isalpha()}
    commonest = Counter(piece for bag in spelled.values() for piece in bag).most_common(count)
    index = {piece: row for row, (piece, _) in enumerate(commonest)}
    bags = {row: [index[piece] for piece in bag if piece in index] for row, bag in spelled.items()}
    bags = {row: bag for row, bag in bags.items() if bag}
    if not bags:
        return [], vectors[:0]

    members = torch.tensor([piece for bag in bags.values() for piece in bag])
    starts = torch.tensor([0, *map(len, bags.values())]).cumsum(0)[:-1]
    centre = vectors[list(bags)].mean(dim=0)
    targets = vectors[list(bags)] - centre
    table = torch.zeros(len(index), vectors.shape[1], requires_grad=True)
    optimizer = torch.optim.LBFGS([table], max_iter=_STEPS, history_size=8)

    def squared_error() -> Tensor:
        optimizer.zero_grad()
        guesses = torch.nn.functional.embedding_bag(members, table, starts, mode="mean")
        error = (guesses - targets).square().sum() + _RIDGE * table.square().sum()
        torch.autograd.backward(error)
        return error

    optimizer.step(squared_error)
    return list(index), table.detach() + centre
