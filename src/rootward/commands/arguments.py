"""Arguments and checks that subcommands share."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rootward.core.errors import InputError
from rootward.tables.suffixes import WRITABLE

if TYPE_CHECKING:
    from rootward.batch.job import Job


def positive(value: str) -> int:
    if not value.isdecimal() or int(value) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number of 1 or more, not {value!r}")
    return int(value)


def _encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise argparse.ArgumentTypeError(f"there is no text encoding {name!r}") from None
    return name


def add_source(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("text", nargs="?", metavar="TEXT", help="default: standard input")
    source.add_argument("-i", "--input", type=Path, metavar="FILE", help="a text file or a table")


def add_table_output(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", type=Path, metavar="FILE", help="default: standard output")
    add("--no-escape", action="store_true", help="in CSV, leave cells that look like formulas")


def add_threads(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--threads", type=positive, metavar="N", help="cores to use; default: all")


def add_device(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--device", type=str.lower, default="cpu", help="cpu (the default), cuda or cuda:N"
    )


def cores(options: argparse.Namespace) -> int:
    """For a job's processes. Each would hold a GPU's memory, so by default a GPU gets one."""
    from rootward.analyzer.batching import core_count

    return options.threads or (core_count() if options.device == "cpu" else 1)


def add_table_arguments(parser: argparse.ArgumentParser, column: bool = True) -> None:
    add = parser.add_argument
    if column:
        add("--column", metavar="NAME", help="a table's column of texts, if more than one could be")
    add("--sheet", metavar="NAME", help="a workbook's sheet, if more than one could be meant")
    add("--encoding", type=_encoding, metavar="NAME", help="default: detected")


def add_input_arguments(parser: argparse.ArgumentParser) -> None:
    """How to read a table, and what to analyse it with."""
    add_table_arguments(parser)
    add = parser.add_argument
    add(
        "--target",
        action="append",
        default=[],
        metavar="NAME",
        help="the sentiment toward a thing: service, or service=staff,waiter; may be repeated",
    )
    add("--model", type=Path, metavar="DIR", help="default: the shipped English model")
    add_threads(parser)
    add_device(parser)


def job(options: argparse.Namespace, **settings: Any) -> "Job":
    """A --target is ``a``, ``a,b`` (two targets) or ``a=b,c`` (one, by three names)."""
    from rootward.batch.job import Job

    targets: dict[str, list[str]] = {}
    for value in options.target:
        words = [word.strip() for word in value.replace("=", ",").split(",")]
        targets |= {words[0]: words} if "=" in value else {word: [word] for word in words}
    model = options.model and str(options.model.resolve())
    return Job(targets=targets, model=model, device=options.device, **settings)


def protect_input(options: argparse.Namespace) -> None:
    output: Path | None = options.output
    if output and output.is_dir():
        raise InputError(f"{output} is a folder: name a file to write")
    if output and options.input and output.exists() and output.samefile(options.input):
        raise InputError(f"{output} is the input: write to another file")


def protect_table_output(options: argparse.Namespace) -> None:
    from rootward.text.files import format_suffix

    protect_input(options)
    if options.output and (suffix := format_suffix(options.output)) and suffix not in WRITABLE:
        raise InputError(f"no table format goes by {suffix}: use {' '.join(WRITABLE)}")
