"""A table in, and the same table with results out."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from rootward import __version__
from rootward.batch.job import Job
from rootward.batch.joining import Join
from rootward.batch.journal import Journal, Mapper
from rootward.batch.streams import with_results
from rootward.batch.workers import map_on_cores, map_on_ray
from rootward.store.atomic import staged
from rootward.store.folder import SHIPPED, ModelFolder
from rootward.tables.formats import write_table
from rootward.tables.table import Chunk, Table


def analyze_table(
    table: Table,
    text_column: int,
    job: Job,
    output: Path | None,
    *,
    cores: int,
    ray: str | None = None,
    escape: bool = True,
) -> None:
    """Writes `output` whole or not at all. Calling again after an interruption resumes."""
    model = ModelFolder(Path(job.model or SHIPPED)).manifest.files
    join = Join(table.schema, text_column, job, numbered=True)
    compute: Mapper = partial(map_on_cores, job, cores=cores)
    if ray:
        compute = partial(map_on_ray, job, address=ray)
    if output is None or (output.exists() and not output.is_file()):  # a stream cannot resume
        write_table(output, join.schema, _joined(table, join, compute), escape)
        return

    journal, finished = Journal(output.resolve(), [__version__, model, job]), False
    try:
        with staged(output, scratch=journal.folder) as draft:
            chunks = _joined(table, join, partial(journal.results, compute=compute))
            write_table(draft, join.schema, chunks, escape)
        finished = True
    finally:
        journal.close(finished)


def _joined(table: Table, join: Join, compute: Mapper) -> Iterator[Chunk]:
    done = 0
    for chunk, results in with_results(table, join.text_column, compute):
        yield join(chunk, results, done)
        done += len(chunk[0])
