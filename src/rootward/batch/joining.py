"""Puts results beside the rows that they came from."""

import pyarrow as pa

from rootward.batch.job import Job
from rootward.tables.table import Chunk, free_names


class Join:
    """A table's columns, then a job's results under names that are free.

    Below the document level a row repeats for each of its results, but without its text: that would
    make the output grow with the square of a text's length.
    """

    def __init__(self, schema: pa.Schema, text_column: int, job: Job, numbered: bool) -> None:
        self.text_column = text_column
        self._repeats, self._numbered = job.level != "document", numbered
        kept = schema.remove(text_column) if self._repeats else schema
        added = job.schema.remove(0) if self._repeats and not numbered else job.schema
        renamed = map(pa.Field.with_name, added, free_names(added.names, schema.names))
        # pandas' note keeps its index. Others, such as Spark's, would hide the added columns.
        notes = {key: note for key, note in (schema.metadata or {}).items() if key == b"pandas"}
        self.schema = pa.schema([*kept, *renamed], None if self._repeats else notes)

    def __call__(self, chunk: Chunk, results: pa.Table, first_row: int = 0) -> Chunk:
        if not self._repeats:
            return [*chunk, *results.columns]
        rows, *added = results.columns
        places = rows.to_numpy()
        listed = places.tolist()
        kept = [
            column.take(rows)
            if isinstance(column, pa.Array | pa.ChunkedArray)
            else [column[place] for place in listed]
            for index, column in enumerate(chunk)
            if index != self.text_column
        ]
        return [*kept, *[pa.array(places + first_row)] * self._numbered, *added]
