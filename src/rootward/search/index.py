"""The Index: entries in memory or in a mapped Arrow file, and the exact search of them."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, Self, get_args

import faiss
import msgspec
import numpy as np
import pyarrow as pa

from rootward.analyzer.batching import batches, checked
from rootward.analyzer.columns import cells
from rootward.analyzer.relater import Relater, load_relater
from rootward.core.arrays import Floats, Ints
from rootward.core.errors import InputError, StaleIndexError
from rootward.search.entries import (
    CODE_LENGTH,
    SCHEMA,
    Level,
    direction_codes,
    entries,
    stored_codes,
)
from rootward.store.atomic import staged

FORMAT_VERSION = 1
_ORIGIN = b"rootward.index"
_BLOCK = 30_000  # entries that are written together
_OPPOSITES = {"negative": "positive", "positive": "negative"}
_SPARE = 20  # candidates for each hit: they are reordered, and phrases nest


class Hit(NamedTuple):
    """`text` is the row's text from `start` to `end`. `score` and `label` are its sentiment."""

    relatedness: float
    row: int
    sentence: int
    start: int
    end: int
    text: str
    score: float
    label: str


class Origin(msgspec.Struct):
    """What an index was made of: its models' checksums, and the caller's name for its texts."""

    format_version: int
    level: Level
    models: dict[str, dict[str, str]]
    source: str


class Index:
    """Made by `build` or `open`."""

    def __init__(self, blocks: list[pa.RecordBatch], origin: Origin, relater: Relater) -> None:
        self.origin, self._relater = origin, relater
        self._entries = pa.Table.from_batches(blocks, SCHEMA).drop_columns("direction")
        self._nearest = faiss.IndexScalarQuantizer(
            relater.vectors([]).shape[1],
            faiss.ScalarQuantizer.QT_8bit_direct_signed,
            faiss.METRIC_INNER_PRODUCT,
        )
        for block in blocks:
            self._nearest.add_sa_codes(stored_codes(block))

    @classmethod
    def build(
        cls,
        texts: Iterable[Any],
        path: str | os.PathLike[str] | None = None,
        *,
        level: Level = "sentence",
        relater: Relater | None = None,
        source: str = "",
    ) -> Self:
        """Of a list or column: in memory, or else saved at `path`, in place of any index there."""
        if level not in get_args(Level):
            raise InputError(f"level must be sentence or phrase, not {level!r}")
        relater = relater or load_relater()
        origin = Origin(FORMAT_VERSION, level, relater.checksums, source)
        given = (
            "" if text is None else text if isinstance(text, str) else checked(text)
            for text in cells(texts)
        )
        blocks = map(pa.concat_batches, batches(entries(given, level, relater), _BLOCK))
        if path is None:
            return cls(list(blocks), origin, relater)
        if Path(path).exists():
            _read(Path(path))  # which refuses any other file
        schema = SCHEMA.with_metadata({_ORIGIN: msgspec.json.encode(origin)})
        with staged(Path(path)) as draft, pa.ipc.new_file(draft, schema) as writer:
            for block in blocks:
                writer.write_batch(block)
        return cls.open(path, relater)

    @classmethod
    def open(cls, path: str | os.PathLike[str], relater: Relater | None = None) -> Self:
        """Raises a StaleIndexError if another model made it."""
        (origin, blocks), relater = _read(Path(path)), relater or load_relater()
        if origin.models != relater.checksums:
            raise StaleIndexError(f"{path} was made with another model: build it again")
        return cls(blocks, origin, relater)

    def __len__(self) -> int:
        return len(self._entries)

    def search(self, query: str, count: int = 10) -> list[Hit]:
        """The most related first, one of a sentence at most; but opposite opinions come last."""
        if count < 1:
            raise InputError(f"count must be 1 or more, not {count}")
        if np.isnan(vector := self._relater.vectors([checked(query)])).any():
            raise InputError("the query is empty")
        if not (wanted := min(_SPARE * count, len(self))):
            return []
        direction = direction_codes(vector).astype(np.float32) - 128
        hits = self._ranked(np.sort(self._nearest.search(direction, wanted)[1][0]), vector)
        opposite = _OPPOSITES.get(self._relater.analyzer(query).polarity, "nothing")
        return sorted(hits, key=lambda hit: opposite in hit.label)[:count]

    def _ranked(self, places: Ints, query: Floats) -> Iterator[Hit]:
        rows = pa.concat_tables([self._entries.slice(at, 1) for at in places.tolist()]).to_pylist()
        lengths = np.array([[row.pop("length")] for row in rows], np.float32)
        vectors = self._nearest.reconstruct_batch(places.astype(np.int64)) * lengths / CODE_LENGTH
        scores, seen = self._relater.encoder.scores(query.repeat(len(rows), axis=0), vectors), set()
        for at in (-scores).argsort(kind="stable").tolist():
            if (place := (rows[at]["row"], rows[at]["sentence"])) not in seen:
                seen.add(place)
                yield Hit(float(scores[at]), **rows[at])


def _read(path: Path) -> tuple[Origin, list[pa.RecordBatch]]:
    try:
        reader = pa.ipc.open_file(pa.memory_map(str(path)))
        notes = msgspec.json.decode((reader.schema.metadata or {})[_ORIGIN])
        if notes["format_version"] > FORMAT_VERSION:
            raise InputError(
                f"{path} is an index of a later Rootward: upgrade, or name another file"
            )
        blocks = list(map(reader.get_batch, range(reader.num_record_batches)))
        return msgspec.convert(notes, Origin), blocks
    except (pa.ArrowInvalid, KeyError, msgspec.DecodeError):
        raise InputError(
            f"{path} is not a Rootward index, or is damaged: name another file"
        ) from None
