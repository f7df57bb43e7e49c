"""Opens files and streams, however they were saved."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TextIO

import chardet

from rootward.core.errors import InputError

_SAMPLE_BYTES = 1 << 20
_SEPARATOR = re.compile(rb"[\0- ,;]")
_ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32".split()
_ENCODINGS += [f"cp{page}" for page in (*range(1250, 1259), 874, 932, 949)] + ["gb18030", "big5"]


def _open_zstd(path: Path, mode: str) -> Any:
    import pyarrow

    return (pyarrow.input_stream if mode == "rb" else pyarrow.output_stream)(path, "zstd")


def _open_zip(path: Path, mode: str) -> Any:
    if mode != "rb":
        raise InputError(f"{path.name}: to compress the output, end its name in .gz")
    with zipfile.ZipFile(path) as archive:
        names = [name for name in archive.namelist() if not name.startswith("__MACOSX")]
        if len(names) != 1:
            raise InputError(f"{path} holds {len(names)} files: unzip the one to read")
        return archive.open(names[0])


COMPRESSIONS: dict[str, Callable[[Path, str], Any]] = {
    ".gz": partial(gzip.GzipFile, compresslevel=4, mtime=0),
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": _open_zstd,
    ".zip": _open_zip,
}


def open_binary(path: Path, mode: str) -> Any:
    """A file for "rb" or "wb", compressed if its name says so."""
    return COMPRESSIONS.get(path.suffix.lower(), open)(path, mode)


def format_suffix(path: Path) -> str:
    """The extension that names a file's format: ".csv" for ``a.CSV`` and for ``a.csv.gz``."""
    return Path(path.stem if path.suffix.lower() in COMPRESSIONS else path).suffix.lower()


@contextmanager
def open_text(path: Path | None, encoding: str | None = None) -> Iterator[TextIO]:
    """A file, or standard input for None. Line endings are kept, so that offsets match the file."""
    name = path or "standard input"
    try:
        raw = open_binary(path, "rb") if path else io.FileIO(sys.stdin.fileno(), closefd=False)
        with io.BufferedReader(raw, _SAMPLE_BYTES) as stream:
            sample = stream.peek()
            kind = chardet.detect(sample[:512])["mime_type"] if 0 in sample[:512] else None
            if kind and not kind.startswith(("text/", "application/octet-stream")):
                raise InputError(f"{name} is not text, but {kind}")
            encoding = encoding or _likeliest_encoding(sample)
            yield io.TextIOWrapper(stream, encoding, newline="")
    except UnicodeDecodeError as error:
        raise InputError(
            f"{name} is not {encoding} text (it holds the byte {error.object[error.start]:#04x}): "
            "save it as UTF-8, or name its encoding"
        ) from None
    except (EOFError, gzip.BadGzipFile, lzma.LZMAError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"{name} cannot be decompressed: {error}") from None


def create_text(path: Path | None) -> TextIO:
    """A new UTF-8 file, or standard output for None."""
    raw = open_binary(path, "wb") if path else open(sys.stdout.fileno(), "wb", closefd=False)  # noqa: SIM115
    return io.TextIOWrapper(raw, "utf-8", newline="")


def _likeliest_encoding(sample: bytes) -> str:
    """Judged on the words that are not plain ASCII, which the rest would only outvote."""
    is_wide = sample.startswith((codecs.BOM_LE, codecs.BOM_BE)) or 0 in sample[:2]  # UTF-16 or -32
    words = (word for word in _SEPARATOR.split(sample) if not word.isascii())
    evidence = sample if is_wide else b" ".join(words)
    guesses = chardet.detect_all(evidence, ignore_threshold=True, include_encodings=_ENCODINGS)
    for guess in guesses:
        if guess["encoding"] == "Windows-1252":  # English text's usual code page wins near-ties
            guess["confidence"] = 3 * guess["confidence"] + 0.008
    return max(guesses, key=lambda guess: guess["confidence"])["encoding"] or "utf-8"
