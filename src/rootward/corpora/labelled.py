"""Texts with a class each: a table, a treebank, or lines that end in their class."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from rootward.core.errors import InputError
from rootward.core.tree import UNLABELLED, Tree, first_tokens
from rootward.corpora.treebanks import read_trees
from rootward.tables.columns import find_column, find_named_column, find_text_column, same_name
from rootward.tables.formats import read_table
from rootward.tables.table import Hints, texts
from rootward.text.files import open_text

Layout: TypeAlias = Literal["table", "trees", "last-word"]

_CLASS_NAME = re.compile(r".*(label|class|category|topic|intent)|tag|type|target")
_WHOLE_NUMBER = re.compile(r"(-?\d+)\.0+")
MISSING = {"", "nan", "null", "#n/a", "n/a", "<na>"}


class Labelled(NamedTuple):
    text: str
    label: str


def read_layout(path: Path, layout: Layout) -> list[Labelled]:
    if layout == "trees":
        return [one for tree in read_trees(path) for one in phrases_of(tree, count=1)]
    if layout == "table":
        return tidied(table_rows(path, Hints(), None)[0])
    with open_text(path) as lines:
        return tidied(line.strip().rpartition(" ")[::2] for line in lines)


def phrases_of(tree: Tree, count: int | None = None) -> Iterator[Labelled]:
    """The labelled ones among the first `count` nodes."""
    nodes = zip(first_tokens(tree.sizes), tree.sizes, tree.labels[:count], strict=False)
    for first, size, label in nodes:
        if label != UNLABELLED:
            yield Labelled(" ".join(tree.tokens[first : first + size]), str(label))


def table_rows(
    path: Path, hints: Hints, label: str | None, usual: re.Pattern[str] = _CLASS_NAME
) -> tuple[list[tuple[str, str]], str]:
    """Each row's text and label as typed, and the labels' column, which `usual` may name."""
    table = read_table(path, hints)
    names: list[str] = table.schema.names
    plain = [name for name in names if same_name(name, "text")]
    text = find_text_column(table, hints.column or next(iter(plain), None))
    if label is None:
        labels = find_named_column(table, usual, [text], "labels", "choose with --label")
    elif (labels := find_column(names, label)) == text:
        raise InputError(f"{label!r} cannot hold both the texts and their labels")
    chunks = (zip(texts(one[text]), texts(one[labels]), strict=True) for one in table.chunks())
    return [row for chunk in chunks for row in chunk], names[labels]


def tidied(rows: Iterable[tuple[str, str]]) -> list[Labelled]:
    """Without the rows that lack a text or a label.

    Labels that differ only in case, spaces or a full stop, or as 1 from 1.0, are one.
    """
    kept = [(text, tidy_label(label)) for text, label in rows if text.strip()]
    spellings = defaultdict[str, Counter[str]](Counter)
    for _, label in kept:
        spellings[_key(label)][label] += 1
    usual = {key: seen.most_common(1)[0][0] for key, seen in spellings.items()}
    return [
        Labelled(text, usual[_key(label)]) for text, label in kept if _key(label) not in MISSING
    ]


def tidy_label(label: str) -> str:
    whole = _WHOLE_NUMBER.fullmatch(label.strip())
    return whole[1] if whole else " ".join(label.split())


def _key(label: str) -> str:
    return unicodedata.normalize("NFKC", label).replace(" ", "").casefold().removesuffix(".")
