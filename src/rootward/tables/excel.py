"""Excel workbooks. A sheet is read into memory whole."""

import datetime
import math
import tempfile
import zipfile
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Any

import pyarrow as pa
import python_calamine as calamine
import xlsxwriter

from rootward.core.errors import InputError
from rootward.tables.columns import same_name
from rootward.tables.grids import SAMPLE_ROWS, data_rows, header_row, named_row
from rootward.tables.table import (
    Chunk,
    Hints,
    Table,
    arrow_type,
    as_text,
    chunked,
    kind_of,
    short_chunks,
)

MAX_UNZIPPED_BYTES = 1 << 30
_MAX_ROWS, _MAX_COLUMNS, _MAX_CHARACTERS = 1_048_576, 16_384, 32_767  # Excel's own
_DATE_FORMATS: dict[type, str] = {
    datetime.date: "yyyy-mm-dd",
    datetime.datetime: "yyyy-mm-dd hh:mm:ss",
    datetime.time: "hh:mm:ss",
}


def read_excel(path: Path, hints: Hints) -> Table:
    try:
        rows = _sheet_rows(path, hints)
    except calamine.CalamineError as error:
        raise InputError(f"{path} cannot be read as a workbook: {error}") from None
    if (header := header_row(rows[:SAMPLE_ROWS], hints.column)) is None:
        raise InputError(f"{path} is empty")
    names = list(map(as_text, rows[header]))
    rows = list(data_rows(rows[header + 1 :], len(names), None))
    types = (arrow_type({kind_of(row[index]) for row in rows}) for index in range(len(names)))
    return Table(pa.schema(zip(names, types, strict=True)), lambda: chunked(rows), len(rows))


def _sheet_rows(path: Path, hints: Hints) -> list[Any]:
    """The named sheet, or the only visible one with the named column, or with a table."""
    if zipfile.is_zipfile(path.resolve(strict=True)):
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNZIPPED_BYTES:
                raise InputError(f"{path} unzips to more than 1 GB: save it as CSV")
    workbook = calamine.load_workbook(path)
    if hints.sheet:
        names = [name for name in workbook.sheet_names if same_name(name, hints.sheet)]
    else:
        visible = calamine.SheetVisibleEnum.Visible
        names = [sheet.name for sheet in workbook.sheets_metadata if sheet.visible == visible]
    sheets = [workbook.get_sheet_by_name(name, load_merged_cells=False) for name in names]
    for is_likelier in (
        lambda sheet: named_row(sheet.to_python(nrows=SAMPLE_ROWS), hints.column) is not None,
        lambda sheet: sheet.height > 0,
        lambda sheet: sheet.height > 1 and sheet.width > 1,  # a table, unlike a sheet of notes
    ):
        sheets = list(filter(is_likelier, sheets)) or sheets
    if len(sheets) != 1:
        listed = ", ".join(map(repr, workbook.sheet_names))
        raise InputError(f"{path} has the sheets {listed}: choose one with --sheet")
    rows = sheets[0].to_python(preserve_errors=True, empty_as_none=True)
    return [list(map(_plain, row)) for row in rows]


def _plain(cell: Any) -> Any:
    if type(cell) is float and cell.is_integer() and abs(cell) < 2**53:
        return int(cell)  # Excel stores every number as a float
    return cell.value if isinstance(cell, calamine.CellError) else cell


def write_excel(path: Path, schema: pa.Schema, chunks: Iterable[Chunk]) -> None:
    """Text is always typed as text, so that none is run as a formula."""
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch, path.open("wb") as file:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        workbook = xlsxwriter.Workbook(file, options)
        workbook.set_properties(
            {"created": datetime.datetime(2000, 1, 1)}
        )  # the same file each run
        sheet = workbook.add_worksheet()
        sheet.freeze_panes(1, 0)
        dates = {k: workbook.add_format({"num_format": f}) for k, f in _DATE_FORMATS.items()}
        sheet.set_column(0, min(len(schema), _MAX_COLUMNS) - 1, 18)

        rows = (row for chunk in short_chunks(chunks) for row in zip(*chunk, strict=True))
        for number, row in enumerate(chain([schema.names], rows)):
            if number >= _MAX_ROWS or len(row) > _MAX_COLUMNS:
                raise _too_big(f"{_MAX_ROWS:,} rows and {_MAX_COLUMNS:,} columns")
            for index, cell in enumerate(row):
                kind = type(cell)
                if kind is bool:
                    sheet.write_boolean(number, index, cell)
                elif (kind is int and abs(cell) < 10**15) or (
                    kind is float and math.isfinite(cell)
                ):
                    sheet.write_number(number, index, cell)
                elif kind in dates and _is_excel_date(cell):
                    sheet.write_datetime(number, index, cell, dates[kind])
                elif len(text := as_text(cell)) > _MAX_CHARACTERS:
                    raise _too_big(
                        f"{_MAX_CHARACTERS:,} characters in a cell; row {number} has more"
                    )
                elif text:
                    sheet.write_string(number, index, text)
        try:
            workbook.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None  # the OSError that it wraps


def _is_excel_date(moment: Any) -> bool:
    return getattr(moment, "tzinfo", None) is None and getattr(moment, "year", 1901) > 1900


def _too_big(limit: str) -> InputError:
    return InputError(f"an Excel sheet holds at most {limit}: write CSV or Parquet instead")
