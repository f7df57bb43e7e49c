"""A user's labelled data: a table, bracketed trees, or CoreNLP's blocks."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from rootward.core.arrays import Floats
from rootward.core.brackets import parse_trees
from rootward.core.errors import InputError
from rootward.core.tree import Tree
from rootward.corpora.labelled import table_rows
from rootward.tables.suffixes import READABLE
from rootward.tables.table import Hints
from rootward.text.files import format_suffix, open_text
from rootward.training.adaptation.labels import Scale, read_labels
from rootward.training.lessons import CLASS_TARGETS

_LABEL_NAME = re.compile(r".*(label|sentiment|polarity|stars?|rating|class)s?|score|overall|target")
_BLOCK_LINE = re.compile(r"([-+]?\d+)\s+(\S.*)")


class Rated(NamedTuple):
    """A text with its target, and any of its phrases with theirs."""

    text: str
    target: Floats
    phrases: tuple[tuple[str, Floats], ...] = ()


@dataclass(frozen=True)
class LabelHints(Hints):
    """What the user said about a table of labels."""

    label: str | None = None
    scale: Scale | None = None


def read_labelled(path: Path, hints: LabelHints) -> list[Rated | Tree]:
    """The first line that is not blank tells trees from blocks, and both from a table."""
    if format_suffix(path) in READABLE or hints.column or hints.label:
        return list(_table(path, hints))
    with open_text(path, hints.encoding) as file:
        lines = list(file)
    first = next(filter(None, map(str.strip, lines)), "(")
    if first.startswith("("):
        return list(parse_trees(lines, str(path)))
    return list(_blocks(lines, path) if _BLOCK_LINE.fullmatch(first) else _table(path, hints))


def _table(path: Path, hints: LabelHints) -> Iterator[Rated]:
    cells, column = table_rows(path, hints, hints.label, _LABEL_NAME)
    targets = read_labels([label for _, label in cells], column, hints.scale)
    for (content, _), target in zip(cells, targets, strict=True):
        if target is not None:
            yield Rated(content, target)


def _blocks(lines: Iterable[str], path: Path) -> Iterator[Rated]:
    """A line "label sentence", then any lines "label phrase", then a blank line."""
    for is_blank, block in groupby(enumerate(lines, 1), lambda line: line[1].isspace()):
        rated = []
        for number, line in () if is_blank else block:
            parts = _BLOCK_LINE.fullmatch(line.strip())
            if not parts or parts[1] not in ("-1", "0", "1", "2", "3", "4"):
                raise InputError(f"{path}, line {number}: expected a class from 0 to 4, then text")
            rated.append((parts[2], CLASS_TARGETS[int(parts[1])]))
        if rated:
            sentence, *rest = rated
            letters = "".join(sentence[0].casefold().split())
            phrases = [line for line in rest if "".join(line[0].casefold().split()) in letters]
            yield Rated(*sentence, tuple(phrases))
            # What is no part of the sentence is a sentence of its own.
            yield from (Rated(*line) for line in rest if not any(line is one for one in phrases))
