"""The C-RNN of Gao et al. (2018): a word is its vector and its spelling, and an LSTM reads them."""

import torch
from torch import Tensor, nn

from rootward.models.heads import NodeClassifier

_LETTER_WIDTH, _WINDOW = 16, 3


class Spelling(nn.Module):
    """A convolution over a word's letters, pooled by the maximum."""

    def __init__(self, letters: int, filters: int) -> None:
        super().__init__()
        self.letters = nn.Embedding(letters, _LETTER_WIDTH, padding_idx=0)
        self.filters = nn.Linear(_WINDOW * _LETTER_WIDTH, filters)

    def forward(self, letters: Tensor) -> Tensor:
        """[words, places] -> [words, windows, filters] activations; 0 past a word's end."""
        vectors, count = self.letters(letters), letters.shape[1] - _WINDOW + 1
        windows = torch.cat([vectors[:, at : at + count] for at in range(_WINDOW)], dim=2)
        activations: Tensor = self.filters(windows).relu() * (letters[:, 1 : count + 1, None] > 0)
        return activations


class CRNN(nn.Module):
    """With no `spelling`, the words are the paper's plain vectors, not its extended ones."""

    def __init__(self, spelling: Spelling | None, reader: NodeClassifier) -> None:
        super().__init__()
        self.spelling, self.reader = spelling, reader

    def extend(self, vectors: Tensor, letters: Tensor) -> tuple[Tensor, Tensor]:
        """[words, width + filters], and the activations that sparsity is asked of."""
        if self.spelling is None:
            return vectors + 0 * letters[:, :1], vectors.new_zeros(1)
        activations = self.spelling(letters)
        return torch.cat([vectors, activations.amax(dim=1)], dim=1), activations
