"""Word vectors while they are trained. A finished model keeps only their table."""

from collections.abc import Iterable, Sequence

import torch
from torch import Tensor, nn

from rootward.core.arrays import Floats


class WordVectors(nn.Module):
    """Fixed pretrained vectors through a learned projection, plus an offset for each tuned word.

    The projection carries what training teaches over to the many words that it never sees. It
    costs nothing at run time, since `table` applies it to the whole vocabulary once.

    `pretrained` has a row for each of `words`, whose first `tuned_count` are the tuned ones and
    whose last stands for any other word.
    """

    pretrained: Tensor

    def __init__(
        self,
        words: Sequence[str],
        pretrained: Floats,
        tuned_count: int,
        width: int,
        hidden_width: int,
        dropout: float,
    ) -> None:
        super().__init__()
        self.words = words
        self._rows = {word: row for row, word in enumerate(words)}
        self.register_buffer("pretrained", torch.as_tensor(pretrained), persistent=False)
        self.project = nn.Sequential(nn.Dropout(dropout))
        if hidden_width:
            hidden = nn.Linear(pretrained.shape[1], hidden_width)
            self.project.extend([hidden, nn.GELU(), nn.Dropout(dropout / 2)])
        self.project.append(nn.Linear(hidden_width or pretrained.shape[1], width))
        self.offsets = nn.Embedding(tuned_count + 1, width, padding_idx=tuned_count)
        nn.init.zeros_(self.offsets.weight)
        self.drop_offsets = nn.Dropout1d(0.5)  # so that the projection must work alone too

    def rows(self, words: Iterable[str]) -> Tensor:
        return torch.tensor([self._rows.get(word, len(self.words) - 1) for word in words])

    def forward(self, rows: Tensor) -> Tensor:
        """[tokens] -> [tokens, width]."""
        offsets = self.offsets(rows.clamp(max=self.offsets.padding_idx))
        vectors: Tensor = self.project(self.pretrained[rows]) + self.drop_offsets(offsets)
        return vectors

    @torch.no_grad()
    def table(self) -> Tensor:
        """[words, width]."""
        return self.forward(torch.arange(len(self.pretrained)))
