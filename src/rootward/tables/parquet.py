"""Parquet, whose columns pass through as Arrow arrays."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from rootward.core.errors import InputError
from rootward.tables.table import (
    ABSENT,
    CHUNK_ROWS,
    Chunk,
    Column,
    Hints,
    Table,
    as_text,
    distinct_names,
)

_GROUP_BYTES = 32 << 20


def read_parquet(path: Path, hints: Hints) -> Table:
    def opened() -> pq.ParquetFile:
        return pq.ParquetFile(path.resolve(strict=True), buffer_size=1 << 20, pre_buffer=False)

    def chunks() -> Iterator[Chunk]:
        with _reading(path):
            yield from (
                batch.columns for batch in opened().iter_batches(CHUNK_ROWS, use_threads=False)
            )

    with _reading(path):
        file = opened()
        return Table(file.schema_arrow, chunks, file.metadata.num_rows)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{path} cannot be read as Parquet: {error}") from None


def write_parquet(path: Path, schema: pa.Schema, chunks: Iterable[Chunk]) -> None:
    fields = map(pa.Field.with_name, schema, distinct_names(schema))
    schema = pa.schema(fields, schema.metadata)
    held, size = [], 0
    with path.open("wb") as file, pq.ParquetWriter(file, schema) as writer:
        for chunk in chunks:
            held.append(pa.table(list(map(_array, chunk, schema.types)), schema=schema))
            if (size := size + held[-1].nbytes) >= _GROUP_BYTES:
                writer.write_table(pa.concat_tables(held))
                held, size = [], 0
        if held:
            writer.write_table(pa.concat_tables(held))


def _array(column: Column, kind: pa.DataType) -> Column:
    if isinstance(column, pa.Array | pa.ChunkedArray):
        return column
    convert = as_text if kind == pa.string() else lambda cell: cell
    return pa.array([None if cell in (None, ABSENT) else convert(cell) for cell in column], kind)
