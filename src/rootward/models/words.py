"""Word vectors while they are trained. A finished model keeps only their table."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

import numpy as np
import torch
from torch import Tensor, nn

from rootward.core.arrays import Floats
from rootward.models.dropout import Dropout
from rootward.text.spelling import UNKNOWN, stand_ins


class WordVectors(nn.Module):
    """Fixed starting vectors, perhaps through a projection, plus an offset for each tuned word.

    A projection carries what training teaches over to the many words that it never sees. It costs
    nothing at run time, since `table` applies it to the whole vocabulary once.

    Args:
        words: the tuned ones first. One is `UNKNOWN`.
        start: [words, any width]
        ties: further words, each with the one whose vector it shares.
    """

    start: Tensor

    def __init__(
        self,
        words: Sequence[str],
        start: Floats,
        tuned_count: int,
        project: nn.Module | None = None,
        offset_dropout: float = 0.0,
        ties: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__()
        self._rows = {word: row for row, word in enumerate(words)}
        self._rows |= {word: self._rows[leader] for word, leader in (ties or {}).items()}
        self.words, self._found = list(self._rows), dict[str, list[int]]()
        self.register_buffer("start", torch.as_tensor(start), persistent=False)
        self.project = project or nn.Identity()
        self.width: int = self.project(self.start[:1]).shape[1]
        self.offsets = nn.Embedding(tuned_count + 1, self.width, tuned_count)
        nn.init.zeros_(self.offsets.weight).requires_grad_(tuned_count > 0)
        self.drop_offsets = nn.Dropout1d(offset_dropout)  # so that the projection works alone too
        # An optimiser that moves only a batch's words sets a list, and finds here their gradients.
        self.lent: list[tuple[Tensor, Tensor]] | None = None

    def forward(self, tokens: Iterable[str]) -> Tensor:
        """[tokens, width]. A token is the mean of the words that stand for it."""
        bags = list(map(self._bag, tokens))
        members = np.fromiter(chain.from_iterable(bags), np.intp)
        indexes = *np.unique(members, return_inverse=True), np.cumsum([0, *map(len, bags[:-1])])
        rows, places, starts = (torch.as_tensor(one, device=self.start.device) for one in indexes)
        return nn.functional.embedding_bag(places, self._vectors(rows), starts)

    def _bag(self, token: str) -> list[int]:
        if token not in self._found:
            known = [word for word in stand_ins(token, self._rows) if word in self._rows]
            self._found[token] = [self._rows[word] for word in known or [UNKNOWN]]
        return self._found[token]

    @torch.no_grad()
    def table(self) -> Tensor:
        """[words, width], with equal rows for tied words."""
        return self._vectors(torch.arange(len(self.start)))[list(self._rows.values())]

    def _vectors(self, rows: Tensor) -> Tensor:
        offsets = self.offsets(tuned := rows.clamp(max=self.offsets.padding_idx))
        if self.lent is not None and offsets.requires_grad:
            self.lent.append((tuned, offsets := offsets.detach().requires_grad_()))
        start = self.project(self.start.index_select(0, rows))
        vectors: Tensor = start + self.drop_offsets(offsets)
        return vectors


def projection(start_width: int, hidden_width: int, width: int, dropout: float) -> nn.Module:
    layers = nn.Sequential(Dropout(dropout))
    if hidden_width:
        layers.extend([nn.Linear(start_width, hidden_width), nn.GELU(), Dropout(dropout / 2)])
    return layers.append(nn.Linear(hidden_width or start_width, width))
