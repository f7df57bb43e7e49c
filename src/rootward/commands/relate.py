"""Score how related two sentences are, from 1 to 5; or two columns of a table."""

import argparse
import sys
from pathlib import Path

from rootward.commands import arguments
from rootward.core.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("pair", nargs="*", metavar="A B", help="two sentences; with -i, the names of two columns")
    add("-i", "--input", type=Path, metavar="FILE", help="a table")
    arguments.add_table_output(parser)
    arguments.add_table_arguments(parser, column=False)
    add("--model", type=Path, metavar="DIR", help="default: the shipped relatedness model")
    arguments.add_threads(parser)


def run(options: argparse.Namespace) -> None:
    from rootward.analyzer.relater import load_relater

    if len(options.pair) not in ((0, 2) if options.input else (2,)):
        raise InputError("give two sentences, each in quotes; or -i FILE and two columns' names")
    if options.input:
        return _relate_columns(options)
    if options.output:
        raise InputError("-o needs a table, given with -i")
    print(f"{load_relater(options.model, threads=1)(*options.pair):.2f}")


def _relate_columns(options: argparse.Namespace) -> None:
    import pyarrow as pa

    from rootward.analyzer.relater import load_relater
    from rootward.batch.extending import extend_table
    from rootward.tables.columns import find_column, find_text_columns
    from rootward.tables.formats import read_table
    from rootward.tables.table import Chunk, Hints, texts

    arguments.protect_table_output(options)
    table = read_table(
        options.input, Hints(next(iter(options.pair), None), options.encoding, options.sheet)
    )
    names = table.schema.names
    if not (columns := [find_column(names, name) for name in options.pair]):
        columns = find_text_columns(table, 2, "name the two columns to compare")
        print("comparing {!r} with {!r}".format(*(names[at] for at in columns)), file=sys.stderr)
    relater = load_relater(options.model, options.threads)

    def scores(chunk: Chunk) -> Chunk:
        found = relater.scores(*(texts(chunk[at]) for at in columns))
        return [pa.array(found.round(3), from_pandas=True)]

    extend_table(
        table, {"relatedness": pa.float64()}, scores, options.output, not options.no_escape
    )
