"""The cells, under the names that recipes use."""

from rootward.models.cells.base import Cell
from rootward.models.cells.lstm import LSTM
from rootward.models.cells.recursive import MVRNN, RNN, RNTN, Mean
from rootward.models.cells.tree_lstm import BinaryTreeLSTM, ChildSumTreeLSTM

CELLS: dict[str, type[Cell]] = {
    "mean": Mean,
    "rnn": RNN,
    "mv-rnn": MVRNN,
    "rntn": RNTN,
    "lstm": LSTM,
    "binary-tree-lstm": BinaryTreeLSTM,
    "child-sum-tree-lstm": ChildSumTreeLSTM,
}
