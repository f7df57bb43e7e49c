"""Write a page of what a collection of reviews praises and complains about."""

import argparse
from pathlib import Path

from rootward.commands import arguments, sources
from rootward.core.errors import InputError
from rootward.store.atomic import staged


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "-i",
        "--input",
        type=Path,
        required=True,
        metavar="FILE",
        help="a table, or a review a line",
    )
    add("-o", "--output", type=Path, default=Path("report.html"), metavar="FILE")
    add("--by", metavar="COLUMN", help="break the scores down by a column")
    add("--date", metavar="COLUMN", help="break the scores down by date")
    add("--date-order", choices=["day-first", "month-first"], help="for dates such as 01/02/2024")
    arguments.add_input_arguments(parser)
    parser.set_defaults(text=None, lines=True)


def run(options: argparse.Namespace) -> None:
    from rootward.report.build import build_report
    from rootward.text.files import create_text

    arguments.protect_input(options)
    if options.output.suffix.lower() not in ("", ".html", ".htm"):
        raise InputError(
            f"the report is a web page: end its name in .html, not {options.output.suffix}"
        )
    job = arguments.job(options)
    with staged(options.output) as draft, create_text(draft) as file:
        page = build_report(
            f"What the reviews in {options.input.name} say",
            *sources.table(options),
            job,
            cores=arguments.cores(options),
            by=options.by,
            date=options.date,
            date_order=options.date_order,
        )
        file.writelines(page)
    print(f"wrote {options.output}")
