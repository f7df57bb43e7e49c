"""Reads and writes a table in the format that its extension names."""

from collections.abc import Iterable
from pathlib import Path

import pyarrow as pa

from rootward.core.errors import InputError
from rootward.tables.delimited import read_delimited, write_delimited
from rootward.tables.excel import read_excel, write_excel
from rootward.tables.json_lines import read_json_lines, write_json_lines
from rootward.tables.parquet import read_parquet, write_parquet
from rootward.tables.suffixes import READABLE, WRITABLE
from rootward.tables.table import Chunk, Hints, Table
from rootward.text.files import create_text, format_suffix

_READERS = {"excel": read_excel, "parquet": read_parquet, "json": read_json_lines}


def read_table(path: Path, hints: Hints) -> Table:
    """Any other extension, such as Excel's ``.txt`` for tab-separated text, is read as CSV."""
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not a file: a table is read more than once, so save it first")
    return _READERS.get(READABLE.get(format_suffix(path), ""), read_delimited)(path, hints)


def write_table(
    path: Path | None, schema: pa.Schema, chunks: Iterable[Chunk], escape: bool
) -> None:
    """Standard output, for None, gets CSV."""
    kind = WRITABLE.get(format_suffix(path) if path else "", "csv")
    if path and kind in ("excel", "parquet"):
        if path.suffix.lower() not in WRITABLE:
            raise InputError(f"{path.name}: that format is compressed already")
        return (write_excel if kind == "excel" else write_parquet)(path, schema, chunks)
    with create_text(path) as file:
        if kind == "json":
            return write_json_lines(file, schema, chunks)
        return write_delimited(file, schema, chunks, "\t" if kind == "tsv" else ",", escape)
