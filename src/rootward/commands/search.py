"""List the sentences or phrases of a file that are nearest in meaning to a query."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from rootward.commands import arguments, sources
from rootward.core.errors import InputError, StaleIndexError

if TYPE_CHECKING:
    from rootward.search.index import Hit, Index


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("query", metavar="QUERY")
    add("-i", "--input", type=Path, required=True, metavar="FILE", help="a table, or a text a line")
    add("--level", choices=["sentence", "phrase"], default="sentence", help="default: sentence")
    add("--count", type=arguments.positive, default=10, metavar="N", help="default: 10")
    add("--index", type=Path, metavar="FILE", help="made once, then used until the input changes")
    arguments.add_table_output(parser)
    arguments.add_table_arguments(parser)
    add("--model", type=Path, metavar="DIR", help="default: the shipped relatedness model")
    arguments.add_threads(parser)
    parser.set_defaults(text=None, lines=True)


def run(options: argparse.Namespace) -> None:
    arguments.protect_table_output(options)
    if not options.query.strip():
        raise InputError("the query is empty")
    if options.index and options.output and options.index.resolve() == options.output.resolve():
        raise InputError(f"{options.output} is the index: write to another file")
    hits = _index(options).search(options.query, options.count)
    (_write if options.output else _show)(hits, options)


def _index(options: argparse.Namespace) -> "Index":
    from rootward.analyzer.relater import load_relater
    from rootward.batch.streams import with_progress
    from rootward.search.index import Index
    from rootward.store.folder import checksums
    from rootward.tables.table import texts

    relater, source = load_relater(options.model, options.threads), ""
    if options.index:
        reading = options.column, options.sheet, options.encoding
        source = f"{checksums({'input': options.input})['input']} {reading}"
    if options.index and options.index.exists():
        try:
            saved = Index.open(options.index, relater)
            if (saved.origin.source, saved.origin.level) == (source, options.level):
                return saved
            cause = "another input or level"
        except StaleIndexError:
            cause = "another model"
        print(f"{options.index} is of {cause}: making it again", file=sys.stderr)
    table, column = sources.table(options)
    rows = (text for chunk in with_progress(table) for text in texts(chunk[column]))
    return Index.build(rows, options.index, level=options.level, relater=relater, source=source)


def _show(hits: list["Hit"], options: argparse.Namespace) -> None:
    from rootward.render.lettering import one_line
    from rootward.text.files import create_text

    with create_text(None) as file:
        print(f"related {'row':>8}  {'sentiment':<20} {options.level}", file=file)
        for hit in hits:
            verdict = f"{hit.score:+.2f} {hit.label:<14}"
            print(f"{hit.relatedness:7.2f} {hit.row:8}  {verdict} {one_line(hit.text)}", file=file)


def _write(hits: list["Hit"], options: argparse.Namespace) -> None:
    import pyarrow as pa

    from rootward.search.index import Hit
    from rootward.store.atomic import staged
    from rootward.tables.formats import write_table
    from rootward.tables.table import arrow_type, chunked

    schema = pa.schema({name: arrow_type([kind]) for name, kind in Hit.__annotations__.items()})
    rows = (
        hit._replace(relatedness=round(hit.relatedness, 3), score=round(hit.score, 4))
        for hit in hits
    )
    with staged(options.output) as draft:
        write_table(draft, schema, chunked(rows), not options.no_escape)
