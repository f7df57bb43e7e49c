"""Finds a column by its name, or the one that holds the text."""

import re
from collections.abc import Sequence

from rootward.core.errors import InputError
from rootward.tables.table import Table, values

_TEXT_NAME = re.compile(r"(review[ _]?)?(text|body)|review|comment|feedback|tweet|sentence")
_PROSE = re.compile(r"[^\W\d_]{2}\S*\s+[^\W\d_]")
_WORD = re.compile(r"[^\W\d_]{2}")


def same_name(cell: object, name: str) -> bool:
    return str(cell).strip().casefold() == name.strip().casefold()


def find_column(names: Sequence[str], name: str) -> int:
    """The column of exactly that name, or else of that name in another case."""
    found = [index for index, other in enumerate(names) if other == name]
    found = found or [index for index, other in enumerate(names) if same_name(other, name)]
    if len(found) != 1:
        count = "more than one column" if found else "no column"
        raise InputError(f"there is {count} {name!r}; the columns are {_listed(names)}")
    return found[0]


def find_text_column(table: Table, name: str | None) -> int:
    """The named column; or the only one with prose, or the only such one that is named as text."""
    names: list[str] = table.schema.names
    if name is not None:
        return find_column(names, name)
    sample = [
        [cell[:200] for cell in values(column) if isinstance(cell, str) and cell.strip()]
        for column in next(table.chunks(), [])
    ]

    def holding(pattern: re.Pattern[str]) -> list[int]:
        matches = (sum(bool(pattern.search(cell)) for cell in cells) for cells in sample)
        return [index for index, count in enumerate(matches) if 10 * count > len(sample[index])]

    named = [i for i, other in enumerate(names) if _TEXT_NAME.fullmatch(other.strip().lower())]
    wordy, prose = holding(_WORD), holding(_PROSE)
    found = [index for index in named if index in wordy] or prose or wordy or named
    found = found or list(range(len(names)))
    if len(found) != 1:
        choices = _listed([names[index] for index in found])
        raise InputError(f"the text could be in {choices}: choose with --column")
    if _PROSE.search(header := names[found[0]]) and header.endswith((".", "!")):
        raise InputError(f"the first row should name the columns, but it holds {header!r}")
    return found[0]


def _listed(names: Sequence[str]) -> str:
    return ", ".join(map(repr, names))
