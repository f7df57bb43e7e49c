"""Reads text files and streams, however they were saved."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import chardet

from rootward.core.errors import InputError

_SAMPLE_BYTES = 1 << 20
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@contextmanager
def open_text(path: Path | None, encoding: str | None = None) -> Iterator[TextIO]:
    """A file, or standard input for None. Line endings are kept, so that offsets match the file."""
    source = sys.stdin.fileno() if path is None else path
    with io.BufferedReader(io.FileIO(source, closefd=path is not None), _SAMPLE_BYTES) as stream:
        encoding = (
            encoding or chardet.detect(stream.peek(), include_encodings=_ENCODINGS)["encoding"]
        )
        if encoding in (None, "ascii"):
            encoding = "utf-8"
        try:
            yield io.TextIOWrapper(stream, encoding, newline="")
        except UnicodeDecodeError as error:
            raise InputError(
                f"{path or 'standard input'} is not {encoding} text (it holds the byte "
                f"{error.object[error.start]:#04x}): save it as UTF-8, or name its encoding"
            ) from None
