"""Give the sentiment of a text, a file, standard input or a table's column."""

import argparse
import os
import shutil
import sys
from contextlib import nullcontext
from pathlib import Path

from rootward.commands import arguments, sources
from rootward.core.errors import InputError
from rootward.core.extras import require_extra
from rootward.store.atomic import staged
from rootward.tables.suffixes import WRITABLE

_FORMATS = {".txt": "tree", ".json": "json", ".jsonl": "json", ".ptb": "brackets", ".svg": "svg"}
_FORMATS |= {".html": "html", ".htm": "html"}
_PIPELINE = "sentence", "root", "pennTrees", "probabilities", "vectors"
_KNOWN_FORMATS = (
    f"{', '.join(dict.fromkeys(_FORMATS.values()))}; or, parted by commas, any of CoreNLP's "
    f"{', '.join(_PIPELINE)}"
)


def _format(value: str) -> str:
    name = value.lower().replace(" ", "")
    if name in _FORMATS.values() or set(name.split(",")) <= set(map(str.lower, _PIPELINE)):
        return name
    raise argparse.ArgumentTypeError(f"{value!r} is not one of: {_KNOWN_FORMATS}")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    arguments.add_source(parser)
    arguments.add_table_output(parser)
    add = parser.add_argument
    add(
        "--format",
        type=_format,
        metavar="F",
        help=f"{_KNOWN_FORMATS}. Default: by the output's extension; else CSV for a table, and "
        "tree for a text",
    )
    add(
        "--level",
        choices=["document", "sentence", "phrase"],
        help="the detail; default: document in a table, and phrase otherwise",
    )
    add("--lines", action="store_true", help="each line is a document; any number of lines")
    add(
        "--split",
        choices=["auto", "lines", "none"],
        default="auto",
        help="end sentences where a reader would (the default), at line breaks only, or nowhere",
    )
    add("--tokenized", action="store_true", help="the tokens are already parted by spaces")
    add("--trees", action="store_true", help="the input is bracketed trees: keep their shapes")
    arguments.add_input_arguments(parser)
    add("--key-phrases", action="store_true", help="add a column of each text's key phrases")
    add("--ray", metavar="ADDRESS", help="analyse a table on a running Ray cluster")


def run(options: argparse.Namespace) -> None:
    from rootward.text.files import format_suffix

    arguments.protect_input(options)
    suffix = format_suffix(options.output) if options.output else ""
    needs_table = options.key_phrases or options.target or options.ray
    prefers_table = needs_table or sources.is_table(options)
    if options.format:
        name = options.format
    elif not suffix:
        name = "table" if prefers_table else "tree"
    elif suffix in WRITABLE and (prefers_table or suffix not in _FORMATS):
        name = "table"
    elif not (name := _FORMATS.get(suffix)):
        known = " ".join(_FORMATS | WRITABLE)
        raise InputError(f"no format goes by {suffix}: use {known} or --format")

    if options.trees and (name == "table" or sources.is_table(options)):
        raise InputError("--trees neither reads nor writes a table")
    if name == "table":
        _write_table(options)
    elif needs_table:
        raise InputError("--key-phrases, --target and --ray need a table as the output")
    else:
        _show_documents(options, name)


def _write_table(options: argparse.Namespace) -> None:
    if options.ray:
        require_extra("ray")
    from rootward.batch.run import analyze_table

    job = arguments.job(
        options,
        level=options.level or "document",
        key_phrases=options.key_phrases,
        split=options.split,
        tokenized=options.tokenized,
    )
    cores, escape = arguments.cores(options), not options.no_escape
    table, column = sources.table(options)
    analyze_table(table, column, job, options.output, cores=cores, ray=options.ray, escape=escape)


def _show_documents(options: argparse.Namespace, format_name: str) -> None:
    from rootward.analyzer.analyzer import load
    from rootward.render.formats import render
    from rootward.render.pipeline import pipeline_lines
    from rootward.render.terminal import Screen
    from rootward.text.files import create_text

    output: Path | None = options.output
    analyzer = load(options.model, options.device, options.threads)
    if options.trees:
        documents = analyzer.on_trees(sources.trees(options))
    else:
        texts = sources.texts(options)
        documents = analyzer.pipe(texts, split=options.split, tokenized=options.tokenized)
    screen = Screen() if output else Screen(shutil.get_terminal_size((100, 0))[0], _colour())
    with staged(output) if output else nullcontext() as draft, create_text(draft) as file:
        if format_name in _FORMATS.values():
            file.writelines(render(documents, format_name, options.level or "phrase", screen))
        else:
            file.writelines(pipeline_lines(documents, format_name.split(","), analyzer.vectors))


def _colour() -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or sys.stdout.isatty()
