"""A pretrained transformer that parses a sentence and labels all its phrases in one pass."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from rootward.core.arrays import Ints
from rootward.core.sentiment import LABELS
from rootward.core.tree import first_tokens

_SIZES = 24  # longer phrases are told the same size


class TeacherModel(nn.Module):
    """`encoder` and `tokenizer` are a Hugging Face model and its fast tokeniser."""

    def __init__(self, encoder: Any, tokenizer: Any, width: int = 256) -> None:
        super().__init__()
        self.encoder, self.tokenizer = encoder, tokenizer
        hidden = encoder.config.hidden_size
        self.pulls = nn.Sequential(nn.Linear(hidden, width), nn.GELU(), nn.Linear(width, 2))
        self.parts = nn.Linear(hidden, 3 * width)
        self.salience = nn.Linear(hidden, 1)
        self.sizes = nn.Parameter(torch.zeros(_SIZES + 1, width))
        self.classifier = nn.Sequential(nn.GELU(), nn.Linear(width, len(LABELS)))

    def read(self, sentences: Sequence[Sequence[str]]) -> Tensor:
        """[tokens, hidden], each the mean of its word pieces. Tokens bring their own spaces."""
        texts = list(map("".join, sentences))
        batch = self.tokenizer(
            texts, padding=True, return_offsets_mapping=True, return_tensors="np"
        )
        states = self.encoder(*self._tensors(batch["input_ids"], batch["attention_mask"]))[0]
        # A piece belongs to the token in which it ends. Padding and markers end at 0.
        ends = batch["offset_mapping"][:, :, 1]
        starts = accumulate(map(len, texts), initial=0)
        piece_ends = (ends + np.fromiter(starts, np.intp, len(texts))[:, None])[ends > 0]
        token_starts = np.cumsum([0, *(len(token) for tokens in sentences for token in tokens)])
        bags = piece_ends.searchsorted(token_starts[:-1], side="right")
        pieces, firsts = self._tensors(np.flatnonzero(ends), bags)
        return nn.functional.embedding_bag(pieces, states.flatten(0, 1).float(), firsts)

    def _tensors(self, *arrays: Ints) -> list[Tensor]:
        return [torch.as_tensor(array, device=self.sizes.device) for array in arrays]

    def logits(self, states: Tensor, sizes: Ints) -> Tensor:
        """[nodes, classes], from each phrase's first token, last token and weighted mean."""
        opening, closing, content = self.parts(states).float().chunk(3, dim=1)
        weights = nn.functional.softplus(self.salience(states).float()) + 0.01
        sums = nn.functional.pad(torch.cat([weights, weights * content], 1).cumsum(0), (0, 0, 1, 0))
        first, size = self._tensors(first_tokens(sizes), sizes)
        inside = sums[first + size] - sums[first]
        edges = opening[first] + closing[first + size - 1] + self.sizes[size.clamp(max=_SIZES)]
        logits: Tensor = self.classifier(inside[:, 1:] / inside[:, :1] + edges / 2)
        return logits
