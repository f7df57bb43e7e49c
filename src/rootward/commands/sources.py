"""The input that a command's arguments name, as texts or as a table."""

import argparse
import io
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, TextIO

from rootward.core.errors import InputError, TextTooLongError
from rootward.tables.suffixes import READABLE

if TYPE_CHECKING:
    from rootward.core.tree import Tree
    from rootward.tables.table import Table


def is_table(options: argparse.Namespace) -> bool:
    from rootward.text.files import format_suffix

    if options.input is None:
        if options.column is not None:
            raise InputError("--column needs a table, given with -i")
        return False
    return options.column is not None or format_suffix(options.input) in READABLE


def table(options: argparse.Namespace) -> tuple["Table", int]:
    """The input and its column of texts. Plain text makes a table of the one column ``text``."""
    import pyarrow as pa

    from rootward.tables.columns import find_text_column
    from rootward.tables.formats import read_table
    from rootward.tables.table import Hints, Table, chunked

    if not is_table(options):
        schema = pa.schema({"text": pa.string()})
        return Table(schema, lambda: chunked([text] for text in texts(options))), 0
    found = read_table(options.input, Hints(options.column, options.encoding, options.sheet))
    column = find_text_column(found, options.column)
    if options.column is None and len(found.schema) > 1:
        print(f"reading the column {found.schema.names[column]!r}", file=sys.stderr)
    return found, column


def texts(options: argparse.Namespace) -> Iterator[str]:
    """The documents' texts. One past the size limit is refused without being read to its end."""
    from rootward.analyzer.batching import MAX_CHARACTERS

    if is_table(options):
        from rootward.tables.table import texts as column_texts

        found, column = table(options)
        yield from (text for chunk in found.chunks() for text in column_texts(chunk[column]))
        return
    with _opened(options) as source:
        if options.lines:
            for number, line in enumerate(iter(lambda: source.readline(MAX_CHARACTERS + 2), ""), 1):
                if len(text := line.rstrip("\r\n")) > MAX_CHARACTERS:
                    limit = f"{MAX_CHARACTERS:,} characters"
                    raise TextTooLongError(f"line {number} has more than {limit}")
                yield text
        elif len(text := source.read(MAX_CHARACTERS + 1)) <= MAX_CHARACTERS:
            yield text
        else:
            raise TextTooLongError(
                f"a document may have at most {MAX_CHARACTERS:,} characters: "
                "with --lines, each line is a document of its own"
            )


def trees(options: argparse.Namespace) -> Iterator["Tree"]:
    from rootward.core.brackets import parse_trees

    with _opened(options) as source:
        yield from parse_trees(source, str(options.input or "the input"), ignore_labels=True)


def _opened(options: argparse.Namespace) -> AbstractContextManager[TextIO]:
    from rootward.text.files import open_text

    if options.text is not None:
        if any("\ud800" <= letter <= "\udfff" for letter in options.text):
            raise InputError(f"the argument is not {sys.getfilesystemencoding()} text")
        return io.StringIO(options.text, newline="")
    if options.input is None and sys.stdin.isatty():
        raise InputError("give a text, a file with -i, or pipe text in")
    return open_text(options.input, options.encoding)
