"""The cell of the shipped sentiment model: a Tree-LSTM's accuracy for two fifths of its work."""

from torch import Tensor, nn

from rootward.models.cells.base import Cell, State


class GatedMix(Cell):
    """m = a + s ⊙ (b − a)        p = m + r ⊙ (u − m)

    The gate s chooses each value from the children a and b, and r renews it with u. All three read
    [a;b]. A word is its own state, so it has no layer to pay for.
    """

    def __init__(self, word_width: int, width: int) -> None:
        super().__init__()
        if word_width != width:
            raise ValueError(f"its words need a width of {width}")
        self.side, self.renewal, self.update = (nn.Linear(2 * width, width) for _ in range(3))
        self.renewal.bias.data -= 1  # so that deep words reach the root from the start

    def leaf(self, vectors: Tensor) -> State:
        return (vectors.tanh(),)

    def compose(self, children: State) -> State:
        pair = children[0].flatten(1)
        left, right = pair.chunk(2, dim=1)
        mixed = left + self.side(pair).sigmoid() * (right - left)
        return (mixed + self.renewal(pair).sigmoid() * (self.update(pair).tanh() - mixed),)
