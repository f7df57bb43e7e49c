"""Pretrained word vectors, in GloVe's format or either of word2vec's."""

import re
from collections.abc import Callable, Container, Iterator
from functools import partial
from itertools import chain, takewhile
from pathlib import Path
from typing import TypeAlias

import numpy as np

from rootward.core.arrays import Floats
from rootward.core.errors import InputError
from rootward.text.files import format_suffix, open_binary, open_text
from rootward.text.spelling import normalize

_Entry: TypeAlias = tuple[str, Callable[[], Floats]]  # a vector is parsed only if it is wanted
_HEADER = re.compile(r"\d+ (\d+)")
_NUMBERS = re.compile(r"(?:[ \t][-+]?[\d.]+(?:e[-+]?\d+)?)*+$", re.IGNORECASE)


def read_vectors(path: Path, commonest: int, wanted: Container[str]) -> dict[str, Floats]:
    """The first `commonest` words of a file, and the `wanted` ones after them, by normal form."""
    vectors: dict[str, Floats] = {}
    entries = _binary_entries(path) if format_suffix(path) == ".bin" else _text_entries(path)
    try:
        for token, vector in entries:
            word = normalize(token)
            if word not in vectors and (len(vectors) < commonest or word in wanted):
                vectors[word] = vector()
    except (ValueError, EOFError) as error:
        if isinstance(error, InputError):
            raise
        raise InputError(
            f"{path} breaks off at vector {len(vectors) + 1}: expected a word and its numbers, as "
            "many for every word, as in GloVe's and word2vec's files"
        ) from None
    if not vectors:
        raise InputError(f"{path} holds no word vectors")
    return vectors


def _text_entries(path: Path) -> Iterator[_Entry]:
    with open_text(path) as file:
        lines = filter(None, (line.rstrip(" \t\r\n").replace("\t", " ") for line in file))
        first = next(lines, "")
        header = _HEADER.fullmatch(first)
        numbers = _NUMBERS.search(first)
        width = int(header[1]) if header else numbers[0].count(" ") if numbers else 0
        for line in lines if header or not first else chain([first], lines):
            # A token may hold spaces. Counting them spares cutting up the lines that are skipped.
            *parts, values = line.split(" ", max(line.count(" ") - width + 1, 1))
            yield " ".join(parts), partial(_parsed, values, width)


def _parsed(values: str, width: int) -> Floats:
    return np.array(values.split(" "), np.float32).reshape(max(width, 2))


def _binary_entries(path: Path) -> Iterator[_Entry]:
    with open_binary(path, "rb") as file:
        count, width = map(int, file.read(64).partition(b"\n")[0].split())
    with open_binary(path, "rb") as file:
        letters = iter(partial(file.read, 1), b"")
        b"".join(takewhile(b"\n".__ne__, letters))
        for _ in range(count):
            token = b"".join(takewhile(b" ".__ne__, letters)).lstrip(b"\n").decode(errors="replace")
            vector = np.frombuffer(file.read(4 * width), "<f4").reshape(width)
            yield token, vector.copy
