"""The batch function for other engines' data: Arrow batches, Ray Data and Spark."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from rootward.batch.job import Job
from rootward.batch.joining import Join
from rootward.core.document import Level
from rootward.core.extras import require_extra
from rootward.tables.columns import find_column
from rootward.tables.table import texts

if TYPE_CHECKING:
    from pyspark.sql import DataFrame


class BatchAnalyzer:
    """Adds result columns to an Arrow table or batch. Give one to Ray Data's `map_batches`.

    `targets` lists names, or maps each name to more words for it. A `model` folder must be at the
    same path on every machine.
    """

    def __init__(
        self,
        column: str = "text",
        *,
        level: Level = "document",
        key_phrases: bool = False,
        targets: Sequence[str] | Mapping[str, Sequence[str]] = (),
        model: str | os.PathLike[str] | None = None,
        device: str = "cpu",
    ) -> None:
        if not isinstance(targets, Mapping):
            targets = dict.fromkeys([targets] if isinstance(targets, str) else targets, ())
        words = {
            name: [name, *([more] if isinstance(more, str) else more)]
            for name, more in targets.items()
        }
        self._column = column
        folder = str(Path(model).resolve()) if model else None
        self._job = Job(level, key_phrases, words, folder, device=device)

    def __call__(self, batch: Any) -> pa.Table:
        table = pa.table(batch)
        join = self.join(table.schema)
        results = self._job(texts(table.column(join.text_column)))
        return pa.table(join(table.columns, results), schema=join.schema)

    def join(self, schema: pa.Schema) -> Join:
        return Join(schema, find_column(schema.names, self._column), self._job, numbered=False)


def analyze_spark(frame: "DataFrame", column: str = "text", **options: Any) -> "DataFrame":
    """A Spark DataFrame with result columns added. The options are `BatchAnalyzer`'s."""
    require_extra("spark")
    from pyspark.sql.pandas.types import from_arrow_schema, to_arrow_schema
    from pyspark.sql.types import StructType

    analyzer = BatchAnalyzer(column, **options)
    added = from_arrow_schema(analyzer.join(to_arrow_schema(frame.schema)).schema)
    own = {field.name: field for field in frame.schema}  # Spark's types, exactly as they were
    schema = StructType([own.get(field.name, field) for field in added])

    def run(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            yield from analyzer(batch).to_batches()

    return frame.mapInArrow(run, schema)
