"""What CSV and Excel share: a grid of cells, with titles and empty rows around the table."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeAlias

from rootward.tables.columns import same_name

Row: TypeAlias = Sequence[Any]

SAMPLE_ROWS = 200
_TITLE_ROWS = 30
_NOTE = re.compile(r":$|^\d")


def extent(row: Row) -> int:
    """The number of cells up to the last that is filled."""
    end = len(row)
    while end and (row[end - 1] is None or not str(row[end - 1]).strip()):
        end -= 1
    return end


def commonest(widths: Iterable[int]) -> int:
    counts = Counter(filter(None, widths))
    return max(counts, key=lambda width: (counts[width], width), default=0)


def named_row(rows: Sequence[Row], column: str | None) -> int | None:
    """The first row that holds a column's name, by choice one that is more than a title."""
    found = [
        index
        for index, row in enumerate(rows[:_TITLE_ROWS])
        if column and any(same_name(cell, column) for cell in row)
    ]
    return min(found, key=lambda index: extent(rows[index]) == 1, default=None)


def header_row(rows: Sequence[Row], column: str | None) -> int | None:
    """The row that names the columns: the first that is as wide as the table, unlike a title."""
    if (named := named_row(rows, column)) is not None:
        return named
    extents = list(map(extent, rows))
    if not (usual := commonest(extents)):
        return None
    full = next(index for index, width in enumerate(extents) if width >= usual)
    wide = next(index for index, width in enumerate(extents) if 2 * width > usual)
    # A header may be narrower than its rows. So may a note, such as "Exported:" and a date.
    is_note = 0 in extents[wide:full] or any(_NOTE.search(str(cell)) for cell in rows[wide])
    return full if is_note else wide


def data_rows(rows: Iterable[Row], width: int, blank: Any) -> Iterator[Row]:
    """Rows padded to a width. An empty one is only spacing, unless it is a lone column's cell."""
    spacing: list[Row] = []
    for row in rows:
        if (row and str(row[0] or "").strip()) or extent(row):
            if spacing:
                yield from spacing
                spacing.clear()
            yield row if len(row) == width else [*row, *[blank] * width][:width]
        elif width == 1:
            spacing.append(row[:1] or [blank])
