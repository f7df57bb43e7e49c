"""Finds a column by its name, or the one that holds the text."""

import re
from collections.abc import Container, Sequence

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


def find_text_column(table: Table, name: str | None, remedy: str = "choose with --column") -> int:
    """The named column; or the only one with prose, or the only such one that is named as text."""
    if name is not None:
        return find_column(table.schema.names, name)
    return find_text_columns(table, 1, remedy)[0]


def find_text_columns(table: Table, count: int, remedy: str) -> list[int]:
    """`remedy` tells the user what to do if there are more or fewer."""
    names: list[str] = table.schema.names
    sample = [
        [cell[:200] for cell in values(column) if isinstance(cell, str) and cell.strip()]
        for column in next(table.chunks(), [])
    ]

    def holding(pattern: re.Pattern[str]) -> list[int]:
        matches = (sum(bool(pattern.search(cell)) for cell in cells) for cells in sample)
        return [index for index, found in enumerate(matches) if 10 * found > len(sample[index])]

    named = [i for i, other in enumerate(names) if _TEXT_NAME.fullmatch(other.strip().lower())]
    wordy, prose = holding(_WORD), holding(_PROSE)
    guesses = [index for index in named if index in wordy], prose, wordy, named
    found = next((one for one in guesses if len(one) >= count), list(range(len(names))))
    if len(found) != count:
        raise InputError(f"the text could be in {_listed([names[i] for i in found])}: {remedy}")
    if _PROSE.search(header := names[found[0]]) and header.endswith((".", "!")):
        raise InputError(f"the first row should name the columns, but it holds {header!r}")
    return found


def find_named_column(
    table: Table, usual: re.Pattern[str], taken: Container[int], content: str, remedy: str
) -> int:
    """The only column with a usual name for its content, or else the only one not yet taken."""
    names: list[str] = table.schema.names
    others = [index for index in range(len(names)) if index not in taken]
    found = [index for index in others if usual.fullmatch(names[index].strip().lower())] or others
    if not found:
        raise InputError(f"there is no column of {content}; the columns are {_listed(names)}")
    if len(found) > 1:
        raise InputError(
            f"the {content} could be in {_listed([names[i] for i in found])}: {remedy}"
        )
    return found[0]


def _listed(names: Sequence[str]) -> str:
    return ", ".join(map(repr, names))
