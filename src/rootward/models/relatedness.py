"""A cell that gives each phrase a vector, and a head that scores two of them."""

from torch import Tensor, nn

from rootward.core.forest import Forest
from rootward.models.cells.base import Cell
from rootward.models.encoder import encode
from rootward.models.heads import SimilarityHead


class RelatednessModel(nn.Module):
    """`width` is that of a phrase's vector. A `normalized` one has length 1."""

    def __init__(self, cell: Cell, width: int, head_width: int, normalized: bool) -> None:
        super().__init__()
        self.cell, self.width, self.normalized = cell, width, normalized
        self.head = SimilarityHead(width, head_width)

    def forward(self, vectors: Tensor, forest: Forest) -> Tensor:
        """[tokens, word_width] -> [nodes, width]"""
        return self.answer(encode(self.cell, vectors, forest))

    def answer(self, hidden: Tensor) -> Tensor:
        vectors = hidden.reshape(-1, self.width)
        return nn.functional.normalize(vectors) if self.normalized else vectors + 0
