"""The cells, under the names that recipes use."""

from rootward.models.cells.base import Cell
from rootward.models.cells.dependency_rnn import DependencyRNN
from rootward.models.cells.gated_sum import GatedSum
from rootward.models.cells.lstm import LSTM
from rootward.models.cells.recursive import MVRNN, RNN, RNTN, Mean
from rootward.models.cells.tree_lstm import BinaryTreeLSTM, ChildSumTreeLSTM

__all__ = ["CELLS", "Cell"]

CELLS: dict[str, type[Cell]] = {
    "mean": Mean,
    "rnn": RNN,
    "mv-rnn": MVRNN,
    "rntn": RNTN,
    "lstm": LSTM,
    "binary-tree-lstm": BinaryTreeLSTM,
    "child-sum-tree-lstm": ChildSumTreeLSTM,
    "dependency-rnn": DependencyRNN,
    "gated-sum": GatedSum,
}
