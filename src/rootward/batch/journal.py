"""Finished chunks' results, kept beside the output until it is whole, so that a run can resume."""

import hashlib
import shutil
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import TypeAlias

import msgspec
import pyarrow as pa
import pyarrow.feather

from rootward.batch.streams import paired
from rootward.store.atomic import staged

Mapper: TypeAlias = Callable[[Iterable[list[str]]], Iterator[pa.Table]]


class Journal:
    """A result is filed under a hash of its texts and of the job, so a stale one is never used."""

    def __init__(self, output: Path, job_identity: object) -> None:
        self.folder = Path(f"{output}.rootward-partial")
        self._identity = job_identity
        for draft in self.folder.glob(".rootward-*"):  # what a killed run was writing
            shutil.rmtree(draft)

    def results(self, chunks: Iterable[list[str]], compute: Mapper) -> Iterator[pa.Table]:
        """Each chunk's results: those on file, and from the first that is not, computed ones."""
        chunks = iter(chunks)
        for texts in chunks:
            if (filed := self._read(texts)) is None:
                break
            yield filed
        else:
            return
        for computed, results in paired(chain([texts], chunks), compute):
            with staged(self._path(computed)) as draft:
                pyarrow.feather.write_feather(results, draft, compression="uncompressed")
            yield results

    def _read(self, texts: list[str]) -> pa.Table | None:
        try:
            return pyarrow.feather.read_table(self._path(texts), memory_map=False)
        except (OSError, pa.ArrowException):  # never written, or damaged
            return None

    def _path(self, texts: list[str]) -> Path:
        key = hashlib.sha256(msgspec.msgpack.encode([self._identity, texts]))
        return self.folder / f"{key.hexdigest()}.arrow"

    def close(self, finished: bool) -> None:
        if finished or not any(self.folder.glob("*.arrow")):
            shutil.rmtree(self.folder, ignore_errors=True)
