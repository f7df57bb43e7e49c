"""The parser's network: each token's pulls, from the words around it (see `core.attachment`)."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding, leaky_relu

from rootward.core.attachment import EDGE_PLACES
from rootward.models.dropout import Dropout


class ParserModel(nn.Module):
    """Residual convolutions of width 3, as matrix products over sentences laid end to end."""

    reaches: Tensor

    def __init__(self, width: int, dilations: Sequence[int], dropout: float = 0.0) -> None:
        super().__init__()
        # Each place's window in each layer. One that would leave the sentence takes the edge token.
        reaches = [
            [reach for step in dilations for reach in (-min(step, before), 0, min(step, after))]
            for before in range(EDGE_PLACES)
            for after in range(EDGE_PLACES)
        ]
        self.register_buffer("reaches", torch.tensor(reaches), persistent=False)
        self.from_start = nn.Parameter(0.1 * torch.randn(EDGE_PLACES, width))
        self.from_end = nn.Parameter(0.1 * torch.randn(EDGE_PLACES, width))
        self.layers = nn.ModuleList(nn.Linear(3 * width, width) for _ in dilations)
        self.dropout = Dropout(dropout)
        self.pulls = nn.Linear(width, 2)

    def forward(self, vectors: Tensor, places: Tensor) -> Tensor:
        """[tokens, width] and each token's place in its sentence -> [tokens, 2]."""
        states = vectors + embedding(
            places, (self.from_start[:, None] + self.from_end).flatten(0, 1)
        )
        tokens = torch.arange(vectors.shape[0], device=vectors.device)
        windows = (tokens[:, None] + embedding(places, self.reaches)).split(3, dim=1)
        for layer, window in zip(self.layers, windows, strict=True):
            neighbours = embedding(window, self.dropout(states)).flatten(1)
            # Leaky, since onnxruntime runs a layer that is followed by a plain ReLU in float.
            states = states + leaky_relu(layer(neighbours))
        pulls: Tensor = self.pulls(states)
        return pulls
