"""CSV and TSV, with any separator. Every cell is text."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, TextIO

import pyarrow as pa

from rootward.core.errors import InputError
from rootward.tables.grids import SAMPLE_ROWS, commonest, data_rows, extent, header_row, named_row
from rootward.tables.table import Chunk, Column, Hints, Table, chunked, short_chunks, texts
from rootward.text.files import open_text

MAX_CELL_CHARACTERS = 20_000_000
_SAMPLE_CHARACTERS = 2_000_000
_SEPARATORS = ",\t;|"
_NO_SEPARATOR = "\x1f"  # for a single column, whose commas may have been typed without quotes
_FORMULA = re.compile(r"(?![+-]?[\d.,]*\d(?:[eE][+-]?\d+)?%?\Z)(?:[\t\r]|\s*[=+@-].)", re.DOTALL)


def read_delimited(path: Path, hints: Hints) -> Table:
    """Reads the file through once, so that a broken row is reported before any work is done."""
    csv.field_size_limit(max(MAX_CELL_CHARACTERS, csv.field_size_limit()))
    with open_text(path, hints.encoding) as file:
        sample, encoding = file.read(_SAMPLE_CHARACTERS), file.encoding
    separator = _separator(sample, hints.column)
    try:
        return _read(path, encoding, hints.column, delimiter=separator, strict=True)
    except _QuoteError:
        if separator not in ("\t", _NO_SEPARATOR):
            raise
        # Such files are often written with no quoting, and a text may start with a quotation.
        return _read(path, encoding, hints.column, delimiter=separator, quoting=csv.QUOTE_NONE)


class _QuoteError(InputError):
    pass


def _read(path: Path, encoding: str, column: str | None, **dialect: Any) -> Table:
    def records(skip: int = 0, width: float = math.inf) -> Iterator[list[str]]:
        with open_text(path, encoding) as file:
            reader, done = csv.reader(file, **dialect), 0
            try:
                for record in islice(reader, skip, None):
                    if len(record) > width and extent(record) > width:
                        raise InputError(
                            f"{path}, line {reader.line_num}: {extent(record)} cells under {width} "
                            f"column names. A text that holds {dialect['delimiter']!r} needs "
                            "double quotes around it"
                        )
                    yield record
                    done = reader.line_num
            except csv.Error as error:
                raise _QuoteError(
                    f"{path}, line {done + 1}: a cell's quotes are broken or never closed ({error})"
                ) from None

    top = list(islice(records(), SAMPLE_ROWS))
    if (header := header_row(top, column)) is None:
        raise InputError(f"{path} is empty")
    names = top[header]

    def rows() -> Iterator[Sequence[str]]:
        return data_rows(records(header + 1, len(names)), len(names), "")

    schema = pa.schema((name, pa.string()) for name in names)
    return Table(schema, lambda: chunked(rows()), sum(map(any, records(header + 1, len(names)))))


def _separator(sample: str, column: str | None) -> str:
    """The separator that cuts the most rows into the same number of cells."""

    def fit(separator: str) -> tuple[bool, float, int]:
        reader = csv.reader(io.StringIO(sample, newline=""), delimiter=separator)
        rows = [row for row in islice(reader, SAMPLE_ROWS) if extent(row)]
        if (header := header_row(rows, column)) is None:
            return False, 0, 0
        names, is_named = rows[header], named_row(rows, column) is not None
        # Under a lone name, ", " is prose and no separator.
        is_prose = header > 0 and not is_named and all(name[:1] == " " for name in names[1:])
        if len(names) == 1 or is_prose:
            return is_named, 0, 0
        width = commonest(map(len, rows[header:]))
        return is_named, sum(len(row) == len(names) for row in rows) / len(rows), width

    fits = {separator: fit(separator) for separator in _SEPARATORS}
    best = max(fits, key=fits.__getitem__)
    return best if fits[best][1] else _NO_SEPARATOR


def write_delimited(
    file: TextIO, schema: pa.Schema, chunks: Iterable[Chunk], separator: str, escape: bool
) -> None:
    """With `escape`, a text that a spreadsheet would run as a formula gets a leading apostrophe."""

    def cells(column: Column) -> Sequence[Any]:
        if set(map(type, column)) <= {int, float, type(None)}:  # the writer spells them
            return [cell if cell == cell else None for cell in column]
        if not escape:
            return texts(column)
        return [
            f"'{text}" if not text[:1].isalnum() and _FORMULA.match(text) else text
            for text in texts(column)
        ]

    writer = csv.writer(file, delimiter=separator)
    writer.writerow(cells(schema.names))
    for chunk in short_chunks(chunks):
        writer.writerows(zip(*map(cells, chunk), strict=True))
