"""The cells, under the names that recipes use."""

import pkgutil
from typing import Any

from rootward.core.errors import InputError
from rootward.models.cells.base import Cell
from rootward.models.cells.dependency_rnn import DependencyRNN
from rootward.models.cells.gated_mix import GatedMix
from rootward.models.cells.gated_sum import GatedSum
from rootward.models.cells.lstm import LSTM
from rootward.models.cells.recursive import MVRNN, RNN, RNTN, Mean
from rootward.models.cells.tree_lstm import BinaryTreeLSTM, ChildSumTreeLSTM

__all__ = ["CELLS", "Cell", "make_cell"]

CELLS: dict[str, type[Cell]] = {
    "mean": Mean,
    "rnn": RNN,
    "mv-rnn": MVRNN,
    "rntn": RNTN,
    "lstm": LSTM,
    "binary-tree-lstm": BinaryTreeLSTM,
    "child-sum-tree-lstm": ChildSumTreeLSTM,
    "dependency-rnn": DependencyRNN,
    "gated-mix": GatedMix,
    "gated-sum": GatedSum,
}


def make_cell(
    word_width: int, /, cell: str, width: int, options: dict[str, Any], reading: str, **_: Any
) -> tuple[Cell, int]:
    """From a recipe's model table: a built-in cell or "module:Class", and a phrase's width."""
    if ":" not in cell and cell not in CELLS:
        raise InputError(f"there is no cell {cell!r}; choose from: {', '.join(CELLS)}")
    try:
        made = (CELLS.get(cell) or pkgutil.resolve_name(cell))(word_width, width, **options)
    except (ImportError, AttributeError, TypeError, ValueError) as error:
        raise InputError(f"the cell {cell!r} cannot be made: {error}") from None
    return made, made.hidden_width(word_width) * (2 if reading == "both-ways" else 1)
