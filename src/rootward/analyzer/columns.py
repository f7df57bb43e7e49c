"""Reads texts from a list or a pandas, Polars or Arrow column, without importing those."""

from collections.abc import Iterable, Iterator
from typing import Any

from rootward.analyzer.batching import checked
from rootward.core.errors import InputError


class Missing(str):
    """An empty text that can be told from any other."""


def cells(texts: Iterable[Any]) -> Iterator[Any]:
    """The values of a column as Python objects, with None for each missing one."""
    if isinstance(texts, str | bytes):
        raise InputError("expected many texts, not one: put it in a list")
    if len(getattr(texts, "shape", ())) > 1:
        raise InputError("expected a column of texts, not a table: choose the column")
    return (cell if isinstance(cell, str) else _unwrapped(cell) for cell in texts)


def _unwrapped(cell: Any) -> Any:
    if hasattr(cell, "as_py"):  # an Arrow scalar
        return cell.as_py()
    is_missing = type(cell).__name__ == "NAType" or (isinstance(cell, float) and cell != cell)
    return None if is_missing else cell


def filled(texts: Iterable[Any]) -> Iterator[str]:
    """The texts of a column, with a `Missing` for each that is."""
    return (Missing() if text is None else checked(text) for text in cells(texts))
