"""A table as a stream of chunks, and the cells in it."""

import datetime
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from operator import length_hint
from typing import Any, TypeAlias

import msgspec
import pyarrow as pa

# Columns stay as their reader gave them: Python values, or Arrow arrays with Parquet's exact types.
Column: TypeAlias = Sequence[Any] | pa.Array | pa.ChunkedArray
Chunk: TypeAlias = list[Column]

ABSENT = msgspec.UNSET  # the cell of a key that a JSON object lacks
CHUNK_ROWS = 2_000
_CHUNK_CHARACTERS = 400_000
_ARROW_TYPES = {
    frozenset([bool]): pa.bool_(),
    frozenset([int]): pa.int64(),
    frozenset([float]): pa.float64(),
    frozenset([int, float]): pa.float64(),
    frozenset([datetime.date]): pa.date32(),
    frozenset([datetime.datetime]): pa.timestamp("us"),
}


@dataclass(frozen=True)
class Table:
    """`chunks` starts from the first row each time. `row_count` is near enough to show progress."""

    schema: pa.Schema
    chunks: Callable[[], Iterator[Chunk]]
    row_count: int | None = None


@dataclass(frozen=True)
class Hints:
    """What the user said about an input."""

    column: str | None = None
    encoding: str | None = None
    sheet: str | None = None


def chunked(rows: Iterable[Sequence[Any]]) -> Iterator[Chunk]:
    """Rows of equal length as chunks of columns, each bounded in rows and in text."""
    held: list[Sequence[Any]] = []
    size = 0
    for row in rows:
        held.append(row)
        size += sum(map(length_hint, row))  # 0 for a number
        if size >= _CHUNK_CHARACTERS or len(held) >= CHUNK_ROWS:
            yield list(zip(*held, strict=True))
            held, size = [], 0
    if held:
        yield list(zip(*held, strict=True))


def kind_of(cell: Any) -> type:
    """A cell's type, where a whole number too long for a float counts as text."""
    return str if type(cell) is int and abs(cell) >= 2**53 else type(cell)


def arrow_type(kinds: Iterable[type]) -> pa.DataType:
    """The type that holds a column's kinds of cell; text, if they are mixed or nested."""
    return _ARROW_TYPES.get(frozenset(kinds) - {type(None), type(ABSENT)}, pa.string())


def values(column: Column) -> Sequence[Any]:
    if not isinstance(column, pa.Array | pa.ChunkedArray):
        return column
    if getattr(column.type, "unit", None) == "ns":  # finer than Python's times
        try:
            column = column.cast(pa.timestamp("us", column.type.tz))
        except (pa.ArrowException, AttributeError):
            column = column.cast(pa.string())
    cells: list[Any] = column.to_pylist()
    return cells


def short_chunks(chunks: Iterable[Chunk]) -> Iterator[list[Sequence[Any]]]:
    """As Python's values, a few rows at a time: a chunk of phrases may have half a million."""
    for chunk in chunks:
        for start in range(0, len(chunk[0]), CHUNK_ROWS):
            yield [values(column[start : start + CHUNK_ROWS]) for column in chunk]


def as_text(cell: Any) -> str:
    if type(cell) is str:
        return cell
    if cell is None or cell is ABSENT or cell != cell:
        return ""
    if isinstance(cell, bool | list | dict | bytes):
        return msgspec.json.encode(cell).decode().strip('"')
    return str(cell)


def texts(column: Column) -> list[str]:
    return [cell if type(cell) is str else as_text(cell) for cell in values(column)]


def free_names(wanted: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """Names that differ from each other and from the taken ones, in any case: ``score_2``."""
    used, names = {name.casefold() for name in taken}, []
    for name in wanted:
        choices = (name if number == 1 else f"{name}_{number}" for number in count(1))
        names.append(next(choice for choice in choices if choice.casefold() not in used))
        used.add(names[-1].casefold())
    return names


def distinct_names(schema: pa.Schema) -> list[str]:
    """The names for a format that cannot repeat one."""
    names: list[str] = schema.names
    return names if len(set(names)) == len(names) else free_names(names)
