"""Pairs of sentences with a score: SICK, the STS Benchmark, or a table of a user's."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from rootward.core.errors import InputError
from rootward.corpora.labelled import MISSING
from rootward.tables.columns import find_named_column, find_text_columns
from rootward.tables.formats import read_table
from rootward.tables.table import Hints, texts
from rootward.text.files import open_text

_SCORE_NAME = re.compile(r".*(score|relatedness|similarity|rating|label)s?")
_BENCHMARK_ROW = re.compile(r"(?:[^\t]*\t){3}\d+\t([\d.]+)\t([^\t]+)\t([^\t\r\n]+)")


class Pair(NamedTuple):
    a: str
    b: str
    score: float  # from 1 to 5


def read_pairs(path: Path, scale: tuple[float, float] = (1, 5)) -> list[Pair]:
    """`scale` is the file's lowest and highest score. A row with an empty cell is left out."""
    low, high = scale
    pairs = []
    for number, (a, b, cell) in enumerate(_rows(path), 1):
        if a.strip() and b.strip() and cell.strip().lower() not in MISSING:
            score = _number(cell)
            if not low <= score <= high:
                raise InputError(
                    f"{path}, pair {number}: expected a score from {low:g} to {high:g}, not "
                    f"{cell!r}. A recipe's data.scale names another range"
                )
            pairs.append(Pair(a.strip(), b.strip(), 1 + 4 * (score - low) / (high - low)))
    if not pairs:
        raise InputError(f"{path} holds no scored pair")
    return pairs


def _number(cell: str) -> float:
    try:
        return float(unicodedata.normalize("NFKC", cell).replace(",", "."))
    except ValueError:
        return float("nan")


def _rows(path: Path) -> Sequence[tuple[str, ...]]:
    if path.name.startswith("sts-"):  # no header, no quoting, and some rows with more fields
        with open_text(path) as lines:
            if all(rows := list(map(_BENCHMARK_ROW.match, lines))):
                return [row.group(2, 3, 1) for row in rows if row]
    table = read_table(path, Hints())
    sentences = find_text_columns(table, 2, "keep two columns of sentences")
    score = find_named_column(table, _SCORE_NAME, sentences, "scores", "name one 'score'")
    chunks = ([texts(chunk[at]) for at in (*sentences, score)] for chunk in table.chunks())
    return list(chain.from_iterable(zip(*columns, strict=True) for columns in chunks))
