"""Measure a model on a treebank."""

import argparse
import json
from pathlib import Path

from rootward.commands.arguments import add_device


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "model",
        type=Path,
        nargs="?",
        metavar="DIR",
        help="a model folder; default: the shipped one",
    )
    add("--trees", default="sst/test", help="sst/dev, sst/test (the default) or a file of trees")
    add("--format", choices=["table", "json"], default="table")
    add_device(parser)


def run(options: argparse.Namespace) -> None:
    from rootward.corpora.locations import locate
    from rootward.evaluation.treebank import evaluate
    from rootward.store.folder import SHIPPED

    figures = evaluate(options.model or SHIPPED, locate(options.trees), options.device)
    if options.format == "json":
        print(json.dumps(figures))
    else:
        print(f"{options.trees}, in percent")
        for name, value in figures.items():
            print(f"  {name.replace('_', ' '):<34}{value:5.1f}")
