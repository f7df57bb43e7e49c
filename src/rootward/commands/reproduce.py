"""Train a paper's models, and write its tables and figures. The same command resumes."""

import argparse
from pathlib import Path

from rootward.commands.arguments import add_device, cores, positive
from rootward.core.extras import require_extra


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paper", type=str.lower, choices=["socher2013", "tai2015", "gao2018"])
    add("-o", "--output", type=Path, default="papers", metavar="DIR", help="default: papers")
    add("--quick", action="store_true", help="one epoch on 100 examples, to see that all works")
    add("--seeds", type=positive, metavar="N", help="for every row; default: 3 or 1, by the row")
    add("--threads", type=positive, metavar="N", help="runs at a time; default: one for each core")
    add_device(parser)


def run(options: argparse.Namespace) -> None:
    require_extra("papers")
    from rootward.experiments.papers import reproduce

    page = reproduce(
        options.paper, options.output, cores(options), options.seeds, options.quick, options.device
    )
    print(f"wrote {page}")
