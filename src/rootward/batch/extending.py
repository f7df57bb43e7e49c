"""A table in, and the same table with more columns out."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from pathlib import Path

import pyarrow as pa

from rootward.batch.streams import with_progress
from rootward.store.atomic import staged
from rootward.tables.formats import write_table
from rootward.tables.table import Chunk, Table, free_names


def extend_table(
    table: Table,
    added: dict[str, pa.DataType],
    compute: Callable[[Chunk], Chunk],
    output: Path | None,
    escape: bool = True,
) -> None:
    """`compute` makes the `added` columns of a chunk. `output` is written whole or not at all."""

    def chunks() -> Iterator[Chunk]:
        return ([*chunk, *compute(chunk)] for chunk in with_progress(table))

    names = free_names(added, table.schema.names)
    schema = pa.schema([*table.schema, *zip(names, added.values(), strict=True)])
    with staged(output) if output else nullcontext() as draft:
        write_table(draft, schema, chunks(), escape)
