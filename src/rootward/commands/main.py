"""The entry point. Subcommands import the library only when they run, so help is instant."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence

from rootward import __version__
from rootward.commands import (
    adapt,
    analyze,
    classify,
    evaluate,
    relate,
    report,
    reproduce,
    search,
    serve,
    train,
)
from rootward.core.errors import RootwardError


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="rootward", description="The sentiment of every phrase of raw text, as a tree."
    )
    parser.add_argument("--version", action="version", version=f"rootward {__version__}")
    subcommands = parser.add_subparsers(required=True, metavar="COMMAND")
    for command in (
        analyze,
        report,
        serve,
        relate,
        search,
        classify,
        adapt,
        train,
        evaluate,
        reproduce,
    ):
        name = command.__name__.rpartition(".")[2]
        subparser = subcommands.add_parser(name, help=command.__doc__, description=command.__doc__)
        subparser.set_defaults(run=command.run)
        command.add_arguments(subparser)
    options = parser.parse_args(arguments)

    gc.set_threshold(100_000)  # results are many small objects, and hardly any form a cycle
    try:
        options.run(options)
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    except RootwardError as error:
        print(f"rootward: {error}", file=sys.stderr)
        return 1
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error
        print(f"rootward: {cause}", file=sys.stderr)
        return 1
    return 0
