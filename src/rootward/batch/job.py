"""The one batch function: texts in, columns of results out. Every way of running calls it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import starmap
from typing import Any, get_args

import numpy as np
import pyarrow as pa

from rootward.analyzer.analyzer import Analyzer, load
from rootward.analyzer.batching import MAX_CHARACTERS
from rootward.core.document import Document, Level
from rootward.core.errors import InputError
from rootward.core.opinions import mention_pattern
from rootward.core.phrase import Rated
from rootward.text.sentences import Split


@dataclass(frozen=True)
class Job:
    """What to compute. It pickles, and loads its model once in each process that calls it.

    `targets` maps each target's name to all the words that name it.
    """

    level: Level = "document"
    key_phrases: bool = False
    targets: Mapping[str, Sequence[str]] = field(default_factory=dict)
    model: str | None = None
    split: Split = "auto"
    tokenized: bool = False
    device: str = "cpu"

    def __post_init__(self) -> None:
        if self.level not in get_args(Level):
            raise InputError(f"level must be one of {', '.join(get_args(Level))}")
        if self.level != "document" and (self.key_phrases or self.targets):
            raise InputError("key phrases and targets are columns of the document level")
        for names in self.targets.values():
            mention_pattern(*names)

    @property
    def schema(self) -> pa.Schema:
        """Below the document level, `row` is the place of a result's text in the batch."""
        fields = [("score", pa.float64())]
        fields += [(name, pa.string()) for name in ("label", "polarity", "status")]
        if self.level != "document":
            places = [(name, pa.int64()) for name in ("row", "sentence", "start", "end")]
            return pa.schema([*places, (f"{self.level}_text", pa.string()), *fields])
        fields += [("key_phrases", pa.string())] * self.key_phrases
        return pa.schema(fields + [(f"{name}_score", pa.float64()) for name in self.targets])

    def __call__(self, texts: Sequence[str]) -> pa.Table:
        schema = self.schema
        columns: list[list[Any]] = [[] for _ in schema]
        for block in self._blocks(self.documents(texts)):
            for column, cells in zip(columns, block, strict=False):
                column += cells
        return pa.table(list(map(_column, columns, schema.types)), schema=schema)

    def documents(self, texts: Sequence[str]) -> Iterator[tuple[Document, str]]:
        """Each text's Document and status. One that is not "ok" is blank."""
        usable = (text if len(text) <= MAX_CHARACTERS else "" for text in texts)
        analyzer = _analyzer(self.model, self.device)
        documents = analyzer.pipe(usable, split=self.split, tokenized=self.tokenized)
        for text, document in zip(texts, documents, strict=True):
            fault = "too long" if len(text) > MAX_CHARACTERS else "empty"
            yield document, fault if document.is_blank else "ok"

    def _document_row(self, document: Document, status: str) -> tuple[Any, ...]:
        row = _verdict(document, status)
        if self.key_phrases:
            row += (" | ".join(phrase.text for phrase in document.key_phrases),)
        for names in self.targets.values():
            opinion = document.toward(*names)
            row += (opinion and opinion.score,)
        return row

    def _blocks(self, results: Iterable[tuple[Document, str]]) -> Iterator[Iterable[Iterable[Any]]]:
        """The results' rows, in runs, each as columns."""
        if self.level == "document":
            yield zip(*starmap(self._document_row, results), strict=True)
            return
        for row, (document, status) in enumerate(results):
            if status != "ok":
                yield zip((row, None, None, None, None, *_verdict(document, status)))
            for index, one in enumerate(document.sentences):
                if self.level == "sentence":
                    yield zip((row, index, one.start, one.end, one.text, *_verdict(one, status)))
                else:
                    count, nodes = len(one.nodes.sizes), one.nodes
                    place = [row] * count, [index] * count
                    yield *place, *nodes.spans(), *nodes.verdicts(), [status] * count


def _verdict(rated: Rated, status: str) -> tuple[Any, ...]:
    return (*rated.verdict(), status) if status == "ok" else (None, None, None, status)


def _column(cells: Sequence[Any], kind: pa.DataType) -> pa.Array:
    if kind != pa.float64():
        return pa.array(cells, kind)
    return pa.array(np.array(cells, float).round(4) + 0.0, from_pandas=True)  # never -0.0


@cache
def _analyzer(model: str | None, device: str) -> Analyzer:
    return load(model, device, threads=1)  # whoever runs the job gives each core a process
