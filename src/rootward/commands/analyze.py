"""Show the sentiment of every phrase of a text, a file or standard input."""

import argparse
import io
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TextIO

from rootward.commands.arguments import encoding, positive
from rootward.core.errors import InputError, TextTooLongError
from rootward.store.atomic import staged

_FORMATS = {
    "": "tree",
    ".txt": "tree",
    ".json": "json",
    ".jsonl": "json",
    ".ptb": "brackets",
    ".svg": "svg",
    ".html": "html",
    ".htm": "html",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("text", nargs="?", metavar="TEXT", help="default: standard input")
    source.add_argument("-i", "--input", type=Path, metavar="FILE", help="a text file")
    add = parser.add_argument
    add("-o", "--output", type=Path, metavar="FILE", help="default: standard output")
    add(
        "--format",
        choices=list(dict.fromkeys(_FORMATS.values())),
        help="default: by the output's extension, or tree",
    )
    add(
        "--level",
        choices=["document", "sentence", "phrase"],
        default="phrase",
        help="how much detail a tree, JSON or HTML shows; default: phrase",
    )
    add("--lines", action="store_true", help="each line is a document; any number of lines")
    add(
        "--split",
        choices=["auto", "lines", "none"],
        default="auto",
        help="end sentences where a reader would (the default), at line breaks only, or nowhere",
    )
    add("--tokenized", action="store_true", help="the tokens are already parted by spaces")
    add("--encoding", type=encoding, metavar="NAME", help="default: Unicode or Windows-1252")
    add("--model", type=Path, metavar="DIR", help="default: the shipped English model")
    add("--threads", type=positive, metavar="N", help="default: all cores")


def run(options: argparse.Namespace) -> None:
    from rootward.analyzer.analyzer import load
    from rootward.render.formats import render
    from rootward.render.terminal import Screen

    output: Path | None = options.output
    format_name = options.format or _FORMATS.get(output.suffix.lower() if output else "")
    if output and not format_name:
        raise InputError(f"no format goes by {output.suffix}: use{' '.join(_FORMATS)} or --format")
    if output and options.input and output.exists() and output.samefile(options.input):
        raise InputError(f"{output} is the input: write to another file")

    with _source(options) as source:
        analyzer = load(options.model, threads=options.threads)
        texts = _texts(source, options.lines)
        documents = analyzer.pipe(texts, split=options.split, tokenized=options.tokenized)
        screen = Screen() if output else Screen(shutil.get_terminal_size((100, 0))[0], _colour())
        with (
            staged(output) if output else nullcontext(sys.stdout.fileno()) as target,
            open(target, "w", encoding="utf-8", closefd=bool(output)) as file,
        ):
            file.writelines(render(documents, str(format_name), options.level, screen))


def _colour() -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or sys.stdout.isatty()


def _source(options: argparse.Namespace) -> AbstractContextManager[TextIO]:
    if options.text is not None:
        if any("\ud800" <= letter <= "\udfff" for letter in options.text):
            raise InputError(f"the argument is not {sys.getfilesystemencoding()} text")
        return io.StringIO(options.text, newline="")
    if options.input is None and sys.stdin.isatty():
        raise InputError("give a text, a file with -i, or pipe text in")
    from rootward.text.files import open_text

    return open_text(options.input, options.encoding)


def _texts(source: TextIO, lines: bool) -> Iterator[str]:
    """The documents' texts. One past the size limit is refused without being read to its end."""
    from rootward.analyzer.batching import MAX_CHARACTERS

    if lines:
        for number, line in enumerate(iter(lambda: source.readline(MAX_CHARACTERS + 2), ""), 1):
            if len(text := line.rstrip("\r\n")) > MAX_CHARACTERS:
                raise TextTooLongError(f"line {number} has more than {MAX_CHARACTERS:,} characters")
            yield text
    elif len(text := source.read(MAX_CHARACTERS + 1)) <= MAX_CHARACTERS:
        yield text
    else:
        raise TextTooLongError(
            f"a document may have at most {MAX_CHARACTERS:,} characters: "
            "with --lines, each line is a document of its own"
        )
