"""The recursive networks of Socher et al. (2013). A parent p comes from its children a and b."""

import torch
from torch import Tensor, nn

from rootward.models.cells.base import Cell, State


class Mean(Cell):
    """VecAvg: the mean of a phrase's word vectors."""

    def __init__(self, word_width: int, width: int) -> None:
        super().__init__()

    def leaf(self, vectors: Tensor) -> State:
        return vectors + 0, torch.ones_like(vectors[:, :1])

    def compose(self, children: State) -> State:
        means, counts = children
        count = counts.sum(dim=1)
        return (means * counts).sum(dim=1) / count, count


class RNN(Cell):
    """p = tanh(W [a;b])

    Words of another width are projected. `tanh` and `layers` are there for the paper's remarks.
    """

    def __init__(self, word_width: int, width: int, tanh: bool = True, layers: int = 1) -> None:
        super().__init__()
        self.project = nn.Identity() if word_width == width else nn.Linear(word_width, width)
        self.squash = nn.Tanh() if tanh else nn.Identity()
        self.join = _near_sum(width)
        self.deeper = nn.Sequential()
        for _ in range(layers - 1):
            self.deeper.extend([nn.Linear(width, width), self.squash])

    def leaf(self, vectors: Tensor) -> State:
        return (self.squash(self.project(vectors)),)

    def compose(self, children: State) -> State:
        return (self.deeper(self.squash(self.join(children[0].flatten(1)))),)


class RNTN(RNN):
    """p = tanh([a;b]ᵀ V [a;b] + W [a;b]), where V has a 2d × 2d slice for each of p's d values.

    V is kept divided by `pace`. Below 1 it learns more slowly, and so saturates `tanh` less.
    """

    def __init__(self, word_width: int, width: int, tanh: bool = True, pace: float = 1.0) -> None:
        super().__init__(word_width, width, tanh)
        self.pace = pace
        self.tensor = nn.Linear(2 * width, width * 2 * width, bias=False)
        nn.init.uniform_(self.tensor.weight, -0.02 / width, 0.02 / width)

    def compose(self, children: State) -> State:
        pair = children[0].flatten(1)
        slices = self.tensor(self.pace * pair).unflatten(1, (-1, pair.shape[1]))
        return (self.squash((slices @ pair[:, :, None])[:, :, 0] + self.join(pair)),)


class MVRNN(Cell):
    """p = tanh(W [B a; A b])        P = W_M [A;B]

    A word's vector is a, then A − I row by row, so small values start its matrix near identity.
    """

    def __init__(self, word_width: int, width: int) -> None:
        super().__init__()
        if word_width != width + width**2:
            raise ValueError(f"its words need a width of {width + width**2}")
        self.width, self.join = width, _near_sum(width)
        self.join_matrices = nn.Parameter(torch.eye(width).repeat(1, 2) / 2)

    def leaf(self, vectors: Tensor) -> State:
        vector, matrix = vectors.split([self.width, self.width**2], dim=1)
        return vector.tanh(), matrix + matrix.new_ones(self.width).diag().flatten()

    def compose(self, children: State) -> State:
        matrices = children[1].unflatten(2, (self.width, self.width))
        crossed = (matrices * children[0].flip(1)[:, :, None]).sum(dim=3).flip(1)
        parent_matrix = self.join_matrices @ matrices.flatten(1, 2)
        return self.join(crossed.flatten(1)).tanh(), parent_matrix.flatten(1)


def _near_sum(width: int) -> nn.Linear:
    """A layer that starts by adding its two halves, over √2. More noise would drown deep words."""
    layer = nn.Linear(2 * width, width)
    with torch.no_grad():
        layer.weight.mul_(0.1).add_(torch.eye(width).repeat(1, 2) / 2**0.5)
        layer.bias.zero_()
    return layer
