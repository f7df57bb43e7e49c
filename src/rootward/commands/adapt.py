"""Fit the shipped model to your own labels."""

import argparse
from pathlib import Path

from rootward.commands.arguments import add_table_arguments, positive
from rootward.core.extras import require_extra


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a table, bracketed trees, or CoreNLP's blocks")
    add("-o", "--output", type=Path, required=True, metavar="DIR", help="a new model folder")
    add_table_arguments(parser)
    add("--label", metavar="NAME", help="a table's column of labels or stars")
    add("--scale", type=float, nargs=2, metavar=("WORST", "BEST"), help="default: detected")
    add("--model", type=Path, metavar="DIR", help="where to start; default: the shipped model")
    add("--epochs", type=positive, metavar="N", help="default: by the file's size")
    add("--threads", type=positive, default=1, metavar="N", help="default: 1")


def run(options: argparse.Namespace) -> None:
    require_extra("train")
    from rootward.training.adaptation.files import LabelHints
    from rootward.training.adaptation.run import adapt

    scale = options.scale and tuple(options.scale)
    hints = LabelHints(options.column, options.encoding, options.sheet, options.label, scale)
    examples, held_out, before, after = adapt(
        options.file, options.output, hints, options.model, options.epochs, options.threads
    )
    if held_out:
        print(f"held-out accuracy in percent, on {held_out:,} of {examples:,} examples")
        for name, old in before.items():
            print(f"  {name.replace('_', ' '):<12}before {old:5.1f}  after {after[name]:5.1f}")
    else:
        print("too few examples to hold any out, so accuracy is not measured")
    print(f"wrote {options.output}, which learned from all {examples:,}")
